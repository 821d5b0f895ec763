import { hypot } from '../../engine/portable-math.ts'
import { NO_POLYGON } from '../base/spot.ts'
import { CHANGES_KEPT } from '../mesh/layout.ts'
import { NO_CROSSING } from '../mesh/links.ts'
import type { Region } from '../mesh/obstacle.ts'
import { MOST_CORNERS } from '../path/paths.ts'
import { replan } from './orders.ts'
import { forgetPlace, Travel, type NavigationStore } from './store.ts'

/** Where the mesh has changed. */
export type Changes = readonly Region[] | 'everywhere'

/** Call this before using the store's polygons: obstacles and links may have come or gone. */
export function catchUpWithMesh(store: NavigationStore): void {
  store.navMesh.noteUse()
  const changes = unseenChanges(store)
  if (changes) reviseAll(store, changes)
}

/** What the navigators have yet to catch up with, if anything. */
export function unseenChanges({
  navMesh: { layout },
  revision,
  restoredChanges,
}: NavigationStore): Changes | undefined {
  if (revision === layout.revision) return restoredChanges
  const recent = layout.changesSince(revision)
  if (!recent || restoredChanges === 'everywhere') return 'everywhere'
  const changes = [...(restoredChanges ?? []), ...recent]
  return changes.length > CHANGES_KEPT ? 'everywhere' : changes
}

function reviseAll(store: NavigationStore, changes: Changes): void {
  const { navMesh, polygon, travel } = store
  store.revision = navMesh.layout.revision
  store.restoredChanges = undefined
  navMesh.layout.endBatch()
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
    const mustPlan = state === Travel.Following ? isAffected(store, eid, changes) : state === Travel.Queued
    if (mustPlan) replan(store, eid)
  }
}

/** A change can block a path, or offer a shorter one, only if a beeline by way of the change is no longer than the path. */
function isAffected(store: NavigationStore, eid: number, changes: Changes): boolean {
  if (changes === 'everywhere') return true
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
  for (const { u, v, radius } of changes) {
    if (hypot(u - from.u, v - from.v) + hypot(to.u - u, to.v - v) - 2 * radius <= length) return true
  }
  return false
}
