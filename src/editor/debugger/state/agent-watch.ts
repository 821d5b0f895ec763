import type { Glance } from '../../../debug/link/session.ts'
import type { AgentReport } from '../../../debug/reports.ts'
import { leadingUpTo, merged, type KnownTick } from './known-ticks.ts'
import { allRunning, statusesAt, type ShownStatus } from './statuses.ts'
import { Store } from './store.ts'

const MOST_TICKS = 600

export interface AgentState {
  entity: number | undefined
  /** The last that was heard of it. */
  agent: AgentReport | undefined
  isGone: boolean
  /** The tree that it ran before the present one, while it was watched. */
  formerTree: string | undefined
  /** They stand still while `scrubbed`. */
  ticks: readonly KnownTick[]
  /** An index into `ticks`, for a game that has no recorder and so cannot go there itself. Undefined follows the game. */
  scrubbed: number | undefined
  statuses: ReadonlyMap<string, ShownStatus>
}

const NOBODY: AgentState = {
  entity: undefined,
  agent: undefined,
  isGone: false,
  formerTree: undefined,
  ticks: [],
  scrubbed: undefined,
  statuses: new Map(),
}

/** The traced agent, and the tick of it that is shown. */
export class AgentWatch {
  readonly store = new Store(NOBODY)
  private latest: readonly KnownTick[] = []
  /** Where the game stands, if it has a recorder. */
  private gameTick: number | undefined
  private pick: number | undefined

  /** Returns whether this is another agent, or the same one in another tree. */
  take(glance: Glance): boolean {
    const { pick, entity, agent, ticks, position } = glance
    const isNew = pick !== this.pick
    if (isNew) this.clear()
    this.pick = pick
    this.gameTick = position?.tick
    if (position) this.latest = merged(this.latest, glance, position)
    else if (ticks.length > 0) this.latest = [...this.latest, ...ticks].slice(-MOST_TICKS)
    const before = this.store.state
    const hasMoved = Boolean(agent && before.agent && agent.tree !== before.agent.tree)
    this.show({
      entity,
      // After a jump, what was last heard of it may be of a later time.
      agent: position?.hasJumped ? agent : (agent ?? before.agent),
      isGone: entity !== undefined && !agent,
      formerTree: position?.hasJumped ? undefined : hasMoved ? before.agent!.tree : before.formerTree,
      scrubbed: position ? undefined : before.scrubbed,
    })
    return isNew || hasMoved
  }

  scrubTo(index: number | undefined): void {
    const last = this.store.state.ticks.length - 1
    this.show({ scrubbed: index === undefined || last < 0 ? undefined : Math.max(0, Math.min(last, index)) })
  }

  clear(): void {
    this.pick = undefined
    this.latest = []
    this.store.set(NOBODY)
  }

  private show(change: Partial<AgentState>): void {
    const next = { ...this.store.state, ...change }
    const ticks = next.scrubbed === undefined ? this.latest : next.ticks
    const statuses = (): AgentState['statuses'] => {
      if (next.scrubbed !== undefined) return statusesAt(ticks, next.scrubbed)
      if (next.isGone) return NOBODY.statuses
      const recent = this.gameTick === undefined ? ticks : leadingUpTo(ticks, this.gameTick)
      const recorded = recent.length > 0 ? [...statusesAt(recent, recent.length - 1)] : []
      // A reload or a halt between ticks changes what runs, and leaves no record.
      return new Map([
        ...recorded.filter(([, status]) => status !== 'running'),
        ...allRunning(next.agent?.running ?? []),
      ])
    }
    this.store.set({ ...next, ticks, statuses: statuses() })
  }
}
