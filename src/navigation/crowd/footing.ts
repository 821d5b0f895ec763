import type { Spot } from '../base/spot.ts'
import { NO_CROSSING } from '../mesh/links.ts'
import type { NavigationStore } from './store.ts'

/** Sets `spot` to where one must go to meet an entity: the floor below it, or the end of the link that it is on. */
export function loadFooting(store: NavigationStore, eid: number, spot: Spot): void {
  if (store.crossing[eid] > NO_CROSSING) return void store.landing.load(eid, spot)
  // A whole horde asks about the same entity.
  const { asked, floor } = store.lastFooting
  store.position.load(eid, spot)
  if (spot.u !== asked.u || spot.v !== asked.v || spot.height !== asked.height) {
    const { locator, snapRadius } = store.navMesh.ground
    asked.copy(spot)
    if (!locator.snap(floor.copy(spot), snapRadius, store.lastFooting, Infinity)) floor.copy(spot)
  }
  spot.height = floor.height
}
