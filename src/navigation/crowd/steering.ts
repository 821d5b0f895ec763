import { Direction } from '../../engine/base/index.ts'
import { NO_POLYGON } from '../base/spot.ts'
import { NO_CROSSING } from '../mesh/links.ts'
import { leaveSpeedToClimb } from './flight.ts'
import { Body, type Frame } from './frame.ts'
import { KNOCK_BACK } from './knock-back.ts'
import { isLinkAhead } from './link-crosser.ts'
import { Stance } from './stance.ts'
import { Travel, type NavigationStore } from './store.ts'

/** Among others, a walker changes its velocity by at most this many times its speed in a second. */
export const AGILITY = 5
/**
 * One who has arrived, from more than `leastStop` radii off, goes on with a push for about so many seconds. It also loses
 * so many radii a second in each second, which brings it to rest.
 */
const MAKING_ROOM = { leastStop: 5, seconds: 0.15, friction: 1 }

/** Returns the stage that chooses a navigator's step, before contacts and walls have their say. */
export function createSteering(
  store: NavigationStore,
  frame: Frame,
  look: (eid: number) => boolean,
): (eid: number) => void {
  const { travel, polygon, crossing, quirk, radius, speed, stance, acceleration, turnRate, stopDistance } = store
  const { aimU, aimV, directionU, directionV, heading, bearing, sidestepU, sidestepV, knockU, knockV } = store
  const { u: placedU, v: placedV } = store.placed
  const { u: wantedU, v: wantedV } = store.wanted
  const { next, count } = store.paths
  const { flies } = store
  const { bodies } = frame
  const { agentRadius, unitsPerMetre } = store.navMesh.ground
  // Floats are kept in fields, since V8 boxes those that cross a call.
  const wish = { u: NaN, v: NaN, toCorner: NaN, most: NaN }
  const facing = new Direction()
  const { turn, kinship } = frame

  /** False if the navigator has nowhere to go. */
  function setDirection(eid: number): boolean {
    if (next[eid] === count[eid]) {
      const isSteered = travel[eid] === Travel.Steered
      directionU[eid] = isSteered ? aimU[eid] : 0
      directionV[eid] = isSteered ? aimV[eid] : 0
      wish.toCorner = Infinity
      return isSteered
    }
    const du = aimU[eid] - placedU[eid]
    const dv = aimV[eid] - placedV[eid]
    const distance = (wish.toCorner = Math.sqrt(du * du + dv * dv))
    const scale = 1 / (distance + 1e-30)
    directionU[eid] = du * scale
    directionV[eid] = dv * scale
    return true
  }

  /** Its speed along its path, with its sidestep. It does not overshoot a corner. */
  function wishToWalk(eid: number): void {
    const isCrowded = (stance[eid] & Stance.Crowded) !== 0
    wish.u = directionU[eid] * speed[eid] + (isCrowded ? sidestepU[eid] : 0)
    wish.v = directionV[eid] * speed[eid] + (isCrowded ? sidestepV[eid] : 0)
    wish.most = Math.min(speed[eid], wish.toCorner * frame.perSecond)
    if (flies[eid]) leaveSpeedToClimb(store, eid, wish)
    keepToSpeed()
  }

  function keepToSpeed(): void {
    const { most } = wish
    const squared = wish.u * wish.u + wish.v * wish.v
    if (squared <= most * most) return
    const scale = most / Math.sqrt(squared)
    wish.u *= scale
    wish.v *= scale
  }

  /** A vehicle goes only the way that it faces, and slowly enough not to circle its corner. */
  function followHeading(eid: number): void {
    const pace = Math.sqrt(wish.u * wish.u + wish.v * wish.v)
    if (pace === 0) return
    facing.x = wish.u
    facing.y = wish.v
    bearing[eid] = facing.findAngle().radians
    turn(eid)
    facing.radians = heading[eid]
    facing.findVector()
    const across = Math.abs(facing.x * wish.v - facing.y * wish.u) / pace
    const ahead = Math.max(0, facing.x * wish.u + facing.y * wish.v)
    const allowed = Math.min(ahead, (turnRate[eid] * wish.toCorner) / (2 * across + 1e-30))
    wish.u = facing.x * allowed
    wish.v = facing.y * allowed
  }

  /** So that it can stop at its goal, or at a link. */
  function brake(eid: number): void {
    const isLast = next[eid] + 1 === count[eid]
    if (!isLast && !isLinkAhead(store, eid)) return
    const left = isLast ? Math.max(wish.toCorner - stopDistance[eid], 0.05 * wish.toCorner) : wish.toCorner
    const squared = wish.u * wish.u + wish.v * wish.v
    const scale = Math.sqrt(Math.min(1, (1.6 * acceleration[eid] * left) / (squared + 1e-30)))
    wish.u *= scale
    wish.v *= scale
  }

  /** Goes from the velocity that it had, as its contacts left it, towards the one that it wishes. */
  function accelerate(eid: number): void {
    const most = (acceleration[eid] || AGILITY * speed[eid]) * frame.dt
    const du = wish.u - wantedU[eid]
    const dv = wish.v - wantedV[eid]
    const squared = du * du + dv * dv
    if (squared <= most * most) return
    const short = 1 - most / Math.sqrt(squared)
    wish.u -= du * short
    wish.v -= dv * short
    stance[eid] |= Stance.Crowded
  }

  /** If those who arrive at a wide goal stopped dead after each push, they would plug its rim. */
  function makeRoom(eid: number): void {
    if (stopDistance[eid] <= MAKING_ROOM.leastStop * radius[eid]) return
    const pace = Math.sqrt(wantedU[eid] * wantedU[eid] + wantedV[eid] * wantedV[eid])
    const lost = 1 / MAKING_ROOM.seconds + (MAKING_ROOM.friction * radius[eid]) / (pace + 1e-30)
    const kept = Math.max(0, 1 - lost * frame.dt)
    wish.u = wantedU[eid] * kept
    wish.v = wantedV[eid] * kept
  }

  /** A vehicle always has momentum. Any other has it only among others, and not if it is steered, about to arrive or just off a wall. */
  function applyMomentum(eid: number, isCrowded: boolean): void {
    const hasPath = (stance[eid] & Stance.Walks) !== 0 && travel[eid] !== Travel.Steered
    if (acceleration[eid] > 0) {
      if (hasPath) brake(eid)
      accelerate(eid)
    } else if (hasPath && isCrowded && wish.toCorner > radius[eid] && !(stance[eid] & Stance.HitWall)) {
      accelerate(eid)
      wish.most = speed[eid]
      keepToSpeed()
    } else if (isCrowded && travel[eid] === Travel.Arrived && !(stance[eid] & Stance.HitWall)) makeRoom(eid)
  }

  /** Takes from the knock-back what it adds to the step, so that it carries as far at any frame rate. */
  function spendKnock(eid: number): void {
    const size = Math.max(radius[eid], agentRadius, 0.1 * unitsPerMetre)
    const pace = Math.sqrt(knockU[eid] * knockU[eid] + knockV[eid] * knockV[eid])
    const isSpent = pace < KNOCK_BACK.leastRadii * size
    const fading = frame.dt / (KNOCK_BACK.seconds + frame.dt / 2)
    const share = isSpent
      ? 1
      : Math.min(1, fading, (KNOCK_BACK.mostRadii * size * frame.dt) / (pace * KNOCK_BACK.seconds))
    bodies[eid * Body.Size + Body.StepU] += knockU[eid] * share * KNOCK_BACK.seconds
    bodies[eid * Body.Size + Body.StepV] += knockV[eid] * share * KNOCK_BACK.seconds
    knockU[eid] *= 1 - share
    knockV[eid] *= 1 - share
    stance[eid] = (stance[eid] | Stance.Crowded) & ~(Stance.HasLooked | Stance.HasList | (isSpent ? Stance.Reels : 0))
  }

  return (eid) => {
    bodies[eid * Body.Size + Body.StepU] = bodies[eid * Body.Size + Body.StepV] = 0
    if (polygon[eid] === NO_POLYGON && !flies[eid]) {
      if (crossing[eid] === NO_CROSSING) return
      stance[eid] = (stance[eid] | Stance.Crowded) & ~Stance.HasList
      return turn(eid)
    }
    const hasWay = setDirection(eid)
    kinship.note(eid)
    const isDue = ((quirk[eid] - frame.firstQuirk) & 0xff) < frame.quirksDue && !(stance[eid] & Stance.HasJustLooked)
    const wasCrowded = stance[eid] & (Stance.Crowded | Stance.Waits)
    if (isDue || !(stance[eid] & Stance.HasLooked)) look(eid)
    const walks = hasWay && speed[eid] > 0 && !(stance[eid] & Stance.Waits)
    stance[eid] =
      (stance[eid] & ~(Stance.HasJustLooked | Stance.HasRoom | Stance.Turns | Stance.Walks)) |
      (walks ? Stance.Walks : 0)
    wish.u = wish.v = 0
    if (walks) wishToWalk(eid)
    if (walks && turnRate[eid] > 0) followHeading(eid)
    else if (hasWay && heading[eid] !== bearing[eid]) turn(eid)
    // While it reels, the velocity that it had is mostly not its own.
    if (!(stance[eid] & Stance.Reels)) applyMomentum(eid, (wasCrowded | (stance[eid] & Stance.Crowded)) !== 0)
    bodies[eid * Body.Size + Body.StepU] = wish.u * frame.dt
    bodies[eid * Body.Size + Body.StepV] = wish.v * frame.dt
    if (stance[eid] & Stance.Reels) spendKnock(eid)
  }
}
