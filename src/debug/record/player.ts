import { parse } from 'devalue'
import { messageOf, quote } from '../../engine/base/index.ts'
import { reloadTree } from '../../engine/live/index.ts'
import type { Runtime } from '../../engine/runtime/index.ts'
import type { StateList } from '../../engine/state/index.ts'
import { allOf } from '../why/wording.ts'
import { ReplayError } from './errors.ts'
import { Fingerprints, partsThatDiffer, type Fingerprint } from './fingerprints.ts'
import { endOf, type Journal, type Segment } from './journal.ts'
import type { KeyframeMaker } from './keyframes.ts'
import { Moment } from './moment.ts'
import type { Retrace } from './watching.ts'

const CAUSES =
  'The game may call Math.random, keep state outside "include", or change the world between steps without noteChange().'

function refusal({ lost = [] }: Segment, tick: number, parts: readonly string[], lastAgreed: number): ReplayError {
  const when = lastAgreed === tick - 1 ? `at tick ${tick}` : `by tick ${tick}, at some time after tick ${lastAgreed}`
  const what = `${allOf(parts.map(quote))} ${parts.length === 1 ? 'comes' : 'come'} out differently`
  const cause = lost.length > 0 ? `That may be because the file lacks ${allOf(lost)}.` : CAUSES
  return new ReplayError(`The replay does not repeat: ${when}, ${what}. ${cause}`, tick, parts)
}

/** Runs recorded frames again, and checks that they repeat. It leaves the world wherever it has got to. */
export class Player {
  readonly runtime: Runtime
  readonly world: object
  readonly fingerprints: Fingerprints
  /** The sought tick, while the rest of its segment is checked. */
  readonly stop: Moment

  constructor(
    readonly list: StateList,
    readonly journal: Journal,
    private readonly keyframes: KeyframeMaker,
    private readonly step: (dt: number, input: unknown) => void,
  ) {
    this.runtime = list.runtime
    this.world = list.runtime.environment.world
    this.fingerprints = new Fingerprints(list)
    this.stop = new Moment(list)
  }

  /** Where only small parts are hashed in each tick, it goes on to the segment's end to check the rest, and comes back. */
  goTo(tick: number, retrace: Retrace): void {
    const place = this.journal.placeOf(tick)
    const segment = this.open(place)
    if (tick === segment.start) return
    retrace.during(segment.start, (afterFrame) => this.replay(segment, segment.start, tick, afterFrame))
    if (segment.checks.areAll) return
    this.stop.capture()
    this.replay(segment, tick, endOf(segment))
    this.checkEnd(place)
    this.stop.restore()
  }

  /** Puts the world at a segment's keyframe. */
  open(place: number): Segment {
    const { segments } = this.journal
    for (let earlier = 0; earlier < place; earlier++) if (segments[earlier].isUntried) this.tryOut(earlier)
    segments[place].keyframe!.restore()
    return segments[place]
  }

  /** From one tick of a segment, where the world is, to a later one. Throws if that does not repeat. */
  replay(segment: Segment, from: number, to: number, afterFrame?: (tick: number) => void): void {
    const { start, frames, checks } = segment
    for (let tick = from + 1; tick <= to; tick++) {
      try {
        this.runFrame(segment, tick)
      } catch (error) {
        throw new ReplayError(`The replay does not repeat: tick ${tick} throws. ${messageOf(error)}`, tick, [], error)
      }
      const recorded = { names: checks.names, hashes: frames[tick - start - 1].hashes }
      const parts = partsThatDiffer(recorded, this.fingerprints.of(checks.names))
      if (parts.length > 0)
        throw checks.areAll ? refusal(segment, tick, parts, tick - 1) : this.narrowDown(segment, tick, parts)
      afterFrame?.(tick)
    }
  }

  /** Without a check. An error in a frame that had one the first time is part of the past. */
  runFrame({ start, frames }: Segment, tick: number): void {
    const { dt, input, threw } = frames[tick - start - 1]
    // A restore has woken everybody.
    if (tick === start + 1) for (const { pool } of this.runtime.roster.order) pool.rounds.hurried = pool.count
    try {
      this.step(dt, parse(input))
    } catch (error) {
      if (!threw) throw error
    }
  }

  /** The world has been replayed to the end of this segment. Throws unless all of it is as it was. */
  checkEnd(place: number): void {
    const segment = this.journal.segments[place]
    if (segment.checks.areAll || segment.frames.length === 0) return
    const replayed = this.fingerprints.ofAll()
    const parts = partsThatDiffer(this.recordedEndOf(place) ?? this.secondOpinionOn(place, replayed), replayed)
    if (parts.length > 0) throw this.narrowDown(segment, endOf(segment), parts)
  }

  /** Where the first run left no hashes, those of a replay that repeats. They show if the game is changed later. */
  endToStore(place: number): Fingerprint | undefined {
    const segment = this.journal.segments[place]
    if (this.recordedEndOf(place) || segment.isUntried || segment.frames.length === 0) return segment.end
    try {
      this.replay(this.open(place), segment.start, endOf(segment))
      const replayed = this.fingerprints.ofAll()
      this.checkEnd(place)
      return replayed
    } catch (error) {
      // Whoever replays the file is told of it.
      if (!(error instanceof ReplayError)) throw error
      return undefined
    }
  }

  /** Undefined before a cut, since the game had changed the world by the time that was noticed. */
  private recordedEndOf(place: number): Fingerprint | undefined {
    const [segment, next] = this.journal.segments.slice(place, place + 2)
    if (segment.end || !next?.keyframe || next.isCut) return segment.end
    next.keyframe.restore()
    return (segment.end = this.fingerprints.ofAll())
  }

  /** The world is at the end of the segment before this cut. Tells whether its reloads alone lead from there to it. */
  isOnlyReloads(cut: Segment): boolean {
    if (cut.reloads.length === 0) return false
    for (const reload of cut.reloads) reloadTree(this.world as never, reload)
    const reloaded = this.fingerprints.ofAll()
    cut.keyframe!.restore()
    return partsThatDiffer(this.fingerprints.ofAll(), reloaded).length === 0
  }

  private secondOpinionOn(place: number, replayed: Fingerprint): Fingerprint {
    const [segment, next] = this.journal.segments.slice(place, place + 2)
    if (next && this.isOnlyReloads(next)) return (segment.end = replayed)
    segment.keyframe!.restore()
    this.replay(segment, segment.start, endOf(segment))
    return this.fingerprints.ofAll()
  }

  private tryOut(place: number): void {
    const [segment, next] = this.journal.segments.slice(place, place + 2)
    segment.keyframe!.restore()
    this.replay(segment, segment.start, endOf(segment))
    const keyframe = next.keyframe ?? this.keyframes.take()
    this.checkEnd(place)
    next.keyframe = keyframe
    segment.isUntried = false
  }

  /** The recording has no hashes of large parts for single ticks. But where two replays part, neither can be trusted. */
  private narrowDown(segment: Segment, tick: number, parts: readonly string[]): ReplayError {
    const first: Fingerprint[] = []
    for (const isSecond of [false, true]) {
      segment.keyframe!.restore()
      for (let at = segment.start + 1; at <= tick; at++) {
        this.runFrame(segment, at)
        const now = this.fingerprints.ofAll()
        const parting = isSecond ? partsThatDiffer(first[at - segment.start - 1], now) : []
        if (parting.length > 0) return refusal(segment, at, parting, at - 1)
        if (!isSecond) first.push(now)
      }
    }
    return refusal(
      segment,
      tick,
      parts,
      parts.some((name) => segment.checks.names.includes(name)) ? tick - 1 : segment.start,
    )
  }
}
