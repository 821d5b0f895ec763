import { FAILURE, getStatus, SUCCESS } from 'hordetree'
import { addSenses, buildNavMesh, getPath, walkTo } from 'hordetree/recast'
import { expect, test } from 'vitest'
import { floorPlanOf, generateArena } from '../../src/game/arena.ts'
import { createRandom } from '../../src/game/random.ts'
import { node } from '../support/trees.ts'
import { at, geometryOf, isInside, level } from './levels.ts'

/** Two rooms, with a door at z = 10 and another at z = 35. */
const ROOMS = geometryOf({
  size: 40,
  walls: [
    [19.5, 0, 1, 8.5],
    [19.5, 11.5, 1, 22],
    [19.5, 36.5, 1, 3.5],
  ],
})
const door = (z) => ({ center: at(20, z, 1), size: at(0.2, 3, 2) })

test('a door that shuts sends a walker round by the other, and one that opens brings it back', async () => {
  const { world, navMesh, walker, step, settle, stateOf } = await level(ROOMS)
  const eid = walker(at(5, 10), at(35, 10))
  const furthest = () => {
    step()
    return Math.max(...getPath(world, eid).map(({ z }) => z))
  }
  expect(furthest()).toBe(10)
  const id = navMesh.addObstacle(door(10))
  expect(furthest()).toBeGreaterThan(33)
  expect([navMesh.removeObstacle(id), navMesh.removeObstacle(id)]).toEqual([true, false])
  expect(furthest()).toBe(10)
  expect([settle([eid]) < 6.1, stateOf(eid)]).toEqual([true, 'arrived'])
})

test('moveTo fails promptly when the last door shuts, and a clone keeps doors of its own', async () => {
  const { world, navMesh, spawn, step, finish } = await level(ROOMS)
  const first = navMesh.addObstacle(door(35))
  const clone = navMesh.clone()
  const { eid } = spawn(at(5, 30), node('moveTo', { target: at(35, 30) }))
  for (let frame = 0; frame < 30; frame++) step()
  navMesh.addObstacle(door(10))
  expect([finish(eid), getStatus(world, eid)]).toEqual([2, FAILURE])

  const other = await level(clone)
  expect(other.settle([other.walker(at(5, 35), at(35, 35))])).toBeGreaterThan(10)
  clone.removeObstacle(first)
  expect(other.settle([other.walker(at(5, 35), at(34, 35))])).toBeLessThan(6)
  expect(navMesh.nearestPoint(at(35, 35), 1, at(5, 35))).toBeUndefined()
})

test('a door blocks sight', async () => {
  const { world, navMesh, entityAt, spawn, step } = await level(ROOMS)
  const { eid } = spawn(at(15, 10), node('seesAnyone'))
  addSenses(world, eid, { grace: 0 })
  entityAt(at(25, 10), world.perception.Visible)
  const look = () => {
    for (let frame = 0; frame < 10; frame++) step()
    return getStatus(world, eid)
  }
  expect(look()).toBe(SUCCESS)
  navMesh.addObstacle(door(10))
  expect(look()).toBe(FAILURE)
})

test('one on whom an obstacle lands is put beside it, and not through the wall that is nearer', async () => {
  const { navMesh, walker, step, pointOf } = await level(ROOMS)
  const eid = walker(at(18.5, 22))
  step()
  navMesh.addObstacle({ center: at(15, 22, 1), size: at(9, 12, 2) })
  step()
  expect(pointOf(eid).x).toBeLessThan(19.5)
  expect(Math.abs(pointOf(eid).z - 22)).toBeCloseTo(6.5, 1)
})

test('nor through a door that was shut before', async () => {
  const { navMesh, walker, step, pointOf } = await level(ROOMS)
  const eid = walker(at(19.2, 10))
  navMesh.addObstacle(door(10))
  step()
  navMesh.addObstacle({ center: at(17, 10, 1), size: at(5, 8, 2) })
  step()
  expect(pointOf(eid).x).toBeLessThan(19.5)
  expect(Math.abs(pointOf(eid).z - 10)).toBeGreaterThan(4.45)
})

test('one with no straight way out is put round the corner, and one with none waits until the obstacle goes', async () => {
  const { world, navMesh, walker, step, settle, stateOf, pointOf } = await level(
    geometryOf({
      size: 40,
      walls: [
        [0, 3, 8, 1],
        [3, 7, 9, 1],
        [11, 0, 1, 8],
        [30, 0, 1, 10],
        [30, 9, 10, 1],
      ],
    }),
  )
  const [cornered, sealed] = [walker(at(2, 1.5)), walker(at(35, 5))]
  step()
  // In two halves, which come at once and so are both passed through.
  for (const z of [2, 6]) navMesh.addObstacle({ center: at(6, z, 1), size: at(12, 4, 2) })
  const id = navMesh.addObstacle({ center: at(35, 5, 1), size: at(10, 10, 2) })
  step()
  expect([pointOf(cornered).x < 3, pointOf(cornered).z > 8.45, pointOf(sealed).x]).toEqual([true, true, 35])
  navMesh.removeObstacle(id)
  walkTo(world, sealed, at(38, 2), 5)
  settle([sealed])
  expect(stateOf(sealed)).toBe('arrived')
})

test('an obstacle is turned as a heading is', async () => {
  const { navMesh } = await level(ROOMS)
  navMesh.addObstacle({ center: at(10, 20), size: at(10, 1), angle: Math.PI / 4 })
  expect([at(13, 23), at(13, 17)].map((point) => navMesh.nearestPoint(point, 0.1) !== undefined)).toEqual([false, true])
  expect(() => navMesh.addObstacle({ center: at(1, 1), size: { x: 1, y: 1 } })).toThrow(
    '"size" needs finite x, y and z',
  )
  expect(() => navMesh.addObstacle({ center: at(1, 1), size: at(-1, 1) })).toThrow('cannot be negative')
})

const isInBox = ({ x, z }, { center, size, angle }) => {
  const [dx, dz, cos, sin] = [x - center.x, z - center.z, Math.cos(angle), Math.sin(angle)]
  const beyond = [Math.abs(dx * cos + dz * sin) - size.x / 2, Math.abs(dz * cos - dx * sin) - size.z / 2]
  return Math.hypot(...beyond.map((each) => Math.max(0, each))) < 0.47
}

function randomBox(seed, random, arena) {
  // Whole numbers make sides that coincide with each other, with walls and with tiles.
  const length = (most) => (seed % 4 < 2 ? Math.ceil(random() * most) : random() * most)
  return {
    center: at(length(arena.size), length(arena.size)),
    size: at(length(20), length(4)),
    angle: seed % 4 < 2 ? (length(4) * Math.PI) / 2 : random() * 7,
  }
}

test.each([1, 2, 3, 4])('with seed %i, a crowd finds its way while obstacles come and go', async (seed) => {
  const random = createRandom(seed)
  const arena = generateArena(500, random)
  const pristine = await buildNavMesh(floorPlanOf(arena), { up: 'y' })
  const dt = [1 / 30, 1 / 10][seed % 2]
  const { world, navMesh, walker, step, settle, stateOf, pointOf } = await level(pristine.clone(), { dt })
  const anywhere = () => pristine.nearestPoint(at(random() * arena.size, random() * arena.size), 10, arena.start)
  const eids = Array.from({ length: 150 }, () => walker(anywhere(), anywhere()))
  const boxes = new Map()
  const faults = []
  const check = () => {
    for (const eid of eids) {
      const point = pointOf(eid)
      if (arena.walls.some((wall) => isInside(point, wall))) faults.push([eid, 'in a wall', point])
      if ([...boxes.values()].some((box) => isInBox(point, box))) faults.push([eid, 'in a box', point])
    }
  }
  for (let round = 0; round < 80; round++) {
    const [box, id] = [randomBox(seed, random, arena), [...boxes.keys()][Math.floor(random() * boxes.size)]]
    if (round % 3 === 2 && boxes.delete(id)) navMesh.removeObstacle(id)
    else boxes.set(navMesh.addObstacle(box), box)
    for (let frame = 0; frame < 3; frame++) step()
    check()
  }
  const goals = eids.map(anywhere)
  const expected = eids.map((eid, index) => {
    walkTo(world, eid, goals[index], 5)
    return navMesh.nearestPoint(goals[index], 0.495, pointOf(eid)) ? 'arrived' : 'unreachable'
  })
  settle(eids, check)
  expect(faults.slice(0, 3)).toEqual([])
  expect(eids.map(stateOf)).toEqual(expected)

  // The mesh depends only on the obstacles that are there now.
  const direct = pristine.clone()
  for (const box of boxes.values()) direct.addObstacle(box)
  expect(navMesh.outlines()).toEqual(direct.outlines())
  for (const id of boxes.keys()) navMesh.removeObstacle(id)
  expect(navMesh.outlines()).toEqual(pristine.outlines())
})

// Each of these once left an agent stuck: on a side that is partly wall, in a hairline gap, or at a grazed corner.
test.each([
  [52, 60, 0],
  [70, 60, 0],
  [241, 60, 0],
  [387, 70, 0.4],
])('in clutter %i nobody is left walking', async (seed, boxes, radius) => {
  const random = createRandom(seed)
  const arena = generateArena(500, random)
  const navMesh = await buildNavMesh(floorPlanOf(arena), { up: 'y', cellSize: seed % 3 ? 0.25 : 0.5 })
  for (let box = 0; box < boxes; box++) navMesh.addObstacle(randomBox(seed, random, arena))
  const { walker, settle, stateOf } = await level(navMesh, { dt: [1 / 30, 1 / 10, 1 / 60][(seed >> 2) % 3] })
  const anywhere = () => navMesh.nearestPoint(at(random() * arena.size, random() * arena.size), 10) ?? anywhere()
  const eids = Array.from({ length: 300 }, () => walker(anywhere(), anywhere(), { radius }))
  settle(eids)
  expect(eids.filter((eid) => stateOf(eid) === 'arrived').length).toBeGreaterThan(100)
})
