import { navigationOf, type NavigationWorld } from '../../components/navigation/component.ts'
import { action, FAILURE } from '../engine/index.ts'
import { aimAtQuarry, loadFooting } from '../navigation/crowd/footing.ts'
import { NO_CROSSING } from '../navigation/mesh/links.ts'
import {
  isUnderWay,
  paceParams,
  PARTIAL_PARAM,
  setUsualPace,
  stopTravel,
  travel,
  TRAVEL_STATE,
  wakeOnMove,
} from './travel.ts'

const WALK = { speed: 3, stopDistance: 0.5 }

export const moveTo = action({
  description: 'Walks to a point, following it if it moves. Fails if it cannot get within the stopping distance.',
  params: { target: { type: 'point', description: 'Where to go.' }, ...paceParams(WALK), ...PARTIAL_PARAM },
  state: TRAVEL_STATE,
  tick(world: NavigationWorld, eid, params, ctx) {
    const { scratch, navMesh } = navigationOf(world)
    const goal = scratch.goal.fromPoint(params.target, navMesh.up)
    setUsualPace(goal, WALK, navMesh)
    if ('speed' in params) goal.speed = params.speed!
    if ('stopDistance' in params) goal.stopDistance = params.stopDistance!
    goal.isPartial = params.partial
    return travel(world, eid, goal, ctx)
  },
  canSleep: isUnderWay,
  stop: stopTravel,
})

const CHASE = { speed: 4, stopDistance: 1.5 }

export const chase = action({
  description:
    'Walks up to an entity, following it as it moves, or to the nearest face of a building. Fails if the target is gone or unreachable.',
  params: { target: { type: 'entity', description: 'The entity to chase.' }, ...paceParams(CHASE), ...PARTIAL_PARAM },
  state: TRAVEL_STATE,
  tick(world: NavigationWorld, eid, params, ctx) {
    const { target } = params
    if (target === undefined) return FAILURE
    const store = navigationOf(world)
    const { goal } = store.scratch
    if (store.flies[eid]) store.position.load(target, goal)
    else loadFooting(store, target, goal)
    setUsualPace(goal, CHASE, store.navMesh)
    if ('speed' in params) goal.speed = params.speed!
    if ('stopDistance' in params) goal.stopDistance = params.stopDistance!
    goal.isPartial = params.partial
    aimAtQuarry(store, eid, target, goal)
    return travel(world, eid, goal, ctx)
  },
  canSleep(world, eid, { target }, ctx) {
    const store = navigationOf(world)
    if (target === undefined || store.crossing[target] > NO_CROSSING || !isUnderWay(world, eid)) return false
    // A moving target would wake the agent in the next frame anyway.
    if (store.wanted.u[target] || store.wanted.v[target]) return false
    ctx.wakeOnChange(store.crossing, target)
    ctx.wakeOnChange(store.radius, target)
    ctx.wakeOnChange(store.layers, target)
    ctx.wakeOnChange(store.ignoredLayers, target)
    return wakeOnMove(store, target, ctx)
  },
  stop: stopTravel,
})
