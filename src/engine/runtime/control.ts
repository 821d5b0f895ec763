import { quote, suggestion } from '../format/wording.ts'
import { Flag, FLAGS_COLUMN, GROUP_COLUMN } from '../program/columns.ts'
import { TIME_TOLERANCE } from '../program/terms.ts'
import type { ColumnStore } from './column-store.ts'
import { runtimeOf } from './runtime.ts'

// What game code can do to an agent that goes on running its tree.

/** Leaves the agent out of ticks until it is resumed. Its actions stay started unless `halt` is set, and time goes on. */
export function pauseBehavior(world: object, eid: number, { halt = false }: { halt?: boolean } = {}): void {
  const runtime = runtimeOf(world)
  const { store, slot } = runtime.find(eid)
  store.cells[FLAGS_COLUMN].data[slot] |= Flag.Paused
  if (halt) runtime.interrupt(eid, () => {})
}

export function resumeBehavior(world: object, eid: number): void {
  const { store, slot } = runtimeOf(world).find(eid)
  store.cells[FLAGS_COLUMN].data[slot] &= ~Flag.Paused
}

/** Halts the agent and makes its nodes forget everything, cooldowns and limits too. Its blackboard stays. */
export function resetBehavior(world: object, eid: number): void {
  runtimeOf(world).interrupt(eid, (store, slot) => {
    store.forgetRun(slot)
    store.cells[FLAGS_COLUMN].data[slot] &= ~Flag.Finished
  })
}

/** Moves the agent to another group. It is halted first, so that it gives back the old group's semaphores. */
export function setGroup(world: object, eid: number, group: number): void {
  const runtime = runtimeOf(world)
  runtime.makeRoomForGroup(group)
  runtime.interrupt(eid, (store, slot) => (store.cells[GROUP_COLUMN].data[slot] = group))
}

function cooldownColumn({ tables }: ColumnStore, name: string): number {
  const column = tables.named.cooldown.get(name)
  if (column !== undefined) return column
  throw new Error(
    `The tree ${quote(tables.name)} has no cooldown named ${quote(name)}.${suggestion(name, tables.named.cooldown.keys())}`,
  )
}

/** The seconds for which a named cooldown will still cool, or 0. */
export function getCooldown(world: object, eid: number, name: string): number {
  const { store, slot } = runtimeOf(world).find(eid)
  const left = store.cells[cooldownColumn(store, name)].data[slot] - store.environment.clock.now
  return left > TIME_TOLERANCE ? left : 0
}

export function clearCooldown(world: object, eid: number, name: string): void {
  const { store, slot } = runtimeOf(world).find(eid)
  store.cells[cooldownColumn(store, name)].data[slot] = -Infinity
}
