import { addEntity, createWorld } from 'bitecs'
import { addBehavior, compileTree, createBehaviorSystem, getStatus, SUCCESS } from 'hordetree'
import {
  addNavigator,
  buildNavMesh,
  createNavigation,
  createNavigationSystem,
  navigationLeaves,
} from 'hordetree/recast'

// A floor of 20 by 20 metres, as two triangles.
const navMesh = await buildNavMesh({ positions: [0, 0, 0, 0, 0, 20, 20, 0, 20, 20, 0, 0], indices: [0, 1, 2, 0, 2, 3] })
const Position = { x: new Float32Array(1000), y: new Float32Array(1000), z: new Float32Array(1000) }
const world = createWorld({ navigation: createNavigation({ navMesh, position: Position }) })
const systems = [createBehaviorSystem(world), createNavigationSystem(world)]

const go = { id: 'go', type: 'moveTo', params: { target: [15, 0, 5], speed: 4 } }
const tree = compileTree({ version: 1, name: 'walker', root: 'go', nodes: [go] }, { nodes: navigationLeaves })

const eid = addEntity(world)
Position.x[eid] = Position.z[eid] = 5
addNavigator(world, eid)
addBehavior(world, eid, tree)

while (getStatus(world, eid) !== SUCCESS) for (const system of systems) system(world, 1 / 60)
console.log(Position.x[eid].toFixed(1)) // 14.5
