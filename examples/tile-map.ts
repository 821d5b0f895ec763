import { addEntity, createWorld, removeEntity } from 'bitecs'
import {
  addNavigator,
  createNavigation,
  createNavigationSystem,
  getTravelState,
  navMeshFromGrid,
  readRows,
  walkTo,
  type NavigatorOptions,
} from 'hordetree/navigation'

// A wall with a gap of one tile, then a river with a muddy ford.
const rows = [
  '.....#....~~....',
  '..........~~....',
  '.....#....~~....',
  '.....#....~~....',
  '.....#....~~....',
  '.....#...,,,,...',
  '.....#...,,,,...',
  '.....#...,,,,...',
]
const grid = readRows(rows, { tileSize: 16, legend: { ',': 'mud', '~': 'water' } })
const navMesh = navMeshFromGrid(grid, { agentRadii: [6, 14], costs: { mud: 2, water: Infinity }, speeds: { mud: 0.5 } })
const position = { x: new Float32Array(100), y: new Float32Array(100) }
const world = createWorld({ navigation: createNavigation({ navMesh, position }) })
const navigationSystem = createNavigationSystem(world)

function cross(options: NavigatorOptions): string {
  const eid = addEntity(world)
  position.x[eid] = position.y[eid] = 24
  addNavigator(world, eid, options)
  walkTo(world, eid, { x: 232, y: 24 }, { speed: 60 })
  let frames = 0
  for (; getTravelState(world, eid) === 'walking'; frames++) navigationSystem(world, 1 / 60)
  const state = getTravelState(world, eid)
  removeEntity(world, eid)
  return `${state} after ${Math.round(frames / 60)} s`
}

console.log(cross({ radius: 6 })) // arrived after 6 s, by the ford
console.log(cross({ radius: 6, costs: { water: 1 } })) // arrived after 3 s: it swims
console.log(cross({ radius: 14 })) // unreachable after 0 s: it is wider than the gap
navMesh.setTile(5, 2, 'floor')
console.log(cross({ radius: 14 })) // arrived after 6 s
