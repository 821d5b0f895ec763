import { runtimeOf } from '../runtime/runtime.ts'
import { StateCopy } from './state-copy.ts'
import { StateList, type StateOptions } from './state-list.ts'

/** One world's state at one time, in buffers that each capture reuses. */
export interface Snapshot {
  /** Overwrites the snapshot with the world's current state. */
  capture(): void
  /** Puts the world back as it was, or throws and changes nothing. Calls no `start` and no `stop`. */
  restore(): void
  /** The memory that its buffers take, including spare room. */
  readonly byteLength: number
}

/** Makes a snapshot of the world's current state. For a ring buffer of frames, make one for each frame. */
export function createSnapshot(world: object, options: StateOptions = {}): Snapshot {
  const copy = new StateCopy(StateList.of('createSnapshot', runtimeOf(world), options))
  copy.capture()
  return copy
}
