import { addEntity, createWorld, removeEntity } from 'bitecs'
import { addBehavior, compileTree, createBehaviorSystem } from 'hordetree'
import {
  addFormation,
  addNavigator,
  createNavigation,
  createNavigationSystem,
  getLeader,
  getMembers,
  navigationLeaves,
  navMeshFromPlan,
  setPatrolRoute,
  walkTo,
} from 'hordetree/navigation'

const walls = [0, 16].map((y) => ({ x: 25, y, width: 1, height: 14 }))
const navMesh = navMeshFromPlan({ floor: { x: 0, y: 0, width: 60, height: 30 }, walls })
const Position = { x: new Float32Array(100), y: new Float32Array(100) }
const world = createWorld({ navigation: createNavigation({ navMesh, position: Position }) })
const systems = [createBehaviorSystem(world), createNavigationSystem(world)]

function spawn(x: number, y: number): number {
  const eid = addEntity(world)
  Position.x[eid] = x
  Position.y[eid] = y
  addNavigator(world, eid)
  return eid
}

function play(seconds: number): void {
  for (let frame = 0; frame < seconds * 60; frame++) for (const system of systems) system(world, 1 / 60)
}

const captain = spawn(12, 15)
const soldiers = Array.from({ length: 10 }, (_, nth) => spawn(10, 10 + nth))

const squad = addFormation(world, [captain, ...soldiers], { shape: 'wedge' })
walkTo(world, captain, { x: 50, y: 15 })
play(3)
removeEntity(world, captain) // the nearest soldier leads on
play(20)
console.log(Position.x[getLeader(world, squad)!].toFixed(0)) // 50

const nodes = [
  { id: 'duty', type: 'selector', children: ['keep', 'lead'] },
  { id: 'keep', type: 'keepFormation' },
  { id: 'lead', type: 'patrol' },
]
const tree = compileTree({ version: 1, name: 'soldier', root: 'duty', nodes }, { nodes: navigationLeaves })
const route = [5, 25].map((y) => ({ x: 45, y }))
for (const eid of getMembers(world, squad)) {
  setPatrolRoute(world, eid, route)
  addBehavior(world, eid, tree)
}

play(20)
console.log(getMembers(world, squad).filter((eid) => Position.x[eid] > 35).length) // 10
