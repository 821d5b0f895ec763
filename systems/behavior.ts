import {
  $internal,
  entityExists,
  getAllEntities,
  Not,
  observe,
  onRemove,
  registerQuery,
  type InternalWorld,
} from 'bitecs'
import type { BehaviorSystem } from '../src/engine/runtime/agents.ts'
import { Runtime } from '../src/engine/runtime/runtime.ts'
import type { BehaviorSystemOptions } from '../src/engine/runtime/system-options.ts'

/** Makes the one system that ticks all agents of all trees in a bitECS world. */
export function createBehaviorSystem<World extends object>(
  world: World,
  options: BehaviorSystemOptions = {},
): BehaviorSystem<World> {
  const internals = (world as Partial<InternalWorld> | undefined)?.[$internal]
  if (!internals) throw new TypeError('This is no bitECS world. For another ECS, import from "hordetree/core".')
  if (internals.entityIndex.versioning) {
    throw new Error(
      "bitECS's versioned entity ids (withVersioning) are not supported: they are too large to index arrays. " +
        'Entity keys already notice a reused id without them.',
    )
  }
  const runtime = new Runtime(world, options, {
    exists: (eid) => entityExists(world, eid),
    isStaying: (eid) => watched.has(eid),
  })

  // No entity has this tag, so the query holds them all: an entity key may point at one that runs no tree.
  const everyEntity = Not({})
  const watched = registerQuery(world, [everyEntity])
  // bitECS leaves out the prefabs that exist already.
  for (const eid of getAllEntities(world)) watched.add(eid)
  // removeEntity goes through the queries in order. Were ours not first, a stop that adds or removes a component
  // would put the entity back into those that it had already left.
  internals.queries = new Set([watched, ...internals.queries])
  observe(world, onRemove(everyEntity), (eid: number) => {
    // Stay in the query while halting, or bitECS would keep silent when a stop removes this same entity again.
    watched.toRemove.remove(eid)
    runtime.forget(eid)
    watched.remove(eid)
  })

  return (tickedWorld, dt) => {
    if (!internals.queries.has(watched)) {
      throw new Error('resetWorld dropped the entities without halting their agents. Make a new world instead.')
    }
    runtime.tick(tickedWorld, dt)
  }
}
