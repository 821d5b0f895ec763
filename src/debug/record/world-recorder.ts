import { stringify } from 'devalue'
import { checkOptions, isRecord, messageOf, quote, type AnyDocument, type Document } from '../../engine/base/index.ts'
import { Lineup, RELOAD_LISTENERS, reloadTree } from '../../engine/live/index.ts'
import { checkDt, compiledOf, documentsIn, type Runtime } from '../../engine/runtime/index.ts'
import { Stage, StateList, type Included } from '../../engine/state/index.ts'
import type { NodeRef } from '../reports.ts'
import { compare } from './compare/compare.ts'
import type { Difference } from './difference.ts'
import { decodeRecording, encodeRecording } from './file.ts'
import { findEntry } from './find-entry.ts'
import { finish, type Excursion, type Job } from './job.ts'
import { Journal, type Reload } from './journal.ts'
import { KeyframeMaker } from './keyframes.ts'
import { Moment } from './moment.ts'
import { Player } from './player.ts'
import type { CompareOptions, Recorder, RecorderOptions } from './recorder.ts'
import { lastingCopyOf, withoutOutdated } from './reloads.ts'
import { Scribe } from './scribe.ts'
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

/** What an ECS does so that a replay harms none of its entities, whatever `include` says of them. */
export interface EntityKeeper {
  /** A part that brings them back. */
  state: object
  /** Further parts that the game need not list, by name. */
  surroundings: Included
  follow(firstTick: number, lastTick: number): void
  stop(): void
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
  scribe: Scribe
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
    private readonly entities?: EntityKeeper,
  ) {
    const { parts } = new StateList(runtime, options.include).read('Recording')
    const hasEntities = parts.some(({ part }) => part.stage === Stage.Entities)
    const list = (this.list = new StateList(runtime, options.include, {
      ...(entities && !hasEntities && { '(entities)': entities.state }),
      ...entities?.surroundings,
    }))
    const keyframes = new KeyframeMaker(list)
    const player = new Player(list, this.journal, keyframes, (dt, input) => options.step(dt, input))
    this.sentry = new Sentry(player.fingerprints)
    const scribe = new Scribe(list, this.journal, keyframes, player.fingerprints, this.sentry, options.seconds)
    this.equipment = { keyframes, player, scribe, origin: new Moment(list) }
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
    const { keyframes, player, origin } = this.equipment ?? {}
    const holders = [this.journal, this.present?.moment, keyframes, player?.stop, origin]
    return holders.reduce((sum, each) => sum + (each?.byteLength ?? 0), 0)
  }

  get documents(): Document[] {
    const given = this.options.trees.flatMap((tree) => [...compiledOf(tree).sources])
    return [...documentsIn([...given, ...new Lineup(this.runtime).sources]).values()]
  }

  timeOf(tick: number): number {
    return this.journal.timeOf(tick)
  }

  step(dt: number, input: unknown): void {
    const { player, scribe, origin } = this.ready('A step')
    checkDt(dt)
    if (watchOf(this.runtime)?.pause.isOn) return
    const text = asText('An input', input)
    if (this.hasMoved) this.journal.dropAfter(this.tick)
    scribe.beforeFrame(this.hasMoved, this.reloads)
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
        scribe.afterFrame({ dt, input: text, threw })
        this.tick++
        this.edition++
        this.entities?.follow(this.firstTick, this.tick)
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
    if (!isReturn && !this.journal.last!.checks.areAll) equipment.keyframes.glimpse()
    else equipment.keyframes.dropGlimpse()
    this.arriveAt(tick, retrace)
  }

  onSeek(listener: () => void): () => void {
    this.listeners.add(listener)
    return () => void this.listeners.delete(listener)
  }

  noteChange(): void {
    if (this.isInStep || this.isReplaying) return
    const { last } = this.journal
    // A replay in between may have taken the changed world for the recorded one.
    if (last && this.tick === this.lastTick && !this.sentry.isAlarmed) last.end = undefined
    this.sentry.isAlarmed = true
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
    const edits = [documents].flat()
    if (!edits.every(isRecord))
      throw new TypeError(`compare takes a document or a list of them, not ${quote(documents)}.`)
    checkOptions('compare', options, ['from'])
    const { from = this.firstTick } = options
    this.journal.checkKept(from)
    return compare(player, this.excursions(), edits, from)
  }

  save(): Uint8Array<ArrayBuffer> {
    const { player } = this.ready('Saving a recording')
    if (!this.journal.last) throw new Error('Nothing has been recorded yet.')
    const lineup = this.tick === this.lastTick ? new Lineup(this.runtime) : this.present?.moment.lineup
    return encodeRecording(this.travel(() => toStored(player, this.setup, lineup)))
  }

  load(bytes: Uint8Array | ArrayBuffer): void {
    const { player, keyframes, scribe } = this.ready('Loading a recording')
    const stored = decodeRecording(bytes)
    const segments = this.travel(() => {
      const loaded = fromStored(stored, player, keyframes, this.options.trees)
      loaded[0].keyframe!.restore()
      return loaded
    }, true)
    this.journal.replace(segments)
    scribe.afterLoad()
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
    this.entities?.stop()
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
    const { origin, scribe } = this.equipment!
    const { sentry } = this
    // Now, since the sentry looks afresh once the world is back.
    sentry.hasSeenChange()
    if (this.tick === this.lastTick) scribe.beforeLeaving()
    origin.capture()
    this.list.spared = stays ? undefined : origin.objects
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
          this.list.spared = undefined
          sentry.look()
        }
      }
    })
  }
}
