import { addEntity, createWorld } from 'bitecs'
import { addBehavior, compileTree, createBehaviorSystem, hashState } from 'hordetree'
import {
  addFormation,
  addNavigator,
  createNavigation,
  createNavigationSystem,
  navigationLeaves,
  navMeshFromPlan,
} from 'hordetree/navigation'
import { documentOf } from '../support/trees.ts'

export const key = (name) => ({ key: name })

/** A wall across x = 40, with a door of this width at y = 30. */
export const wallWithDoor = (width) => [0, 30 + width / 2].map((y) => ({ x: 40, y, width: 1, height: 30 - width / 2 }))

/** A flat level of 100 by 60 m. All that goes in and comes out is in metres, whatever its `scale`. */
export function parade({ walls = [], hz = 60, scale = 1, sleep, capacity = 300, index, size = [100, 60] } = {}) {
  const scaled = (object) => Object.fromEntries(Object.entries(object).map(([name, value]) => [name, value * scale]))
  const floor = scaled({ x: 0, y: 0, width: size[0], height: size[1] })
  const navMesh = navMeshFromPlan({ floor, walls: walls.map(scaled) }, { unitsPerMetre: scale })
  const position = { x: new Float32Array(capacity), y: new Float32Array(capacity) }
  const navigation = createNavigation({ navMesh, position })
  const world = index ? createWorld({ navigation }, index) : createWorld({ navigation })
  const systems = [createBehaviorSystem(world, { sleep }), createNavigationSystem(world)]
  const include = { navigation, position }
  const row = (eid) => eid & 0xffff
  const at = (eid) => ({ x: position.x[row(eid)] / scale, y: position.y[row(eid)] / scale })
  function put(eid, x, y) {
    position.x[row(eid)] = x * scale
    position.y[row(eid)] = y * scale
    return eid
  }
  function spawn(x, y, options) {
    const eid = put(addEntity(world), x, y)
    addNavigator(world, eid, options)
    return eid
  }
  const step = (dt = 1 / hz) => systems.forEach((system) => system(world, dt))
  function run(seconds, eachFrame = () => {}) {
    for (let frame = 0; frame < Math.round(seconds * hz); frame++) {
      step()
      eachFrame()
    }
  }
  const blackboard = { boss: { type: 'entity' } }
  const trees = new Set()
  function treeOf(root) {
    const tree = compileTree(documentOf(root, { blackboard, name: `tree ${trees.size}` }), { nodes: navigationLeaves })
    trees.add(tree)
    return tree
  }
  return {
    world,
    navigation,
    position,
    include,
    at,
    put,
    spawn,
    step,
    run,
    treeOf,
    point: (x, y) => scaled({ x, y }),
    hash: () => hashState(world, { include }),
    between: (a, b) => Math.hypot(at(a).x - at(b).x, at(a).y - at(b).y),
    /** Gives an entity a tree, or one with this root. Its key `boss` may name another. */
    command(eid, root, boss) {
      addBehavior(world, eid, trees.has(root) ? root : treeOf(root), { values: boss === undefined ? {} : { boss } })
      return eid
    },
    /** A leader at a point with a block of others to its west, as a formation. */
    squad(count, x, y, options, body) {
      const rest = Array.from({ length: count }, (_, nth) => spawn(x - 1.5 - (nth >> 2), y - 1.5 + (nth & 3), body))
      const all = [spawn(x, y, body), ...rest]
      return { id: addFormation(world, all, options), leader: all[0], rest, all }
    },
    /** How far each went in each frame of this time, as speeds. */
    speeds(eids, seconds) {
      const speeds = []
      let before = eids.map(at)
      run(seconds, () => {
        const now = eids.map(at)
        speeds.push(...now.map(({ x, y }, nth) => Math.hypot(x - before[nth].x, y - before[nth].y) * hz))
        before = now
      })
      return speeds
    },
  }
}
