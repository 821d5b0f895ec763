import { NO_POLYGON, type Spot } from '../base/spot.ts'
import { Stance } from '../kernel/stance.ts'
import { Travel } from '../kernel/travel.ts'
import { NO_CROSSING } from '../mesh/links.ts'
import { catchUpWithMesh } from './mesh-changes.ts'
import { isBlocked, replan } from './orders.ts'
import { standOn, type NavigationStore } from './store.ts'

/** Sets `spot` to an entity's place on the mesh. Its polygon is `NO_POLYGON` if it is off the mesh, or on a link. */
export function locate(store: NavigationStore, eid: number, spot: Spot): Spot {
  catchUpWithMesh(store)
  const { position, placed } = store
  if (
    position.u[eid] !== placed.u[eid] ||
    position.v[eid] !== placed.v[eid] ||
    position.height[eid] !== placed.height[eid]
  )
    findAgain(store, eid)
  spot.polygon = store.polygon[eid]
  return (spot.polygon === NO_POLYGON ? position : placed).load(eid, spot)
}

/** Puts an entity on a spot of the mesh. If it is `velocityOnly`, notes the spot and leaves its position alone. */
export function place(store: NavigationStore, eid: number, spot: Spot): void {
  const { placed, position } = store
  placed.store(eid, spot)
  standOn(store, eid, spot.polygon)
  store.room[eid] = 0
  if (!store.isVelocityOnly[eid]) position.store(eid, placed.load(eid, spot))
}

/** Finds an entity on the mesh, after the game has moved it or the mesh has changed under it. */
export function findAgain(store: NavigationStore, eid: number): void {
  if (store.crossing[eid] !== NO_CROSSING && store.isVelocityOnly[eid]) return
  const spot = store.scratch.from
  const wasOnMesh = store.polygon[eid] !== NO_POLYGON
  store.crossing[eid] = NO_CROSSING
  store.coast[eid] = 0
  store.isDoubtful[eid] = 1
  noteJump(store, eid)
  if (wasOnMesh && slideAfter(store, eid, spot)) return place(store, eid, spot)

  // An entity that owns an obstacle, such as a tower, must not be pushed out of it.
  if (
    !store.flies[eid] &&
    store.buildings.obstacleOf(eid) === undefined &&
    store.navMesh.settle(store.position.load(eid, spot), store.sheet[eid])
  ) {
    place(store, eid, spot)
  } else {
    standOn(store, eid, NO_POLYGON)
    // So that it is not located again until it moves or the mesh changes.
    store.placed.store(eid, store.position.load(eid, spot))
  }
  if (store.travel[eid] >= Travel.Queued || isBlocked(store, eid)) replan(store, eid)
  store.blockedBy[eid] = 0
}

/** A navigator that has jumped from its place in the body grid must be sorted in again, and find its new neighbours. */
function noteJump(store: NavigationStore, eid: number): void {
  const { position, sortedU, sortedV } = store
  const off = Math.abs(position.u[eid] - sortedU[eid]) + Math.abs(position.v[eid] - sortedV[eid])
  if (off <= 2 * store.radius[eid] && store.isVelocityOnly[eid]) return
  store.stance[eid] &= ~Stance.HasLooked
  sortedU[eid] = position.u[eid]
  sortedV[eid] = position.v[eid]
  store.isGridStale = true
}

/**
 * Follows a short move by the game, such as physics makes, along the mesh. That keeps the path, and keeps the navigator
 * on the same side of a thin wall.
 */
function slideAfter(
  { position, placed, polygon, sheet, navMesh, scratch }: NavigationStore,
  eid: number,
  spot: Spot,
): boolean {
  const { snapRadius, agentHeight } = navMesh.ground
  const { to } = scratch
  placed.load(eid, spot).polygon = polygon[eid]
  if (!(spot.distanceTo(position.load(eid, to)) <= 2 * snapRadius)) return false
  navMesh.surface.slide(spot, to)
  position.load(eid, to)
  return (
    spot.distanceTo(to) <= navMesh.ground.sheets.all[sheet[eid]].radius + navMesh.ground.tolerance &&
    Math.abs(spot.height - to.height) <= agentHeight
  )
}
