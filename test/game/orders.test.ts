import { agentKey, getStatus, removeBehavior, RUNNING, SUCCESS } from 'hordetree'
import { getPath, steer, walkTo } from 'hordetree/recast'
import { expect, test } from 'vitest'
import { node } from '../support/trees.ts'
import { at, level } from './levels.ts'

test.each([
  ['chase', { target: { key: 'foe' } }],
  ['flee', { from: { key: 'foe' } }],
  ['patrol', { waypoints: [at(5, 30), at(5, 5)] }],
])('a halted %s stops the agent on the spot', async (leaf, params) => {
  const { world, spawn, step, pointOf, distance, stateOf } = await level()
  const { eid, tree } = spawn(at(10, 10), node(leaf, params), { foe: { type: 'entity' } })
  agentKey(world, tree, 'foe', 'entity').set(eid, spawn(at(10, 3)).eid)
  for (let frame = 0; frame < 30; frame++) step()
  expect(distance(eid, at(10, 10))).toBeGreaterThan(0.5)
  const halted = pointOf(eid)
  removeBehavior(world, eid)
  step()
  expect([pointOf(eid), stateOf(eid)]).toEqual([halted, 'idle'])
})

test('a running leaf takes its agent back from an order that the game gave meanwhile', async () => {
  const { world, spawn, step, finish, distance } = await level()
  const { eid } = spawn(at(10, 10), node('moveTo', { target: at(10, 15) }))
  step()
  steer(world, eid, at(0, 0))
  finish(eid)
  expect(getStatus(world, eid)).toBe(SUCCESS)
  expect(distance(eid, at(10, 15))).toBeLessThan(0.6)
})

test('a patrol that could reach no waypoint tries them all again when it is entered anew', async () => {
  const { world, spawn, step, finish, stateOf } = await level()
  const { eid, tree } = spawn(at(10, 10), node('patrol', { waypoints: [at(100, 10), { key: 'post' }] }), {
    post: { type: 'vec3', default: at(100, 20) },
  })
  finish(eid)
  agentKey(world, tree, 'post', 'vec3').set(eid, at(10, 30))
  const statuses = Array.from({ length: 5 }, () => (step(), getStatus(world, eid)))
  expect([statuses, stateOf(eid)]).toEqual([statuses.map(() => RUNNING), 'walking'])
})

test('an agent that asks for a new path in every frame keeps no other from getting one', async () => {
  const { world, walker, step } = await level(undefined, { searchBudget: 1 })
  const [fickle, patient] = [walker(at(10, 5)), walker(at(10, 15), at(30, 15))]
  for (let frame = 0; frame < 20; frame++) {
    steer(world, fickle, at(0, 0))
    walkTo(world, fickle, frame % 2 ? at(30, 5) : at(22, 38), 5)
    step()
  }
  expect(getPath(world, patient).at(-1)).toMatchObject({ x: 30, z: 15 })
})
