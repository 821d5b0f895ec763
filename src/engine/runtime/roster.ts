import { checkBindings } from '../blackboard/bindings.ts'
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
  /** Those with agents, in the order in which they got the first, which is the order in which they tick. */
  readonly pools: Pool[] = []
  /** Those that have yet to get an agent too. A pool keeps its place here for good. */
  readonly allPools: Pool[] = []
  /** Gives the revision of a tree that this world runs. A reload sets it. */
  revise = (compiled: Compiled): Compiled => compiled
  /** Counts the pools that reloads have replaced. */
  replacements = 0
  /** Where a budget ran out: the pool's index or -1, and its slots from `next` up to `end`, which still wait. */
  readonly turn = { pool: -1, next: 0, end: 0 }
  /** No agent has ever had this id, or a higher one. */
  idLimit = 0
  private hasScheduleColumns = false
  /** A tree's pool is at an even index, and its nursery just after. */
  private readonly homes: Home[] = []
  private readonly homeOfTree = new WeakMap<Compiled, number>()
  private readonly unsettled = new Set<number>()
  /** By entity id. A home is stored plus one, so that 0 means no agent. */
  homeOfAgent: Int32Array = new Int32Array(64)
  slotOfAgent: Int32Array = new Int32Array(64)

  constructor(private readonly environment: Environment) {}

  get stores(): ColumnStore[] {
    return this.homes.map((home) => home.store)
  }

  poolOf(compiled: Compiled): Pool {
    return this.allPools[this.homeOf(compiled) / 2]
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
    const pool = this.allPools[home >> 1]
    if (pool.count === 0 && !this.pools.includes(pool)) this.pools.push(pool)
    this.makeRoomFor(eid)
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
    this.dropEmptyPools()
  }

  /** The revision of a tree that this world would run. */
  currentOf(compiled: Compiled): Compiled {
    const home = this.homeOfTree.get(compiled)
    return home === undefined ? this.revise(compiled) : this.allPools[home / 2].compiled
  }

  /** So that the order depends on no tree that has no agents, which a load may not be given. */
  private dropEmptyPools(): void {
    const { pools, turn } = this
    for (let index = pools.length - 1; index >= 0; index--) {
      if (pools[index].count > 0) continue
      pools.splice(index, 1)
      if (turn.pool >= index) turn.pool--
    }
  }

  /** Drops every agent without a halt. */
  clear(): void {
    for (const pool of this.allPools) pool.truncate(0)
    this.homeOfAgent.fill(0)
    this.pools.length = this.idLimit = 0
    this.turn.pool = -1
  }

  /** A further pool, even if the tree has one: two that were compiled apart may have become one tree by a reload. */
  addPool(compiled: Compiled): Pool {
    const stores = this.storesFor(compiled)
    this.homes.push(...stores.map((store) => ({ store, vacated: [] })))
    this.allPools.push(stores[0])
    return stores[0]
  }

  /** Puts a pool whose rows were filled in directly at the end of the order. */
  enrol(pool: Pool): void {
    const home = 2 * this.allPools.indexOf(pool)
    this.pools.push(pool)
    for (let slot = 0; slot < pool.count; slot++) this.note(this.makeRoomFor(pool.entities[slot]), home, slot)
  }

  /** Returns the new pool, for the caller to fill with the same agents in the same slots. */
  replace(pool: Pool, compiled: Compiled): Pool {
    const index = this.allPools.indexOf(pool)
    const [next, nursery] = this.storesFor(compiled)
    this.allPools[index] = this.homes[2 * index].store = next
    this.homes[2 * index + 1].store = nursery
    if (this.pools.includes(pool)) this.pools[this.pools.indexOf(pool)] = next
    this.replacements++
    return next
  }

  private storesFor(compiled: Compiled): [Pool, ColumnStore] {
    const stores: [Pool, ColumnStore] = [
      new Pool(compiled, this.environment),
      new ColumnStore(compiled.tables, this.environment),
    ]
    if (this.hasScheduleColumns) for (const store of stores) store.addScheduleColumns()
    return stores
  }

  private homeOf(compiled: Compiled): number {
    let home = this.homeOfTree.get(compiled)
    if (home === undefined) {
      const revised = this.revise(compiled)
      checkBindings(this.environment.bindings, [[revised.tables, NO_ENTITY]])
      const pool = this.allPools.find((each) => each.compiled === revised) ?? this.addPool(revised)
      this.homeOfTree.set(compiled, (home = 2 * this.allPools.indexOf(pool)))
    }
    return home
  }

  private makeRoomFor(eid: number): number {
    this.homeOfAgent = withRoomFor(this.homeOfAgent, eid)
    this.slotOfAgent = withRoomFor(this.slotOfAgent, eid)
    this.idLimit = Math.max(this.idLimit, eid + 1)
    return eid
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
      if (turn.pool >= 0 && this.pools[turn.pool] === store) {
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
