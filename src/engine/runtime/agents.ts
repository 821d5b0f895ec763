import type { Bindings } from './blackboard/bindings.ts'
import { checkEntityId } from './blackboard/entities.ts'
import { PLAIN_IDS } from './blackboard/entity-ids.ts'
import { checkOptions } from '../base/options.ts'
import { pathTo } from '../program/active-path.ts'
import { GROUP_COLUMN, STATUS_COLUMN } from '../program/columns.ts'
import type { NodeInfo } from '../program/tables.ts'
import type { Status } from '../base/status.ts'
import { abandonObjects } from './object-state.ts'
import { Runtime, runtimeOf } from './runtime.ts'
import { recountSemaphores } from './semaphores.ts'
import type { AgentOptions, BehaviorSystemOptions } from './system-options.ts'
import { compiledOf, type Tree } from './tree.ts'

/** Ticks each of the world's agents that is due, once. `dt` is in seconds. */
export type BehaviorSystem<World = object> = (world: World, dt: number) => void

/** Makes the behaviour system for any ECS, or none: the world is any object, and entity ids are small whole numbers. */
export function createBehaviorSystem<World extends object>(
  world: World,
  options: BehaviorSystemOptions = {},
): BehaviorSystem<World> {
  const runtime = new Runtime(world, options, { ids: PLAIN_IDS, exists: () => true, isStaying: () => true })
  return (tickedWorld, dt) => runtime.tick(tickedWorld, dt)
}

/** Makes an entity run a tree from the next tick on. An earlier tree of that entity is halted, and its state dropped. */
export function addBehavior<World extends object>(
  world: World,
  eid: number,
  tree: Tree<NoInfer<World>>,
  options: AgentOptions = {},
): void {
  checkOptions('addBehavior', options, ['values', 'group', 'once', 'interval'])
  runtimeOf(world).add(eid, compiledOf(tree), options)
}

/** Halts what the entity runs and frees its state. Does nothing if it runs no tree. */
export function removeBehavior(world: object, eid: number): void {
  runtimeOf(world).remove(eid)
}

/** Drops every agent without calling any `stop`. Use it before a load, when the game restores its entities itself. */
export function discardBehaviors(world: object): void {
  const runtime = runtimeOf(world)
  runtime.checkIdle('Discarding the agents')
  const { roster, environment } = runtime
  abandonObjects(roster)
  for (const { pool } of roster.order)
    for (let slot = 0; slot < pool.count; slot++) environment.worldColumns.disband(pool.cells[GROUP_COLUMN].data[slot])
  roster.clear()
  runtime.schedule.recount()
  recountSemaphores(runtime)
}

/**
 * Call this just before the ECS frees an id: it halts the entity's agent, and empties the keys that point at the
 * entity.
 */
export function forgetEntity(world: object, eid: number): void {
  checkEntityId(eid)
  runtimeOf(world).forget(eid)
}

export function hasBehavior(world: object, eid: number): boolean {
  const { roster, environment } = runtimeOf(world)
  return roster.storeOf(environment.ids.indexOf(eid)) !== undefined
}

/** Binds further keys, or binds keys again after the game has replaced its arrays. */
export function bindKeys(world: object, bindings: Bindings): void {
  runtimeOf(world).bind(bindings)
}

/** The status of the agent's root on its last tick. Undefined before the first, and for an entity that runs no tree. */
export function getStatus(world: object, eid: number): Status | undefined {
  const { roster, environment } = runtimeOf(world)
  const index = environment.ids.indexOf(eid)
  return (roster.storeOf(index)?.cells[STATUS_COLUMN].data[roster.slotOf(index)] as Status | 0 | undefined) || undefined
}

/** The agent's started nodes, each before its children: one chain from the root, or several below a parallel. */
export function getActivePath(world: object, eid: number): NodeInfo[] {
  const { roster, environment } = runtimeOf(world)
  const index = environment.ids.indexOf(eid)
  const store = roster.storeOf(index)
  if (!store) return []
  const { lanes, steps, nodes } = store.tables
  const tips: number[] = []
  for (const [lane, column] of lanes.started.entries()) {
    const mark = store.cells[column].data[roster.slotOf(index)]
    if (mark > 0) tips.push(steps.node[lanes.firstStep[lane] + mark - 1])
  }
  return pathTo(tips, nodes.parent, nodes.info)
}
