import { navigationOf, navigatorOf, type NavigationWorld } from '../../components/navigation/component.ts'
import { FAILURE, RUNNING, SUCCESS, type SleepContext, type Status } from '../engine/index.ts'
import { MOST_AMOUNT } from '../navigation/base/amounts.ts'
import type { Spot } from '../navigation/base/spot.ts'
import { isNearGoal, isWalledOff } from '../navigation/crowd/arrival.ts'
import { checkGoal, giveOrder, hasGoal, needsNoOrder, setGoal } from '../navigation/crowd/orders.ts'
import { locate } from '../navigation/crowd/placement.ts'
import { NOBODY } from '../navigation/kernel/rows.ts'
import { Travel } from '../navigation/kernel/travel.ts'
import type { Goal, NavigationStore } from '../navigation/crowd/store.ts'
import type { Mesh } from '../navigation/mesh/mesh.ts'

// What the leaves that walk have in common. Each remembers the number of its order, and withdraws only that one.
// Each copies its own params into the goal, because V8 would box every float in one function that read them all.

export const TRAVEL_STATE = { order: 'i32' } as const

/**
 * A leaf's defaults, in metres. They cannot be its params' defaults, since they depend on the scale of each world's
 * level.
 */
interface Pace {
  speed: number
  stopDistance: number
}

export const paceParams = ({ speed, stopDistance }: Pace) =>
  ({
    speed: { type: 'number', min: 0, optional: true, description: `Units a second. ${speed} m/s by default.` },
    stopDistance: {
      type: 'number',
      min: 0,
      optional: true,
      description: `The distance that counts as arriving. ${stopDistance} m by default.`,
    },
  }) as const

export const PARTIAL_PARAM = {
  partial: {
    type: 'boolean',
    default: false,
    description: 'For an unreachable goal: get as near as possible, and succeed. Still fails at a breakable obstacle.',
  },
} as const

/**
 * Sets the defaults, which the leaf then overwrites with the params that it was given. A test for undefined would make
 * V8 box the floats.
 */
export function setUsualPace(goal: Goal, pace: Pace, { ground }: Mesh): void {
  goal.quarry = NOBODY
  goal.isPartial = false
  goal.speed = pace.speed * ground.unitsPerMetre
  goal.stopDistance = pace.stopDistance * ground.unitsPerMetre
}

interface TravelContext {
  state: { order: number }
}

/**
 * A 2D point comes with a z of NaN. Its x and y are the ground's axes, whichever is up, and only a flat level can
 * supply its height.
 */
export function layOnGround(goal: Spot, { up, ground }: Mesh): void {
  if (!Number.isNaN(up === 'y' ? goal.v : goal.height)) return
  if (up === 'y') goal.v = goal.height
  goal.height = ground.flatHeight ?? NaN
}

/** Walks on towards a goal that may have moved since the last tick. */
export function travel(world: NavigationWorld, eid: number, goal: Goal, { state }: TravelContext): Status {
  const store = navigationOf(world)
  const { order } = state
  // A speed may be Infinity, as from a distance divided by a time of 0.
  if (goal.speed > MOST_AMOUNT) goal.speed = MOST_AMOUNT
  layOnGround(goal, store.navMesh)
  // Also false when another leaf has given an order since, which this one then overrides.
  const stands = order !== 0 && order === store.order[eid]
  if (stands && needsNoOrder(store, eid) && hasGoal(store, eid, goal)) return RUNNING
  checkGoal(goal, store.navMesh.ground)
  if (!stands) state.order = giveOrder(navigatorOf(world, eid), eid, Travel.Unplanned)
  return pursue(store, eid, goal)
}

function isAtGoal(store: NavigationStore, eid: number): boolean {
  if (!isNearGoal(store, eid)) return false
  locate(store, eid, store.scratch.self)
  return !isWalledOff(store, eid)
}

function pursue(store: NavigationStore, eid: number, goal: Goal): Status {
  setGoal(store, eid, goal)
  // An agent that ticks seldom may have arrived and been pushed off again.
  if (store.travel[eid] === Travel.Arrived || isAtGoal(store, eid)) return SUCCESS
  return store.travel[eid] === Travel.Unreachable ? FAILURE : RUNNING
}

/**
 * The `canSleep` of every leaf that walks. Navigation wakes an agent that gets another order or goal, or leaves its
 * path.
 */
export const isUnderWay = (world: NavigationWorld, eid: number): boolean => needsNoOrder(navigationOf(world), eid)

export function wakeOnMove(store: NavigationStore, eid: number, { wakeOnChange }: SleepContext): true {
  const { u, v, height } = store.position
  // If the game has no array of heights, they change only when `u` or `v` does.
  if (height !== store.placed.height) wakeOnChange(height, eid)
  return wakeOnChange(u, eid) && wakeOnChange(v, eid)
}

/** The `stop` of every leaf that walks. */
export function stopTravel(
  world: NavigationWorld,
  eid: number,
  _params: unknown,
  _aborted: boolean,
  { state }: TravelContext,
): void {
  const store = navigationOf(world)
  if (state.order === store.order[eid]) giveOrder(store, eid, Travel.Idle)
  state.order = 0
}
