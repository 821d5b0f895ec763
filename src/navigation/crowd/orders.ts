import { checkAmount, MOST_AMOUNT } from '../base/amounts.ts'
import { refusePoint } from '../base/spot.ts'
import { NOBODY } from '../kernel/rows.ts'
import { Stance } from '../kernel/stance.ts'
import { Travel } from '../kernel/travel.ts'
import { LEAST_STOP_DISTANCE, type Ground } from '../mesh/ground.ts'
import { Approach, updateSpeed, type Goal, type NavigationStore } from './store.ts'

/** A goal may move by this share of the remaining distance before the path is planned again. */
const GOAL_SLACK = 0.1

/** In radii. A goal that moves no further than this at a time is taken to be a moving entity's position. */
const MOST_FOLLOWED_STEP = 4

const OUTLASTS_ORDER = Stance.Crowded | Stance.Tracks | Stance.Reels

/** Replaces whatever the entity was doing, and returns the new order's number. */
export function giveOrder(store: NavigationStore, eid: number, travel: Travel): number {
  store.travel[eid] = travel
  store.coast[eid] = store.approach[eid] = 0
  store.stance[eid] &= OUTLASTS_ORDER | Stance.Walks
  store.paths.clear(eid)
  return renumberOrder(store, eid)
}

/** Numbers run from 1, since a leaf's 0 means no order, and wrap before V8 would box them. */
export function renumberOrder(store: NavigationStore, eid: number): number {
  store.wake(eid)
  return (store.order[eid] = (store.order[eid] % 0x3fffffff) + 1)
}

export function hasGoal(store: NavigationStore, eid: number, goal: Goal): boolean {
  const { orderedSpeed, orderedStop } = store
  // Destructured, not `goals.u`: V8 confuses that with `goal.u` if the local and the parameter have the same slot
  // number, and then boxes floats.
  const { u, v, height } = store.approach[eid] & Approach.StandIn ? store.plannedGoal : store.goal
  return (
    u[eid] === Math.fround(goal.u) &&
    v[eid] === Math.fround(goal.v) &&
    height[eid] === Math.fround(goal.height) &&
    orderedSpeed[eid] === Math.fround(goal.speed) &&
    orderedStop[eid] === Math.fround(goal.stopDistance)
  )
}

/** Checks inline first, and calls only to throw, since V8 boxes the floats that cross a call. */
export function checkGoal(goal: Goal, { up, flatHeight }: Ground): void {
  const { speed, stopDistance } = goal
  if (!(typeof speed === 'number' && speed >= 0 && speed <= MOST_AMOUNT)) checkAmount('speed', speed)
  if (!(typeof stopDistance === 'number' && stopDistance >= 0 && stopDistance <= MOST_AMOUNT))
    checkAmount('stopDistance', stopDistance)
  if (Math.abs(goal.u) + Math.abs(goal.v) + Math.abs(goal.height) <= MOST_AMOUNT) return
  if (!Number.isFinite(goal.u + goal.v + goal.height)) refusePoint('A goal', up, flatHeight)
  throw new RangeError(`A goal must be at most ${MOST_AMOUNT.toExponential()} from the origin.`)
}

/** Restores the goal that the navigator was given, in place of its stand-in. */
export function dropStandIn(store: NavigationStore, eid: number): void {
  if (!(store.approach[eid] & Approach.StandIn)) return
  store.approach[eid] &= Approach.Partial
  store.goal.store(eid, store.plannedGoal.load(eid, store.scratch.to))
  store.stopDistance[eid] = store.orderedStop[eid]
}

export const isAfterBuilding = ({ quarry, buildings }: NavigationStore, eid: number): boolean =>
  quarry[eid] !== NOBODY && buildings.obstacleOf(quarry[eid]) !== undefined

export function setGoal(store: NavigationStore, eid: number, goal: Goal): void {
  const { orderedSpeed, orderedStop, coast, approach } = store
  const { u, v } = store.goal
  store.wake(eid)
  const nearEnough = Math.fround(Math.max(LEAST_STOP_DISTANCE * store.navMesh.ground.tolerance, goal.stopDistance))
  const isSameApproach = orderedStop[eid] === nearEnough && (approach[eid] & Approach.Partial) === +goal.isPartial
  if (orderedSpeed[eid] !== Math.fround(goal.speed) || !isSameApproach) coast[eid] = 0
  orderedSpeed[eid] = goal.speed
  updateSpeed(store, eid)
  if (approach[eid] & Approach.StandIn) {
    const isSameQuarry = goal.quarry === NOBODY ? !isAfterBuilding(store, eid) : goal.quarry === store.quarry[eid]
    if (isSameApproach && isSameQuarry && !isPlanOutdated(store, eid, goal)) return
    dropStandIn(store, eid)
    replan(store, eid)
  }
  approach[eid] = goal.isPartial ? Approach.Partial : 0
  const moved = Math.abs(Math.fround(goal.u) - u[eid]) + Math.abs(Math.fround(goal.v) - v[eid])
  const hasJumped = moved > MOST_FOLLOWED_STEP * store.radius[eid]
  if (moved > 0) store.stance[eid] = hasJumped ? store.stance[eid] & ~Stance.Tracks : store.stance[eid] | Stance.Tracks
  const quarry = goal.quarry !== NOBODY || hasJumped || isAfterBuilding(store, eid) ? goal.quarry : store.quarry[eid]
  if (quarry !== store.quarry[eid]) coast[eid] = 0
  store.quarry[eid] = quarry
  store.stopDistance[eid] = orderedStop[eid] = nearEnough
  store.goal.store(eid, goal)
  // With an outdated plan, it may coast along the old path until the backlog admits it. Otherwise the goal may now be
  // nearer, so it coasts less far.
  if (store.travel[eid] >= Travel.Arrived && isPlanOutdated(store, eid, goal)) store.travel[eid] = Travel.Unplanned
  else coast[eid] -= moved
}

/**
 * Whether a navigator will carry on with its order until it wakes its agent, so that repeating the order would change
 * nothing.
 */
export const needsNoOrder = ({ travel, stance }: NavigationStore, eid: number): boolean =>
  travel[eid] === Travel.Following || (stance[eid] & Stance.Postponed) !== 0

/** Whether a navigator has stopped at a breakable obstacle. Its order still stands. */
export const isBlocked = ({ travel, blockedBy }: NavigationStore, eid: number): boolean =>
  travel[eid] === Travel.Unreachable && blockedBy[eid] !== 0

export function replan(store: NavigationStore, eid: number): void {
  store.travel[eid] = Travel.Unplanned
  store.coast[eid] = 0
  store.wake(eid)
}

function isPlanOutdated({ plannedGoal, position, travel }: NavigationStore, eid: number, goal: Goal): boolean {
  const moved =
    Math.abs(Math.fround(goal.u) - plannedGoal.u[eid]) +
    Math.abs(Math.fround(goal.v) - plannedGoal.v[eid]) +
    Math.abs(Math.fround(goal.height) - plannedGoal.height[eid])
  const remaining = Math.abs(goal.u - position.u[eid]) + Math.abs(goal.v - position.v[eid])
  return !(moved <= (travel[eid] === Travel.Arrived ? 0 : remaining * GOAL_SLACK))
}

export function endTravel(store: NavigationStore, eid: number, outcome: Travel.Arrived | Travel.Unreachable): void {
  store.travel[eid] = outcome
  store.stance[eid] &= OUTLASTS_ORDER
  store.heldUp[eid] = 0
  store.wake(eid)
  store.paths.clear(eid)
}
