import type { Aids } from '../../../debug/link/session.ts'
import type { Difference } from '../../../debug/record/difference.ts'
import type { BreakpointHit, CrowdReport, NodeRef } from '../../../debug/reports.ts'
import { messageOf } from '../../../engine/base/index.ts'
import { isEqual } from '../../model/is-equal.ts'
import type { Connection } from '../link/connection.ts'
import { AgentWatch } from './agent-watch.ts'
import { Breakpoints } from './breakpoints.ts'
import { figuresOf, type NodeFigures } from './crowd-figures.ts'
import { PointPicker } from './point-picker.ts'
import { repeat } from './repeat.ts'
import { Rewind } from './rewind.ts'
import { Searches } from './searches.ts'
import { Store } from './store.ts'

const GLANCE_REST_MS = 80
const CROWD_REST_MS = 400

export interface GameState {
  isPaused: boolean
  isHidden: boolean
  hit: BreakpointHit | undefined
  trees: CrowdReport['trees']
  figures: ReadonlyMap<string, NodeFigures>
  aids: Aids
  /** What the game last refused. */
  error: string | undefined
  /** Where the editor should take the user. A new object is a new request. */
  destination: { tree: string; node?: string; keepsTab?: boolean } | undefined
}

const DETACHED: GameState = {
  isPaused: false,
  isHidden: false,
  hit: undefined,
  trees: [],
  figures: new Map(),
  aids: { canPick: false, suggestions: {} },
  error: undefined,
  destination: undefined,
}

/** How the user has set up the crowd's tab. */
export interface CrowdSettings {
  view: 'Nodes' | 'Stuck' | 'Flipping'
  stuckSeconds: number
  flipsPerSecond: number
  /** Actions that are meant to last, by `nameOfRef`. */
  lasting: readonly string[]
}

/** All that the editor knows of the attached game, kept fresh, and what it can ask of it. */
export class Debugging {
  readonly store = new Store(DETACHED)
  readonly settings = new Store<CrowdSettings>({ view: 'Nodes', stuckSeconds: 5, flipsPerSecond: 2, lasting: [] })
  readonly watch = new AgentWatch()
  readonly breakpoints: Breakpoints
  readonly picker: PointPicker
  readonly rewind: Rewind
  readonly searches: Searches
  private stops: (() => void)[] = []
  /** The node at which the user found the agent that is being picked. */
  private foundAt: (NodeRef & { entity: number }) | undefined

  constructor(
    readonly connection: Connection,
    /** Whether to begin at the tree with the most agents. */
    private seeksBusiestTree: boolean,
  ) {
    this.breakpoints = new Breakpoints(connection)
    this.picker = new PointPicker(connection, (work) => this.attempt(work))
    this.searches = new Searches(connection)
    this.rewind = new Rewind(connection, () => this.glance())
    connection.onEvent((event) => {
      if (event === 'ready') this.begin()
      if (event === 'paused') void this.attempt(this.glance())
      if (event === 'gone') this.end()
    })
  }

  command(name: 'pause' | 'step' | 'resume'): void {
    this.watch.scrubTo(undefined)
    if (name === 'step' && this.rewind.isInPast) return void this.seek(this.rewind.aim + 1)
    this.searches.cancel()
    this.rewind.giveUp()
    void this.attempt(this.connection.call(name).then(() => this.glance()))
  }

  /** Moves the whole game. Resolves to whether it got there. */
  async seek(tick: number | 'present'): Promise<boolean> {
    this.searches.cancel()
    const hasArrived = await this.rewind.seek(tick)
    if (hasArrived) void this.attempt(this.count())
    return hasArrived
  }

  /** Moves the game to the latest tick, up to the one shown, in which this agent entered the node. */
  async seekEntry(entity: number, node: NodeRef): Promise<void> {
    const tick = await this.searches.findEntry(entity, node, this.rewind)
    if (tick !== undefined) await this.seek(tick)
  }

  async showDifference({ tick, entity, cause }: Difference): Promise<void> {
    // The agent may have come or gone in that very tick.
    const pickAt = async (at: number): Promise<unknown> => (await this.seek(at)) && this.pick(entity, cause)
    await pickAt(tick).catch(async () => (await pickAt(tick - 1), this.seek(tick)))
  }

  /** Rejects if there is no such agent. */
  async pick(entity: number | undefined, at?: NodeRef): Promise<void> {
    this.foundAt = at && entity !== undefined ? { tree: at.tree, node: at.node, entity } : undefined
    await this.connection.call('trace', entity)
    await this.glance()
  }

  /** Shows the failure, unless it only comes of the game's going. */
  async attempt(work: Promise<unknown>): Promise<void> {
    try {
      await work
    } catch (error) {
      if (this.connection.store.state.isAttached) this.store.set({ error: messageOf(error) })
    }
  }

  private begin(): void {
    this.stops = [
      repeat(CROWD_REST_MS, () =>
        this.attempt(Promise.all([this.breakpoints.refresh(), this.count(), this.askForAids()])),
      ),
      repeat(GLANCE_REST_MS, () => this.attempt(this.glance())),
    ]
  }

  private end(): void {
    for (const stop of this.stops) stop()
    this.watch.clear()
    this.rewind.clear()
    this.searches.clear()
    this.store.set(DETACHED)
  }

  /** A game may add to its options at any time. */
  private async askForAids(): Promise<void> {
    const aids = await this.connection.call('aids')
    if (!isEqual(aids, this.store.state.aids)) this.store.set({ aids })
  }

  private async count(): Promise<void> {
    const crowd = await this.connection.call('crowd')
    this.store.set({ trees: crowd.trees, figures: figuresOf(crowd) })
    const busiest = crowd.trees.toSorted((a, b) => b.agents - a.agents).at(0)
    if (!busiest || !this.seeksBusiestTree) return
    this.seeksBusiestTree = false
    if (!this.store.state.destination) this.store.set({ destination: { tree: busiest.name, keepsTab: true } })
  }

  private async glance(): Promise<void> {
    const glance = await this.connection.call('glance')
    const { isPaused, isHidden, agent } = glance
    this.rewind.take(glance.position)
    this.searches.take(glance.position)
    const isNewAgent = this.watch.take(glance)
    if (agent && agent.entity === this.foundAt?.entity) {
      this.store.set({ destination: this.foundAt })
      this.foundAt = undefined
    } else if (agent && isNewAgent) this.store.set({ destination: { tree: agent.tree } })

    const known = this.store.state.hit
    const isKnown = known?.id === glance.hit?.id && known?.tick === glance.hit?.tick
    const hit = isKnown ? known : glance.hit
    this.store.set({ isPaused, isHidden, hit })
    if (!hit || isKnown) return
    this.watch.scrubTo(undefined)
    this.store.set({ destination: { ...hit.breakpoint } })
    await this.pick(hit.entity, hit.breakpoint)
  }
}
