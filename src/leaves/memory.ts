import { navigationOf } from '../../components/navigation/component.ts'
import { perceptionOf, sensesOf, type PerceptionWorld } from '../../components/perception/component.ts'
import { action, condition, FAILURE, SUCCESS } from '../engine/index.ts'
import { latestRowOf, NO_ROW, rowOf } from '../navigation/senses/minds.ts'
import { mindKeysIf } from './mind-keys.ts'
import { writePlace } from './places.ts'

/** Perception wakes an agent when it begins to remember a foe, or forgets one. */
const canSleep = (): boolean => true

export const remembers = condition({
  description: 'Whether the agent sees this foe, or still remembers it.',
  params: { target: { type: 'entity', description: 'The foe.' } },
  test: (world: PerceptionWorld, eid, { target }) =>
    target !== undefined && rowOf(sensesOf(world, eid), eid, target) !== NO_ROW,
  canSleep(world, eid, _params, ctx) {
    const senses = perceptionOf(world)
    return mindKeysIf(!senses.hasSenses[eid] || latestRowOf(senses, eid) !== NO_ROW, ctx)
  },
})

export const remembersAnyone = condition({
  description: 'Whether the agent sees or remembers any foe.',
  test: (world: PerceptionWorld, eid) => latestRowOf(sensesOf(world, eid), eid) !== NO_ROW,
  canSleep,
})

export const takeRemembered = action({
  description: 'Stores in a key the foe that the agent saw last. Fails if it remembers none.',
  params: { into: { type: 'entity', write: true, description: 'The key to store it in.' } },
  tick(world: PerceptionWorld, eid, params) {
    const senses = sensesOf(world, eid)
    const row = latestRowOf(senses, eid)
    if (row === NO_ROW) return FAILURE
    params.into = senses.remembered[row]
    return SUCCESS
  },
})

export const recall = action({
  description: 'Stores where the agent last saw a foe, and how long ago. Fails if it does not remember that foe.',
  params: {
    target: { type: 'entity', description: 'The foe.' },
    place: { type: 'point', write: true, description: 'The key to store the place in.' },
    age: { type: 'number', write: true, optional: true, description: 'A key for the seconds since then.' },
  },
  tick(world: PerceptionWorld, eid, params) {
    const senses = sensesOf(world, eid)
    const { scratch, navMesh } = navigationOf(world)
    const row = params.target === undefined ? NO_ROW : rowOf(senses, eid, params.target)
    if (row === NO_ROW) return FAILURE
    writePlace(senses.rememberedPlace.load(row, scratch.goal), navMesh.up, params.place)
    if ('age' in params) params.age = senses.common.now - senses.rememberedAt[row]
    return SUCCESS
  },
})
