import { navigationOf } from '../../components/navigation/component.ts'
import { sensesOf, type PerceptionWorld } from '../../components/perception/component.ts'
import { action, condition, FAILURE, RUNNING, SUCCESS } from '../engine/index.ts'
import { checkRange } from '../navigation/base/amounts.ts'
import { Lead, NOBODY } from '../navigation/senses/store.ts'
import { regard, RELATIONS } from '../navigation/senses/teams.ts'
import { mindKeysIf } from './mind-keys.ts'
import { writePlace } from './places.ts'

/** Perception wakes an agent when its target or its lead changes. */
const canSleep = (): boolean => true

export const canSee = condition({
  description: 'Whether the agent has this entity as its target: in sight now, or within the grace time.',
  params: { target: { type: 'entity', description: 'The entity to look for.' } },
  test: (world: PerceptionWorld, eid, { target }) => sensesOf(world, eid).seen[eid] === target,
  canSleep: (world, eid, _params, ctx) => mindKeysIf(sensesOf(world, eid).seen[eid] !== NOBODY, ctx),
})

export const seesAnyone = condition({
  description: 'Whether the agent has a target: a foe in sight now, or within the grace time.',
  test: (world: PerceptionWorld, eid) => sensesOf(world, eid).seen[eid] !== NOBODY,
  canSleep,
})

export const takeTarget = action({
  description: 'Stores in a key the foe that the agent has as its target. Fails if it has none.',
  params: { into: { type: 'entity', write: true, description: 'The key to store it in.' } },
  tick(world: PerceptionWorld, eid, params) {
    const seen = sensesOf(world, eid).seen[eid]
    if (seen === NOBODY) return FAILURE
    params.into = seen
    return SUCCESS
  },
})

export const hears = condition({
  description: 'Whether the latest lead (a place to investigate) is a noise, and has not been taken yet.',
  params: {
    from: {
      type: 'enum',
      values: ['anyone', ...RELATIONS],
      default: 'anyone',
      description: "Whose noise it must be. A noise without a team counts as a foe's.",
    },
  },
  test(world: PerceptionWorld, eid, { from }) {
    const senses = sensesOf(world, eid)
    if (senses.lead[eid] !== Lead.Noise) return false
    return from === 'anyone' || from === RELATIONS[regard(senses, eid, senses.leadSide[eid])]
  },
  canSleep,
})

export const lostSight = condition({
  description:
    'Whether the latest lead (a place to investigate) is where a lost target was last seen, and has not been taken yet.',
  test: (world: PerceptionWorld, eid) => sensesOf(world, eid).lead[eid] === Lead.LostSight,
  canSleep,
})

export const takeLead = action({
  description: "Stores the latest lead's place in a key, and counts the lead as taken. Fails if there is none.",
  params: { into: { type: 'point', write: true, description: 'The key to store it in.' } },
  tick(world: PerceptionWorld, eid, params) {
    const senses = sensesOf(world, eid)
    const { scratch, navMesh } = navigationOf(world)
    if (senses.lead[eid] === Lead.None) return FAILURE
    senses.lead[eid] = Lead.None
    writePlace(senses.leadPlace.load(eid, scratch.goal), navMesh.up, params.into)
    return SUCCESS
  },
})

export const takeNoiseMaker = action({
  description:
    'Stores in a key the entity whose noise is the latest lead, taken or not. Fails if there is none, or it is gone.',
  params: { into: { type: 'entity', write: true, description: 'The key to store it in.' } },
  tick(world: PerceptionWorld, eid, params) {
    const maker = sensesOf(world, eid).leadMaker[eid]
    if (maker === NOBODY) return FAILURE
    params.into = maker
    return SUCCESS
  },
})

export const lookAround = action({
  description: 'Turns once all the way round, then succeeds.',
  params: { seconds: { type: 'number', min: 0, default: 3, description: 'How many seconds the turn takes.' } },
  state: { turned: 'f32', direction: 'i32' },
  start(_world: PerceptionWorld, _eid, _params, ctx) {
    ctx.state.turned = 0
    ctx.state.direction = ctx.random() < 0.5 ? -1 : 1
  },
  tick(world, eid, { seconds }, { state, dt }) {
    if (!(seconds >= 0)) checkRange('seconds', seconds)
    const turn = seconds > dt ? dt / seconds : 1
    navigationOf(world).heading[eid] += state.direction * turn * 2 * Math.PI
    return (state.turned += turn) < 1 ? RUNNING : SUCCESS
  },
})
