import { livesOf } from '../components/bitecs/lives.ts'
import { type BehaviorSystem, checkIndexed, Runtime, type BehaviorSystemOptions } from '../src/engine/runtime/index.ts'

/** Makes the one system that ticks all agents of all trees in a bitECS world. */
export function createBehaviorSystem<World extends object>(
  world: World,
  options: BehaviorSystemOptions = {},
): BehaviorSystem<World> {
  const lives = livesOf(world)
  const runtime = new Runtime(world, options, lives)
  lives.halt = (eid) => runtime.forget(eid)

  return (tickedWorld, dt) => {
    if (lives.wasReset)
      throw new Error('resetWorld dropped the entities without halting their agents. Make a new world instead.')
    if (lives.ids.versionBits)
      for (const [name, data] of runtime.environment.bindings.given)
        checkIndexed(lives.ids, name, (data as { x?: unknown } | null)?.x ?? data)
    if (!runtime.isBusy) lives.freeIds.settle()
    runtime.tick(tickedWorld, dt)
  }
}
