// Prints the bytes that a frame of two armies' senses allocates, with their searches, counts and position queries.
import { addEntity } from 'bitecs'
import { addBehavior, compileTree, createBehaviorSystem, type Document } from 'hordetree'
import { addBuilding, findNearby, findNearest, perceptionLeaves, setTeam } from 'hordetree/navigation'
import { battle } from '../senses/scenes.ts'
import { steadyGarbagePerCall } from './measure.ts'

const [FOE, SPOT] = [{ key: 'foe' }, { key: 'spot' }]
const tests = [
  { test: 'hidden', of: FOE },
  { test: 'behind', of: FOE },
  { test: 'near', point: SPOT, max: 50 },
  { test: 'uncrowded' },
]

const SCOUT: Document = {
  version: 1,
  name: 'scout',
  root: 'all',
  blackboard: { foe: { type: 'entity' }, spot: { type: 'vec2' }, age: { type: 'f32' }, foes: { type: 'i32' } },
  nodes: [
    { id: 'all', type: 'sequence', children: ['aim', 'recall', 'count', 'ask', 'pick'] },
    { id: 'aim', type: 'takeTarget', params: { into: FOE } },
    { id: 'recall', type: 'recall', params: { target: FOE, place: SPOT, age: { key: 'age' } } },
    { id: 'count', type: 'countNearby', params: { range: 7.5, foes: { key: 'foes' } } },
    { id: 'ask', type: 'check', params: { when: 'foesWithin(20.5) || alliesWithin(4.5, 2)' } },
    { id: 'pick', type: 'pickPoint', params: { into: SPOT, points: 9, tests } },
  ],
}

const { world, position, soldiers, perceive } = battle(Number(process.argv[2]), 'armies')
const think = createBehaviorSystem(world)
const tree = compileTree(SCOUT, { nodes: perceptionLeaves })
for (const eid of soldiers) addBehavior(world, eid, tree)
const keep = addEntity(world, world.perception.Visible)
position.x[keep] = position.y[keep] = 40
addBuilding(world, keep, { size: { x: 9, y: 9 }, breakCost: 20 })
setTeam(world, keep, 0)

const [point, out, options] = [{ x: 50.5, y: 50.5 }, new Int32Array(8), { team: 1 }]

function frame(): void {
  perceive()
  think(world, 1 / 60)
  for (let count = 0; count < 300; count++) {
    findNearby(world, point, 9.5, out, options)
    findNearest(world, point, 9.5, out)
  }
}

console.log(steadyGarbagePerCall(frame, 2000))
