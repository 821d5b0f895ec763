import { stringify } from 'devalue'
import { checkOptions, messageOf, type AnyDocument, type Document } from '../../engine/base/index.ts'
import { Lineup, RELOAD_LISTENERS, reloadTree } from '../../engine/live/index.ts'
import { checkDt, compiledOf, documentsIn, type Runtime } from '../../engine/runtime/index.ts'
import { StateList } from '../../engine/state/index.ts'
import type { NodeRef } from '../reports.ts'
import { compare } from './compare/compare.ts'
import type { Difference } from './difference.ts'
import { decodeRecording, encodeRecording } from './file.ts'
import { findEntry } from './find-entry.ts'
import { finish, type Excursion, type Job } from './job.ts'
import { Journal, type Reload } from './journal.ts'
import { KEYFRAME_INTERVAL, KeyframeMaker } from './keyframes.ts'
import { Moment } from './moment.ts'
import { Player } from './player.ts'
import type { CompareOptions, Recorder, RecorderOptions } from './recorder.ts'
import { lastingCopyOf, withoutOutdated } from './reloads.ts'
import { Sentry } from './sentry.ts'
import { toStored } from './store.ts'
import { fromStored } from './unstore.ts'
import { asWholeFrame, Retrace, unwatched, watchOf } from './watching.ts'

function asText(what: string, value: unknown): string {
  try {
    return stringify(value)
  } catch (cause) {
    throw new TypeError(`${what} must be plain data, so that it can be recorded. ${messageOf(cause)}.`, { cause })
  }
}

/** The last tick as the game left it, while the world is in the past. */
interface Present {
  moment: Moment
  isChanged: boolean
  reloads: Reload[]
}

/** All that `stop` frees. */
interface Equipment {
  keyframes: KeyframeMaker
  player: Player
  /** Where the world was before the replay that is under way. */
  origin: Moment
}

export class WorldRecorder implements Recorder<unknown> {
  tick = 0
  isReplaying = false
  private isInStep = false
  private readonly list: StateList
  private readonly journal = new Journal()
  private readonly sentry: Sentry
  private readonly setup: string
  private readonly listeners = new Set<() => void>()
  private equipment: Equipment | undefined
  private present: Present | undefined
  /** Those since the last step or seek. */
  private reloads: Reload[] = []
  /** Those that were made in the past, and left behind by a seek. The present gets them, as the files have changed. */
  private strayReloads: Reload[] = []
  private hasMoved = false
  /** Counts the changes of the journal, by which a job knows that it is out of date. */
  private edition = 0

  constructor(
    private readonly runtime: Runtime,
    private readonly options: Required<RecorderOptions<unknown>>,
  ) {
    const list = (this.list = new StateList(runtime, options.include))
    const keyframes = new KeyframeMaker(list)
    const player = new Player(list, this.journal, keyframes, (dt, input) => options.step(dt, input))
    this.equipment = { keyframes, player, origin: new Moment(list) }
    this.sentry = new Sentry(player.fingerprints)
    this.setup = asText('"setup"', options.setup)
    RELOAD_LISTENERS.set(runtime, (given) => {
      if (this.isInStep || this.isReplaying) return
      this.reloads.push(lastingCopyOf(given))
      this.sentry.isAlarmed = true
    })
  }

  get isStopped(): boolean {
    return !this.equipment
  }

  get firstTick(): number {
    return this.journal.firstTick
  }

  get lastTick(): number {
    return this.journal.lastTick
  }

  get byteLength(): number {
    const holders = [this.journal, this.present?.moment, ...Object.values(this.equipment ?? {})]
    return holders.reduce<number>((sum, each) => sum + ((each as Moment | undefined)?.byteLength ?? 0), 0)
  }

  get documents(): Document[] {
    const given = this.options.trees.flatMap((tree) => [...compiledOf(tree).sources])
    return [...documentsIn([...given, ...new Lineup(this.runtime).sources]).values()]
  }

  timeOf(tick: number): number {
    return this.journal.timeOf(tick)
  }

  step(dt: number, input: unknown): void {
    const { keyframes, player, origin } = this.ready('A step')
    checkDt(dt)
    if (watchOf(this.runtime)?.pause.isOn) return
    const text = asText('An input', input)
    const isCut = this.sentry.hasSeenChange()
    if (this.hasMoved) this.journal.dropAfter(this.tick)
    const { last } = this.journal
    if (!last || isCut || (this.hasMoved && last.frames.length > 0)) this.beginSegment(isCut && last !== undefined)
    else if (last.frames.length > 0) keyframes.work()
    origin.free()
    player.stop.free()
    this.present = undefined
    this.hasMoved = false
    this.reloads = []
    this.strayReloads = []
    asWholeFrame(this.runtime, this.tick, () => {
      let threw = true
      this.isInStep = true
      try {
        this.options.step(dt, input)
        threw = false
      } finally {
        this.isInStep = false
        this.record(dt, text, threw)
      }
    })
  }

  seek(tick: number): void {
    const equipment = this.ready('A seek')
    this.journal.checkKept(tick)
    const { present, lastTick, sentry } = this
    if (tick === lastTick && this.tick === lastTick) return
    const retrace = new Retrace(this.runtime)
    const isReturn = tick === lastTick && present !== undefined
    this.travel(() => (isReturn ? present.moment.restore() : equipment.player.goTo(tick, retrace)), true)
    if (this.tick < lastTick) this.strayReloads.push(...this.reloads)
    else {
      this.present = { moment: equipment.origin, isChanged: sentry.isAlarmed, reloads: this.reloads }
      equipment.origin = present?.moment ?? new Moment(this.list)
    }
    sentry.isAlarmed = isReturn && present.isChanged
    this.reloads = isReturn ? present.reloads : []
    this.arriveAt(tick, retrace)
  }

  onSeek(listener: () => void): () => void {
    this.listeners.add(listener)
    return () => void this.listeners.delete(listener)
  }

  noteChange(): void {
    if (!this.isInStep && !this.isReplaying) this.sentry.isAlarmed = true
  }

  /** Whether the world runs an older revision of some tree than the present does. */
  get hasOlderTrees(): boolean {
    return this.missedReloads().length > 0
  }

  useLatestTrees(): void {
    const { player } = this.ready('A reload')
    for (const reload of this.missedReloads()) reloadTree(player.world as never, reload)
  }

  findEntry(eid: number, node: NodeRef): number | undefined {
    return finish(this.findingEntry(eid, node))
  }

  findingEntry(eid: number, node: NodeRef): Job<number | undefined> {
    return findEntry(this.ready('A search').player, this.excursions(), eid, node, this.tick)
  }

  compare(documents: AnyDocument | readonly AnyDocument[], options?: CompareOptions): Difference | undefined {
    return finish(this.comparing(documents, options))
  }

  comparing(
    documents: AnyDocument | readonly AnyDocument[],
    options: CompareOptions = {},
  ): Job<Difference | undefined> {
    const { player } = this.ready('A comparison')
    checkOptions('compare', options, ['from'])
    const { from = this.firstTick } = options
    this.journal.checkKept(from)
    return compare(player, this.excursions(), [documents].flat(), from)
  }

  save(): Uint8Array<ArrayBuffer> {
    const { player } = this.ready('Saving a recording')
    if (!this.journal.last) throw new Error('Nothing has been recorded yet.')
    const lineup = this.tick === this.lastTick ? new Lineup(this.runtime) : this.present?.moment.lineup
    return encodeRecording(this.travel(() => toStored(player, this.options.include, this.setup, lineup)))
  }

  load(bytes: Uint8Array | ArrayBuffer): void {
    const { player, keyframes } = this.ready('Loading a recording')
    const stored = decodeRecording(bytes)
    const { include, trees } = this.options
    const segments = this.travel(() => {
      const loaded = fromStored(stored, player, keyframes, { include, trees })
      loaded[0].keyframe!.restore()
      return loaded
    }, true)
    this.journal.replace(segments)
    this.edition++
    this.present = undefined
    this.sentry.isAlarmed = false
    this.reloads = []
    this.strayReloads = []
    this.arriveAt(stored.start, new Retrace(this.runtime))
  }

  stop(): void {
    if (this.isStopped) return
    this.ready('Stopping')
    RELOAD_LISTENERS.delete(this.runtime)
    this.journal.replace([])
    this.equipment = this.present = undefined
    this.tick = 0
  }

  private ready(what: string): Equipment {
    if (!this.equipment) throw new Error('This recorder has been stopped.')
    if (this.isInStep || this.isReplaying) throw new Error(`${what} cannot be done from inside a frame.`)
    this.runtime.checkIdle(what)
    return this.equipment
  }

  private beginSegment(isCut: boolean): void {
    const { keyframes, player } = this.equipment!
    const { journal } = this
    const [keyframe, checks] = [keyframes.take(), player.fingerprints.chooseChecks()]
    const reloads = isCut ? this.reloads : []
    journal.add({
      start: this.tick,
      startTime: journal.lastTime,
      keyframe,
      isCut,
      reloads,
      checks,
      frames: [],
      end: undefined,
    })
    journal.dropOld(this.options.seconds)
    this.sentry.isAlarmed = false
  }

  private record(dt: number, input: string, threw: boolean): void {
    const { journal } = this
    const segment = journal.last!
    const { hashes } = this.sentry.look(segment.checks.names)
    segment.frames.push({ dt, input, time: journal.lastTime + dt, threw, hashes })
    segment.end = undefined
    this.tick++
    this.edition++
    if (segment.frames.length === KEYFRAME_INTERVAL) this.beginSegment(false)
  }

  private missedReloads(): Reload[] {
    const { tick, reloads } = this
    const later = this.journal.segments.filter(({ start }) => start >= tick).flatMap((segment) => segment.reloads)
    const ofPresent = tick < this.lastTick ? (this.present?.reloads ?? []) : []
    const made = new Set(reloads.flat())
    const latest = withoutOutdated([...later, ...ofPresent, ...this.strayReloads, ...reloads])
    return latest.filter((reload) => !made.has(reload[0]))
  }

  private arriveAt(tick: number, retrace: Retrace): void {
    this.tick = tick
    this.hasMoved = true
    retrace.show(tick)
    if (tick === this.lastTick) {
      this.useLatestTrees()
      this.strayReloads = []
    }
    for (const listener of Array.from(this.listeners)) listener()
  }

  /** For a job, which must see one and the same recording in all its slices. */
  private excursions(): Excursion {
    const { edition } = this
    return (work) => {
      this.ready('A replay')
      if (this.edition !== edition) throw new Error('The game has gone on meanwhile. Pause it, and try again.')
      return this.travel(work)
    }
  }

  /** Runs a replay. The world is put back after it, unless it succeeds and is to stay. */
  private travel<Result>(work: () => Result, stays = false): Result {
    const { origin, player } = this.equipment!
    const { sentry } = this
    const { last } = this.journal
    const isAsRecorded = !sentry.hasSeenChange()
    if (last && this.tick === this.lastTick && isAsRecorded && !last.checks.areAll)
      last.end ??= player.fingerprints.ofAll()
    origin.capture()
    let isStaying = false
    this.isReplaying = true
    return unwatched(this.runtime, () => {
      try {
        const result = work()
        isStaying = stays
        return result
      } finally {
        try {
          if (!isStaying) origin.restore()
        } finally {
          this.isReplaying = false
          sentry.look()
        }
      }
    })
  }
}
