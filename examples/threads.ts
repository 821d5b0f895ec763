import { addEntity, createWorld } from 'bitecs'
import {
  addNavigator,
  createNavigation,
  createNavigationSystem,
  navMeshFromPlan,
  stopThreads,
  walkTo,
} from 'hordetree/navigation'

const navMesh = navMeshFromPlan({ floor: { x: 0, y: 0, width: 300, height: 300 } })
const position = { x: new Float32Array(10_001), y: new Float32Array(10_001) }
const world = createWorld({ navigation: createNavigation({ navMesh, position, threads: 2 }) })
const navigationSystem = createNavigationSystem(world)

for (let walker = 0; walker < 10_000; walker++) {
  const eid = addEntity(world)
  position.x[eid] = 50 + 2 * (walker % 100)
  position.y[eid] = 50 + 2 * Math.floor(walker / 100)
  addNavigator(world, eid)
  walkTo(world, eid, { x: position.y[eid], y: position.x[eid] })
}
for (let frame = 0; frame < 60; frame++) navigationSystem(world, 1 / 60)

stopThreads(world)
console.log(world.navigation.kernel) // wasm
