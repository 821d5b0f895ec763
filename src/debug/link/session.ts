import type { Document } from '../../engine/base/index.ts'
import { runtimeOf } from '../../engine/runtime/index.ts'
import type { Debugger } from '../debugger.ts'
import type * as Reports from '../reports.ts'
import { Subject } from '../subject.ts'
import { commonValues, type CommonValue } from './common-values.ts'
import type { GameFileList, GameFiles } from './game-files.ts'
import { Picking, type PickingOptions, type PickRequest } from './picking.ts'
import { documentsInUse, Search, type SearchState } from './search.ts'
import { TimeTravel, type Position } from './time-travel.ts'

/** What changes from tick to tick. The editor asks for it several times a second. */
export interface Glance {
  isPaused: boolean
  /** A game in a hidden tab gets no frames. */
  isHidden: boolean
  hit: Reports.BreakpointHit | undefined
  /** Counts the agents that have been traced, since a new one may have the id of one that died. */
  pick: number
  entity: number | undefined
  /** Undefined once it is gone. */
  agent: Reports.AgentReport | undefined
  /** Only those that the editor has not had yet. */
  ticks: Reports.TickRecord[]
  /** They begin a timeline, as after a seek, and so need not follow on from those that it has. */
  areFirstTicks: boolean
  /** Undefined if the world has no recorder. */
  position: Position | undefined
}

type Suggestions = Readonly<Record<string, readonly (string | number)[]>>

/** What the game can do for the editor's fields. */
export interface Aids {
  canPick: boolean
  suggestions: Suggestions
}

/** One editor's use of a debugger. The editor calls these methods, and `end` takes back what it did. */
export class Session {
  private readonly breakpointIds = new Set<number>()
  private readonly stopListening: () => void
  private readonly travel: TimeTravel
  private readonly search = new Search()
  private picked: Subject | undefined
  private picking: Picking | undefined
  private picks = 0
  private lastTick: number | undefined
  private ownTrace: number | undefined
  private ownsPause = false
  private isStepping = false

  constructor(
    private readonly world: object,
    private readonly debug: Debugger,
    private readonly filesOf: () => GameFiles,
    private readonly optionsOf: () => { picking?: PickingOptions; suggestions?: Suggestions },
    private readonly tell: (kind: 'paused' | 'filesChanged') => void,
  ) {
    this.travel = new TimeTravel(world, () => (this.lastTick = undefined))
    this.stopListening = debug.onPauseChange((isPaused) => {
      if (!isPaused) {
        this.ownsPause &&= this.isStepping
        return this.travel.beginFuture()
      }
      this.isStepping = false
      tell('paused')
    })
  }

  glance(): Glance {
    const { debug } = this
    this.#followTrace()
    const position = this.travel.takePosition()
    const entity = this.picked?.id
    const areFirstTicks = this.lastTick === undefined
    // Until its first step, a new recorder's world still has the records of another count.
    const newest = position?.lastTick ?? Infinity
    const ticks = debug.timeline({ afterTick: this.lastTick }).filter(({ tick }) => tick <= newest)
    this.lastTick = ticks.at(-1)?.tick ?? this.lastTick
    return {
      isPaused: debug.isPaused || this.isStepping,
      isHidden: globalThis.document?.hidden ?? false,
      hit: debug.hit,
      pick: this.picks,
      entity,
      agent: this.#isPickedAlive() ? debug.agent(entity!) : undefined,
      ticks,
      areFirstTicks,
      position,
    }
  }

  trace(entity: number | undefined): void {
    if (entity !== undefined && !this.debug.agent(entity)) throw new Error(`Entity ${entity} runs no tree.`)
    if (entity !== undefined && entity === this.debug.traced) return
    this.debug.trace((this.ownTrace = entity))
    this.#notePick(entity)
    if (entity !== undefined) this.travel.retrace()
  }

  setKey(entity: number, name: string, value: unknown): void {
    this.debug.setKey(entity, name, value)
    this.travel.noteChange()
  }

  aids(): Aids {
    const { picking, suggestions = {} } = this.optionsOf()
    return { canPick: picking !== undefined, suggestions }
  }

  /** Answers once the user has clicked in the game, or with undefined if that is cancelled. */
  pickPoints(request: PickRequest): Promise<number[][] | undefined> {
    const { picking } = this.optionsOf()
    if (!picking) throw new Error('The game cannot turn a click into a point. Pass "picking" to connectEditor.')
    this.endPicking(false)
    return (this.picking = new Picking(picking, request)).points
  }

  endPicking(keepsPoints: boolean): void {
    this.picking?.end(keepsPoints)
  }

  why(entity: number, branch: Reports.NodeRef): Reports.Explanation {
    return this.debug.why(entity, branch)
  }

  crowd(): Reports.CrowdReport {
    return this.debug.crowd()
  }

  agentsIn(node: Reports.NodeRef, limit: number): Reports.AgentList<Reports.AgentInNode> {
    return this.debug.agentsIn(node, { limit })
  }

  stuck(seconds: number, limit: number): Reports.StuckGroup[] {
    return this.debug.stuck({ seconds, limit })
  }

  flipping(perSecond: number, limit: number): Reports.FlippingGroup[] {
    return this.debug.flipping({ perSecond, limit })
  }

  /** What sets apart the agents that have been in this node for so long. */
  inCommon(node: Reports.NodeRef, seconds: number): CommonValue[] {
    const { agents } = this.debug.agentsIn(node, { limit: Infinity })
    return commonValues(
      this.world,
      agents.filter((agent) => agent.seconds >= seconds).map(({ entity }) => entity),
    )
  }

  addBreakpoint(breakpoint: Reports.Breakpoint): number {
    const id = this.debug.addBreakpoint(breakpoint)
    this.breakpointIds.add(id)
    return id
  }

  breakpoints(): Reports.ListedBreakpoint[] {
    return this.debug.breakpoints()
  }

  removeBreakpoint(id: number): void {
    this.ownsPause ||= this.debug.hit?.id === id
    if (this.breakpointIds.delete(id)) this.debug.removeBreakpoint(id)
  }

  pause(): void {
    this.ownsPause ||= !this.debug.isPaused
    this.debug.pause()
  }

  /** In the past, it moves along the recording. */
  step(): void {
    if (this.travel.isInPast) return this.seek(this.travel.recorder.tick + 1)
    this.ownsPause = this.isStepping = true
    this.debug.step()
  }

  resume(): void {
    this.ownsPause = this.isStepping = false
    this.debug.resume()
  }

  seek(tick: number): void {
    this.pause()
    this.travel.seek(tick)
  }

  seekPresent(): void {
    this.seek(Infinity)
  }

  /** Begins the search for the first difference that these trees make, and returns the ticks that it covers. */
  beginComparing(documents: readonly Document[]): { from: number; to: number } {
    const { recorder, isInPast } = this.travel
    this.pause()
    const from = isInPast ? recorder.tick : recorder.firstTick
    this.search.begin(recorder.comparing(documentsInUse(this.world, documents), { from }), (difference) => ({
      difference,
    }))
    return { from, to: recorder.lastTick }
  }

  beginFindingEntry(entity: number, node: Reports.NodeRef): void {
    const { recorder } = this.travel
    this.pause()
    this.search.begin(recorder.findingEntry(entity, node), (entry) => ({ entry }))
  }

  advanceSearch(): SearchState {
    return this.search.advance()
  }

  cancelSearch(): void {
    this.search.cancel()
  }

  saveRecording(): Uint8Array<ArrayBuffer> {
    return this.travel.recorder.save()
  }

  files(): GameFileList {
    return this.filesOf().list()
  }

  save(
    path: string,
    text: string,
    expected: string | undefined,
  ): { isSaved: true } | { isSaved: false; text: string | undefined } {
    const files = this.filesOf()
    if (files.textOf(path) !== expected) return { isSaved: false, text: files.textOf(path) }
    files.save(this.world, path, text)
    this.tell('filesChanged')
    return { isSaved: true }
  }

  /** A pause or a trace that the game began itself is left to the game. */
  end(): void {
    this.stopListening()
    this.endPicking(false)
    this.search.cancel()
    for (const id of this.breakpointIds) this.removeBreakpoint(id)
    if (this.ownTrace === this.debug.traced) this.debug.trace(undefined)
    this.travel.end(this.ownsPause)
    if (this.ownsPause) this.resume()
  }

  /** The game may have traced another agent. One that has died stays picked until it does. */
  #followTrace(): void {
    const { traced } = this.debug
    if (traced !== (this.#isPickedAlive() ? this.picked!.id : undefined)) this.#notePick(traced)
  }

  #notePick(entity: number | undefined): void {
    this.picked = entity === undefined ? undefined : new Subject(runtimeOf(this.world), entity)
    this.picks++
    this.lastTick = undefined
  }

  #isPickedAlive(): boolean {
    return this.picked?.exists ?? false
  }
}
