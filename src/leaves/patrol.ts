import { navigationOf, type NavigationWorld } from '../../components/navigation/component.ts'
import { action, FAILURE, RUNNING, SUCCESS } from '../engine/index.ts'
import { isUnderWay, paceParams, setUsualPace, stopTravel, travel, TRAVEL_STATE } from './travel.ts'

const STROLL = { speed: 1.5, stopDistance: 0.75 }

export const patrol = action({
  description:
    'Walks from waypoint to waypoint without end, and after an interruption goes on to the same one. ' +
    'Skips one that it cannot reach, and fails if it can reach none.',
  params: {
    waypoints: { type: 'list', of: { type: 'point' }, description: 'Points or keys, in order.' },
    ...paceParams(STROLL),
  },
  state: { ...TRAVEL_STATE, waypoint: 'i32', skipped: 'i32' },
  start(_world: NavigationWorld, _eid, _params, { state }) {
    state.skipped = 0
  },
  tick(world, eid, params, ctx) {
    const { waypoints } = params
    const { state } = ctx
    if (waypoints.length === 0) return FAILURE
    const { scratch, navMesh } = navigationOf(world)
    const goal = scratch.goal.fromPoint(waypoints[state.waypoint % waypoints.length], navMesh.up)
    setUsualPace(goal, STROLL, navMesh)
    if ('speed' in params) goal.speed = params.speed!
    if ('stopDistance' in params) goal.stopDistance = params.stopDistance!
    const status = travel(world, eid, goal, ctx)
    if (status === RUNNING) return RUNNING
    stopTravel(world, eid, params, false, ctx)
    state.waypoint = (state.waypoint + 1) % waypoints.length
    state.skipped = status === SUCCESS ? 0 : state.skipped + 1
    return state.skipped < waypoints.length ? RUNNING : FAILURE
  },
  canSleep: isUnderWay,
  stop: stopTravel,
})
