import { checkGroup } from './blackboard/entities.ts'
import { checkOptions } from '../base/options.ts'
import { quote, suggestion } from '../base/wording.ts'
import { Flag, FLAGS_COLUMN } from '../program/columns.ts'
import { TIME_TOLERANCE } from '../program/terms.ts'
import type { TickBudget } from './schedule/budget.ts'
import { checkInterval } from './schedule/schedule.ts'
import type { ColumnStore } from './column-store.ts'
import { runtimeOf, type Runtime } from './runtime.ts'

// What game code can do to an agent that goes on running its tree.

/**
 * Leaves the agent out of ticks until it is resumed. Its actions stay started unless `halt` is set, and its timers keep
 * running.
 */
export function pauseBehavior(world: object, eid: number, options: { halt?: boolean } = {}): void {
  checkOptions('pauseBehavior', options, ['halt'])
  const { halt = false } = options
  const runtime = runtimeOf(world)
  const { store, slot } = runtime.find(eid)
  store.cells[FLAGS_COLUMN].data[slot] |= Flag.Paused
  if (halt) runtime.interrupt(eid, () => {})
}

/** Clears one reason for an agent to be idle. Its next `dt` leaves out the idle time. */
function rouse({ schedule }: Runtime, store: ColumnStore, slot: number, reason: Flag): void {
  const flags = store.cells[FLAGS_COLUMN].data
  if (flags[slot] & reason) schedule.restartTime(store, slot)
  flags[slot] &= ~reason
  store.sleepers.wake(slot)
}

export function resumeBehavior(world: object, eid: number): void {
  const runtime = runtimeOf(world)
  const { store, slot } = runtime.find(eid)
  rouse(runtime, store, slot, Flag.Paused)
}

/**
 * Wakes a sleeping agent, so that it ticks at its next turn. Does nothing if it is awake, or if the entity runs no
 * tree.
 */
export function wake(world: object, eid: number): void {
  runtimeOf(world).environment.wake(eid)
}

/** Makes the agent tick on every nth tick of the system. The tick that it is already waiting for is never delayed. */
export function setTickInterval(world: object, eid: number, ticks: number): void {
  const runtime = runtimeOf(world)
  checkInterval(ticks)
  const { store, slot } = runtime.find(eid)
  runtime.schedule.setInterval(store, slot, ticks)
}

/** Limits the work of each tick of the system, from the next tick on. Undefined removes the limit. */
export function setTickBudget(world: object, budget: TickBudget | undefined): void {
  runtimeOf(world).schedule.setBudget(budget)
}

/** Halts the agent and resets all its nodes' state, cooldowns and limits included. Its blackboard is kept. */
export function resetBehavior(world: object, eid: number): void {
  const runtime = runtimeOf(world)
  runtime.interrupt(eid, (store, slot) => {
    store.forgetRun(slot)
    rouse(runtime, store, slot, Flag.Finished)
  })
}

/** Moves the agent to another group. It is halted first, so that it gives back the old group's semaphores. */
export function setGroup(world: object, eid: number, group: number): void {
  const runtime = runtimeOf(world)
  checkGroup(group)
  runtime.environment.worldColumns.makeRoomFor(group)
  runtime.interrupt(eid, (store, slot) => runtime.roster.regroup(store.entities[slot], group))
}

function cooldownColumn({ tables }: ColumnStore, name: string): number {
  const column = tables.named.cooldown.get(name)
  if (column !== undefined) return column
  throw new Error(
    `The tree ${quote(tables.name)} has no cooldown named ${quote(name)}.${suggestion(name, tables.named.cooldown.keys())}`,
  )
}

/** The seconds left of a named cooldown, or 0. */
export function getCooldown(world: object, eid: number, name: string): number {
  const { store, slot } = runtimeOf(world).find(eid)
  const left = store.cells[cooldownColumn(store, name)].data[slot] - store.environment.clock.now
  return left > TIME_TOLERANCE ? left : 0
}

export function clearCooldown(world: object, eid: number, name: string): void {
  const { store, slot } = runtimeOf(world).find(eid)
  store.cells[cooldownColumn(store, name)].data[slot] = -Infinity
  store.sleepers.wake(slot)
}
