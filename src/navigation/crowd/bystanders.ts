import { NO_POLYGON } from '../base/spot.ts'
import { Travel } from '../kernel/travel.ts'
import type { Region } from '../mesh/layout.ts'
import { NO_NAME } from '../mesh/polygons.ts'
import { MOST_CORNERS } from '../path/paths.ts'
import { Approach, type NavigationStore } from './store.ts'

/**
 * Skips navigators that the mesh's changes clearly do not affect. Returns the first id from `first` on that may be
 * affected, or else `end`. Written low-level, because it reads every entity.
 */
export function skipBystanders(store: NavigationStore, changes: readonly Region[], first: number, end: number): number {
  const { travel, blockedBy, approach, polygon, polygonName, destinationPolygon, destinationName } = store
  const { aimU, aimV, pathLength, sheet, tariff, navMesh } = store
  const { u, v } = store.placed
  const { next, count, barrier } = store.paths
  const { name } = navMesh.surface.polygons
  const { labels } = navMesh.islands
  const sheets = navMesh.ground.sheets.all
  const tariffs = store.tariffs.all
  for (let eid = first; eid < end; eid++) {
    if (blockedBy[eid] !== 0) return eid
    const here = polygon[eid]
    const hasDestination = travel[eid] >= Travel.Queued
    if (here === NO_POLYGON) {
      // Skip a navigator that will be located again anyway, or an entity that is not a navigator.
      if (!hasDestination && polygonName[eid] === NO_NAME && Number.isNaN(u[eid])) continue
      return eid
    }
    if (here >= name.length || name[here] !== polygonName[eid]) return eid
    if (!hasDestination) continue
    const there = destinationPolygon[eid]
    if (there === NO_POLYGON || there >= name.length || name[there] !== destinationName[eid]) return eid
    if (approach[eid] & Approach.StandIn || barrier[eid] !== 0) return eid
    if (labels.islandOf(here) !== labels.islandOf(there)) return eid

    // An upper bound of the length that `isAffected` works out, without reading the path's corners.
    let length = 3 * sheets[sheet[eid]].radius + Math.abs(aimU[eid] - u[eid]) + Math.abs(aimV[eid] - v[eid])
    if (next[eid] + 1 < count[eid]) length += pathLength[eid]
    length *= tariffs[tariff[eid]].spread
    for (let at = 0; at < changes.length; at++) {
      const change = changes[at]
      const du = change.u - u[eid]
      const dv = change.v - v[eid]
      const reach = length + 2 * change.radius
      if (!(du * du + dv * dv > reach * reach)) return eid
    }
  }
  return end
}

/** Call this after giving a navigator a path of several corners. */
export function notePathLength({ paths, pathLength }: NavigationStore, eid: number): void {
  const { u, v } = paths.corners
  let length = 0
  for (let at = eid * MOST_CORNERS + 1; at < eid * MOST_CORNERS + paths.count[eid]; at++)
    length += Math.abs(u[at] - u[at - 1]) + Math.abs(v[at] - v[at - 1])
  pathLength[eid] = length
}
