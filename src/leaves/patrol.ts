import { navigationOf, type NavigationWorld } from '../../components/navigation/component.ts'
import { square } from '../engine/base/index.ts'
import { action, FAILURE, RUNNING, type Vec3 } from '../engine/index.ts'
import type { NavigationStore } from '../navigation/crowd/store.ts'
import {
  isUnderWay,
  layOnGround,
  paceParams,
  setUsualPace,
  stopTravel,
  travel,
  TRAVEL_STATE,
  wakeOnMove,
} from './travel.ts'

const STROLL = { speed: 1.5, stopDistance: 0.75 }
const NO_ROUTE: readonly number[] = []

/** The leaf's points, or an agent's own route with three numbers for each. */
type Waypoints = readonly Vec3[] | readonly number[]

function loadWaypoint({ scratch: { goal }, navMesh }: NavigationStore, points: Waypoints, index: number): void {
  if (typeof points[0] !== 'number') return layOnGround(goal.fromPoint(points[index] as Vec3, navMesh.up), navMesh)
  goal.u = points[3 * index] as number
  goal.v = points[3 * index + 1] as number
  goal.height = points[3 * index + 2] as number
}

/** Whether the agent is within the scratch goal's stopping distance of every waypoint. */
function isNearAll(store: NavigationStore, eid: number, points: Waypoints, count: number): boolean {
  const { goal, self } = store.scratch
  store.position.load(eid, self)
  for (let index = 0; index < count; index++) {
    loadWaypoint(store, points, index)
    const isLevel = Math.abs(goal.height - self.height) <= store.navMesh.ground.agentHeight / 2
    if (!(isLevel && square(goal.u - self.u) + square(goal.v - self.v) <= square(goal.stopDistance))) return false
  }
  return true
}

export const patrol = action({
  description:
    'Walks round a list of waypoints for ever. After an interruption it resumes at the same waypoint. ' +
    'Skips an unreachable waypoint, and fails if all are unreachable.',
  params: {
    waypoints: {
      type: 'list',
      of: { type: 'point' },
      optional: true,
      description: "Points or keys, in order. By default, the agent's own route from setPatrolRoute.",
    },
    ...paceParams(STROLL),
  },
  // `skipped` counts consecutive unreachable waypoints or, below 0, those reached without a step. After a whole round
  // of the latter, the agent stands still.
  state: { ...TRAVEL_STATE, waypoint: 'i32', skipped: 'i32' },
  start(_world: NavigationWorld, _eid, _params, { state }) {
    state.skipped = 0
  },
  tick(world, eid, params, ctx) {
    const { waypoints } = params
    const { state } = ctx
    const store = navigationOf(world)
    const { scratch, navMesh, routes, waypoint } = store
    const { goal } = scratch
    const points = waypoints ?? routes.get(eid) ?? NO_ROUTE
    const count = waypoints ? points.length : points.length / 3
    if (count === 0) return FAILURE
    setUsualPace(goal, STROLL, navMesh)
    if ('speed' in params) goal.speed = params.speed!
    if ('stopDistance' in params) goal.stopDistance = params.stopDistance!
    const isSettingOff = state.order === 0
    if (isSettingOff && state.skipped <= -count && isNearAll(store, eid, points, count)) return RUNNING
    loadWaypoint(store, points, waypoints ? state.waypoint % count : waypoint[eid])
    const status = travel(world, eid, goal, ctx)
    if (status === RUNNING) return RUNNING
    stopTravel(world, eid, params, false, ctx)
    if (waypoints) state.waypoint = (state.waypoint + 1) % count
    else waypoint[eid] = (waypoint[eid] + 1) % count
    if (status === FAILURE) state.skipped = Math.max(0, state.skipped) + 1
    else state.skipped = isSettingOff ? Math.max(-count, Math.min(0, state.skipped) - 1) : 0
    if (state.skipped >= count) return FAILURE
    if (isSettingOff || status === FAILURE) return RUNNING
    // Set off for the next waypoint without a pause. If that walk ends at once, the next tick deals with it.
    loadWaypoint(store, points, waypoints ? state.waypoint : waypoint[eid])
    if (travel(world, eid, goal, ctx) !== RUNNING) stopTravel(world, eid, params, false, ctx)
    return RUNNING
  },
  canSleep: (world, eid, _params, ctx) =>
    ctx.state.order === 0 ? ctx.state.skipped < 0 && wakeOnMove(navigationOf(world), eid, ctx) : isUnderWay(world, eid),
  stop: stopTravel,
})
