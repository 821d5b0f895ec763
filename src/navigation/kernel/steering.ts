// Works out the step that a navigator wants, before contacts and walls change it. crowd/vehicles.ts adds to this.
import type { Crowd } from './crowd.ts'
import { fetchForAiming, fetchForSteering } from './fetching.ts'
import { isAfoot, noteTraits } from './kinship.ts'
import { spendKnock } from './knock-back.ts'
import { max, min, type Int } from './numbers.ts'
import { endOf, enrol, setEnd } from './rolls.ts'
import { BLOCK, Body, Count, Measure, Tally, Trait } from './rows.ts'
import { Stance } from './stance.ts'
import { Travel } from './travel.ts'
import { turn } from './turning.ts'

/** In a crowd, a walker changes its velocity by at most this many times its speed in a second. */
export const AGILITY: number = 5
/**
 * An arrived navigator whose stopping distance is over this many radii keeps drifting after a push, for about this many
 * seconds.
 */
const MAKING_ROOM_LEAST_STOP: number = 5
const MAKING_ROOM_SECONDS = 0.15
/** In radii a second squared: the friction that brings that drift to rest. */
const MAKING_ROOM_FRICTION: number = 1

function setDirection(crowd: Crowd, eid: Int): void {
  const wish = crowd.wish
  if (crowd.nextCorner[eid] === crowd.cornerCount[eid]) {
    wish.hasWay = crowd.travel[eid] === Travel.Steered
    crowd.directionU[eid] = wish.hasWay ? crowd.aimU[eid] : 0
    crowd.directionV[eid] = wish.hasWay ? crowd.aimV[eid] : 0
    wish.toCorner = Infinity
    return
  }
  const du = crowd.aimU[eid] - crowd.placedU[eid]
  const dv = crowd.aimV[eid] - crowd.placedV[eid]
  wish.toCorner = Math.sqrt(du * du + dv * dv)
  wish.hasWay = true
  const scale = 1 / (wish.toCorner + 1e-30)
  crowd.directionU[eid] = du * scale
  crowd.directionV[eid] = dv * scale
}

/** The stage before the looks: points the active navigators along their paths, and lists those that must look. */
export function aimBlock(crowd: Crowd, block: Int): void {
  const end = endOf(crowd, block, Tally.Active)
  fetchForAiming(crowd, block)
  for (let at = block * BLOCK; at < end; at++) {
    const eid = crowd.active[at]
    if (isAfoot(crowd, eid)) {
      setDirection(crowd, eid)
      const flags = crowd.stance[eid]
      const isDue = ((crowd.quirk[eid] - crowd.counts[Count.FirstQuirk]) & 0xff) < crowd.counts[Count.QuirksDue]
      if (isDue || !(flags & Stance.HasLooked)) {
        if (flags & (Stance.Crowded | Stance.Waits)) crowd.stance[eid] = flags | Stance.WasCrowded
        enrol(crowd, crowd.lookers, Tally.Lookers, eid)
      }
    }
    noteTraits(crowd, eid)
  }
}

/**
 * Sets `wish` to the navigator's speed along its path, plus its sidestep. `wish.most` keeps it from overshooting a
 * corner.
 */
export function setOut(crowd: Crowd, eid: Int): void {
  const wish = crowd.wish
  setDirection(crowd, eid)
  const flags = crowd.stance[eid]
  const pace = crowd.speed[eid]
  const walks = wish.hasWay && pace > 0 && !(flags & Stance.Waits)
  wish.isCrowded = (flags & (Stance.WasCrowded | Stance.Crowded | Stance.Waits)) !== 0
  crowd.stance[eid] =
    (flags & ~(Stance.WasCrowded | Stance.HasRoom | Stance.Turns | Stance.Walks)) | (walks ? Stance.Walks : 0)
  crowd.traits[eid * Trait.Size + Trait.DirectionU] = crowd.directionU[eid]
  crowd.traits[eid * Trait.Size + Trait.DirectionV] = crowd.directionV[eid]
  wish.u = 0
  wish.v = 0
  wish.most = 0
  if (!walks) return
  wish.u = crowd.directionU[eid] * pace + (flags & Stance.Crowded ? crowd.sidestepU[eid] : 0)
  wish.v = crowd.directionV[eid] * pace + (flags & Stance.Crowded ? crowd.sidestepV[eid] : 0)
  wish.most = min(pace, wish.toCorner * crowd.measures[Measure.PerSecond])
}

export function keepToSpeed(crowd: Crowd): void {
  const wish = crowd.wish
  const squared = wish.u * wish.u + wish.v * wish.v
  if (!(squared > wish.most * wish.most)) return
  const scale = wish.most / Math.sqrt(squared)
  wish.u *= scale
  wish.v *= scale
}

/** Limits `wish` to what the navigator's acceleration can reach from its last velocity, as contacts left that. */
export function accelerate(crowd: Crowd, eid: Int): void {
  const wish = crowd.wish
  const acceleration = crowd.acceleration[eid]
  const most = (acceleration > 0 ? acceleration : AGILITY * crowd.speed[eid]) * crowd.measures[Measure.Dt]
  const du = wish.u - crowd.wantedU[eid]
  const dv = wish.v - crowd.wantedV[eid]
  const squared = du * du + dv * dv
  if (squared <= most * most) return
  const short = 1 - most / Math.sqrt(squared)
  wish.u -= du * short
  wish.v -= dv * short
  crowd.stance[eid] |= Stance.Crowded
}

/**
 * Keeps an arrived navigator drifting after a push. If such navigators stopped dead, they would block the rim of a wide
 * goal.
 */
function makeRoom(crowd: Crowd, eid: Int): void {
  const radius = crowd.radius[eid]
  if (crowd.stopDistance[eid] <= MAKING_ROOM_LEAST_STOP * radius) return
  const velocityU = crowd.wantedU[eid]
  const velocityV = crowd.wantedV[eid]
  const pace = Math.sqrt(velocityU * velocityU + velocityV * velocityV)
  const lost = 1 / MAKING_ROOM_SECONDS + (MAKING_ROOM_FRICTION * radius) / (pace + 1e-30)
  const kept = max(0, 1 - lost * crowd.measures[Measure.Dt])
  crowd.wish.u = velocityU * kept
  crowd.wish.v = velocityV * kept
}

/**
 * A walker has momentum only in a crowd, and not if it is steered, is about to arrive or has just hit a wall. Nor
 * during a knock-back, when its last velocity was mostly not its own.
 */
export function keepMomentum(crowd: Crowd, eid: Int): void {
  const wish = crowd.wish
  const flags = crowd.stance[eid]
  if (!wish.isCrowded || (flags & (Stance.HitWall | Stance.Reels)) !== 0) return
  const travel: Travel = crowd.travel[eid]
  const radius = crowd.bodies[eid * Body.Size + Body.Radius]
  if ((flags & Stance.Walks) !== 0 && travel !== Travel.Steered && wish.toCorner > radius) {
    accelerate(crowd, eid)
    wish.most = crowd.speed[eid]
    keepToSpeed(crowd)
  } else if (travel === Travel.Arrived) makeRoom(crowd, eid)
}

export function faceWay(crowd: Crowd, eid: Int): void {
  if (crowd.wish.hasWay && crowd.heading[eid] !== crowd.bearing[eid]) turn(crowd, eid)
}

export function takeWish(crowd: Crowd, eid: Int): void {
  crowd.bodies[eid * Body.Size + Body.StepU] = crowd.wish.u * crowd.measures[Measure.Dt]
  crowd.bodies[eid * Body.Size + Body.StepV] = crowd.wish.v * crowd.measures[Measure.Dt]
  if (crowd.stance[eid] & Stance.Reels) spendKnock(crowd, eid)
}

/** The stage that steers walkers. Vehicles, flyers and navigators off the mesh are left in `deferred`. */
export function steerBlock(crowd: Crowd, block: Int): void {
  const end = endOf(crowd, block, Tally.Active)
  let deferred = block * BLOCK
  fetchForSteering(crowd, block)
  for (let at = block * BLOCK; at < end; at++) {
    const eid = crowd.active[at]
    if (crowd.polygon[eid] < 0 || crowd.turnRate[eid] > 0 || crowd.acceleration[eid] > 0) {
      crowd.deferred[deferred] = eid
      deferred++
      continue
    }
    setOut(crowd, eid)
    keepToSpeed(crowd)
    faceWay(crowd, eid)
    keepMomentum(crowd, eid)
    takeWish(crowd, eid)
  }
  setEnd(crowd, block, Tally.Deferred, deferred)
}
