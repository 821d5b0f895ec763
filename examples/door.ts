import { addEntity, createWorld } from 'bitecs'
import {
  addNavigator,
  createNavigation,
  createNavigationSystem,
  getTravelState,
  navMeshFromPlan,
  walkTo,
} from 'hordetree/navigation'

// Two rooms of a flat game, with a gap in the wall between them.
const navMesh = navMeshFromPlan({
  floor: { x: 0, y: 0, width: 20, height: 10 },
  walls: [{ x: 9.5, y: 0, width: 1, height: 7 }],
})
const position = { x: new Float32Array(100).fill(2), y: new Float32Array(100).fill(2) }
const world = createWorld({ navigation: createNavigation({ navMesh, position }) })
const navigationSystem = createNavigationSystem(world)
const eid = addEntity(world)
addNavigator(world, eid)

function tryToCross(): string {
  walkTo(world, eid, { x: 18, y: 2 }, 4)
  while (getTravelState(world, eid) === 'walking') navigationSystem(world, 1 / 60)
  return getTravelState(world, eid)
}

const door = navMesh.addObstacle({ center: { x: 10, y: 8.5 }, size: { x: 1, y: 3 } })
console.log(tryToCross()) // unreachable
navMesh.removeObstacle(door)
console.log(tryToCross()) // arrived
