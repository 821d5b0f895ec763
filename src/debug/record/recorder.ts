import type { AnyDocument, Document } from '../../engine/base/index.ts'
import type { Tree } from '../../engine/runtime/index.ts'
import type { Included } from '../../engine/state/index.ts'
import type { NodeRef } from '../reports.ts'
import type { Difference } from './difference.ts'

export interface RecorderOptions<Input> {
  /** The game's own state, as for a snapshot. Agents, navigation, perception and their positions are recorded anyway. */
  include?: Included
  /** How much of the past to keep, in the sum of its `dt`s. 60 by default. */
  seconds?: number
  /** One frame of the game. It is called again in each replay. */
  step(dt: number, input: Input): void
  /** Plain data that a saved recording hands to the module of `hordetree replay`, such as the level's name. */
  setup?: unknown
  /** Those that a loaded recording may need before the world has run them. */
  trees?: readonly Tree<never>[]
}

export interface CompareOptions {
  /** The tick at which the edit takes effect. By default the first that is kept. */
  from?: number
}

/** Keeps the recent past of one world, and runs it again. Tick n is the state after n steps. */
export interface Recorder<Input = void> {
  /** Runs and records one frame. In the past, that drops all later ticks. While the debugger is paused, it does nothing. */
  step(dt: number, input: Input): void
  /** Where the world is now. */
  readonly tick: number
  readonly firstTick: number
  readonly lastTick: number
  /** The sum of the `dt`s up to a kept tick. */
  timeOf(tick: number): number
  /** The memory that the recording takes. */
  readonly byteLength: number
  /** Of the trees that the world runs now, and of those in `trees`. */
  readonly documents: Document[]
  /** True while `step` runs for a replay, when a game should make no sound and send nothing. */
  readonly isReplaying: boolean

  /** Puts the world at a kept tick, with that tick's trees. If the replay does not repeat, it throws and the world stays. */
  seek(tick: number): void
  /** Hears of each seek or load, once it is over. Returns a function that ends that. */
  onSeek(listener: () => void): () => void
  /** Keeps whatever the game has changed outside `step` since the last one. */
  noteChange(): void
  /** Reloads the trees that were reloaded after this tick, so that a new future has today's. */
  useLatestTrees(): void

  /** The latest tick, up to the world's, in which this agent entered the node. The world is left as it was. */
  findEntry(eid: number, node: NodeRef): number | undefined
  /** Replays with these trees, and gives the first difference in what an agent does. The world is left as it was. */
  compare(documents: AnyDocument | readonly AnyDocument[], options?: CompareOptions): Difference | undefined

  /** All the kept ticks, as a file's bytes. */
  save(): Uint8Array<ArrayBuffer>
  /** Replaces the recording and the world's state, and leaves the world at the first tick. */
  load(bytes: Uint8Array | ArrayBuffer): void
  /** Frees the past. The world stays where it is, and can be given another recorder. */
  stop(): void
}
