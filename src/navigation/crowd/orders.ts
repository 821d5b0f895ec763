import { checkAmount, MOST_AMOUNT } from '../base/amounts.ts'
import { Stance } from './stance.ts'
import { NOBODY, Travel, type Goal, type NavigationStore } from './store.ts'

/** Nearer than this, rounding could keep a navigator from ever arriving. In the mesh's tolerances. */
const LEAST_STOP_DISTANCE = 20

/** A goal may move by this share of its distance before the path is planned again. */
const GOAL_SLACK = 0.1

/** In radii. A goal that moves by no more than this is taken to be somebody's position. */
const MOST_FOLLOWED_STEP = 4

const OUTLASTS_ORDER = Stance.Crowded | Stance.Tracks | Stance.Reels

/** Replaces whatever the entity was doing, and returns the new order's number. */
export function giveOrder(store: NavigationStore, eid: number, travel: Travel): number {
  store.travel[eid] = travel
  store.coast[eid] = 0
  store.stance[eid] &= OUTLASTS_ORDER | Stance.Walks
  store.paths.clear(eid)
  return renumberOrder(store, eid)
}

/** Numbers run from 1, since a leaf's 0 means no order, and wrap before V8 would box them. */
export function renumberOrder(store: NavigationStore, eid: number): number {
  return (store.order[eid] = (store.order[eid] % 0x3fffffff) + 1)
}

export function hasGoal({ goal: goals, speed, stopDistance }: NavigationStore, eid: number, goal: Goal): boolean {
  return (
    goals.u[eid] === Math.fround(goal.u) &&
    goals.v[eid] === Math.fround(goal.v) &&
    goals.height[eid] === Math.fround(goal.height) &&
    speed[eid] === Math.fround(goal.speed) &&
    stopDistance[eid] === Math.fround(goal.stopDistance)
  )
}

/** Checks in place first, since V8 boxes the floats that cross a call. */
export function checkGoal(goal: Goal): void {
  const { speed, stopDistance } = goal
  if (!(typeof speed === 'number' && speed >= 0 && speed <= MOST_AMOUNT)) checkAmount('speed', speed)
  if (!(typeof stopDistance === 'number' && stopDistance >= 0 && stopDistance <= MOST_AMOUNT))
    checkAmount('stopDistance', stopDistance)
  if (!(Math.abs(goal.u) + Math.abs(goal.v) + Math.abs(goal.height) <= MOST_AMOUNT))
    throw new RangeError(`A goal needs finite x, y and z, within ${MOST_AMOUNT.toExponential()} of the origin.`)
}

export function setGoal(store: NavigationStore, eid: number, goal: Goal): void {
  const { speed, stopDistance, coast } = store
  const { u, v } = store.goal
  const nearEnough = Math.fround(Math.max(LEAST_STOP_DISTANCE * store.navMesh.ground.tolerance, goal.stopDistance))
  // It may now arrive sooner, by as much as the goal has moved.
  const moved = Math.abs(Math.fround(goal.u) - u[eid]) + Math.abs(Math.fround(goal.v) - v[eid])
  coast[eid] -= moved
  const hasJumped = moved > MOST_FOLLOWED_STEP * store.radius[eid]
  if (moved > 0) store.stance[eid] = hasJumped ? store.stance[eid] & ~Stance.Tracks : store.stance[eid] | Stance.Tracks
  const quarry = goal.quarry !== NOBODY || hasJumped ? goal.quarry : store.quarry[eid]
  if (quarry !== store.quarry[eid]) coast[eid] = 0
  store.quarry[eid] = quarry
  if (speed[eid] !== Math.fround(goal.speed) || stopDistance[eid] !== nearEnough) coast[eid] = 0
  speed[eid] = goal.speed
  stopDistance[eid] = nearEnough
  store.goal.store(eid, goal)
  if (store.travel[eid] >= Travel.Arrived && isPlanOutdated(store, eid)) replan(store, eid)
}

export function replan(store: NavigationStore, eid: number): void {
  store.travel[eid] = Travel.Unplanned
  store.coast[eid] = 0
}

function isPlanOutdated({ goal, plannedGoal, position, travel }: NavigationStore, eid: number): boolean {
  const moved =
    Math.abs(goal.u[eid] - plannedGoal.u[eid]) +
    Math.abs(goal.v[eid] - plannedGoal.v[eid]) +
    Math.abs(goal.height[eid] - plannedGoal.height[eid])
  const remaining = Math.abs(goal.u[eid] - position.u[eid]) + Math.abs(goal.v[eid] - position.v[eid])
  return !(moved <= (travel[eid] === Travel.Arrived ? 0 : remaining * GOAL_SLACK))
}

export function endTravel(store: NavigationStore, eid: number, outcome: Travel.Arrived | Travel.Unreachable): void {
  store.travel[eid] = outcome
  store.stance[eid] &= OUTLASTS_ORDER
  store.heldUp[eid] = 0
  store.paths.clear(eid)
}
