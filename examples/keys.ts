import { addEntity, createWorld } from 'bitecs'
import { addBehavior, agentKey, compileTree, createBehaviorSystem, readBlackboard } from 'hordetree'

const tree = compileTree({
  version: 1,
  name: 'archer',
  root: 'shoot',
  blackboard: { arrows: { type: 'i32' }, health: { type: 'f32' }, here: { type: 'vec2' } },
  nodes: [{ id: 'shoot', type: 'set', params: { key: 'arrows', value: 'arrows - 1' } }],
})
const Health = { current: new Float32Array(100).fill(80) }
const Position = { x: new Float32Array(100).fill(3), y: new Float32Array(100).fill(4) }

const world = createWorld()
const behaviorSystem = createBehaviorSystem(world, { bind: { health: Health.current, here: Position } })
const eid = addEntity(world)
addBehavior(world, eid, tree)

const arrows = agentKey(world, tree, 'arrows', 'i32')
arrows.set(eid, 12)

behaviorSystem(world, 1 / 60)
console.log(readBlackboard(world, eid)) // { arrows: 11, health: 80, here: { x: 3, y: 4 } }
