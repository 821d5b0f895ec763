import { NO_POLYGON, Spot } from '../base/spot.ts'
import { NO_CROSSING } from '../mesh/links.ts'
import { isWalledOff } from './arrival.ts'
import type { Frame } from './frame.ts'
import { LinkCrosser } from './link-crosser.ts'
import { endTravel } from './orders.ts'
import { findAgain } from './placement.ts'
import { aimAtCorner, Planner, takeBearing } from './planner.ts'
import type { Separation } from './separation.ts'
import { Travel, type NavigationStore } from './store.ts'

/** Radians a second. */
const TURN_RATE = 10
/** The share of an overlap that is undone in a second, were it to stay as it is. */
const PUSH_RATE = 40
/** The navigator's radii a second. */
const FASTEST_PUSH = 12
/** A doubtful path is checked once in this many frames, which is a power of two. */
const REVIEW_PERIOD = 8
/** Within this many radii of its corner, a navigator that is pushed may have been carried past it. */
const CORNER_CRUSH = 12

/** Returns the slow path of a step, which plans, turns, pushes, slides and arrives. It also sets how far the navigator can then coast. */
export function createStepper(store: NavigationStore, separation: Separation, frame: Frame): (eid: number) => void {
  const { travel, polygon, crossing, quirk, isDoubtful, isVelocityOnly, radius, speed, stopDistance } = store
  const { aimU, aimV, directionU, directionV, heading, bearing, coast, room, counters } = store
  const { u, v, height } = store.position
  const { u: placedU, v: placedV, height: placedHeight } = store.placed
  const { u: wantedU, v: wantedV, height: wantedHeight } = store.wanted
  const { u: goalU, v: goalV } = store.goal
  const { height: goalFloor } = store.destination
  const { next, count } = store.paths
  const { isTouched, pushU, pushV, hindrance } = separation
  const { surface } = store.navMesh
  const { tolerance, agentHeight } = store.navMesh.ground
  const planner = new Planner(store)
  const crosser = new LinkCrosser(store, frame)
  // Floats are kept in fields, since V8 boxes those that cross a call.
  const leg = { stride: NaN, toCorner: NaN, toGoal: NaN }
  const self = new Spot()
  const move = new Spot()

  const isDue = (eid: number): boolean => ((quirk[eid] ^ counters.frames) & (REVIEW_PERIOD - 1)) === 0

  /** Also sets the stride, and the distance to the corner. False if the navigator stands. */
  const setDirection = (eid: number): boolean => {
    const stride = speed[eid] * frame.dt * (isTouched[eid] ? 1 - hindrance[eid] : 1)
    if (next[eid] === count[eid]) {
      const isSteered = travel[eid] === Travel.Steered
      directionU[eid] = isSteered ? aimU[eid] : 0
      directionV[eid] = isSteered ? aimV[eid] : 0
      leg.stride = stride
      leg.toCorner = Infinity
      return isSteered
    }
    const du = aimU[eid] - placedU[eid]
    const dv = aimV[eid] - placedV[eid]
    const distance = (leg.toCorner = Math.sqrt(du * du + dv * dv))
    const scale = 1 / (distance + 1e-30)
    directionU[eid] = du * scale
    directionV[eid] = dv * scale
    leg.stride = stride < distance ? stride : distance
    return true
  }

  const turn = (eid: number): void => {
    const turns = (bearing[eid] - heading[eid]) / (2 * Math.PI)
    const remaining = (turns - Math.floor(turns + 0.5)) * 2 * Math.PI
    const most = TURN_RATE * frame.dt
    heading[eid] = bearing[eid] - (remaining > most ? remaining - most : remaining < -most ? remaining + most : 0)
  }

  const addPush = (eid: number): void => {
    const squared = pushU[eid] * pushU[eid] + pushV[eid] * pushV[eid]
    const longest = FASTEST_PUSH * radius[eid] * frame.dt
    let share = PUSH_RATE * frame.dt < 1 ? PUSH_RATE * frame.dt : 1
    if (squared * share * share > longest * longest) share = longest / Math.sqrt(squared)
    move.u += pushU[eid] * share
    move.v += pushV[eid] * share
    if (leg.toCorner < CORNER_CRUSH * radius[eid]) isDoubtful[eid] = 1
    else if (leg.toCorner < Infinity && isDue(eid)) takeBearing(store, eid)
  }

  /** True if no wall was in the way. */
  const makeMove = (eid: number): boolean => {
    // At least the move's length, with whatever rounding adds to it.
    if (!((room[eid] -= Math.abs(move.u) + Math.abs(move.v) + tolerance) > 0)) return slide(eid)
    u[eid] = placedU[eid] = Math.fround(placedU[eid] + move.u)
    v[eid] = placedV[eid] = Math.fround(placedV[eid] + move.v)
    return true
  }

  /** Makes a move that may cross the edges of polygons, or run along walls. */
  const slide = (eid: number): boolean => {
    move.u += self.u = placedU[eid]
    move.v += self.v = placedV[eid]
    self.height = placedHeight[eid]
    self.polygon = polygon[eid]
    const isFree = surface.slide(self, move)
    if (!isFree) {
      isDoubtful[eid] = 1
      // A line that just misses the end of a wall can be rounded onto it at every step.
      if (next[eid] < count[eid] && self.u === placedU[eid] && self.v === placedV[eid]) surface.pullInside(self)
    }
    u[eid] = placedU[eid] = Math.fround(self.u)
    v[eid] = placedV[eid] = Math.fround(self.v)
    height[eid] = placedHeight[eid] = Math.fround(self.height)
    polygon[eid] = self.polygon
    surface.measureRoom(self, room, eid)
    return isFree
  }

  /** Also sets how far the goal is beyond the stopping distance. */
  const hasArrived = (eid: number): boolean => {
    const du = goalU[eid] - u[eid]
    const dv = goalV[eid] - v[eid]
    leg.toGoal = Math.sqrt(du * du + dv * dv) - stopDistance[eid]
    return (
      leg.toGoal <= 0 && Math.abs(goalFloor[eid] - placedHeight[eid]) <= agentHeight / 2 && !isWalledOff(store, eid)
    )
  }

  const arrive = (eid: number): void => {
    endTravel(store, eid, Travel.Arrived)
    if (isVelocityOnly[eid]) wantedU[eid] = wantedV[eid] = 0
  }

  /** In a crowd, or with momentum, nobody hits a corner exactly. So near one, a link begins and a turn may be cut. */
  const passCorner = (eid: number): void => {
    if (crosser.isAhead(eid)) crosser.begin(eid)
    else if (leg.toCorner <= leg.stride) aimAtCorner(store, eid, next[eid] + 1)
    else if (isVelocityOnly[eid]) planner.review(eid)
  }

  const clearToCoast = (eid: number): void => {
    const isFollowing = travel[eid] === Travel.Following
    if (heading[eid] !== bearing[eid] || (isFollowing && isDoubtful[eid])) return
    self.u = placedU[eid]
    self.v = placedV[eid]
    self.polygon = polygon[eid]
    move.u = directionU[eid]
    move.v = directionV[eid]
    surface.measureRun(self, move, coast, eid)
    room[eid] = 0
    if (isFollowing) coast[eid] = Math.min(coast[eid], leg.toGoal, leg.toCorner - leg.stride - radius[eid])
  }

  const walk = (eid: number): void => {
    const walks = setDirection(eid)
    if (walks && heading[eid] !== bearing[eid]) turn(eid)
    move.u = directionU[eid] * leg.stride
    move.v = directionV[eid] * leg.stride
    if (isTouched[eid]) addPush(eid)
    wantedU[eid] = move.u * frame.perSecond
    wantedV[eid] = move.v * frame.perSecond
    const isFree = !isVelocityOnly[eid] && ((move.u === 0 && move.v === 0) || makeMove(eid))
    const state: Travel = travel[eid]

    if (state >= Travel.Queued && hasArrived(eid)) return arrive(eid)
    if (leg.toCorner <= leg.stride + radius[eid] + tolerance) return passCorner(eid)
    if (!isFree || isTouched[eid] || frame.dt === 0 || state === Travel.Queued || state === Travel.Unplanned) return
    if (walks) clearToCoast(eid)
    else coast[eid] = Infinity
  }

  const moveOffMesh = (eid: number): void => {
    wantedU[eid] = wantedV[eid] = wantedHeight[eid] = 0
    if (crossing[eid] === NO_CROSSING) return
    turn(eid)
    crosser.advance(eid)
  }

  return (eid) => {
    if (u[eid] !== placedU[eid] || v[eid] !== placedV[eid] || height[eid] !== placedHeight[eid]) findAgain(store, eid)
    coast[eid] = 0
    if (isDoubtful[eid] && isDue(eid) && travel[eid] === Travel.Following && polygon[eid] !== NO_POLYGON)
      planner.review(eid)
    if (travel[eid] === Travel.Unplanned && crossing[eid] === NO_CROSSING) planner.consider(eid)
    if (polygon[eid] === NO_POLYGON) moveOffMesh(eid)
    else walk(eid)
    isTouched[eid] = 0
  }
}
