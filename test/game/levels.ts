import { addEntity, createWorld } from 'bitecs'
import { addBehavior, compileTree, createBehaviorSystem, getStatus, RUNNING } from 'hordetree'
import {
  addNavigator,
  buildNavMesh,
  createNavigation,
  createNavigationSystem,
  createPerception,
  createPerceptionSystem,
  getTravelState,
  navigationLeaves,
  perceptionLeaves,
  walkTo,
} from 'hordetree/recast'
import { documentOf } from '../support/trees.ts'

/** A floor, and a box three metres high for each wall, as triangles. */
export function geometryOf({ size, walls }) {
  const positions = []
  const indices = []
  const addCorners = ([x, z, width, depth], y) =>
    positions.push(x, y, z, x, y, z + depth, x + width, y, z + depth, x + width, y, z) / 3 - 4
  const addQuad = (a, b, c, d) => indices.push(a, b, c, a, c, d)

  addCorners([0, 0, size, size], 0)
  addQuad(0, 1, 2, 3)
  for (const wall of walls) {
    const [base, top] = [addCorners(wall, 0), addCorners(wall, 3)]
    addQuad(top, top + 1, top + 2, top + 3)
    for (let side = 0; side < 4; side++)
      addQuad(base + side, base + ((side + 1) % 4), top + ((side + 1) % 4), top + side)
  }
  return { positions, indices }
}

/** Quads along x, each as [left, right, near z, far z, height at the left, height at the right]. */
export function decks(...quads) {
  const positions = quads.flatMap(([l, r, n, f, a, b = a]) => [l, a, n, l, a, f, r, b, f, r, b, n])
  return { positions, indices: quads.flatMap((_, quad) => [0, 1, 2, 0, 2, 3].map((corner) => quad * 4 + corner)) }
}

export const at = (x, z, y = 0) => ({ x, y, z })
export const WALL = [19, 0, 2, 30]

export async function level(
  geometry = geometryOf({ size: 40, walls: [WALL] }),
  { up, flat, searchBudget, capacity = 400, dt = 1 / 60 } = {},
) {
  const navMesh = 'nearestPoint' in geometry ? geometry : await buildNavMesh(geometry, { up })
  const position = {
    x: new Float32Array(capacity),
    y: new Float32Array(capacity),
    ...(flat ? {} : { z: new Float32Array(capacity) }),
  }
  const navigation = createNavigation({ navMesh, position })
  const world = createWorld({ navigation, perception: createPerception(navigation) })
  const systems = [
    createPerceptionSystem(world),
    createBehaviorSystem(world),
    createNavigationSystem(world, { searchBudget }),
  ]
  const pointOf = (eid) => Object.fromEntries(Object.entries(position).map(([axis, values]) => [axis, values[eid]]))
  const step = () => systems.forEach((system) => system(world, dt))
  /** An entity that is neither navigator nor agent. */
  function entityAt(point, ...components) {
    const eid = addEntity(world, ...components)
    for (const axis of Object.keys(position)) position[axis][eid] = point[axis]
    return eid
  }
  return {
    entityAt,
    world,
    position,
    pointOf,
    step,
    distance: (eid, point) => Math.hypot(...Object.entries(pointOf(eid)).map(([axis, value]) => value - point[axis])),
    navMesh,
    /** A navigator without a tree, on its way to a goal if one is given. */
    walker: (point, goal, { speed = 5, stopDistance, ...options } = {}) => {
      const eid = entityAt(point)
      addNavigator(world, eid, options)
      if (goal) walkTo(world, eid, goal, speed, stopDistance)
      return eid
    },
    /** Steps until none of them is walking, and returns the seconds that it took. */
    settle: (eids, eachFrame = () => {}, mostSeconds = 120) => {
      for (let frame = 1; frame * dt < mostSeconds; frame++) {
        step()
        eachFrame()
        if (eids.every((eid) => getTravelState(world, eid) !== 'walking')) return frame * dt
      }
      throw new Error(`Still walking after ${mostSeconds} s.`)
    },
    stateOf: (eid) => getTravelState(world, eid),
    /** A navigator that runs a tree with this root, if one is given. */
    spawn: (point, root, blackboard) => {
      const eid = entityAt(point)
      addNavigator(world, eid)
      const tree =
        root && compileTree(documentOf(root, { blackboard }), { nodes: { ...navigationLeaves, ...perceptionLeaves } })
      if (tree) addBehavior(world, eid, tree)
      return { eid, tree }
    },
    /** Steps until the agent's tree ends, and returns the frames that it took. */
    finish: (eid, eachFrame = () => {}) => {
      for (let frame = 1; frame < 3600; frame++) {
        step()
        eachFrame()
        if (getStatus(world, eid) !== RUNNING) return frame
      }
      throw new Error('Still running after a minute.')
    },
  }
}

export const isInside = ({ x, z }, [left, top, width, depth]) =>
  x > left && x < left + width && z > top && z < top + depth
