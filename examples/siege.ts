import { addEntity, createWorld, removeEntity } from 'bitecs'
import { action, addBehavior, compileTree, createBehaviorSystem, RUNNING, SUCCESS } from 'hordetree'
import {
  addBuilding,
  addNavigator,
  createNavigation,
  createNavigationSystem,
  navigationLeaves,
  navMeshFromPlan,
} from 'hordetree/navigation'
import raider from './raider.tree.json' with { type: 'json' }

const navMesh = navMeshFromPlan({ floor: { x: 0, y: 0, width: 32, height: 20 } })
const position = { x: new Float32Array(100), y: new Float32Array(100) }
const Health = new Float32Array(100)
const world = createWorld({ navigation: createNavigation({ navMesh, position }) })
const systems = [createBehaviorSystem(world), createNavigationSystem(world)]

function spawn(x: number, y: number): number {
  const eid = addEntity(world)
  position.x[eid] = x
  position.y[eid] = y
  return eid
}

// A wall across the field, in five lengths. The second is the weakest, and worth a detour.
for (const [index, health] of [60, 10, 60, 60, 60].entries()) {
  const wall = spawn(16, 2 + 4 * index)
  Health[wall] = health
  addBuilding(world, wall, { size: { x: 1, y: 4 }, breakCost: health })
}

const batter = action({
  params: { target: { type: 'entity' } },
  tick(_world, _eid, { target }, { dt }) {
    if (target === undefined) return SUCCESS // somebody else has brought it down
    Health[target] -= dt
    if (Health[target] > 0) return RUNNING
    console.log(`The wall falls at y = ${position.y[target]}`) // 6
    removeEntity(world, target) // its obstacle goes with it
    return SUCCESS
  },
})
const tree = compileTree(raider, { nodes: { ...navigationLeaves, batter } })

const raiders = Array.from({ length: 24 }, (_, index) => spawn(2 + (index % 3), 6 + Math.floor(index / 3)))
for (const eid of raiders) {
  addNavigator(world, eid)
  addBehavior(world, eid, tree)
}

for (let frame = 0; frame < 30 * 60; frame++) for (const system of systems) system(world, 1 / 60)
console.log(`${raiders.filter((eid) => position.x[eid] > 20).length} are at the keep`) // 24
