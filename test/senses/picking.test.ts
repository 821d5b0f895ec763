import { readFileSync } from 'node:fs'
import { removeEntity } from 'bitecs'
import { addBehavior, compileTree, FAILURE, getStatus, readBlackboard, RUNNING, SUCCESS } from 'hordetree'
import { buildNavMesh, findNearby, hasLineOfSight, setRelation, walkTo } from 'hordetree/recast'
import { describe, expect, test } from 'vitest'
import { geometryOf } from '../game/levels.ts'
import { ROOT } from '../support/commands.ts'
import { BACKENDS, node } from '../support/trees.ts'
import { field, nodes, plan, rect } from './field.ts'

const ALL_ROUND = { fieldOfView: 360 }
const KEYS = { spot: { type: 'vec3' }, foe: { type: 'entity' } }
const FOE = { key: 'foe' }
const pickPoint = (params) => node('pickPoint', { into: { key: 'spot' }, tests: [], ...params })
const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y)

describe.each(BACKENDS)('the skirmisher of the manual (%s)', (backend) => {
  const tree = compileTree(JSON.parse(readFileSync(`${ROOT}examples/skirmisher.tree.json`, 'utf8')), { nodes, backend })

  test('takes cover when it is outnumbered, and not where a friend does', () => {
    const { world, soldier, dummy, step, pointOf } = field(plan([rect(24, 22, 1, 6)]))
    const squad = [30, 31, 32].map((y) => soldier([24, y], 0, ALL_ROUND))
    const [foe] = [31, 32, 33].map((x) => dummy([x, 27], 1))
    for (const eid of squad) addBehavior(world, eid, tree)
    expect(squad.map((eid) => hasLineOfSight(world, foe, eid))).toEqual([true, true, true])
    step(60)
    expect(squad.map((eid) => hasLineOfSight(world, foe, eid))).toEqual([false, false, false])
    for (const eid of squad) expect(findNearby(world, pointOf(eid), 1.3, [])).toBe(1)
  })

  test('gets behind a lone foe', () => {
    const { world, soldier, step, pointOf } = field()
    const [eid, foe] = [soldier([30, 18], 0, ALL_ROUND), soldier([30, 30], 1)]
    addBehavior(world, eid, tree)
    step(60)
    expect(world.navigation.heading[foe]).toBe(0)
    expect(gap(pointOf(eid), { x: 22, y: 30 })).toBeLessThan(1.2)
  })

  test('keeps away from one who comes for it, and keeps that one in sight', () => {
    const { world, soldier, step, pointOf } = field(plan([rect(20, 27, 1, 6)]))
    const [eid, foe] = [soldier([24, 30], 0, ALL_ROUND), soldier([27, 30], 1)]
    addBehavior(world, eid, tree)
    step()
    const { spot } = readBlackboard(world, eid)
    expect([gap(spot, pointOf(foe)) > 6.5, world.navigation.navMesh.isInSight(spot, pointOf(foe))]).toEqual([
      true,
      true,
    ])
    for (let frame = 0; frame < 15; frame++) {
      walkTo(world, foe, pointOf(eid), 1.5)
      step()
      expect(gap(pointOf(eid), pointOf(foe))).toBeGreaterThan(2.9)
    }
  })
})

/** The point that one at 30, 30 picks, or its status if it picks none. */
function picked(params, { navMesh = plan(), place = [30, 30], foePlace = [40, 30] } = {}) {
  const { world, soldier, dummy, think, step } = field(navMesh)
  const eid = soldier(place, 0)
  think(eid, pickPoint(params), KEYS, { foe: foePlace ? dummy(foePlace, 1) : undefined })
  step()
  return getStatus(world, eid) === SUCCESS ? readBlackboard(world, eid).spot : getStatus(world, eid)
}
const near = (x, y, z = 0) => ({ x: expect.closeTo(x, 1), y: expect.closeTo(y, 1), z: expect.closeTo(z, 1) })

test('weights decide between tests, and limits leave points out', () => {
  const torn = (weight) => [
    { test: 'near', of: FOE },
    { test: 'near', point: [20, 30], weight },
  ]
  expect([0.1, 9].map((weight) => picked({ shape: 'ring', tests: torn(weight) }))).toEqual([near(38, 30), near(22, 30)])
  expect(picked({ tests: [{ test: 'near', of: FOE, min: 6 }] })).toEqual(near(34, 30))
  expect(picked({ tests: [{ test: 'far', point: [30, 20], max: 2 }] })).toEqual(near(30, 22))
  expect(picked({ center: [10, 10], radius: 4, points: 9 })).toEqual(near(14, 14))
})

test('it fails if no point will do, or whom it is about is gone', () => {
  expect(picked({ tests: [{ test: 'hidden', of: FOE, required: true }] })).toBe(FAILURE)
  expect(picked({ tests: [{ test: 'far', of: FOE }] }, { foePlace: null })).toBe(FAILURE)
  expect(picked({ around: FOE }, { foePlace: null })).toBe(FAILURE)
})

test.each([Infinity, 5])('it picks no point beyond a wall whose breakCost is %d', (breakCost) => {
  const navMesh = plan()
  navMesh.addObstacle({ center: { x: 33, y: 30 }, size: { x: 1, y: 60 }, breakCost })
  expect(picked({ tests: [{ test: 'near', of: FOE }] }, { navMesh })).toEqual(near(32, 30))
})

test('its defaults are in metres, and it keeps to the floor where y is up', async () => {
  const tests = [{ test: 'near', of: FOE }]
  expect(picked({ tests }, { navMesh: plan([], { unitsPerMetre: 0.5 }) })).toEqual(near(34, 30))
  const navMesh = await buildNavMesh(geometryOf({ size: 40, walls: [[24, 0, 16, 40]] }))
  const spot = picked({ tests }, { navMesh, place: [20, 0, 20], foePlace: [30, 3, 20] })
  expect([spot.x > 21.9 && spot.x < 23.6, spot.y, spot.z]).toEqual([true, expect.closeTo(0, 1), expect.closeTo(20, 1)])
})

test.each([
  [{ tests: [{ test: 'near', required: true }] }, 'Give "min" or "max"'],
  [{ tests: [{ test: 'near', of: FOE, point: [1, 1] }] }, 'either "of" or "point"'],
  [{ tests: [{ test: 'behind', point: [1, 1] }] }, 'needs an entity'],
  [{ around: FOE, center: [1, 1] }, 'either "around" or "center"'],
  [{ tests: [{ test: 'cover' }] }, '"cover"'],
  [{ points: 5000 }, '1024'],
])('%j is refused', (params, words) => {
  expect(() => picked(params)).toThrow(words)
})

test('a frame tests no more points than its budget, and all get their turns though each asks again at once', () => {
  const { world, soldier, think, step } = field(plan(), { queryBudget: 100 })
  const all = Array.from({ length: 40 }, (_, at) => soldier([5 + at, 30], 0))
  for (const eid of all) think(eid, pickPoint({ points: 25 }), KEYS)
  const served = Array.from({ length: 21 }, () => (step(), all.filter((eid) => getStatus(world, eid) !== RUNNING)))
  expect(served.map(({ length }) => length)).toEqual(served.map(() => 4))
  for (const eid of all) expect(served.flat().filter((each) => each === eid).length).toBeGreaterThanOrEqual(2)
})

test('foes and allies are counted in expressions and into keys', () => {
  const { world, soldier, dummy, think, step } = field()
  const eid = soldier([30, 30], 0)
  const [first] = [1, 1, 0, 2, undefined, 1].map((team, at) => dummy([31 + at, 30], team))
  setRelation(world, 0, 2, 'neutral')
  const count = node('countNearby', { range: 5, foes: { key: 'foes' }, allies: { key: 'allies' } })
  const when = 'foesWithin(5, 3) && !foesWithin(5, 4) && alliesWithin(3) && !alliesWithin(2.9) && foes > 2 * allies'
  think(eid, node('sequence', count, node('check', { when })), { foes: { type: 'i32' }, allies: { type: 'f32' } })
  step()
  expect([getStatus(world, eid), readBlackboard(world, eid)]).toEqual([SUCCESS, { foes: 3, allies: 1 }])
  removeEntity(world, first)
  step()
  expect([getStatus(world, eid), readBlackboard(world, eid).foes]).toEqual([FAILURE, 2])
})

test('findNearby refuses what it cannot use', () => {
  const { world } = field()
  const point = { x: 1, y: 1 }
  for (const [[at, range, out, options], words] of [
    [[{ x: 1 }, 1, []], 'needs finite x and y'],
    [[point, -1, []], '"range"'],
    [[point, 1, new Uint8Array(9)], '"out" must be'],
    [[point, 1, [], { side: 1 }], 'no option "side"'],
    [[point, 1, [], { relation: 'foe' }], 'needs a "team"'],
  ])
    expect(() => findNearby(world, at, range, out, options)).toThrow(words)
})
