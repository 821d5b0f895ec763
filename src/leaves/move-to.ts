import { loadFooting } from '../../components/navigation/footing.ts'
import { navigationOf, type NavigationWorld } from '../../components/navigation/store.ts'
import { action, FAILURE } from '../engine/index.ts'
import { paceParams, stopTravel, travel, TRAVEL_STATE } from './travel.ts'

export const moveTo = action({
  description: 'Walks to a point, following it if it moves. Fails if it cannot get within the stopping distance.',
  params: { target: { type: 'vec3', description: 'Where to go.' }, ...paceParams(3, 0.5) },
  state: TRAVEL_STATE,
  tick(world: NavigationWorld, eid, params, ctx) {
    const { scratch, navMesh } = navigationOf(world)
    const goal = scratch.goal.fromPoint(params.target, navMesh.up)
    goal.speed = params.speed
    goal.stopDistance = params.stopDistance
    return travel(world, eid, goal, ctx)
  },
  stop: stopTravel,
})

export const chase = action({
  description: 'Walks up to an entity, following it as it moves. Fails if it is gone or cannot be reached.',
  params: { target: { type: 'entity', description: 'Whom to follow.' }, ...paceParams(4, 1.5) },
  state: TRAVEL_STATE,
  tick(world: NavigationWorld, eid, params, ctx) {
    const { target } = params
    if (target === undefined) return FAILURE
    const store = navigationOf(world)
    const { goal } = store.scratch
    loadFooting(store, target, goal)
    goal.speed = params.speed
    goal.stopDistance = params.stopDistance
    return travel(world, eid, goal, ctx)
  },
  stop: stopTravel,
})
