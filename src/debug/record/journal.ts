import { quote, type Document } from '../../engine/base/index.ts'
import type { Tree } from '../../engine/runtime/index.ts'
import type { Checks, Fingerprint } from './fingerprints.ts'
import type { Keyframe } from './keyframes.ts'

/** The oldest ticks go early if the keyframes and frames take more than this. */
const MOST_BYTES = 2 ** 30
const BYTES_OF_A_FRAME = 160

/** What one call of `reloadTree` was given. */
export type Reload = readonly (Tree<never> | Document)[]

export interface Frame {
  dt: number
  /** As text, so that neither the game nor a replay can change it. */
  input: string
  /** The sum of the `dt`s up to its end. */
  time: number
  /** Whether the game's `step` threw. */
  threw: boolean
  /** Of its segment's `checks`, at its end. */
  hashes: readonly number[]
}

/** A keyframe, and the frames that follow it. */
export interface Segment {
  start: number
  startTime: number
  /** A loaded segment that is no cut gets one when the segment before it is first replayed. */
  keyframe: Keyframe | undefined
  /** A cut does not follow from the segment before it, as the game changed the world between the two. */
  isCut: boolean
  /** Those among the cut's changes. */
  reloads: readonly Reload[]
  checks: Checks
  frames: Frame[]
  /** Of all the state after its last frame, if that is known yet. */
  end: Fingerprint | undefined
  /** It was loaded, and has not been replayed here. */
  isUntried?: boolean
  /** What the file that it was loaded from could not hold, in words. */
  lost?: readonly string[]
}

export const endOf = ({ start, frames }: Segment): number => start + frames.length

/** A cut's keyframe is not the state after a step. */
const firstTickOf = ({ start, isCut, frames }: Segment): number => start + Number(isCut && frames.length > 0)

const timeIn = ({ start, startTime, frames }: Segment, tick: number): number =>
  frames[tick - start - 1]?.time ?? startTime

const sizeOf = ({ keyframe, frames }: Segment): number =>
  frames.reduce((sum, { input }) => sum + BYTES_OF_A_FRAME + input.length, keyframe?.ownBytes ?? 0)

/** The kept ticks, oldest first. It is empty until the first step. */
export class Journal {
  segments: Segment[] = []
  /** Of all but the last two, which may still grow. It is worked out again when it is undefined. */
  private settledBytes: number | undefined

  get last(): Segment | undefined {
    return this.segments.at(-1)
  }

  get firstTick(): number {
    return this.last ? firstTickOf(this.segments[0]) : 0
  }

  get lastTick(): number {
    return this.last ? endOf(this.last) : 0
  }

  get byteLength(): number {
    const { segments } = this
    const total = (some: readonly Segment[]): number => some.reduce((sum, each) => sum + sizeOf(each), 0)
    const { wholeBytes = 0, ownBytes = 0 } = segments[0]?.keyframe ?? {}
    this.settledBytes ??= total(segments.slice(0, -2))
    return this.settledBytes + total(segments.slice(-2)) + wholeBytes - ownBytes
  }

  checkKept(tick: number): void {
    const { firstTick, lastTick } = this
    if (Number.isInteger(tick) && tick >= firstTick && tick <= lastTick) return
    throw new RangeError(`The recording has the ticks from ${firstTick} to ${lastTick}, and not ${quote(tick)}.`)
  }

  /** The place of the segment whose frames lead up to a kept tick. */
  placeOf(tick: number): number {
    return this.segments.findIndex((segment) => endOf(segment) >= tick)
  }

  timeOf(tick: number): number {
    this.checkKept(tick)
    return this.last ? timeIn(this.segments[this.placeOf(tick)], tick) : 0
  }

  get lastTime(): number {
    return this.last ? timeIn(this.last, this.lastTick) : 0
  }

  add(segment: Segment): void {
    if (this.segments.push(segment) > 2 && this.settledBytes !== undefined)
      this.settledBytes += sizeOf(this.segments.at(-3)!)
  }

  replace(segments: Segment[]): void {
    this.segments = segments
    this.settledBytes = undefined
  }

  dropAfter(tick: number): void {
    const place = this.placeOf(tick)
    const segment = this.segments[place]
    if (tick < endOf(segment))
      Object.assign(segment, { frames: segment.frames.slice(0, tick - segment.start), end: undefined })
    const next = this.segments[place + 1]
    // Its keyframe is what a replay of this segment is checked against.
    const isNextKept = next?.start === tick && !next.isCut && next.keyframe !== undefined
    if (isNextKept) Object.assign(next, { frames: [], end: undefined, isUntried: false })
    this.replace(this.segments.slice(0, place + (isNextKept ? 2 : 1)))
  }

  /** Keeps at least the last `seconds`, if they fit. */
  dropOld(seconds: number): void {
    const { segments } = this
    while (segments.length > 2 && segments[1].keyframe) {
      const rest = this.lastTime - timeIn(segments[1], firstTickOf(segments[1]))
      if (rest < seconds && this.byteLength <= MOST_BYTES) return
      const oldest = segments.shift()!
      if (this.settledBytes !== undefined) this.settledBytes -= sizeOf(oldest)
    }
  }
}
