import type { StateList } from '../../engine/state/index.ts'
import type { Fingerprints } from './fingerprints.ts'
import type { Frame, Journal, Reload } from './journal.ts'
import { KEYFRAME_INTERVAL, type Keyframe, type KeyframeMaker } from './keyframes.ts'
import type { Sentry } from './sentry.ts'

/** For so long after a change between steps, a large world is copied after each step, as further changes are likely. */
const WARY_SECONDS = 60

/** Adds the game's frames to the end of the journal, and decides when they need a keyframe. */
export class Scribe {
  /** Those that the journal was recorded with. */
  private parts: unknown
  private waryUntil = -Infinity

  constructor(
    private readonly list: StateList,
    private readonly journal: Journal,
    private readonly keyframes: KeyframeMaker,
    private readonly fingerprints: Fingerprints,
    private readonly sentry: Sentry,
    private readonly seconds: number,
  ) {}

  /** Sees to it that the coming frame follows from the last segment. `reloads` are those since the last frame. */
  beforeFrame(hasSought: boolean, reloads: readonly Reload[]): void {
    const { journal, keyframes, sentry } = this
    const { parts } = this.list.read('A step')
    if (parts !== this.parts) {
      // No earlier keyframe fits an `include` with other parts.
      this.parts = parts
      this.beginSegment(keyframes.take())
      journal.replace(journal.segments.slice(-1))
    } else if (sentry.hasSeenChange()) {
      this.closeSegment()
      this.beginSegment(keyframes.take(), true, reloads)
      if (reloads.length === 0) this.waryUntil = journal.lastTime + WARY_SECONDS
    } else if (journal.last!.frames.length > 0) {
      if (hasSought) this.beginSegment(keyframes.take())
      else keyframes.work()
    }
    sentry.isAlarmed = false
  }

  afterFrame(frame: Pick<Frame, 'dt' | 'input' | 'threw'>): void {
    const { journal, keyframes } = this
    const segment = journal.last!
    const { hashes } = this.sentry.look(segment.checks.names)
    segment.frames.push({ ...frame, time: journal.lastTime + frame.dt, hashes })
    segment.end = undefined
    if (segment.frames.length === 1) journal.dropOld(this.seconds)
    const isFull = segment.frames.length === KEYFRAME_INTERVAL
    if (isFull) this.beginSegment(keyframes.take())
    if (!isFull && !segment.checks.areAll && journal.lastTime < this.waryUntil) keyframes.glimpse()
    else keyframes.dropGlimpse()
  }

  /** The world is about to leave the last tick. This is the last chance to learn what a replay of it must come to. */
  beforeLeaving(): void {
    const { last } = this.journal
    if (this.sentry.hasSeenChange()) this.closeSegment()
    else if (last && !last.checks.areAll) last.end ??= this.fingerprints.ofAll()
  }

  /** The journal has been replaced by one that fits the world as it is now. */
  afterLoad(): void {
    this.parts = this.list.read('Loading a recording').parts
    this.keyframes.dropGlimpse()
  }

  /** The game has changed the world. A glimpse from before that gives the last segment an end to be checked against. */
  private closeSegment(): void {
    const keyframe = this.journal.last?.frames.length ? this.keyframes.takeGlimpsed() : undefined
    if (keyframe) this.beginSegment(keyframe)
  }

  private beginSegment(keyframe: Keyframe, isCut = false, reloads: readonly Reload[] = []): void {
    const { journal } = this
    const { lastTick: start, lastTime: startTime } = journal
    const checks = this.fingerprints.chooseChecks()
    journal.add({ start, startTime, keyframe, isCut, reloads, checks, frames: [], end: undefined })
  }
}
