import { removeEntity } from 'bitecs'
import { getStatus, setTickInterval, SUCCESS } from 'hordetree'
import { buildNavMesh, getLink, getPath, steer, walkTo } from 'hordetree/recast'
import { NavMeshQuery } from 'recast-navigation'
import { expect, test } from 'vitest'
import { createScene } from '../../bench/navigation/scenes.ts'
import { floorPlanOf } from '../../src/game/arena.ts'
import { node } from '../support/trees.ts'
import { at, geometryOf, isInside, level, WALL } from './levels.ts'

const lengthOf = (points) =>
  points
    .slice(1)
    .reduce((sum, point, index) => sum + Math.hypot(point.x - points[index].x, point.z - points[index].z), 0)

// A field has one way out of each polygon, wherever in it the agent stands, so its paths are a little longer.
test.each([
  ['own goals', 1.02],
  ['shared goals', 1.05],
])("with %s, walks are at most %f times as long as Detour's paths", async (name, most) => {
  const { navMesh, detourMesh, trips } = await createScene(name, 1000)
  const query = new NavMeshQuery(detourMesh, { maxNodes: 4096 })
  const { walker, step, stateOf } = await level(navMesh, { capacity: 1001, searchBudget: 1e9 })
  const eids = trips.map(({ from, to }) => walker(from, to, { radius: 0, speed: 6, stopDistance: 0.1 }))
  let walked = 0
  for (
    let walking = eids;
    walking.length > 0 && walked < 2e5;
    walking = walking.filter((eid) => stateOf(eid) === 'walking')
  ) {
    step()
    walked += walking.length * 0.1
  }
  const ratio = walked / trips.reduce((sum, { from, to }) => sum + lengthOf(query.computePath(from, to).path), 0)
  expect(ratio).toBeGreaterThan(0.9)
  expect(ratio).toBeLessThan(most)
})

test('a common goal is answered from one field, and the ration starves nobody', async () => {
  const framesToPlan = async (name, searchBudget) => {
    const { navMesh, trips } = await createScene(name, 1000)
    const { world, walker, step, stateOf } = await level(navMesh, { capacity: 1001, searchBudget })
    let waiting = trips.map(({ from, to }) => walker(from, to))
    let frames = 0
    for (; waiting.length > 0 && frames < 2000; frames++) {
      step()
      waiting = waiting.filter((eid) => stateOf(eid) === 'walking' && getPath(world, eid).length === 0)
    }
    return frames
  }
  const alone = await framesToPlan('own goals', 500)
  expect(alone).toBeGreaterThan(30)
  expect(await framesToPlan('shared goals', 500)).toBeLessThan(alone / 2)
  expect(await framesToPlan('shared goals', 5)).toBeLessThan(2000)
})

test.each([
  [1.75, 1.5, 1 / 60],
  [3, 4, 1 / 60],
  [2, 6, 1 / 10],
])('two crowds swap rooms through a door %f m wide at %f m/s, and none jams', async (width, speed, dt) => {
  const walls = [
    [19, 0, 2, 20],
    [19, 20 + width, 2, 20 - width],
  ]
  const { walker, settle, stateOf } = await level(await buildNavMesh(floorPlanOf({ size: 40, walls }), { up: 'y' }), {
    dt,
  })
  const eids = Array.from({ length: 300 }, (_, index) => {
    const [x, z] = [2 + (index % 10) * 1.5, 2 + Math.floor(index / 10) * 1.2]
    return index % 2 ? walker(at(x, z), at(40 - x, z), { speed }) : walker(at(40 - x, z), at(x, z), { speed })
  })
  // Solid bodies pass one at a time: in single file, 300 of them are 250 m long.
  settle(eids, undefined, 500 / speed + 10)
  expect(new Set(eids.map(stateOf))).toEqual(new Set(['arrived']))
})

test('a walker gets through a crowd that stands in a corridor, and onto a goal that another stands on', async () => {
  const { walker, settle, stateOf } = await level({ floor: { x: 0, y: 0, width: 30, height: 3 } }, { flat: true })
  for (let index = 0; index < 70; index++) walker({ x: 8 + index * 0.3, y: 1 + (index % 2) })
  const eid = walker({ x: 2, y: 1.5 }, { x: 26, y: 1, z: 0 }, { speed: 1, stopDistance: 0.2 })
  settle([eid])
  expect(stateOf(eid)).toBe('arrived')
})

test('a walker overtakes a slow one that is exactly in its line', async () => {
  const { walker, settle } = await level(geometryOf({ size: 60, walls: [] }))
  walker(at(10, 5), at(55, 5), { speed: 0.1 })
  expect(settle([walker(at(5, 5), at(55, 5))])).toBeLessThan(10.5)
})

test.each([false, true])('an order that is renewed in every frame is carried out (after a stop: %s)', async (stops) => {
  const { world, walker, step, distance } = await level()
  const goal = at(30, 10)
  const eid = walker(at(10, 10))
  for (let frame = 0; frame < 600; frame++) {
    if (stops) steer(world, eid, at(0, 0))
    walkTo(world, eid, goal, 5)
    step()
  }
  expect(distance(eid, goal)).toBeLessThan(0.55)
})

test('a large agent keeps the small ones at its own distance, whichever came first', async () => {
  const { walker, step, distance, pointOf } = await level()
  const early = walker(at(8, 10.5))
  const giant = walker(at(10, 10), undefined, { radius: 4, pushable: false })
  const small = [
    early,
    ...Array.from({ length: 30 }, (_, index) => walker(at(10 + 3 * Math.cos(index), 10 + 3 * Math.sin(index)))),
  ]
  for (let frame = 0; frame < 120; frame++) step()
  expect(pointOf(giant)).toMatchObject({ x: 10, z: 10 })
  expect(Math.min(...small.map((eid) => distance(eid, pointOf(giant))))).toBeGreaterThan(4.35)
})

test('an agent that ticks seldom learns that it arrived, though it has been pushed off since', async () => {
  const { world, position, spawn, step, stateOf } = await level()
  const { eid } = spawn(at(10, 10), node('moveTo', { target: at(12, 10) }))
  step()
  setTickInterval(world, eid, 500)
  while (stateOf(eid) !== 'arrived') step()
  position.x[eid] = 10.5
  setTickInterval(world, eid, 1)
  step()
  expect(getStatus(world, eid)).toBe(SUCCESS)
})

test("a reused id inherits nothing of its former owner's walk", async () => {
  const { world, walker, step, pointOf, stateOf } = await level()
  const first = walker(at(5, 5), at(15, 5))
  for (let frame = 0; frame < 30; frame++) step()
  const place = pointOf(first)
  removeEntity(world, first)
  const second = walker(place)
  step()
  expect([second, pointOf(second), stateOf(second), world.navigation.velocity.x[second]]).toEqual([
    first,
    place,
    'idle',
    0,
  ])
})

test('velocity is that of the walk, as it changes pace', async () => {
  const { world, walker, step, pointOf } = await level()
  const eid = walker(at(2, 5))
  for (const speed of [3, 1, 0]) {
    steer(world, eid, at(speed, 0))
    const { x } = pointOf(eid)
    for (let frame = 0; frame < 60; frame++) step()
    expect(world.navigation.velocity.x[eid]).toBeCloseTo(speed, 4)
    expect(pointOf(eid).x - x).toBeCloseTo(speed, 3)
  }
})

test('with velocityOnly, a body with momentum is led round a wall and over a link, and never moved', async () => {
  const { world, navMesh, position, walker, settle, stateOf, pointOf } = await level(
    geometryOf({ size: 40, walls: [WALL, [21, 20, 19, 2]] }),
  )
  const link = navMesh.addLink({ from: at(30, 23), to: at(30, 19) })
  const eid = walker(at(10, 10, 0.9), at(30, 10), { velocityOnly: true })
  const body = { x: 0, z: 0 }
  const links = new Set()
  let expected = pointOf(eid)
  const seconds = settle([eid], () => {
    expect(pointOf(eid)).toEqual(expected)
    links.add(getLink(world, eid)?.id)
    for (const axis of ['x', 'z']) {
      body[axis] += (world.navigation.velocity[axis][eid] - body[axis]) * 0.08
      const moved = { ...pointOf(eid), [axis]: position[axis][eid] + body[axis] / 60 }
      if (!isInside(moved, [18.7, 0, 2.6, 30.3])) position[axis][eid] = moved[axis]
    }
    expected = pointOf(eid)
  })
  expect([stateOf(eid), world.navigation.velocity.z[eid], ...links]).toEqual(['arrived', 0, undefined, link])
  expect(seconds).toBeLessThan(11.5)
})
