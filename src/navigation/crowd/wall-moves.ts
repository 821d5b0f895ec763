import { Spot } from '../base/spot.ts'
import { Body } from '../kernel/rows.ts'
import { Stance } from '../kernel/stance.ts'
import { standOn, type NavigationStore } from './store.ts'

/** Returns the function that moves a navigator by `move`, as far as the walls allow. It overwrites `move`. */
export function createWallMoves(store: NavigationStore, move: Spot): (eid: number) => boolean {
  const { polygon, isDoubtful, stance, room, knockU, knockV } = store
  const { u, v, height } = store.position
  const { u: placedU, v: placedV, height: placedHeight } = store.placed
  const { bodies } = store.crowd
  const { next, count } = store.paths
  const { surface } = store.navMesh
  const { tolerance } = store.navMesh.ground
  const self = new Spot()

  /** True if no wall was in the way. */
  function makeMove(eid: number): boolean {
    if (move.u === 0 && move.v === 0) return true
    // Subtract an upper bound of the move's length, with a margin for rounding.
    if (!((room[eid] -= Math.abs(move.u) + Math.abs(move.v) + tolerance) > 0)) return slide(eid)
    u[eid] = placedU[eid] = Math.fround(placedU[eid] + move.u)
    v[eid] = placedV[eid] = Math.fround(placedV[eid] + move.v)
    return true
  }

  /** Makes a move that may cross the edges of polygons, or run along walls. */
  function slide(eid: number): boolean {
    move.u += self.u = placedU[eid]
    move.v += self.v = placedV[eid]
    self.height = placedHeight[eid]
    self.polygon = polygon[eid]
    const isFree = surface.slide(self, move)
    if (!isFree) {
      isDoubtful[eid] = 1
      // A line that just misses the end of a wall can be rounded onto the wall at every step, and so get stuck.
      if (next[eid] < count[eid] && self.u === placedU[eid] && self.v === placedV[eid]) surface.pullInside(self)
      if (stance[eid] & Stance.Reels) deflectKnock(eid)
    }
    u[eid] = placedU[eid] = Math.fround(self.u)
    v[eid] = placedV[eid] = Math.fround(self.v)
    height[eid] = placedHeight[eid] = Math.fround(self.height)
    if (polygon[eid] !== self.polygon) standOn(store, eid, self.polygon)
    surface.measureRoom(self, room, eid)
    return isFree
  }

  /** Removes the part of a knock-back's velocity that points into the wall. */
  function deflectKnock(eid: number): void {
    const lostU = placedU[eid] + bodies[eid * Body.Size + Body.StepU] - self.u
    const lostV = placedV[eid] + bodies[eid * Body.Size + Body.StepV] - self.v
    const share = Math.max(0, (knockU[eid] * lostU + knockV[eid] * lostV) / (lostU * lostU + lostV * lostV + 1e-30))
    knockU[eid] -= lostU * share
    knockV[eid] -= lostV * share
  }

  return makeMove
}
