import { Lineup } from '../../engine/live/index.ts'
import {
  ChangeKeeper,
  type Kept,
  StateCopy,
  type StateList,
  type TypedArray,
  unpacked,
  wholeSizeOf,
} from '../../engine/state/index.ts'

/** In ticks. A seek replays up to so many, and the recording's size goes by how many keyframes it has. */
export const KEYFRAME_INTERVAL = 36

/** The whole state at one tick. */
export class Keyframe {
  /** Of what it does not share with the one before, and of all that it needs. */
  ownBytes = 0
  wholeBytes = 0

  constructor(
    readonly lineup: Lineup,
    public copy: StateCopy,
  ) {}

  restore(): void {
    this.copy.withArrays((kept, canPack) => (canPack ? kept : unpacked(kept))).restore(() => this.lineup.bringBack())
  }
}

/** A plain copy of the state, with its arrays, and the lasting copies that have been made of those so far. */
interface Stage {
  copy: StateCopy
  arrays: TypedArray[]
  kept: Kept[]
}

/**
 * A keyframe begins as a plain copy, which is quick. Over the next frames its arrays are compared with those of the
 * one before, and only their changes are kept.
 */
export class KeyframeMaker {
  private latest: Stage
  private former: Stage
  /** The state at one tick, in case that turns out to need a keyframe. */
  private glimpsed: { copy: StateCopy; lineup: Lineup } | undefined
  private unfinished: Keyframe | undefined
  private bytesEachFrame = 0
  private readonly counted = new Set<Kept>()
  private readonly keeper = new ChangeKeeper()

  constructor(private readonly list: StateList) {
    const newStage = (): Stage => ({ copy: new StateCopy(list, false), arrays: [], kept: [] })
    this.latest = newStage()
    this.former = newStage()
  }

  get byteLength(): number {
    return this.latest.copy.byteLength + this.former.copy.byteLength + (this.glimpsed?.copy.byteLength ?? 0)
  }

  glimpse(): void {
    const copy = this.glimpsed?.copy ?? new StateCopy(this.list, false)
    copy.capture()
    this.glimpsed = { copy, lineup: new Lineup(this.list.runtime) }
  }

  dropGlimpse(): void {
    this.glimpsed = undefined
  }

  /** Undefined if there is none. */
  takeGlimpsed(): Keyframe | undefined {
    const { glimpsed } = this
    if (!glimpsed) return undefined
    this.work(Infinity)
    this.former.copy = glimpsed.copy
    this.glimpsed = undefined
    return this.begin(glimpsed.lineup)
  }

  take(): Keyframe {
    this.work(Infinity)
    this.former.copy.capture()
    return this.begin(new Lineup(this.list.runtime))
  }

  /** To be called once in each frame that takes none. */
  work(bytes = this.bytesEachFrame): void {
    const { unfinished, former } = this
    if (!unfinished) return
    const { arrays, kept } = this.latest
    for (let at = kept.length; at < arrays.length && bytes >= 0; bytes -= arrays[at++].byteLength) {
      kept[at] = this.keeper.keep(arrays[at], former.arrays[at], former.kept[at])
      if (this.counted.has(kept[at])) continue
      this.counted.add(kept[at])
      if (kept[at] !== former.kept[at]) unfinished.ownBytes += kept[at].byteLength
      unfinished.wholeBytes += wholeSizeOf(kept[at])
    }
    if (kept.length < arrays.length) return
    let next = 0
    unfinished.copy = unfinished.copy.withArrays(() => kept[next++])
    this.unfinished = undefined
  }

  /** The older stage holds the new state. */
  private begin(lineup: Lineup): Keyframe {
    const { former: stage } = this
    this.former = this.latest
    this.latest = stage
    stage.arrays = []
    stage.kept = []
    this.keeper.beginRound()
    this.counted.clear()
    const copy = stage.copy.withArrays((array) => (stage.arrays.push(array as TypedArray), array))
    const bytes = stage.arrays.reduce((sum, { byteLength }) => sum + byteLength, 0)
    // An array is never split, so most frames do more than their share, and none is left for the next keyframe's.
    this.bytesEachFrame = bytes / (KEYFRAME_INTERVAL - 4)
    return (this.unfinished = new Keyframe(lineup, copy))
  }
}
