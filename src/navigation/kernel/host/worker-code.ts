// A worker is made from this text, so that no bundler has to know of it.
import type { Addresses } from './layout.ts'

/** The entries of the array through which threads agree. One for each block follows: the stage that it is open for, or 0. */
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
  /** How far through the blocks it begins, from 0 to 1. */
  start: number
}

/** Stages follow each other closely, and to wake takes longer than to look so many times. */
const LOOKS_BEFORE_SLEEP = 100_000

/** A function that takes a `Briefing`. */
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
