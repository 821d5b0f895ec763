import type { Glance } from '../../../debug/link/session.ts'
import type { AgentReport, TickRecord } from '../../../debug/reports.ts'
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
  /** They stand still while the user looks into the past. */
  ticks: readonly TickRecord[]
  /** An index into `ticks`. Undefined follows the game. */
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
  private latest: readonly TickRecord[] = []
  private pick: number | undefined

  /** Returns whether this is another agent, or the same one in another tree. */
  take({ pick, entity, agent, ticks }: Glance): boolean {
    const isNew = pick !== this.pick
    if (isNew) this.clear()
    this.pick = pick
    if (ticks.length > 0) this.latest = [...this.latest, ...ticks].slice(-MOST_TICKS)
    const before = this.store.state
    const hasMoved = Boolean(agent && before.agent && agent.tree !== before.agent.tree)
    this.show({
      entity,
      agent: agent ?? before.agent,
      isGone: entity !== undefined && !agent,
      formerTree: hasMoved ? before.agent!.tree : before.formerTree,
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
      const recorded = ticks.length > 0 ? [...statusesAt(ticks, ticks.length - 1)] : []
      // A reload or a halt between ticks changes what runs, and leaves no record.
      return new Map([
        ...recorded.filter(([, status]) => status !== 'running'),
        ...allRunning(next.agent?.running ?? []),
      ])
    }
    this.store.set({ ...next, ticks, statuses: statuses() })
  }
}
