/** Past its end a typed array ignores writes, so an id that does not fit must be refused aloud. */
export function checkCapacity(store: string, capacity: number, eid: number): void {
  if (eid < capacity) return
  throw new RangeError(
    `Entity ${eid} does not fit the ${store}, which holds ids below ${capacity}. Raise its "capacity".`,
  )
}
