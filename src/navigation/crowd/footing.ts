import type { Spot } from '../base/spot.ts'
import { collide } from '../kernel/kinship.ts'
import { NO_CROSSING } from '../mesh/links.ts'
import { OPEN_SHEET } from '../mesh/sheets.ts'
import type { Goal, NavigationStore } from './store.ts'

/**
 * Sets `spot` to where a navigator must go to meet an entity: the floor below it, or the end of the link that it is on.
 */
export function loadFooting(store: NavigationStore, eid: number, spot: Spot): void {
  if (store.crossing[eid] > NO_CROSSING) return void store.landing.load(eid, spot)
  // Cached, since a whole horde asks about the same entity.
  const { asked, floor } = store.lastFooting
  store.position.load(eid, spot)
  if (spot.u !== asked.u || spot.v !== asked.v || spot.height !== asked.height) {
    const { locator, snapRadius, flatHeight } = store.navMesh.ground
    asked.copy(spot)
    if (flatHeight !== undefined) floor.height = flatHeight
    else if (!locator.snap(floor.copy(spot), snapRadius, OPEN_SHEET, store.lastFooting, Infinity)) floor.copy(spot)
  }
  spot.height = floor.height
}

/** As a share of the smaller radius. Bodies keep a small gap, so they count as touching this far apart. */
const TOUCH = 0.25

/**
 * Makes `goal` the goal of meeting `quarry`. Bodies are solid, so the stopping distance is raised to where they touch.
 */
export function aimAtQuarry(store: NavigationStore, eid: number, quarry: number, goal: Goal): void {
  const { radius } = store
  const smaller = Math.min(radius[eid], radius[quarry])
  const touching = radius[eid] + radius[quarry] + TOUCH * smaller
  if (smaller > 0 && goal.stopDistance >= 0 && goal.stopDistance < touching && collide(store.crowd, eid, quarry))
    goal.stopDistance = touching
  goal.quarry = quarry
}
