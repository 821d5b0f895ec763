import { addEntity, createWorld, removeEntity } from 'bitecs'
import {
  addBehavior,
  compileTree,
  createBehaviorSystem,
  createSnapshot,
  entityState,
  getActivePath,
  hashState,
  loadBehaviors,
  saveBehaviors,
} from 'hordetree'

const nap = { id: 'nap', type: 'wait', params: { seconds: 5 } }
const tree = compileTree({ version: 1, name: 'sleeper', root: 'nap', nodes: [nap] })
const Position = { x: new Float32Array(100), y: new Float32Array(100) }
const world = createWorld()
const behaviorSystem = createBehaviorSystem(world)
const eid = addEntity(world, Position)
addBehavior(world, eid, tree)
behaviorSystem(world, 1)

// What to take along beside the agents.
const include = { entities: entityState({ Position }), Position }
const bytes = saveBehaviors(world, { include })
const snapshot = createSnapshot(world, { include })
const hash = hashState(world, { include })

removeEntity(world, eid)
snapshot.restore()
console.log(hashState(world, { include }) === hash) // true

const later = createWorld()
createBehaviorSystem(later)
loadBehaviors(later, bytes, { trees: [tree], include })
console.log(getActivePath(later, eid)[0].id) // nap
