import { square } from '../../engine/base/index.ts'
import { NO_POLYGON } from '../base/spot.ts'
import { inStretches } from '../base/stretches.ts'
import { Travel } from '../kernel/travel.ts'
import { CHANGES_KEPT, type Region } from '../mesh/layout.ts'
import { NO_CROSSING } from '../mesh/links.ts'
import { NO_NAME } from '../mesh/polygons.ts'
import { MOST_CORNERS } from '../path/paths.ts'
import { skipBystanders } from './bystanders.ts'
import { findDestination, findPolygon } from './names.ts'
import { replan } from './orders.ts'
import { Approach, forgetPlace, setDestination, standOn, type NavigationStore } from './store.ts'

/** Where the mesh has changed. */
export type Changes = readonly Region[] | 'everywhere'

/** Call this before using the store's polygons: obstacles, links and tiles may have come or gone. */
export function catchUpWithMesh(store: NavigationStore): void {
  store.navMesh.noteUse()
  const changes = unseenChanges(store)
  if (changes) reviseAll(store, changes)
}

/** The mesh's changes that the navigators have not caught up with, if any. */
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
  const { navMesh } = store
  store.revision = navMesh.layout.revision
  store.restoredChanges = undefined
  navMesh.layout.endBatch()
  navMesh.refresh()
  store.pathFinder.noteMeshChange()
  inStretches(store.capacity, (first, end) => reviseSome(store, changes, first, end))
}

function reviseSome(store: NavigationStore, changes: Changes, first: number, end: number): void {
  const { travel, blockedBy } = store
  for (let eid = first; eid < end; eid++) {
    if (changes !== 'everywhere') eid = skipBystanders(store, changes, eid, end)
    if (eid === end) return
    // A navigator that was off the mesh, and not on a link, may be on the mesh now.
    if (!findPolygon(store, eid) && store.crossing[eid] === NO_CROSSING) stayOn(store, eid)
    if (blockedBy[eid] !== 0) reviseBlocked(store, eid, changes)
    if (travel[eid] >= Travel.Queued && mustPlan(store, eid, changes)) replan(store, eid)
  }
}

/** Keeps a navigator's path if the floor under it has only been cut into different polygons. */
function stayOn(store: NavigationStore, eid: number): void {
  const spot = store.placed.load(eid, store.scratch.from)
  const wasOnMesh = store.polygonName[eid] !== NO_NAME
  if (!wasOnMesh || !store.navMesh.locator.snap(spot, 0, store.sheet[eid])) return forgetPlace(store, eid)
  standOn(store, eid, spot.polygon)
  store.room[eid] = store.coast[eid] = 0
}

/**
 * A blocked navigator plans again if a change is near enough to offer a detour that costs less than breaking through.
 */
function reviseBlocked(store: NavigationStore, eid: number, changes: Changes): void {
  const hole = store.navMesh.layout.holes.get(store.blockedBy[eid])
  const self = store.position.load(eid, store.scratch.from)
  const isNear = ({ u, v, radius }: Region): boolean =>
    Math.sqrt(square(u - self.u) + square(v - self.v)) - radius <= hole!.breakCost / 2
  if (hole && changes !== 'everywhere' && !changes.some(isNear)) return
  store.blockedBy[eid] = 0
  if (store.travel[eid] === Travel.Unreachable) replan(store, eid)
}

function mustPlan(store: NavigationStore, eid: number, changes: Changes): boolean {
  const { navMesh, polygon, destinationPolygon } = store
  const isShort = (store.approach[eid] & (Approach.StandIn | Approach.AtFace)) === Approach.StandIn
  if (isShort || polygon[eid] === NO_POLYGON) return true
  if (!findDestination(store, eid)) {
    const spot = store.destination.load(eid, store.scratch.to)
    if (!navMesh.locator.snap(spot, 0, store.sheet[eid])) return true
    setDestination(store, eid, spot)
  }
  if (!navMesh.islands.leadsTo(polygon[eid], destinationPolygon[eid])) return true
  return store.travel[eid] === Travel.Following && (changes === 'everywhere' || isAffected(store, eid, changes))
}

/**
 * Whether a change could block a navigator's planned corners, or offer a shorter way to the last of them. That is
 * possible only if a straight route via the change could cost no more than the path. Later corners are planned when
 * they are reached.
 */
function isAffected(store: NavigationStore, eid: number, changes: readonly Region[]): boolean {
  const { paths, placed, navMesh } = store
  const { u, v } = paths.corners
  let endU = placed.u[eid]
  let endV = placed.v[eid]
  // Obstacles are widened by the navigator's radius, and by more at their corners.
  let length = 3 * navMesh.ground.sheets.all[store.sheet[eid]].radius
  for (let at = eid * MOST_CORNERS + paths.next[eid]; at < eid * MOST_CORNERS + paths.count[eid]; at++) {
    length += Math.sqrt(square(u[at] - endU) + square(v[at] - endV))
    endU = u[at]
    endV = v[at]
  }
  const { spread, least } = store.tariffs.all[store.tariff[eid]]
  length *= spread
  if (paths.barrier[eid] !== 0) length += (navMesh.layout.holes.get(paths.barrier[eid])?.breakCost ?? Infinity) / least
  for (let at = 0; at < changes.length; at++) {
    const change = changes[at]
    const there = Math.sqrt(square(change.u - placed.u[eid]) + square(change.v - placed.v[eid]))
    if (there + Math.sqrt(square(change.u - endU) + square(change.v - endV)) - 2 * change.radius <= length) return true
  }
  return false
}
