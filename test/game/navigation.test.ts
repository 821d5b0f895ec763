import { addEntity } from 'bitecs'
import { addBehavior, agentKey, compileTree, FAILURE, getStatus, removeBehavior, SUCCESS } from 'hordetree'
import {
  addNavigator,
  addSenses,
  buildNavMesh,
  createNavigation,
  createNavigationSystem,
  createPerceptionSystem,
  getPath,
  loadNavMesh,
  navigationLeaves,
  steer,
  walkTo,
} from 'hordetree/recast'
import { expect, test } from 'vitest'
import { generateArena } from '../../src/game/arena.ts'
import { createRandom } from '../../src/game/random.ts'
import { at, geometryOf, isInside, level, WALL } from './levels.ts'
import { documentOf, node } from '../support/trees.ts'

test('moveTo goes around a wall by a short path, at its speed, and succeeds within its stopping distance', async () => {
  const { world, spawn, finish, pointOf, distance } = await level()
  const { eid } = spawn(at(10, 10), node('moveTo', { target: at(30, 10), speed: 5, stopDistance: 2 }))
  const frames = finish(eid, () => expect(isInside(pointOf(eid), WALL)).toBe(false))
  expect(getStatus(world, eid)).toBe(SUCCESS)
  expect(distance(eid, at(30, 10))).toBeCloseTo(1.96, 1)
  const shortest = 2 * Math.hypot(9, 20) + 2 - 2
  expect((frames / 60) * 5).toBeGreaterThan(shortest)
  expect((frames / 60) * 5).toBeLessThan(shortest * 1.08)
})

test.each([
  ['inside a wall', at(20, 10)],
  ['on top of a wall', at(20, 10, 3)],
  ['off the level', at(100, 10)],
  ['in a sealed room', at(35, 35)],
])('moveTo fails promptly for a goal %s, without moving', async (_, target) => {
  const { world, spawn, finish, pointOf } = await level(
    geometryOf({ size: 40, walls: [WALL, [30, 30, 10, 1], [30, 30, 1, 10]] }),
  )
  const { eid } = spawn(at(10, 10), node('moveTo', { target }))
  expect([finish(eid), getStatus(world, eid)]).toEqual([2, FAILURE])
  expect(pointOf(eid)).toMatchObject({ x: 10, z: 10 })
})

test('a halted moveTo stops the agent on the spot', async () => {
  const { world, spawn, step, pointOf } = await level()
  const { eid } = spawn(at(10, 10), node('moveTo', { target: at(30, 10) }))
  for (let frame = 0; frame < 30; frame++) step()
  const halted = pointOf(eid)
  removeBehavior(world, eid)
  step()
  expect(halted.z).toBeGreaterThan(11)
  expect([pointOf(eid), getPath(world, eid)]).toEqual([halted, []])
})

test("a leaf's stop withdraws only its own order", async () => {
  const { world, spawn, step } = await level()
  const urgent = node('guard', { when: 'alarm' }, node('moveTo', { target: at(5, 35) }))
  const root = node('reactiveSelector', { preempt: 'afterTick' }, urgent, node('moveTo', { target: at(15, 5) }))
  const { eid, tree } = spawn(at(10, 10), root, { alarm: { type: 'bool' } })
  step()
  agentKey(world, tree, 'alarm', 'bool').set(eid, true)
  step()
  expect(getPath(world, eid)).toMatchObject([{ x: 5, z: 35 }])
})

test('moveTo follows a key that changes, and an agent that the game moves finds its way again', async () => {
  const { world, position, spawn, step, finish, distance } = await level()
  const { eid, tree } = spawn(at(10, 10), node('moveTo', { target: { key: 'goal' } }), {
    goal: { type: 'vec3', default: [10, 0, 35] },
  })
  step()
  agentKey(world, tree, 'goal', 'vec3').set(eid, at(5, 5))
  step()
  position.x[eid] = 30
  finish(eid)
  expect(distance(eid, at(5, 5))).toBeLessThan(0.55)
})

test('a path with more corners than an agent holds is walked to its end', async () => {
  const walls = Array.from({ length: 8 }, (_, row) => [row % 2 === 0 ? 0 : 6, 4 + row * 4, 34, 1])
  const { world, spawn, finish } = await level(geometryOf({ size: 40, walls }))
  const { eid } = spawn(at(2, 2), node('moveTo', { target: at(20, 38), speed: 10 }))
  finish(eid)
  expect(getStatus(world, eid)).toBe(SUCCESS)
})

test('a flat game with z up and no z array works the same', async () => {
  const { positions, indices } = geometryOf({ size: 40, walls: [WALL] })
  const swap = (values) => values.map((_, index) => values[index + [0, 1, -1][index % 3]])
  const { spawn, finish, distance } = await level(
    { positions: swap(positions), indices: swap(indices) },
    { up: 'z', flat: true },
  )
  const { eid } = spawn({ x: 10, y: 10 }, node('moveTo', { target: [30, 10, 0], speed: 5 }))
  expect(finish(eid)).toBeGreaterThan(500)
  expect(distance(eid, { x: 30, y: 10 })).toBeLessThanOrEqual(0.5)
})

test('an agent climbs a slope', async () => {
  const { spawn, finish, pointOf } = await level({
    positions: [0, 0, 0, 0, 0, 10, 30, 6, 10, 30, 6, 0],
    indices: [0, 1, 2, 0, 2, 3],
  })
  const { eid } = spawn(at(2, 5, 0.4), node('moveTo', { target: at(25, 5, 5) }))
  finish(eid, () => expect(Math.abs(pointOf(eid).y - pointOf(eid).x / 5)).toBeLessThan(0.3))
  expect(pointOf(eid).x).toBeGreaterThan(24.4)
})

test('an agent walks over a hill that lies within one polygon', async () => {
  const heightAt = (x, z) => 6 * Math.exp(-((x - 20) ** 2 + (z - 20) ** 2) / 120)
  const cells = Array.from({ length: 1600 }, (_, cell) => [cell % 40, Math.floor(cell / 40)])
  const positions = cells.flatMap(([x, z]) =>
    [
      [x, z],
      [x, z + 1],
      [x + 1, z + 1],
      [x + 1, z],
    ].flatMap(([a, b]) => [a, heightAt(a, b), b]),
  )
  const indices = cells.flatMap((_, cell) => [0, 1, 2, 0, 2, 3].map((corner) => cell * 4 + corner))
  const { world, spawn, finish, pointOf } = await level({ positions, indices })
  const { eid } = spawn(at(2, 3), node('moveTo', { target: at(20, 20, 6) }))
  finish(eid, () => expect(Math.abs(pointOf(eid).y - heightAt(pointOf(eid).x, pointOf(eid).z))).toBeLessThan(0.5))
  expect(getStatus(world, eid)).toBe(SUCCESS)
})

test('an agent whose only way out leads past the threat cannot flee', async () => {
  // A corridor that turns back on itself, with the agent at its dead end.
  const { world, spawn, step } = await level(geometryOf({ size: 20, walls: [[0, 3, 17, 4]] }))
  const threat = spawn(at(5, 1.5)).eid
  const [cornered, free] = [at(2, 1.5), at(8, 1.5)].map((point) => {
    const { eid, tree } = spawn(point, node('canFlee', { from: { key: 'foe' }, distance: 8 }), {
      foe: { type: 'entity' },
    })
    agentKey(world, tree, 'foe', 'entity').set(eid, threat)
    return eid
  })
  step()
  expect([getStatus(world, cornered), getStatus(world, free)]).toEqual([FAILURE, SUCCESS])
})

test('steering slides along a wall and never crosses it, at any speed', async () => {
  const { world, spawn, step, pointOf } = await level()
  const { eid } = spawn(at(15, 5))
  steer(world, eid, at(600, 6))
  for (let frame = 0; frame < 60; frame++) step()
  expect(pointOf(eid).x).toBeLessThan(19)
  expect(pointOf(eid).z).toBeGreaterThan(10)
})

test('agents on one point part, and two who meet head-on pass each other', async () => {
  const { world, spawn, step, distance, pointOf } = await level()
  const [a, b, c, d] = [at(5, 5), at(5, 5), at(5, 20), at(15, 20)].map((point) => spawn(point).eid)
  walkTo(world, c, at(15, 20), 2)
  walkTo(world, d, at(5, 20), 2)
  for (let frame = 0; frame < 400; frame++) step()
  expect(distance(a, pointOf(b))).toBeGreaterThan(0.75)
  expect(Math.max(distance(c, at(15, 20)), distance(d, at(5, 20)))).toBeLessThan(0.55)
})

test.each([
  [1, 1 / 60],
  [2, 1 / 60],
  [3, 0.25],
  [4, 0.5],
])('in arena %i at dt %f a crowd with rationed searches all arrive, and none enters a wall', async (seed, dt) => {
  const random = createRandom(seed)
  const arena = generateArena(320, random)
  const { world, spawn, step, pointOf } = await level(geometryOf(arena), { searchBudget: 100, dt })
  const anywhere = () =>
    world.navigation.navMesh.nearestPoint(at(random() * arena.size, random() * arena.size), 10, arena.start)
  const walking = new Set(
    Array.from({ length: 300 }, () => spawn(anywhere(), node('moveTo', { target: anywhere(), speed: 6 })).eid),
  )
  const faults = []
  for (let frame = 0; frame < 2400 && walking.size > 0; frame++) {
    step()
    for (const eid of walking) {
      const point = pointOf(eid)
      if (arena.walls.some((wall) => isInside(point, wall)) || getStatus(world, eid) === FAILURE) faults.push(eid)
      if (getStatus(world, eid) !== SUCCESS) continue
      removeBehavior(world, eid)
      walking.delete(eid)
    }
  }
  expect([faults, walking.size]).toEqual([[], 0])
})

test('mistakes in setting up are named', async () => {
  const floor = geometryOf({ size: 20, walls: [] })
  await expect(buildNavMesh({ positions: [], indices: [] })).rejects.toThrow('at least one triangle')
  await expect(buildNavMesh({ ...floor, indices: [0, 1, 9] })).rejects.toThrow('indices[2] names no vertex')
  await expect(buildNavMesh({ ...floor, indices: floor.indices.toReversed() })).rejects.toThrow('anticlockwise')
  await expect(buildNavMesh(floor, { agentRadius: 0 })).rejects.toThrow('"agentRadius" must be a number above 0')

  const { world, step } = await level(floor)
  const { navMesh } = world.navigation
  expect(() => createNavigation({ navMesh, position: { x: [0], y: [0] } })).toThrow('up: "z"')
  expect(() => addNavigator(world, 400)).toThrow('Raise its "capacity"')
  addBehavior(
    world,
    addEntity(world),
    compileTree(documentOf(node('moveTo', { target: at(5, 5) })), { nodes: navigationLeaves }),
  )
  expect(step).toThrow('Call addNavigator for it first')
})

test('a misspelt option is named', async () => {
  const { world, navMesh, position, walker } = await level()
  await expect(buildNavMesh(geometryOf({ size: 20, walls: [] }), { radius: 1 })).rejects.toThrow('no option "radius"')
  await expect(loadNavMesh(new Uint8Array(), { cellSize: 1 })).rejects.toThrow('no option "cellSize"')
  expect(() => createNavigation({ navMesh, positions: position })).toThrow('no option "positions"')
  expect(() => createNavigationSystem(world, { budget: 5 })).toThrow('no option "budget"')
  expect(() => createPerceptionSystem(world, { seconds: 1 })).toThrow('no option "seconds"')
  expect(() => addNavigator(world, addEntity(world), { speed: 3 })).toThrow('no option "speed"')
  expect(() => addSenses(world, walker(at(5, 5)), { range: 30 })).toThrow('no option "range"')
})

test('position arrays that would lose a step are refused', async () => {
  const { navMesh, position } = await level()
  const create = (z, capacity) => () => createNavigation({ navMesh, position: { ...position, z }, capacity })
  expect(create(new Int32Array(400))).toThrow('"position.z" must be a Float32Array')
  expect(create(new Float64Array(399))).toThrow('"position.z" has 399 entries, too few for a "capacity" of 400')
  expect(create([], 401)).toThrow('"position.x" has 400 entries')
  expect(create([], 400)).not.toThrow()
})
