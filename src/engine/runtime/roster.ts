import { withRoomFor } from './blackboard/entities.ts'
import type { Occasion } from './blackboard/world-columns.ts'
import { NO_ENTITY } from '../base/value-types.ts'
import { Flag, FLAGS_COLUMN, GROUP_COLUMN, type Column } from '../program/columns.ts'
import type { ColumnStore } from './column-store.ts'
import type { Environment } from './environment.ts'
import { Groups } from './groups.ts'
import { Homes, type Home } from './homes.ts'
import type { Pool } from './pool.ts'
import type { Compiled } from './tree.ts'

/**
 * Knows where each agent's row is. Rows must not move while leaves run, so an agent that is added during a tick waits
 * in its tree's nursery, and one that leaves only marks its slot. `settle` then tidies up.
 */
export class Roster {
  readonly homes: Homes
  readonly groups = new Groups()
  /** The homes that have agents, in the order in which they got their first, which is the order in which they tick. */
  readonly order: Home[] = []
  /** Where a budget ran out: an index in `order` or -1, and the slots from `next` up to `end`, which still wait. */
  readonly turn = { pool: -1, next: 0, end: 0 }
  /** No agent has ever had this id, or a higher one. */
  idLimit = 0
  private readonly unsettled = new Set<Home>()
  /** By entity id: its store's index in `homes.stores` plus one, so that 0 means no agent. */
  private storeOfAgent: Int32Array = new Int32Array(64)
  private slotOfAgent: Int32Array = new Int32Array(64)
  private time = 0

  constructor(private readonly environment: Environment) {
    this.homes = new Homes(environment)
  }

  /** The home for a tree's next agent. Among twins it is the first to tick, since a save records only their order. */
  homeOf(compiled: Compiled): Home {
    const home = this.homes.of(compiled)
    home.lastUsed = this.time
    if (home.twins.length === 1) return home
    return this.order.find(({ twins }) => twins === home.twins) ?? home.twins[0]
  }

  storeOf(eid: number): ColumnStore | undefined {
    const index = this.storeOfAgent[eid]
    return index > 0 ? this.homes.stores[index - 1] : undefined
  }

  slotOf(eid: number): number {
    return this.slotOfAgent[eid]
  }

  wake(eid: number): void {
    this.storeOf(eid)?.sleepers.wake(this.slotOfAgent[eid])
  }

  groupOf(eid: number): number {
    return this.storeOf(eid)!.cells[GROUP_COLUMN].data[this.slotOfAgent[eid]]
  }

  /**
   * Gives the world's keys the types and defaults that a tree declares. Only trees in use count, so that no save
   * depends on the others.
   */
  declare({ pool, nursery }: Home, loaded?: ReadonlySet<string>): void {
    this.environment.worldColumns.declare(pool.tables, this.occasionFor(pool.compiled, loaded))
    pool.applyWorldColumns()
    nursery.applyWorldColumns()
  }

  occasionFor({ sources }: Compiled, loaded?: ReadonlySet<string>): Occasion {
    const isWithdrawn = ({ role, defaultFrom }: Column): boolean =>
      sources.has(defaultFrom!) && !this.homes.declarations.hasDefault(role)
    return { isWithdrawn, hasMembers: this.groups.hasMembers, loaded }
  }

  add(eid: number, home: Home, group: number, isTicking: boolean): ColumnStore {
    if (isTicking) this.unsettled.add(home)
    if (!home.isListed) {
      this.declare(home)
      this.list(home)
    }
    this.makeRoomFor(eid)
    const store = isTicking ? home.nursery : home.pool
    const slot = store.addRow()
    store.entities[slot] = eid
    this.note(eid, 2 * home.number + Number(isTicking), slot)
    this.join(eid, group)
    return store
  }

  vacate(eid: number): void {
    const index = this.storeOfAgent[eid] - 1
    const home = this.homes.byNumber[index >> 1]!
    const store = this.homes.stores[index]!
    const slot = this.slotOfAgent[eid]
    this.leave(eid)
    store.entities[slot] = NO_ENTITY
    store.cells[FLAGS_COLUMN].data[slot] |= Flag.Vacated
    home.vacated[index & 1].push(slot)
    this.unsettled.add(home)
    this.storeOfAgent[eid] = 0
  }

  /**
   * Counts one more member until `release`, so that a group is not disbanded while its last agent is removed and added
   * again.
   */
  hold(group: number): void {
    this.environment.worldColumns.reuse(group)
    this.groups.count(group, 1)
  }

  release(group: number): void {
    if (this.groups.count(group, -1)) this.environment.worldColumns.disband(group)
  }

  regroup(eid: number, group: number): void {
    this.hold(group)
    this.leave(eid)
    this.join(eid, group)
    this.release(group)
  }

  /** The groups, with their lists of members up to date. */
  linkedGroups(): Groups {
    const { groups } = this
    if (groups.isLinked) return groups
    groups.isLinked = true
    for (let eid = 0; eid < this.idLimit; eid++) if (this.storeOf(eid)) groups.link(eid, this.groupOf(eid))
    return groups
  }

  settle(): void {
    if (this.unsettled.size === 0) return
    let hasEmptied = false
    for (const home of this.unsettled) {
      this.closeGaps(home)
      this.emptyNursery(home)
      hasEmptied ||= home.pool.count === 0
    }
    this.unsettled.clear()
    if (hasEmptied) this.dropEmptyPools()
  }

  /** To be called between ticks. */
  freeSpareHomes(): void {
    this.time++
    this.homes.freeSpares(this.order.length)
  }

  /** Drops every agent without a halt. */
  clear(): void {
    const { order } = this
    for (let index = 0; index < order.length; index++) {
      order[index].pool.truncate(0)
      this.unlist(order[index])
    }
    // One by one, since an array whose length is set to 0 gives up its memory, and a rollback must not allocate.
    while (order.length > 0) order.pop()
    this.storeOfAgent.fill(0)
    this.groups.clear()
    this.idLimit = 0
    this.turn.pool = -1
  }

  /** Puts a home whose rows were filled in directly at the end of the order. */
  enrol(home: Home): void {
    const { entities, cells, count } = home.pool
    const groups = cells[GROUP_COLUMN].data
    this.list(home)
    for (let slot = 0; slot < count; slot++) {
      const eid = entities[slot]
      if (eid >= this.idLimit) this.makeRoomFor(eid)
      this.note(eid, 2 * home.number, slot)
      this.groups.count(groups[slot], 1)
    }
  }

  private join(eid: number, group: number): void {
    this.storeOf(eid)!.cells[GROUP_COLUMN].data[this.slotOfAgent[eid]] = group
    this.hold(group)
    if (this.groups.isLinked) this.groups.link(eid, group)
  }

  private leave(eid: number): void {
    if (this.groups.isLinked) this.groups.unlink(eid, this.groupOf(eid))
    this.release(this.groupOf(eid))
  }

  private list(home: Home): void {
    home.isListed = true
    this.order.push(home)
  }

  private unlist(home: Home): void {
    home.isListed = false
    home.lastUsed = this.time
  }

  /** So that the order never depends on a tree without agents, which a load may not be given. */
  private dropEmptyPools(): void {
    const { order, turn } = this
    for (let index = order.length - 1; index >= 0; index--) {
      if (order[index].pool.count > 0) continue
      this.unlist(order.splice(index, 1)[0])
      if (turn.pool >= index) turn.pool--
    }
  }

  private makeRoomFor(eid: number): void {
    this.storeOfAgent = withRoomFor(this.storeOfAgent, eid)
    this.slotOfAgent = withRoomFor(this.slotOfAgent, eid)
    this.idLimit = Math.max(this.idLimit, eid + 1)
  }

  private note(eid: number, store: number, slot: number): void {
    this.storeOfAgent[eid] = store + 1
    this.slotOfAgent[eid] = slot
  }

  private closeGaps(home: Home): void {
    const { pool } = home
    const [vacated] = home.vacated
    // From the top down, so that the last row is never a gap that is yet to be closed.
    vacated.sort((a, b) => b - a)
    const { turn } = this
    for (let gap of vacated) {
      // No row may cross a bound of the waiting slots, or its agent would miss a turn or get two.
      if (turn.pool >= 0 && this.order[turn.pool] === home) {
        if (gap < turn.next) gap = this.fillGap(pool, gap, --turn.next)
        if (gap < turn.end) gap = this.fillGap(pool, gap, --turn.end)
      }
      pool.truncate(this.fillGap(pool, gap, pool.count - 1))
    }
    vacated.length = 0
  }

  /** Returns the gap that the move leaves. */
  private fillGap(pool: Pool, gap: number, from: number): number {
    if (from !== gap) {
      pool.copyRow(pool, from, gap)
      this.slotOfAgent[pool.entities[gap]] = gap
    }
    return from
  }

  private emptyNursery({ pool, nursery, vacated, number }: Home): void {
    for (let row = 0; row < nursery.count; row++) {
      if (nursery.entities[row] === NO_ENTITY) continue
      const slot = pool.addRow()
      pool.copyRow(nursery, row, slot)
      this.note(pool.entities[slot], 2 * number, slot)
    }
    nursery.truncate(0)
    vacated[1].length = 0
  }
}
