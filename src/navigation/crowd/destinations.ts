import { NO_POLYGON, Spot } from '../base/spot.ts'
import { NOBODY } from '../kernel/rows.ts'
import type { Layout } from '../mesh/layout.ts'
import { isAtHeightOf, type Hole } from '../mesh/obstacle.ts'
import { longerSideOf } from '../shapes/box.ts'
import { isShutOut, meansToTouch } from './arrival.ts'
import { facesOf, findFace, holeOfQuarry, standUnder } from './faces.ts'
import { Approach, type NavigationStore } from './store.ts'

/** Chooses where on the mesh a navigator's path is to end. */
export class Destinations {
  private readonly given = new Spot()
  private readonly face = new Spot()
  /** Caches the last search for the nearest reachable place, since a whole horde makes the same one. */
  private readonly last = {
    layout: undefined as Layout | undefined,
    revision: -1,
    island: -1,
    from: new Spot(),
    to: new Spot(),
  }

  constructor(private readonly store: NavigationStore) {}

  /** Moves `goal` to where the path should end. False if the navigator can reach no suitable place. */
  choose(eid: number, self: Spot, goal: Spot): boolean {
    const { store, given } = this
    const { ground } = store.navMesh
    const { radius } = ground.sheets.all[store.sheet[eid]]
    const isPartial = (store.approach[eid] & Approach.Partial) !== 0
    const stop = store.stopDistance[eid]
    const building = holeOfQuarry(store, eid)
    // The building's entity may be on a different storey from its obstacle.
    if (building && !isAtHeightOf(building, goal)) goal.height = building.above + ground.agentHeight
    given.copy(goal)
    if (store.quarry[eid] !== NOBODY && findFace(store, eid, self, goal))
      return this.standIn(eid, goal, Approach.AtFace, Math.max(stop - radius, Math.min(stop, radius / 2)))

    if (building) {
      if (this.besiege(eid, building, self, goal)) return true
    } else if (this.comeWithinStop(eid, self, goal.copy(given))) {
      if ((goal.u === given.u && goal.v === given.v) || !isShutOut(store, eid)) return true
    }
    if (!isPartial || !this.findNearest(eid, self, goal.copy(given))) return false
    // If several faces are about equally near the goal, take the one on the navigator's side.
    const face = this.face.copy(given)
    if (findFace(store, eid, self, face) && face.distanceTo(given) <= goal.distanceTo(given) + radius) goal.copy(face)
    return this.standIn(eid, goal, 0, Math.min(stop, radius / 2))
  }

  /**
   * Snaps `goal` to reachable floor, a little inside the stopping distance so that the path's end counts as arriving.
   */
  private comeWithinStop(eid: number, self: Spot, goal: Spot): boolean {
    const { navMesh, stopDistance, sheet } = this.store
    const reach = stopDistance[eid] - navMesh.surface.wallMargin
    return navMesh.locator.snap(goal, reach, sheet[eid], navMesh.islands.reachableFrom(self.polygon))
  }

  /**
   * For a building with no reachable face. A ranged attacker gets within range of a face, and any other navigator heads
   * for the obstacle that covers one.
   */
  private besiege(eid: number, building: Hole, self: Spot, goal: Spot): boolean {
    const { store, given } = this
    const faces = facesOf(building, self, given)
    const inRange = !meansToTouch(store, eid) && faces.find((face) => this.comeWithinStop(eid, self, goal.copy(face)))
    if (inRange) return this.standIn(eid, inRange, Approach.AtFace, store.stopDistance[eid])
    return faces.some((face) => standUnder(goal.copy(face), store, eid, self)) && this.standIn(eid, goal, 0, 0)
  }

  private standIn(eid: number, place: Spot, flags: number, stopDistance: number): true {
    const { store } = this
    store.approach[eid] |= Approach.StandIn | flags
    store.goal.store(eid, place)
    store.stopDistance[eid] = Math.max(stopDistance, 4 * store.navMesh.surface.wallMargin)
    return true
  }

  private findNearest(eid: number, self: Spot, goal: Spot): boolean {
    const { store, last } = this
    const { locator, islands, layout, ground } = store.navMesh
    const island = islands.labels.islandOf(self.polygon)
    const isSameQuestion =
      last.island === island && last.from.distanceTo(goal) === 0 && last.from.height === goal.height
    if (!(isSameQuestion && last.layout === layout && last.revision === layout.revision)) {
      Object.assign(last, { layout, revision: layout.revision, island })
      last.from.copy(goal)
      last.to.polygon = NO_POLYGON
      // The navigator's own position is always an answer, so the loop ends.
      const furthest = goal.distanceTo(self) + Math.abs(goal.height - self.height) + longerSideOf(ground.grid.bounds)
      for (let radius = ground.snapRadius; last.to.polygon === NO_POLYGON && radius < 8 * furthest; radius *= 4)
        locator.snap(last.to.copy(goal), radius, store.sheet[eid], islands.reachableFrom(self.polygon), radius)
    }
    return goal.copy(last.to).polygon !== NO_POLYGON
  }
}
