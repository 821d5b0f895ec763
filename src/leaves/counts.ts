import type { PerceptionWorld } from '../../components/perception/component.ts'
import { facultiesOf } from '../../components/perception/follow.ts'
import { condition, service } from '../engine/index.ts'
import { checkRange } from '../navigation/base/amounts.ts'
import type { Census } from '../navigation/senses/census.ts'
import { ALLY, FOE, sideOf } from '../navigation/senses/teams.ts'

const RANGE = { type: 'number', min: 0, description: 'The distance from the agent. Walls are ignored.' } as const

function censusFor(world: PerceptionWorld, eid: number, relation: number, params: { range: number }): Census {
  const { census, senses, navigation } = facultiesOf(world)
  census.range = params.range
  if (!(census.range >= 0)) checkRange('range', census.range)
  navigation.position.load((census.except = eid), census.centre)
  census.wantRelation(sideOf(senses, eid), relation)
  return census
}

const within = (whom: string, relation: number) =>
  condition({
    description: `Whether at least a given number of ${whom} are within a range.`,
    params: { range: RANGE, atLeast: { type: 'number', min: 0, default: 1, description: 'How many there must be.' } },
    test(world: PerceptionWorld, eid, params) {
      const enough = Math.min(Math.ceil(params.atLeast), 0x3fffffff) | 0
      return censusFor(world, eid, relation, params).find(enough) >= params.atLeast
    },
    // Any entity may come near at any time, so the agent can sleep only while the whole world has too few.
    canSleep: (world, eid, params, ctx) =>
      censusFor(world, eid, relation, params).mostWanted() < params.atLeast &&
      ctx.wakeOnChange(facultiesOf(world).senses, 'teamChanges'),
  })

export const foesWithin = within('foes', FOE)
export const alliesWithin = within('allies', ALLY)

export const countNearby = service({
  description: 'Stores how many foes and allies are within a range. The agent itself does not count.',
  params: {
    range: RANGE,
    foes: { type: 'number', write: true, description: 'The key for the number of foes.' },
    allies: { type: 'number', write: true, optional: true, description: 'A key for the number of allies.' },
  },
  run(world: PerceptionWorld, eid, params) {
    params.foes = censusFor(world, eid, FOE, params).find()
    if ('allies' in params) params.allies = censusFor(world, eid, ALLY, params).find()
  },
})
