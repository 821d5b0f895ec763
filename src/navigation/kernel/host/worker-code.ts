// A worker is made from this text, so that no bundler has to know of it.
import type { Addresses } from './layout.ts'

/**
 * Indexes in the shared array that coordinates the threads. An entry for each block follows: the stage to run on it, or
 * 0.
 */
export const enum Signal {
  /** Changes with each stage. Workers sleep on it. */
  Turn,
  Blocks,
  IsOver,
  /** How many blocks workers have finished. It has a cache line of its own, as it is written while the others are read. */
  Done = 16,
  FirstBlock = 32,
}

export interface Briefing {
  module: WebAssembly.Module
  memory: WebAssembly.Memory
  signals: Int32Array
  addresses: Addresses
  /** Where among the blocks this worker begins, from 0 to 1. */
  start: number
}

/** A worker polls this many times before it sleeps, since stages follow each other closely and waking takes longer. */
const LOOKS_BEFORE_SLEEP = 100_000

/** The source of a function that takes a `Briefing`. */
export const WORKER_CODE = `({ module, memory, signals, addresses, start }) => {
  const { runBlock } = new WebAssembly.Instance(module, { env: { memory }, crowd: addresses }).exports
  while (!Atomics.load(signals, ${Signal.IsOver})) {
    const turn = Atomics.load(signals, ${Signal.Turn})
    const blocks = Atomics.load(signals, ${Signal.Blocks})
    for (let tried = 0; tried < blocks; tried++) {
      const block = (Math.floor(start * blocks) + tried) % blocks
      const stage = Atomics.exchange(signals, ${Signal.FirstBlock} + block, 0)
      if (stage === 0) continue
      runBlock(0, stage, block)
      Atomics.add(signals, ${Signal.Done}, 1)
    }
    for (let look = 0; look < ${LOOKS_BEFORE_SLEEP} && Atomics.load(signals, ${Signal.Turn}) === turn; look++);
    Atomics.wait(signals, ${Signal.Turn}, turn)
  }
}`
