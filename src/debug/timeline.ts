import type { ColumnStore, Pool, Runtime } from '../engine/runtime/index.ts'
import { plainBlackboard } from './blackboard.ts'
import { nameOfRef } from './node-ref.ts'
import type { NodeEvent, NodeRef, NodeState, TickRecord } from './reports.ts'
import { shapeOf } from './shape.ts'
import type { Subject } from './subject.ts'

interface Entry extends Omit<TickRecord, 'nodes'> {
  running: NodeRef[]
}

const STATUS_AFTER = { entry: 'halted', success: 'success', failure: 'failure', halt: 'halted' } as const

/** The nodes' statuses are worked out only for the ticks that somebody looks at. */
function recordOf({ running, ...entry }: Entry): TickRecord {
  const nodes = new Map<string, NodeState>()
  for (const { kind, ...ref } of entry.events) nodes.set(nameOfRef(ref), { ...ref, status: STATUS_AFTER[kind] })
  for (const ref of running) nodes.set(nameOfRef(ref), { ...ref, status: 'running' })
  return { ...entry, nodes: [...nodes.values()] }
}

/** The recent ticks of one agent. */
export class Timeline {
  private readonly entries: Entry[] = []
  /** Since the last entry. A halt between two ticks goes with the later. */
  private events: NodeEvent[] = []
  private hasTicked = false
  /** As the agent left it, in case it is gone when the tick ends. */
  private lastBlackboard: Record<string, unknown> = {}

  constructor(
    private readonly runtime: Runtime,
    readonly subject: Subject,
  ) {}

  get lastEvents(): readonly NodeEvent[] {
    return this.entries.at(-1)?.events ?? []
  }

  notePass(): void {
    this.hasTicked = true
  }

  noteEvent(event: NodeEvent): void {
    this.events.push(event)
  }

  noteInterruption(store: ColumnStore): void {
    this.lastBlackboard = plainBlackboard(store)
  }

  endTick(tick: number, history: number): void {
    if (!this.hasTicked && this.events.length === 0) return
    this.entries.push(this.entryFor(tick))
    while (this.entries.length > history) this.entries.shift()
    this.events = []
    this.hasTicked = false
  }

  records(afterTick: number, nextTick: number, history: number): TickRecord[] {
    // An agent that has gone will have no next tick to wait for.
    const last = this.events.length > 0 && !this.pool ? [this.entryFor(nextTick)] : []
    return [...this.entries, ...last]
      .slice(-history)
      .filter(({ tick }) => tick > afterTick)
      .map(recordOf)
  }

  private get pool(): Pool | undefined {
    return this.subject.exists ? (this.runtime.roster.storeOf(this.subject.eid) as Pool | undefined) : undefined
  }

  private entryFor(tick: number): Entry {
    const { pool, events, runtime } = this
    const { now } = runtime.environment.clock
    if (!pool) return { tick, now, events, running: [], blackboard: this.lastBlackboard }
    const shape = shapeOf(pool.compiled)
    const slot = runtime.roster.slotOf(this.subject.eid)
    const running = shape.running(pool, slot).map((node) => shape.refs[node])
    return { tick, now, events, running, blackboard: pool.visit(slot, () => plainBlackboard(pool)) }
  }
}
