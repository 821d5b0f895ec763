import { NO_CROSSING } from '../../src/navigation/links.ts'
import type { Region } from '../../src/navigation/obstacle.ts'
import { MOST_CORNERS } from '../../src/navigation/paths.ts'
import { NO_POLYGON } from '../../src/navigation/spot.ts'
import { replan } from './orders.ts'
import { forgetPlace, Travel, type NavigationStore } from './store.ts'

/** Call this before using the store's polygons: obstacles and links may have come or gone. */
export function catchUpWithMesh(store: NavigationStore): void {
  if (store.revision !== store.navMesh.revision) reviseAll(store)
}

function reviseAll(store: NavigationStore): void {
  const { navMesh, polygon, travel } = store
  const changes = navMesh.changesSince(store.revision)
  store.revision = navMesh.revision
  navMesh.refresh()
  store.pathFinder.forget()
  for (let eid = 0; eid < store.capacity; eid++) {
    // One that was off the mesh, and not on a link, may be on it now.
    const isPlaceStale =
      polygon[eid] === NO_POLYGON ? store.crossing[eid] === NO_CROSSING : !navMesh.isIntact(polygon[eid])
    if (isPlaceStale) {
      polygon[eid] = NO_POLYGON
      forgetPlace(store, eid)
    }
    const state: Travel = travel[eid]
    const mustPlan = state === Travel.Following ? !changes || isAffected(store, eid, changes) : state === Travel.Queued
    if (mustPlan) replan(store, eid)
  }
}

/** A change can block a path, or offer a shorter one, only if a beeline by way of the change is no longer than the path. */
function isAffected(store: NavigationStore, eid: number, changes: readonly Region[]): boolean {
  const { navMesh, paths, polygon, destinationPolygon } = store
  if (polygon[eid] === NO_POLYGON || !navMesh.isIntact(destinationPolygon[eid])) return true
  if (!navMesh.islands.leadsTo(polygon[eid], destinationPolygon[eid])) return true

  const { from, to } = store.scratch
  let length = 0
  store.placed.load(eid, from)
  for (let corner = paths.next[eid]; corner < paths.count[eid]; corner++) {
    length += from.distanceTo(paths.corners.load(eid * MOST_CORNERS + corner, to))
    from.copy(to)
  }
  length += from.distanceTo(store.destination.load(eid, to))
  store.placed.load(eid, from)
  for (const { centre, radius } of changes) {
    if (from.distanceTo(centre) + centre.distanceTo(to) - 2 * radius <= length) return true
  }
  return false
}
