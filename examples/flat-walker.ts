import { addEntity, createWorld } from 'bitecs'
import { addBehavior, compileTree, createBehaviorSystem, getStatus, SUCCESS } from 'hordetree'
import {
  addNavigator,
  createNavigation,
  createNavigationSystem,
  navigationLeaves,
  navMeshFromPlan,
} from 'hordetree/navigation'

const navMesh = navMeshFromPlan({ floor: { x: 0, y: 0, width: 20, height: 20 } })
const Position = { x: new Float32Array(1000), y: new Float32Array(1000) }
const world = createWorld({ navigation: createNavigation({ navMesh, position: Position }) })
const systems = [createBehaviorSystem(world), createNavigationSystem(world)]

const go = { id: 'go', type: 'moveTo', params: { target: [15, 5], speed: 4 } }
const tree = compileTree({ version: 1, name: 'walker', root: 'go', nodes: [go] }, { nodes: navigationLeaves })

const eid = addEntity(world)
Position.x[eid] = Position.y[eid] = 5
addNavigator(world, eid)
addBehavior(world, eid, tree)

while (getStatus(world, eid) !== SUCCESS) for (const system of systems) system(world, 1 / 60)
console.log(Position.x[eid].toFixed(1)) // 14.5
