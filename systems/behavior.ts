import { $internal, entityExists, Not, observe, onRemove, registerQuery, type InternalWorld } from 'bitecs'
import type { BehaviorSystem } from '../src/engine/runtime/agents.ts'
import { Runtime, type BehaviorSystemOptions } from '../src/engine/runtime/runtime.ts'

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
  const runtime = new Runtime(world, options, (eid) => entityExists(world, eid))

  // No entity has this tag, so the query holds them all: an entity key may point at one that runs no tree.
  const everyEntity = Not({})
  const watched = registerQuery(world, [everyEntity])
  observe(world, onRemove(everyEntity), (eid: number) => {
    // Stay in the query, or bitECS would keep silent when a stop removes this same entity again.
    watched.toRemove.remove(eid)
    runtime.forget(eid)
  })

  return (tickedWorld, dt) => {
    if (!internals.queries.has(watched)) {
      throw new Error('resetWorld dropped the entities without halting their agents. Make a new world instead.')
    }
    runtime.tick(tickedWorld, dt)
  }
}
