import { addEntity, createWorld } from 'bitecs'
import { action, addBehavior, createBehaviorSystem, RUNNING, SUCCESS, type Tree } from 'hordetree'

interface Game {
  stamina: Float32Array
}

export const nodes = {
  patrol: action({
    params: { speed: { type: 'number' }, waypoints: { type: 'list', of: { type: 'vec3' } } },
    tick: ({ stamina }: Game, eid, { speed }, { dt }) => ((stamina[eid] -= speed * dt) > 0 ? RUNNING : SUCCESS),
  }),
}

export function setup({ tree, agents, seed }: { tree: Tree<Game>; agents: number; seed: number }) {
  const world = createWorld({ stamina: new Float32Array(agents + 1) })
  createBehaviorSystem(world, { seed })
  for (let count = 0; count < agents; count++) addBehavior(world, addEntity(world), tree)
  function step(dt: number): void {
    for (let eid = 1; eid <= agents; eid++) world.stamina[eid] += dt
  }
  return { world, step }
}
