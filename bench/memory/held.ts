export interface Held {
  heap: number
  /** Typed arrays and WebAssembly's memory. */
  buffers: number
}

function inUse(): Held {
  // Twice, since a collection frees buffers only after it has returned.
  gc!()
  gc!()
  const { heapUsed, external } = process.memoryUsage()
  return { heap: heapUsed, buffers: external }
}

/** What is made, and the bytes that stay in use for it. Needs `--expose-gc`. */
export function held<Made>(make: () => Made): Held & { made: Made; all: number } {
  const before = inUse()
  const made = make()
  const after = inUse()
  const [heap, buffers] = [after.heap - before.heap, after.buffers - before.buffers]
  return { made, heap, buffers, all: heap + buffers }
}
