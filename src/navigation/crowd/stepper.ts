import { square } from '../../engine/base/index.ts'
import { NO_POLYGON, Spot } from '../base/spot.ts'
import { noteHeadway } from '../kernel/hold-ups.ts'
import { noteTraits } from '../kernel/kinship.ts'
import { Body } from '../kernel/rows.ts'
import { Stance } from '../kernel/stance.ts'
import { Travel } from '../kernel/travel.ts'
import { NO_CROSSING } from '../mesh/links.ts'
import { isWalledOff } from './arrival.ts'
import { climb } from './flight.ts'
import type { Frame } from './frame.ts'
import { isLinkAhead, LinkCrosser } from './link-crosser.ts'
import { endTravel, replan } from './orders.ts'
import { aimAtCorner, takeBearing, type Planner } from './planner.ts'
import type { NavigationStore } from './store.ts'
import { createWallMoves } from './wall-moves.ts'

/** Within this many radii of its corner, a crowded navigator may have been pushed past the corner. */
const CORNER_CRUSH = 12
/** A jostled navigator takes a new bearing after this share of the distance to its corner. */
const MOST_OF_LEG = 0.25
const MOST_CORNERS_IN_STEP = 8

/**
 * Returns the last stage, for a range of `active`: it slides navigators along walls, turns corners and detects arrival.
 * It also sets how far each can then coast.
 */
export function createStepper(
  store: NavigationStore,
  frame: Frame,
  planner: Planner,
): (first: number, end: number) => void {
  const { travel, polygon, crossing, isDoubtful, isVelocityOnly, radius, speed, stopDistance, stance, heldUp } = store
  const { aimU, aimV, directionU, directionV, heading, bearing, coast, room, acceleration, turnRate } = store
  const { u, v } = store.position
  const { u: placedU, v: placedV, height: placedHeight } = store.placed
  const { u: wantedU, v: wantedV, height: wantedHeight } = store.wanted
  const { u: goalU, v: goalV } = store.goal
  const { height: goalFloor } = store.destination
  const { next, count, barrier } = store.paths
  const { crowd } = store
  const { bodies, touch, active, progress } = crowd
  const { surface } = store.navMesh
  const { tolerance, agentHeight } = store.navMesh.ground
  const crosser = new LinkCrosser(store, frame)
  // Floats are kept in fields, since V8 boxes those that cross a call.
  /** A corner counts as reached within `cornerReach` of it. */
  const leg = { stride: NaN, toCorner: NaN, toGoal: NaN, cornerReach: NaN }
  const self = new Spot()
  const move = new Spot()
  const makeMove = createWallMoves(store, move)

  function measureToCorner(eid: number): void {
    const du = aimU[eid] - placedU[eid]
    const dv = aimV[eid] - placedV[eid]
    leg.toCorner = next[eid] < count[eid] ? Math.sqrt(du * du + dv * dv) : Infinity
  }

  /** Also sets `leg.toGoal`: the distance to the goal, less the stopping distance. */
  function hasArrived(eid: number): boolean {
    // A `velocityOnly` body may be beside its place on the mesh, from which it is steered, so either counts.
    const fromBody = square(goalU[eid] - u[eid]) + square(goalV[eid] - v[eid])
    const fromPlace = square(goalU[eid] - placedU[eid]) + square(goalV[eid] - placedV[eid])
    leg.toGoal = Math.sqrt(Math.min(fromBody, fromPlace)) - stopDistance[eid]
    return (
      leg.toGoal <= 0 && Math.abs(goalFloor[eid] - placedHeight[eid]) <= agentHeight / 2 && !isWalledOff(store, eid)
    )
  }

  function arrive(eid: number): void {
    endTravel(store, eid, Travel.Arrived)
    if (isVelocityOnly[eid]) wantedU[eid] = wantedV[eid] = 0
  }

  const isBarrierAhead = (eid: number): boolean =>
    barrier[eid] !== 0 && next[eid] + 1 === count[eid] && travel[eid] === Travel.Following

  /** Stops at a breakable obstacle, unless that has been removed since the path was planned. */
  function stopAtBarrier(eid: number): void {
    if (!store.navMesh.layout.holes.has(barrier[eid])) return replan(store, eid)
    store.blockedBy[eid] = barrier[eid]
    // If the obstacle belongs to the building that it is heading for, the navigator has arrived.
    const isAtQuarry = store.buildings.obstacleOf(store.quarry[eid]) === barrier[eid]
    endTravel(store, eid, isAtQuarry ? Travel.Arrived : Travel.Unreachable)
  }

  /** An undisturbed navigator turns each corner that it reaches, and walks on with the rest of its stride. */
  function walkOn(eid: number): void {
    let left = leg.stride - leg.toCorner
    for (let corners = 0; corners < MOST_CORNERS_IN_STEP && left > 0; corners++) {
      if (isLinkAhead(store, eid)) return crosser.begin(eid)
      if (isBarrierAhead(eid)) return stopAtBarrier(eid)
      aimAtCorner(store, eid, next[eid] + 1)
      measureToCorner(eid)
      if (leg.toCorner === Infinity) return
      const share = Math.min(1, left / (leg.toCorner + 1e-30))
      move.u = (aimU[eid] - placedU[eid]) * share
      move.v = (aimV[eid] - placedV[eid]) * share
      const isFree = makeMove(eid)
      if (travel[eid] >= Travel.Queued && hasArrived(eid)) return arrive(eid)
      left = isFree ? left - leg.toCorner : 0
    }
  }

  /**
   * In a crowd, or with momentum, a navigator never hits a corner exactly. So a link begins, or a turn may be cut, when
   * it is near.
   */
  function passCorner(eid: number, isUndisturbed: boolean): void {
    if (isLinkAhead(store, eid)) crosser.begin(eid)
    else if (isUndisturbed) walkOn(eid)
    else if (isBarrierAhead(eid)) stopAtBarrier(eid)
    else if (leg.toCorner <= leg.stride) aimAtCorner(store, eid, next[eid] + 1)
    else planner.review(eid)
  }

  function clearToCoast(eid: number): void {
    if (turnRate[eid] > 0 && heading[eid] !== bearing[eid]) return
    self.u = placedU[eid]
    self.v = placedV[eid]
    self.polygon = polygon[eid]
    move.u = directionU[eid]
    move.v = directionV[eid]
    if (self.polygon !== NO_POLYGON) surface.measureRun(self, move, coast, eid)
    else if (wantedHeight[eid] === 0) coast[eid] = Infinity
    room[eid] = heldUp[eid] = 0
    stance[eid] &= ~(Stance.Stalled | Stance.Squeezes)
    const braking = acceleration[eid] > 0 ? (speed[eid] * speed[eid]) / acceleration[eid] : 0
    if (travel[eid] >= Travel.Unplanned)
      coast[eid] = Math.min(coast[eid], leg.toGoal - braking, leg.toCorner - leg.stride - leg.cornerReach - braking)
    if (!(coast[eid] > 0)) return
    wantedU[eid] = directionU[eid] * speed[eid]
    wantedV[eid] = directionV[eid] * speed[eid]
  }

  /**
   * In a crowd it may be pushed in any direction, and its own direction is not updated, so it is cleared less far than
   * to coast.
   */
  function clearToJostle(eid: number): void {
    const isPlain = acceleration[eid] === 0 && turnRate[eid] === 0 && !(stance[eid] & Stance.Reels)
    if (!isPlain || travel[eid] < Travel.Unplanned || wantedHeight[eid] !== 0) return
    coast[eid] = Math.min(room[eid], leg.toGoal, leg.toCorner * MOST_OF_LEG)
    if (!(coast[eid] > 2 * leg.stride)) return void (coast[eid] = 0)
    room[eid] = 0
    stance[eid] |= Stance.HasRoom
  }

  function step(eid: number): void {
    const walks = (stance[eid] & Stance.Walks) !== 0
    stance[eid] &= ~(Stance.HasRoom | Stance.HitWall)
    const isCrowded = (stance[eid] & Stance.Crowded) !== 0
    const isCoastOver = room[eid] === 0
    leg.stride = walks ? speed[eid] * frame.dt : 0
    measureToCorner(eid)
    if (isCrowded && leg.toCorner < CORNER_CRUSH * radius[eid] && next[eid] + 1 < count[eid]) isDoubtful[eid] = 1
    else if (isCrowded && leg.toCorner < Infinity && turnRate[eid] === 0 && (isCoastOver || planner.isDue(eid)))
      takeBearing(store, eid)
    move.u = bodies[eid * Body.Size + Body.StepU]
    move.v = bodies[eid * Body.Size + Body.StepV]
    const isStill = move.u === 0 && move.v === 0
    wantedU[eid] = move.u * frame.perSecond
    wantedV[eid] = move.v * frame.perSecond
    const before = placedU[eid] * directionU[eid] + placedV[eid] * directionV[eid]
    progress.headway = move.u * directionU[eid] + move.v * directionV[eid]
    const isFree = !isVelocityOnly[eid] && makeMove(eid)
    if (!isFree && !isVelocityOnly[eid]) {
      stance[eid] |= Stance.HitWall
      progress.headway = placedU[eid] * directionU[eid] + placedV[eid] * directionV[eid] - before
    }
    if (walks && isCrowded) noteHeadway(crowd, eid)
    const state: Travel = travel[eid]
    if (state !== Travel.Following) isDoubtful[eid] = 0

    if (state >= Travel.Queued && hasArrived(eid)) return arrive(eid)
    const isUndisturbed = !isCrowded && !isVelocityOnly[eid] && acceleration[eid] === 0 && turnRate[eid] === 0
    leg.cornerReach = isUndisturbed && !(leg.toCorner < Infinity && isLinkAhead(store, eid)) ? 0 : radius[eid]
    if (walks && leg.toCorner <= leg.stride + leg.cornerReach + tolerance) return passCorner(eid, isUndisturbed)
    if (!walks && isStill) stance[eid] &= ~Stance.Crowded
    if (!isFree || frame.dt === 0) return
    if ((state === Travel.Queued || state === Travel.Unplanned) && !(stance[eid] & Stance.Postponed)) return
    if (state === Travel.Unplanned) leg.toGoal = Infinity
    if (leg.toCorner < Infinity || walks) stance[eid] |= heading[eid] === bearing[eid] ? 0 : Stance.Turns
    if (walks && isCrowded) clearToJostle(eid)
    else if (walks) clearToCoast(eid)
    else if (isStill && !(stance[eid] & Stance.Reels)) coast[eid] = Infinity
  }

  return (first, end) => {
    for (let at = first; at < end; at++) {
      const eid = active[at]
      if (polygon[eid] === NO_POLYGON && store.flies[eid]) {
        climb(store, frame, eid)
        step(eid)
      } else if (polygon[eid] === NO_POLYGON) {
        wantedU[eid] = wantedV[eid] = wantedHeight[eid] = 0
        if (crossing[eid] !== NO_CROSSING) crosser.advance(eid)
      } else step(eid)
      noteTraits(crowd, eid)
      touch[eid] = 0
    }
  }
}
