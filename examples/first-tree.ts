import { addEntity, createWorld } from 'bitecs'
import { action, addBehavior, compileTree, createBehaviorSystem, getActivePath, RUNNING, SUCCESS } from 'hordetree'

const Health = new Float32Array(1000)

const nodes = {
  rest: action({
    params: { rate: { type: 'number' } },
    tick: (_world, eid, params, ctx) => ((Health[eid] += params.rate * ctx.dt) < 100 ? RUNNING : SUCCESS),
  }),
  fight: action({ tick: () => RUNNING }),
}

// Usually a file: import it, or pass its text to parseTree.
const document = {
  version: 1,
  name: 'brawler',
  root: 'decide',
  blackboard: { health: { type: 'f32' } },
  nodes: [
    { id: 'decide', type: 'reactiveSelector', children: ['hurt', 'brawl'] },
    { id: 'hurt', type: 'guard', params: { when: 'health < 30', abort: 'none' }, children: ['recover'] },
    { id: 'recover', type: 'rest', params: { rate: 20 } },
    { id: 'brawl', type: 'fight' },
  ],
}

const tree = compileTree(document, { nodes })
const world = createWorld()
const behaviorSystem = createBehaviorSystem(world, { bind: { health: Health } })

const eid = addEntity(world)
Health[eid] = 25
addBehavior(world, eid, tree)

behaviorSystem(world, 1 / 60) // once a frame, in seconds
console.log(getActivePath(world, eid).map((node) => node.id)) // [ 'decide', 'hurt', 'recover' ]
