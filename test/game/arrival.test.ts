import { agentKey, getStatus, SUCCESS } from 'hordetree'
import { expect, test } from 'vitest'
import { node } from '../support/trees.ts'
import { at, geometryOf, level } from './levels.ts'

const fenced = (length) => level(geometryOf({ size: 20, walls: [[10, 0, 0.2, length]] }))
const [NEAR_SIDE, FAR_SIDE] = [at(9.3, 5), at(10.75, 5)]

test('chase walks round a fence to a target that is within its reach through it', async () => {
  const { world, spawn, entityAt, finish, pointOf, distance } = await fenced(12)
  const { eid, tree } = spawn(NEAR_SIDE, node('chase', { target: { key: 'foe' }, stopDistance: 2 }), {
    foe: { type: 'entity' },
  })
  agentKey(world, tree, 'foe', 'entity').set(eid, entityAt(FAR_SIDE))
  finish(eid)
  expect(getStatus(world, eid)).toBe(SUCCESS)
  expect(pointOf(eid).x).toBeGreaterThan(10.2)
  expect(distance(eid, FAR_SIDE)).toBeLessThan(2.1)
})

test('one who passes its goal on the wrong side of a fence walks on', async () => {
  const { walker, settle, pointOf, stateOf } = await fenced(12)
  const eid = walker(at(9.2, 1), FAR_SIDE, { stopDistance: 2.5 })
  settle([eid])
  expect([stateOf(eid), pointOf(eid).x > 10.2]).toEqual(['arrived', true])
})

test.each([9.3, 1])('a goal just behind a closed door is unreachable from x = %s', async (x) => {
  const { navMesh, walker, settle, stateOf } = await fenced(12)
  navMesh.addObstacle({ center: at(10.1, 16), size: at(0.2, 8, 3) })
  const eids = [5, 16].map((z) => walker(at(x, z), at(11, z), { stopDistance: 2.5 }))
  settle(eids)
  expect(eids.map(stateOf)).toEqual(['unreachable', 'unreachable'])
})

test('the middle of a hollow pillar is reached from outside it', async () => {
  const { walker, settle, stateOf } = await level(geometryOf({ size: 20, walls: [[9, 9, 3, 3]] }))
  const eid = walker(at(1, 10.5), at(10.5, 10.5), { stopDistance: 3 })
  settle([eid])
  expect(stateOf(eid)).toBe('arrived')
})

test.each([
  ['inside the fence', at(10.1, 5), 1.5],
  ['within a long range', FAR_SIDE, 8],
])('a goal %s is reached from this side', async (_, goal, stopDistance) => {
  const { walker, settle, pointOf, stateOf } = await fenced(12)
  const eid = walker(at(1, 5), goal, { stopDistance })
  settle([eid])
  expect([stateOf(eid), pointOf(eid).x < 10]).toEqual(['arrived', true])
})
