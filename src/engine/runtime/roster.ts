import { withRoomFor } from '../blackboard/entities.ts'
import { NO_ENTITY } from '../format/read-key.ts'
import { Flag, FLAGS_COLUMN } from '../program/columns.ts'
import { ColumnStore } from './column-store.ts'
import type { Environment } from './environment.ts'
import { Pool } from './pool.ts'
import type { Compiled } from './tree.ts'

interface Home {
  store: ColumnStore
  /** Slots whose agents have left, and that wait to be freed. */
  vacated: number[]
}

/**
 * Knows where each agent's row is. Rows must not move while leaves run, so an agent that is added during a tick waits
 * in its tree's nursery, and one that leaves only marks its slot. `settle` then tidies up.
 */
export class Roster {
  /** In the order in which their trees were first used, which is the order in which they tick. */
  readonly pools: Pool[] = []
  /** Where a budget ran out: the pool's index or -1, and its slots from `next` up to `end`, which still wait. */
  readonly turn = { pool: -1, next: 0, end: 0 }
  /** No agent has ever had this id, or a higher one. */
  idLimit = 0
  private hasScheduleColumns = false
  /** A tree's pool is at an even index, and its nursery just after. */
  private readonly homes: Home[] = []
  private readonly homeOfTree = new Map<Compiled, number>()
  private readonly unsettled = new Set<number>()
  /** By entity id. A home is stored plus one, so that 0 means no agent. */
  private homeOfAgent: Int32Array = new Int32Array(64)
  private slotOfAgent: Int32Array = new Int32Array(64)

  constructor(private readonly environment: Environment) {}

  get stores(): ColumnStore[] {
    return this.homes.map((home) => home.store)
  }

  poolOf(compiled: Compiled): Pool {
    return this.pools[this.homeOf(compiled) / 2]
  }

  storeOf(eid: number): ColumnStore | undefined {
    const home = this.homeOfAgent[eid]
    return home > 0 ? this.homes[home - 1].store : undefined
  }

  slotOf(eid: number): number {
    return this.slotOfAgent[eid]
  }

  addScheduleColumns(): void {
    if (this.hasScheduleColumns) return
    this.hasScheduleColumns = true
    for (const store of this.stores) store.addScheduleColumns()
  }

  add(eid: number, compiled: Compiled, isTicking: boolean): ColumnStore {
    const home = this.homeOf(compiled) + (isTicking ? 1 : 0)
    if (isTicking) this.unsettled.add(home)
    this.homeOfAgent = withRoomFor(this.homeOfAgent, eid)
    this.slotOfAgent = withRoomFor(this.slotOfAgent, eid)
    this.idLimit = Math.max(this.idLimit, eid + 1)
    const { store } = this.homes[home]
    const slot = store.addRow()
    store.entities[slot] = eid
    this.note(eid, home, slot)
    return store
  }

  vacate(eid: number): void {
    const home = this.homeOfAgent[eid] - 1
    const { store, vacated } = this.homes[home]
    store.entities[this.slotOfAgent[eid]] = NO_ENTITY
    store.cells[FLAGS_COLUMN].data[this.slotOfAgent[eid]] |= Flag.Vacated
    vacated.push(this.slotOfAgent[eid])
    this.unsettled.add(home)
    this.homeOfAgent[eid] = 0
  }

  settle(): void {
    if (this.unsettled.size === 0) return
    for (const home of this.unsettled) if (home % 2 === 0) this.closeGaps(home)
    for (const home of this.unsettled) if (home % 2 === 1) this.emptyNursery(home)
    this.unsettled.clear()
  }

  private homeOf(compiled: Compiled): number {
    let home = this.homeOfTree.get(compiled)
    if (home === undefined) {
      const pool = new Pool(compiled, this.environment)
      const nursery = new ColumnStore(compiled.tables, this.environment)
      if (this.hasScheduleColumns) for (const store of [pool, nursery]) store.addScheduleColumns()
      this.homeOfTree.set(compiled, (home = this.homes.length))
      this.homes.push({ store: pool, vacated: [] }, { store: nursery, vacated: [] })
      this.pools.push(pool)
    }
    return home
  }

  private note(eid: number, home: number, slot: number): void {
    this.homeOfAgent[eid] = home + 1
    this.slotOfAgent[eid] = slot
  }

  private closeGaps(home: number): void {
    const { store, vacated } = this.homes[home]
    // From the top down, so that the last row is never a gap that is yet to be closed.
    vacated.sort((a, b) => b - a)
    const { turn } = this
    for (let gap of vacated) {
      // No row may cross a bound of the waiting slots, or its agent would miss a turn or get two.
      if (turn.pool * 2 === home) {
        if (gap < turn.next) gap = this.fillGap(home, gap, --turn.next)
        if (gap < turn.end) gap = this.fillGap(home, gap, --turn.end)
      }
      store.truncate(this.fillGap(home, gap, store.count - 1))
    }
    vacated.length = 0
  }

  /** Returns the gap that the move leaves. */
  private fillGap(home: number, gap: number, from: number): number {
    const { store } = this.homes[home]
    if (from !== gap) {
      store.copyRow(store, from, gap)
      this.note(store.entities[gap], home, gap)
    }
    return from
  }

  private emptyNursery(home: number): void {
    const { store: nursery, vacated } = this.homes[home]
    const { store: pool } = this.homes[home - 1]
    for (let row = 0; row < nursery.count; row++) {
      if (nursery.entities[row] === NO_ENTITY) continue
      const slot = pool.addRow()
      pool.copyRow(nursery, row, slot)
      this.note(pool.entities[slot], home - 1, slot)
    }
    nursery.truncate(0)
    vacated.length = 0
  }
}
