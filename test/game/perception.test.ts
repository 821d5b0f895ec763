import { removeComponent } from 'bitecs'
import { agentKey, FAILURE, getStatus, SUCCESS } from 'hordetree'
import { addSenses } from 'hordetree/recast'
import { expect, test } from 'vitest'
import { node } from '../support/trees.ts'
import { at, level } from './levels.ts'

test('of several visible entities it takes the nearest', async () => {
  const { world, entityAt, spawn, step } = await level()
  const root = node('guard', { when: 'seesAnyone()' }, node('takeTarget', { into: { key: 'foe' } }))
  const { eid, tree } = spawn(at(5, 10), root, { foe: { type: 'entity' } })
  addSenses(world, eid)
  const [, near] = [15, 10, 12].map((x) => entityAt(at(x, 10), world.perception.Visible))
  for (let frame = 0; frame < 8; frame++) step()
  expect(agentKey(world, tree, 'foe', 'entity').get(eid)).toBe(near)
})

test('one that is no longer a navigator still sees, and stays where the game puts it', async () => {
  const { world, position, entityAt, spawn, step, pointOf } = await level()
  const { eid } = spawn(at(5, 10), node('seesAnyone'))
  addSenses(world, eid, { grace: 0, sightRange: 30 })
  entityAt(at(25, 10), world.perception.Visible)
  const look = () => {
    for (let frame = 0; frame < 10; frame++) step()
    return getStatus(world, eid)
  }
  expect(look()).toBe(FAILURE)
  removeComponent(world, eid, world.navigation)
  position.x[eid] = 21.25
  position.y[eid] = 1.5
  expect([look(), pointOf(eid)]).toEqual([SUCCESS, at(21.25, 10, 1.5)])
})
