import { navigationOf, type NavigationWorld } from '../../components/navigation/component.ts'
import { action, FAILURE, RUNNING, SUCCESS } from '../engine/index.ts'
import { isUnderWay, paceParams, setUsualPace, stopTravel, travel, TRAVEL_STATE } from './travel.ts'

const STROLL = { speed: 1.5, stopDistance: 0.75 }
const NO_ROUTE: readonly number[] = []

export const patrol = action({
  description:
    'Walks from waypoint to waypoint without end, and after an interruption goes on to the same one. ' +
    'Skips one that it cannot reach, and fails if it can reach none.',
  params: {
    waypoints: {
      type: 'list',
      of: { type: 'point' },
      optional: true,
      description: "Points or keys, in order. By default, the agent's own route from setPatrolRoute.",
    },
    ...paceParams(STROLL),
  },
  state: { ...TRAVEL_STATE, waypoint: 'i32', skipped: 'i32' },
  start(_world: NavigationWorld, _eid, _params, { state }) {
    state.skipped = 0
  },
  tick(world, eid, params, ctx) {
    const { waypoints } = params
    const { state } = ctx
    const { scratch, navMesh, routes, waypoint } = navigationOf(world)
    const { goal } = scratch
    const route = waypoints ? NO_ROUTE : (routes.get(eid) ?? NO_ROUTE)
    const count = waypoints ? waypoints.length : route.length / 3
    if (count === 0) return FAILURE
    if (waypoints) goal.fromPoint(waypoints[state.waypoint % count], navMesh.up)
    else {
      goal.u = route[3 * waypoint[eid]]
      goal.v = route[3 * waypoint[eid] + 1]
      goal.height = route[3 * waypoint[eid] + 2]
    }
    setUsualPace(goal, STROLL, navMesh)
    if ('speed' in params) goal.speed = params.speed!
    if ('stopDistance' in params) goal.stopDistance = params.stopDistance!
    const status = travel(world, eid, goal, ctx)
    if (status === RUNNING) return RUNNING
    stopTravel(world, eid, params, false, ctx)
    if (waypoints) state.waypoint = (state.waypoint + 1) % count
    else waypoint[eid] = (waypoint[eid] + 1) % count
    state.skipped = status === SUCCESS ? 0 : state.skipped + 1
    return state.skipped < count ? RUNNING : FAILURE
  },
  canSleep: isUnderWay,
  stop: stopTravel,
})
