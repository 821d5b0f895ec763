// A building's position is inside it, where no navigator can stand, so navigators head for its nearest face instead.
import { Spot } from '../base/spot.ts'
import { NOBODY } from '../kernel/rows.ts'
import { isAtHeightOf, type Hole } from '../mesh/obstacle.ts'
import { OPEN_SHEET } from '../mesh/sheets.ts'
import { boxAround } from '../shapes/box.ts'
import { enters } from '../shapes/outline.ts'
import type { NavigationStore } from './store.ts'

/** In agent radii: how deep inside a wall a point can be, and still count as a building's position. */
const MOST_DEPTH = 64
/** The furthest face may be at most this many times as far from that point as the nearest. */
const MOST_ELONGATION = 6
/** In radii: how far from a face a navigator may stand and still touch it. Corners need a clearance of 1.41. */
const FACE_REACH = 1.5
/** In radii. */
const NUDGE = 0.05
/** In radii beyond the stopping distance. Those who are further out in a large mob just queue. */
const THRONG_DEPTH = 8

type Snap = (spot: Spot, radius: number) => boolean

/** Sets `spot` to the point of one side that is nearest to `self`. */
function nearestOnSide({ corners }: Hole, side: number, self: Spot, spot: Spot): Spot {
  const du = corners[(side + 2) % 8] - corners[side]
  const dv = corners[(side + 3) % 8] - corners[side + 1]
  const along = ((self.u - corners[side]) * du + (self.v - corners[side + 1]) * dv) / (du * du + dv * dv)
  spot.u = corners[side] + du * Math.max(0, Math.min(1, along))
  spot.v = corners[side + 1] + dv * Math.max(0, Math.min(1, along))
  return spot
}

/**
 * Points on an obstacle's sides, nearest to `self` first. A side's nearest point may be blocked, so its middle is
 * listed too.
 */
export function facesOf(hole: Hole, self: Spot, goal: Spot): Spot[] {
  const { leastU, leastV, mostU, mostV } = hole.box
  const centre = Object.assign(new Spot(), { u: (leastU + mostU) / 2, v: (leastV + mostV) / 2 })
  return [0, 2, 4, 6]
    .flatMap((side) => [self, centre].map((from) => nearestOnSide(hole, side, from, new Spot().copy(goal))))
    .sort((a, b) => a.distanceTo(self) - b.distanceTo(self))
}

/** The first point of `facesOf`, which nearly always serves. It is in `scratch.to`, so that nothing is allocated. */
export function nearestFace(hole: Hole, self: Spot, goal: Spot, { scratch: { from, to } }: NavigationStore): Spot {
  nearestOnSide(hole, 0, self, to.copy(goal))
  for (let side = 2; side < 8; side += 2)
    if (nearestOnSide(hole, side, self, from.copy(goal)).distanceTo(self) < to.distanceTo(self)) to.copy(from)
  return to
}

export function radiusOn({ navMesh: { ground } }: NavigationStore, sheet: number): number {
  return Math.max(ground.sheets.all[sheet].radius, ground.bodyRadius)
}

/**
 * Moves a point on a face to where the navigator would stand to touch it. It snaps to the open sheet first, or a large
 * navigator would reach through walls.
 */
function standAt(face: Spot, store: NavigationStore, eid: number, self: Spot): boolean {
  const { locator, islands, ground } = store.navMesh
  const sheet = store.sheet[eid]
  const filter = sheet === OPEN_SHEET ? islands.reachableFrom(self.polygon) : undefined
  // A corner is equally near the floor on both its sides. The nudge picks the side that the navigator is on.
  const nudge = Math.min(1, (NUDGE * radiusOn(store, OPEN_SHEET)) / face.distanceTo(self))
  face.u += (self.u - face.u) * nudge
  face.v += (self.v - face.v) * nudge
  return (
    locator.snap(face, FACE_REACH * radiusOn(store, OPEN_SHEET), OPEN_SHEET, filter) &&
    locator.moveToSheet(face, FACE_REACH * radiusOn(store, sheet) - ground.agentRadius, sheet) &&
    islands.leadsTo(self.polygon, face.polygon)
  )
}

/** Moves a point on a face to where the navigator could touch it, after breaking the obstacle that stands there. */
export function standUnder(face: Spot, store: NavigationStore, eid: number, self: Spot): boolean {
  const { locator, islands } = store.navMesh
  const sheet = store.sheet[eid]
  const acceptsPolygon = (polygon: number): boolean => islands.leadsTo(self.polygon, polygon)
  return locator.snap(face, FACE_REACH * radiusOn(store, sheet), sheet, { acceptsPolygon, isCovered: true })
}

/** A wall's extent is not known, so its face is taken to be where the line from `goal` to the navigator leaves it. */
function findFaceOfWall(self: Spot, goal: Spot, radius: number, snap: Snap): boolean {
  const nearest = new Spot().copy(goal)
  if (!snap(nearest, MOST_DEPTH * radius)) return false
  const [depth, distance] = [nearest.distanceTo(goal), self.distanceTo(goal)]
  const spot = new Spot()
  for (let along = depth; along < Math.min(distance + radius, MOST_ELONGATION * depth); along += radius / 2) {
    spot.copy(goal)
    spot.u += ((self.u - goal.u) * along) / distance
    spot.v += ((self.v - goal.v) * along) / distance
    if (!snap(spot, radius / 2)) continue
    nearest.copy(spot)
    break
  }
  goal.copy(nearest)
  return true
}

/** The obstacle of the building that a navigator is heading for, if any. */
export const holeOfQuarry = ({ navMesh, buildings, quarry }: NavigationStore, eid: number): Hole | undefined =>
  navMesh.layout.holes.get(buildings.obstacleOf(quarry[eid]) ?? 0)

/** Whether a navigator is near enough to a point of its building to look for room along the building's sides. */
export const isInThrongAt = (face: Spot, { orderedStop, radius }: NavigationStore, eid: number, self: Spot): boolean =>
  face.distanceTo(self) <= orderedStop[eid] + THRONG_DEPTH * radius[eid]

/** Like `standAt`, but false too if the navigator cannot walk straight there. */
export const stepUpTo = (face: Spot, store: NavigationStore, eid: number, self: Spot): boolean =>
  standAt(face, store, eid, self) && store.navMesh.surface.isStraightWalk(self, face)

/**
 * If `goal` is inside an obstacle or a wall, moves it to a face that the navigator can reach. Returns whether it did.
 */
export function findFace(store: NavigationStore, eid: number, self: Spot, goal: Spot): boolean {
  const { locator, islands } = store.navMesh
  const quarry = store.quarry[eid]
  const owned = holeOfQuarry(store, eid)
  if (owned) return findFaceIn(owned, store, eid, self, goal)
  if (quarry !== NOBODY && store.radius[quarry] > 0) return false
  if (locator.snap(store.scratch.to.copy(goal), 0, store.sheet[eid], islands.reachableFrom(self.polygon))) return false
  return findFaceIn(holeUnder(store, goal), store, eid, self, goal)
}

function holeUnder({ navMesh: { layout } }: NavigationStore, spot: Spot): Hole | undefined {
  const isUnder = (hole: Hole): boolean => isAtHeightOf(hole, spot) && enters(hole.sides, spot, spot, 0)
  return layout.holeIndex.near(boxAround([spot.u, spot.v]), Infinity, isUnder).sort((a, b) => a.id - b.id)[0]
}

function findFaceIn(hole: Hole | undefined, store: NavigationStore, eid: number, self: Spot, goal: Spot): boolean {
  const { layout, locator, islands, ground } = store.navMesh
  if (hole) {
    const nearest = nearestFace(hole, self, goal, store)
    const face = standAt(nearest, store, eid, self)
      ? nearest
      : facesOf(hole, self, goal).find((spot) => standAt(spot, store, eid, self))
    if (face) goal.copy(face)
    return face !== undefined
  }
  const sheet = store.sheet[eid]
  const radius = radiusOn(store, sheet)
  const snap: Snap = (spot, reach) => locator.snap(spot, reach, sheet, islands.reachableFrom(self.polygon))
  return (
    ground.terrain.isSolidAt(goal, ground, layout.tiles.areas) &&
    !snap(new Spot().copy(goal), radius) &&
    findFaceOfWall(self, goal, radius, snap)
  )
}
