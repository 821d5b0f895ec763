import { addEntity, createWorld } from 'bitecs'
import {
  addNavigator,
  buildNavMesh,
  createNavigation,
  createNavigationSystem,
  getTravelState,
  walkTo,
} from 'hordetree/recast'

// Two rooms of a flat game, with a gap in the wall between them.
const navMesh = await buildNavMesh({
  floor: { x: 0, y: 0, width: 20, height: 10 },
  walls: [{ x: 9.5, y: 0, width: 1, height: 7 }],
})
const position = { x: new Float32Array(100).fill(2), y: new Float32Array(100).fill(2) }
const world = createWorld({ navigation: createNavigation({ navMesh, position }) })
const navigationSystem = createNavigationSystem(world)
const eid = addEntity(world)
addNavigator(world, eid)

function tryToCross(): string {
  walkTo(world, eid, { x: 18, y: 2, z: 0 }, 4)
  while (getTravelState(world, eid) === 'walking') navigationSystem(world, 1 / 60)
  return getTravelState(world, eid)
}

const door = navMesh.addObstacle({ center: { x: 10, y: 8.5, z: 0 }, size: { x: 1, y: 3, z: 0 } })
console.log(tryToCross()) // unreachable
navMesh.removeObstacle(door)
console.log(tryToCross()) // arrived
