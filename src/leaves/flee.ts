import { navigationOf, type NavigationWorld } from '../../components/navigation/store.ts'
import { action, condition, FAILURE } from '../engine/index.ts'
import { findRefuge } from './refuge.ts'
import { paceParams, stopTravel, travel, TRAVEL_STATE } from './travel.ts'

const THREAT_PARAMS = {
  from: { type: 'entity', description: 'Whom to get away from.' },
  distance: { type: 'number', min: 0, default: 20, description: 'How far from them to go, in metres.' },
} as const

export const canFlee = condition({
  description: 'Whether an entity is nearer than a distance, and there is somewhere that far from it to run to.',
  params: THREAT_PARAMS,
  test: (world: NavigationWorld, eid, params) => findRefuge(world, eid, params) !== undefined,
})

export const flee = action({
  description: 'Runs to a reachable point about a distance away from an entity. Fails where canFlee is false.',
  params: { ...THREAT_PARAMS, ...paceParams(6, 0.75) },
  state: { ...TRAVEL_STATE, hasRefuge: 'bool', refuge: 'vec3' },
  start(world: NavigationWorld, eid, params, { state }) {
    const refuge = findRefuge(world, eid, params)
    state.hasRefuge = refuge !== undefined
    refuge?.toPoint(navigationOf(world).navMesh.up, state.refuge)
  },
  tick(world, eid, params, ctx) {
    const { scratch, navMesh } = navigationOf(world)
    if (!ctx.state.hasRefuge) return FAILURE
    const goal = scratch.goal.fromPoint(ctx.state.refuge, navMesh.up)
    goal.speed = params.speed
    goal.stopDistance = params.stopDistance
    return travel(world, eid, goal, ctx)
  },
  stop: stopTravel,
})
