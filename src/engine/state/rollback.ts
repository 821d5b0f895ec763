import { runtimeOf } from '../runtime/runtime.ts'
import { StateCopy } from './state-copy.ts'
import { StateList, type StateOptions } from './state-list.ts'

/** One world's state at one time, in buffers that are used again and again. */
export interface Snapshot {
  /** Replaces what it holds with the state as it is now. */
  capture(): void
  /** Puts the world back as it was, or throws and changes nothing. Calls no `start` and no `stop`. */
  restore(): void
  /** The memory that its buffers take, with their room to spare. */
  readonly byteLength: number
}

/** Captures the state as it is now. For a ring of frames, make one for each. */
export function createSnapshot(world: object, options: StateOptions = {}): Snapshot {
  const copy = new StateCopy(StateList.of('createSnapshot', runtimeOf(world), options))
  copy.capture()
  return copy
}
