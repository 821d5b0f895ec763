import { square } from '../../engine/base/index.ts'
import { NO_POLYGON } from '../base/spot.ts'
import type { SpotFilter } from '../mesh/locator.ts'
import { OPEN_SHEET } from '../mesh/sheets.ts'
import { isAfterBuilding } from './orders.ts'
import { Approach, type NavigationStore } from './store.ts'

/**
 * In metres. A navigator with a stopping distance up to this means to touch its goal. With a longer one it shoots or
 * gathers, so walls between them are ignored.
 */
const ARMS_REACH = 3

/**
 * False for a goal high above the floor. The stepper detects that arrival, since it measures from the destination's
 * height.
 */
export function isNearGoal(store: NavigationStore, eid: number): boolean {
  const { position, goal, stopDistance, navMesh } = store
  const isNear =
    square(goal.u[eid] - position.u[eid]) + square(goal.v[eid] - position.v[eid]) <= square(stopDistance[eid])
  if (!isNear || !(Math.abs(goal.height[eid] - position.height[eid]) <= navMesh.ground.agentHeight / 2)) return false
  // A building is reached at one of its faces, so being near its position does not count until a face is chosen.
  return (store.approach[eid] & Approach.StandIn) !== 0 || !isAfterBuilding(store, eid) || store.flies[eid] === 1
}

export const meansToTouch = (store: NavigationStore, eid: number): boolean =>
  store.polygon[eid] !== NO_POLYGON && store.stopDistance[eid] <= ARMS_REACH * store.navMesh.unitsPerMetre

/**
 * Sets `scratch.to` to the floor at the goal. False inside a wall or an obstacle, which may be reached from any side.
 */
function findGoalFloor({ navMesh, goal, scratch }: NavigationStore, eid: number, filter?: SpotFilter): boolean {
  return navMesh.locator.snap(goal.load(eid, scratch.to), navMesh.ground.agentRadius / 2, OPEN_SHEET, filter)
}

/**
 * Sets `scratch.from` to the navigator's place on the open sheet, since it can reach where a large body cannot stand.
 */
function locateInOpen(store: NavigationStore, eid: number): boolean {
  const { from } = store.scratch
  store.placed.load(eid, from).polygon = store.polygon[eid]
  return store.sheet[eid] === OPEN_SHEET || store.navMesh.locator.snap(from, store.navMesh.ground.agentRadius)
}

/** Whether a wall separates a navigator from the goal that it is near. `placed` must be up to date. */
export function isWalledOff(store: NavigationStore, eid: number): boolean {
  if (!meansToTouch(store, eid) || !locateInOpen(store, eid)) return false
  const { islands, surface } = store.navMesh
  const { from, to } = store.scratch
  if (surface.trace(from, store.goal.load(eid, to)) !== NO_POLYGON) return false
  if (findGoalFloor(store, eid, islands.reachableFrom(from.polygon))) return !surface.isStraightWalk(from, to)
  return isShutOut(store, eid)
}

/**
 * Whether the goal is behind a closed door or a wall tile. False for a table top or the inside of a pillar, which no
 * path can ever reach.
 */
export function isShutOut(store: NavigationStore, eid: number): boolean {
  if (!meansToTouch(store, eid) || !findGoalFloor(store, eid) || !locateInOpen(store, eid)) return false
  const { ground, islands } = store.navMesh
  const { from, to } = store.scratch
  if (islands.leadsTo(from.polygon, to.polygon)) return false
  if (ground.tileGrid) return true
  return (
    ground.locator.snap(from, ground.snapRadius) &&
    ground.locator.snap(to, ground.snapRadius) &&
    ground.islands.leadsTo(from.polygon, to.polygon)
  )
}
