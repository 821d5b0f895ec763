import { quote } from '../../base/wording.ts'
import { DUE_COLUMN, Flag, FLAGS_COLUMN, INTERVAL_COLUMN, LAST_TICK_COLUMN } from '../../program/columns.ts'
import type { ColumnStore } from '../column-store.ts'
import type { Clock } from '../environment.ts'
import type { Pool } from '../pool.ts'
import type { Roster } from '../roster.ts'
import { Allowance, checkedBudget, type TickBudget } from './budget.ts'
import { Stagger } from './stagger.ts'

const LONGEST_INTERVAL = 1000

export function checkInterval(interval: number): void {
  if (Number.isInteger(interval) && interval >= 1 && interval <= LONGEST_INTERVAL) return
  throw new RangeError(
    `An interval must be a whole number of ticks from 1 to ${LONGEST_INTERVAL}, not ${quote(interval)}.`,
  )
}

/**
 * Decides which agents a tick reaches. While no agent has an interval and there is no budget, it simply ticks them all.
 * Its state is its public fields, the roster's `turn` and three columns. The private fields are derived from those.
 */
export class Schedule {
  /** The number of the system's latest tick, from 1. */
  tickCount = 0
  budget: TickBudget | undefined
  /** Whether the columns say when each agent last ticked. Otherwise all did on the latest tick. */
  isKeepingTime = false
  /** The entity id at which the tier system goes on. */
  nextToTier = 0
  /** By interval. */
  private readonly staggers: Stagger[] = []
  /** How many agents have an interval above 1. */
  private staggered = 0
  private readonly allowance = new Allowance()

  constructor(
    private readonly roster: Roster,
    private readonly clock: Clock,
  ) {}

  setBudget(budget: TickBudget | undefined): void {
    this.budget = checkedBudget(budget)
    if (budget) this.roster.homes.addScheduleColumns()
  }

  admit(store: ColumnStore, slot: number, interval: number): void {
    if (interval > 1) {
      this.roster.homes.addScheduleColumns()
      store.cells[DUE_COLUMN].data[slot] = Infinity
      this.setInterval(store, slot, interval)
    }
    this.restartTime(store, slot)
  }

  dismiss(store: ColumnStore, slot: number): void {
    this.setInterval(store, slot, 1)
  }

  /** The agent's next `dt` counts from now. */
  restartTime(store: ColumnStore, slot: number): void {
    if (store.hasScheduleColumns) store.cells[LAST_TICK_COLUMN].data[slot] = this.clock.now
  }

  /** Never delays the tick that the agent is waiting for, so no series of changes can starve it. */
  setInterval(store: ColumnStore, slot: number, interval: number): void {
    const former = store.hasScheduleColumns ? store.cells[INTERVAL_COLUMN].data[slot] : 1
    if (interval === former) return
    this.roster.homes.addScheduleColumns()
    const dues = store.cells[DUE_COLUMN].data
    store.cells[INTERVAL_COLUMN].data[slot] = interval
    if (former > 1) {
      this.staggers[former].leave(dues[slot])
      this.staggered--
    }
    if (interval === 1) {
      dues[slot] = Math.min(dues[slot], this.tickCount + 1)
      return
    }
    const stagger = (this.staggers[interval] ??= new Stagger(interval))
    if (dues[slot] > this.tickCount + interval) dues[slot] = stagger.quietestAfter(this.tickCount, store.entities[slot])
    stagger.enter(dues[slot])
    this.staggered++
  }

  /** Works the private fields out again, after a load or a restore has filled the columns. */
  recount(): void {
    const { order } = this.roster
    // No iterators, since a rollback must make no garbage.
    for (let interval = 0; interval < this.staggers.length; interval++) this.staggers[interval]?.clear()
    this.staggered = 0
    for (let index = 0; index < order.length; index++) {
      const { cells, count, hasScheduleColumns } = order[index].pool
      const intervals = cells[INTERVAL_COLUMN].data
      const dues = cells[DUE_COLUMN].data
      for (let slot = 0; hasScheduleColumns && slot < count; slot++) {
        if (intervals[slot] === 1) continue
        ;(this.staggers[intervals[slot]] ??= new Stagger(intervals[slot])).enter(dues[slot])
        this.staggered++
      }
    }
  }

  /** Ticks the agents whose turn it is. The clock has already moved on. */
  tick(): void {
    const { roster, clock } = this
    const isNeeded = this.budget !== undefined || this.staggered > 0
    this.tickCount++
    for (const { pool } of roster.order) pool.rounds.begin(roster.order.length)
    if (!isNeeded && !this.isKeepingTime) {
      for (const { pool } of roster.order) pool.rounds.tickAll()
      return
    }
    if (!this.isKeepingTime) {
      for (const { pool } of roster.order) (pool.cells[LAST_TICK_COLUMN].data as Float64Array).fill(clock.before)
    }
    // After the last interval or budget has gone, one more scheduled round gives each agent the time that it is owed.
    this.isKeepingTime = true
    this.goRound()
    this.isKeepingTime = isNeeded
    clock.dt = clock.systemDt
  }

  /** Goes on from where the budget ran out last, until it runs out again or all pools have had a turn. */
  private goRound(): void {
    const { order, turn } = this.roster
    const { length } = order
    const resumed = turn.pool
    this.allowance.begin(this.budget)
    if (resumed >= 0 && !this.finishTurn(order[resumed].pool)) return
    for (let step = 1; step <= length; step++) {
      turn.pool = (resumed + step) % length
      turn.next = 0
      turn.end = order[turn.pool].pool.count
      if (!this.finishTurn(order[turn.pool].pool)) return
    }
    turn.pool = -1
  }

  /** False if the budget ran out first. */
  private finishTurn(pool: Pool): boolean {
    const {
      allowance,
      roster: { turn },
    } = this
    allowance.changeTree()
    while (turn.next < turn.end) {
      const most = allowance.grant()
      if (most === 0) return false
      const size = this.pickBatch(pool, most)
      allowance.spend(size)
      this.bookBatch(pool, size)
      pool.rounds.tickBatch(size)
    }
    return true
  }

  /** Lists the next agents that are due, and returns how many. */
  private pickBatch(pool: Pool, most: number): number {
    const {
      tickCount,
      roster: { turn },
    } = this
    const { slots } = pool.environment.batch
    const flags = pool.cells[FLAGS_COLUMN].data
    const dues = pool.cells[DUE_COLUMN].data
    const { end } = turn
    let slot = turn.next
    let size = 0
    // Without a branch, which the processor could not predict: a slot that is not wanted is overwritten by the next.
    for (; slot < end && size < most; slot++) {
      slots[size] = slot
      size += +(dues[slot] <= tickCount) & +((flags[slot] & Flag.Idle) === 0)
    }
    turn.next = slot
    return size
  }

  /** Works out each listed agent's `dt`, and when it is due next. */
  private bookBatch(pool: Pool, size: number): void {
    const { tickCount, staggers } = this
    const { now, before, systemDt } = this.clock
    const { slots, dts } = pool.environment.batch
    const intervals = pool.cells[INTERVAL_COLUMN].data
    const dues = pool.cells[DUE_COLUMN].data
    const lastTicks = pool.cells[LAST_TICK_COLUMN].data
    for (let index = 0; index < size; index++) {
      const slot = slots[index]
      const interval = intervals[slot]
      // A difference of two sums is not exact, and an agent that missed no tick must get exactly the system's `dt`.
      dts[index] = lastTicks[slot] >= before ? systemDt : now - lastTicks[slot]
      lastTicks[slot] = now
      if (interval === 1 || (dues[slot] === tickCount && staggers[interval].isEven)) dues[slot] = tickCount + interval
      else this.rebook(pool, slot, interval)
    }
  }

  /**
   * An agent keeps its phase, even if the budget made it late. If that phase is crowded, it moves to another, and so
   * ticks early once.
   */
  private rebook(pool: Pool, slot: number, interval: number): void {
    const dues = pool.cells[DUE_COLUMN].data
    const stagger = this.staggers[interval]
    if (stagger.isCrowded(dues[slot])) {
      stagger.leave(dues[slot])
      dues[slot] = stagger.quietestAfter(this.tickCount, pool.entities[slot])
      stagger.enter(dues[slot])
    } else if (dues[slot] === this.tickCount) {
      dues[slot] += interval
    } else {
      dues[slot] += interval * (Math.floor((this.tickCount - dues[slot]) / interval) + 1)
    }
  }
}
