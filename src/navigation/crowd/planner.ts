import { Direction } from '../../engine/base/index.ts'
import { NO_POLYGON, Spot } from '../base/spot.ts'
import { REVIEW_PERIOD } from '../kernel/rows.ts'
import { Stance } from '../kernel/stance.ts'
import { Travel } from '../kernel/travel.ts'
import { NO_CROSSING } from '../mesh/links.ts'
import { Meter } from '../mesh/meter.ts'
import { MOST_CORNERS } from '../path/paths.ts'
import { isNearGoal, isWalledOff } from './arrival.ts'
import type { Backlog } from './backlog.ts'
import { Destinations } from './destinations.ts'
import { holeOfQuarry, isInThrongAt, nearestFace, stepUpTo } from './faces.ts'
import { planFlight } from './flight.ts'
import { dropStandIn, endTravel, replan } from './orders.ts'
import { findAgain } from './placement.ts'
import { Approach, QUIRK_STEP, setDestination, type NavigationStore } from './store.ts'

/**
 * Makes a navigator head for one of its path's corners. Past the last corner, or near the end of a truncated path, it
 * plans again.
 */
export function aimAtCorner(store: NavigationStore, eid: number, corner: number): void {
  const { paths, travel } = store
  const left = paths.count[eid] - corner
  paths.next[eid] = corner
  store.coast[eid] = 0
  store.stance[eid] &= ~(Stance.HasLooked | Stance.DetoursLeft | Stance.DetoursRight)
  if (travel[eid] === Travel.Following) store.stance[eid] &= ~Stance.Postponed
  if (travel[eid] === Travel.Following && left <= (paths.isFull(eid) ? 1 : 0)) replan(store, eid)
  if (left === 0) return
  store.aimU[eid] = paths.corners.u[eid * MOST_CORNERS + corner]
  store.aimV[eid] = paths.corners.v[eid * MOST_CORNERS + corner]
  store.isDoubtful[eid] = left > 1 ? 1 : 0
  takeBearing(store, eid)
}

/**
 * Where areas' costs differ, a straight line needs no search if it costs at most this many times the lowest possible
 * cost.
 */
const DEAREST_BEELINE = 1.02

const toCorner = new Direction()

export function takeBearing({ bearing, aimU, aimV, placed }: NavigationStore, eid: number): void {
  toCorner.x = aimU[eid] - placed.u[eid]
  toCorner.y = aimV[eid] - placed.v[eid]
  bearing[eid] = toCorner.findAngle().radians
}

/** Keeps each navigator's path leading to its goal, as far as that needs no search. */
export class Planner {
  private readonly self = new Spot()
  private readonly target = new Spot()
  private readonly corner = new Spot()
  private readonly meter = new Meter()
  private readonly destinations: Destinations

  constructor(
    private readonly store: NavigationStore,
    private readonly backlog: Backlog,
  ) {
    this.destinations = new Destinations(store)
  }

  /** Plans for one navigator that is not coasting, before it looks and steers. */
  update(eid: number): void {
    const { store } = this
    const { position, placed, travel } = store
    const hasMoved =
      position.u[eid] !== placed.u[eid] ||
      position.v[eid] !== placed.v[eid] ||
      position.height[eid] !== placed.height[eid]
    if (hasMoved) findAgain(store, eid)
    store.coast[eid] = 0
    if (
      store.isDoubtful[eid] &&
      this.isDue(eid) &&
      travel[eid] === Travel.Following &&
      (store.polygon[eid] !== NO_POLYGON || store.flies[eid])
    )
      this.review(eid)
    if (store.approach[eid] & Approach.AtFace) this.reviewFace(eid)
    if (travel[eid] === Travel.Unplanned && store.crossing[eid] === NO_CROSSING && this.backlog.admits(eid))
      this.consider(eid)
  }

  isDue(eid: number): boolean {
    return ((this.store.quirk[eid] ^ this.store.counters.frames) & (REVIEW_PERIOD - 1)) === 0
  }

  /**
   * A crowd heads for one point of a building, and then spreads along its sides. So a navigator arrives at any point of
   * the outline, and one that queues keeps aiming at the nearest.
   */
  private reviewFace(eid: number): void {
    const { store } = this
    const { stance } = store
    if (store.travel[eid] !== Travel.Following || !(stance[eid] & Stance.Crowded)) return
    const building = holeOfQuarry(store, eid)
    if (!building || store.polygon[eid] === NO_POLYGON) return
    const self = this.placeOf(eid)
    const goal = store.goal.load(eid, this.target)
    const face = nearestFace(building, self, goal, store)
    const isInReach = face.distanceTo(self) <= store.orderedStop[eid]
    const queuesNear = (stance[eid] & Stance.Queues) !== 0 && isInThrongAt(face, store, eid, self)
    if (!(isInReach || queuesNear) || !stepUpTo(face, store, eid, self)) return
    if (isInReach) endTravel(store, eid, Travel.Arrived)
    else if (face.distanceTo(goal) > store.radius[eid]) replan(store, eid)
  }

  /**
   * Handles a new goal that is already reached, unreachable, or reachable in a straight line. Others are queued for a
   * search.
   */
  private consider(eid: number): void {
    const { store } = this
    const { blockedBy, buildings } = store
    if (blockedBy[eid] !== 0 && buildings.obstacleOf(store.quarry[eid]) !== blockedBy[eid]) blockedBy[eid] = 0
    dropStandIn(store, eid)
    if (isNearGoal(store, eid) && !isWalledOff(store, eid)) return endTravel(store, eid, Travel.Arrived)
    const self = this.placeOf(eid)
    const goal = store.goal.load(eid, this.target)
    store.plannedGoal.store(eid, goal)
    if (store.flies[eid]) {
      planFlight(store, eid, goal)
      return aimAtCorner(store, eid, 0)
    }
    if (self.polygon === NO_POLYGON) return endTravel(store, eid, Travel.Unreachable)
    const tariff = store.tariffs.all[store.tariff[eid]]
    const meter = tariff.spread === 1 ? undefined : this.meter.reset(tariff)
    const isPlain = !holeOfQuarry(store, eid) && this.findByWalking(goal, meter)
    if (!isPlain && !this.destinations.choose(eid, self, goal)) return endTravel(store, eid, Travel.Unreachable)
    setDestination(store, eid, goal)
    store.travel[eid] = Travel.Queued
    if (!isPlain && !store.navMesh.surface.isStraightWalk(self, goal, meter?.reset(tariff))) return
    if (meter && meter.total > tariff.least * self.distanceTo(goal) * DEAREST_BEELINE) return
    store.travel[eid] = Travel.Following
    store.paths.clear(eid)
    store.paths.append(eid, goal)
    aimAtCorner(store, eid, 0)
  }

  /**
   * Tries a straight walk to `goal`. Most goals are in plain sight and well inside a polygon, so this puts them on the
   * mesh without the locator.
   */
  private findByWalking(goal: Spot, meter: Meter | undefined): boolean {
    const { surface, ground } = this.store.navMesh
    const end = this.corner.copy(goal)
    end.polygon = surface.trace(this.self, end, meter)
    if (end.polygon === NO_POLYGON || !surface.isWellWithin(end)) return false
    surface.dropToFloor(end)
    if (!(Math.abs(end.height - goal.height) <= ground.agentHeight / 4)) return false
    goal.copy(end)
    return true
  }

  /** Skips a corner that is no longer needed. A navigator that was pushed behind a wall asks for a new path. */
  review(eid: number): void {
    const { store } = this
    const { crossing, count } = store.paths
    const next = store.paths.next[eid]
    const at = eid * MOST_CORNERS + next
    this.placeOf(eid)
    store.isDoubtful[eid] = 0
    if (store.flies[eid]) return takeBearing(store, eid)
    if (next + 1 < count[eid] && crossing[at + 1] === NO_CROSSING && this.isInSight(at + 1) && this.paysToSkip(eid, at))
      aimAtCorner(store, eid, next + 1)
    else if (this.isInSight(at)) takeBearing(store, eid)
    else if (store.travel[eid] === Travel.Following) this.tryAnotherLine(eid)
  }

  /** Plans again with another quirk, or the navigator could be pushed behind the same corner for ever. */
  private tryAnotherLine(eid: number): void {
    this.store.quirk[eid] += QUIRK_STEP
    replan(this.store, eid)
  }

  private placeOf(eid: number): Spot {
    this.self.polygon = this.store.polygon[eid]
    return this.store.placed.load(eid, this.self)
  }

  /**
   * Whether skipping a corner avoids costly ground as well as the path does. The short cut may cost one radius of
   * walking more.
   */
  private paysToSkip(eid: number, at: number): boolean {
    const { self, target, corner, meter, store } = this
    const { surface } = store.navMesh
    const tariff = store.tariffs.all[store.tariff[eid]]
    if (tariff.spread === 1) return true
    store.paths.corners.load(at + 1, target)
    corner.polygon = surface.trace(self, store.paths.corners.load(at, corner), meter.reset(tariff))
    if (corner.polygon === NO_POLYGON || surface.trace(corner, target, meter) === NO_POLYGON) return true
    const byCorner = meter.total + store.radius[eid] * tariff.least
    surface.trace(self, target, meter.reset(tariff))
    return meter.total <= byCorner
  }

  private isInSight(corner: number): boolean {
    const { paths, navMesh } = this.store
    const target = paths.corners.load(corner, this.target)
    target.polygon = navMesh.surface.trace(this.self, target)
    if (target.polygon === NO_POLYGON) return false
    navMesh.surface.dropToFloor(target)
    return Math.abs(target.height - paths.corners.height[corner]) <= navMesh.ground.agentHeight / 2
  }
}
