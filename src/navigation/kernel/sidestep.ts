// Turns a look into a sidestep. crowd/settle-looks.ts runs the same steps, and between them those that need the mesh or
// queueing.
import type { Crowd } from './crowd.ts'
import { hasCorner } from './kinship.ts'
import { max, min, oneIf, type Int } from './numbers.ts'
import { activate } from './rolls.ts'
import { Body, Leaning, MOST_NEIGHBOURS, NOBODY, Sighted } from './rows.ts'
import { Stance } from './stance.ts'

/** The largest share of its speed that a navigator gives up for a sidestep. */
const SLOWING = 0.3
/** After this many seconds of being held up, a navigator stops sidestepping and goes straight. */
const PATIENCE = 0.5
/** Where there is room, a follower keeps this share of its speed, since a horde that braked would fall into single file. */
const ABREAST_LEAST = 0.65
/** Before a corner, a follower swings outwards at this many times the speed that it gives up. */
const ABREAST_SWING: number = 2
/**
 * As a share of its speed. A navigator that is clear of others stays `Crowded` until its velocity is this near to its
 * preferred one.
 */
const SETTLED = 0.001

/**
 * In half radii, ahead and to the side: a wall this near forbids a sidestep, or makes a held-up navigator `Confined`.
 */
export const WALL_BARS: Int = 1
export const WALL_CONFINES: Int = 6

/** False if the navigator's known `room` rules out a wall that near. */
export function mayHaveWallWithin(crowd: Crowd, eid: Int, halfRadii: Int): boolean {
  let room = crowd.room[eid]
  if (crowd.stance[eid] & Stance.HasRoom) room += crowd.coast[eid]
  return !(room >= 0.75 * crowd.bodies[eid * Body.Size + Body.Radius] * halfRadii) && crowd.polygon[eid] >= 0
}

function isFollower(crowd: Crowd, look: Int, eid: Int): boolean {
  return crowd.leanings[look * Leaning.Size + Leaning.Allowed] < crowd.speed[eid]
}

export function mustMeasureCorner(crowd: Crowd, look: Int, eid: Int): boolean {
  return isFollower(crowd, look, eid) && hasCorner(crowd, eid) && !(crowd.stance[eid] & Stance.KnowsCorner)
}

/**
 * Keeps a follower's speed up, except before a doorway or a full goal, where it waits its turn. Returns the side to
 * which it swings out, or 0.
 */
function keepAbreast(crowd: Crowd, look: Int, eid: Int): Int {
  const flags = crowd.stance[eid]
  let outside = 0
  if (hasCorner(crowd, eid)) {
    outside = oneIf((flags & Stance.OpenOnLeft) !== 0) - oneIf((flags & Stance.OpenOnRight) !== 0)
    // On the outside of a horde, it can see past the corner long before it is near, so have its path reviewed.
    crowd.isDoubtful[eid] = 1
    if (outside === 0) return 0
  } else if (flags & Stance.Queues) return 0
  const at = look * Leaning.Size + Leaning.Allowed
  crowd.leanings[at] = max(crowd.leanings[at], ABREAST_LEAST * crowd.speed[eid])
  return outside
}

/** Sets `Leaning.Left`. Calling it twice is harmless. */
export function chooseSide(crowd: Crowd, look: Int, eid: Int): void {
  const leanings = crowd.leanings
  const at = look * Leaning.Size
  const pace = crowd.speed[eid]
  const aside =
    leanings[at + Leaning.AsideV] * crowd.directionU[eid] - leanings[at + Leaning.AsideU] * crowd.directionV[eid]
  let left = max(-pace, min(pace, aside))
  if (isFollower(crowd, look, eid)) {
    const outside = keepAbreast(crowd, look, eid)
    left += outside * ABREAST_SWING * (pace - leanings[at + Leaning.Allowed])
  }
  leanings[at + Leaning.Left] = left * max(0, 1 - crowd.heldUp[eid] / PATIENCE)
}

/** The navigator steps to one side and slows, but never backs off, which would make it dither in a dense crowd. */
export function takeSidestep(crowd: Crowd, look: Int, eid: Int): void {
  const leanings = crowd.leanings
  const at = look * Leaning.Size
  const pace = crowd.speed[eid]
  const directionU = crowd.directionU[eid]
  const directionV = crowd.directionV[eid]
  const left = leanings[at + Leaning.Left]
  const back = -leanings[at + Leaning.AsideU] * directionU - leanings[at + Leaning.AsideV] * directionV
  const slowing = max(0, min(SLOWING * pace, back)) * max(0, 1 - crowd.heldUp[eid] / PATIENCE)
  const braking = min(pace, slowing + pace - leanings[at + Leaning.Allowed])
  const ahead = pace - braking
  const scale = min(1, pace / Math.sqrt(ahead * ahead + left * left + 1e-30))
  crowd.sidestepU[eid] = directionU * (ahead * scale - pace) - directionV * left * scale
  crowd.sidestepV[eid] = directionV * (ahead * scale - pace) + directionU * left * scale
  crowd.stance[eid] |= oneIf(Math.abs(left) + braking > 0) * Stance.Crowded
}

function isOffPace(crowd: Crowd, eid: Int): boolean {
  const pace = crowd.speed[eid]
  const offU = crowd.bodies[eid * Body.Size + Body.VelocityU] - crowd.directionU[eid] * pace
  const offV = crowd.bodies[eid * Body.Size + Body.VelocityV] - crowd.directionV[eid] * pace
  return offU * offU + offV * offV > SETTLED * SETTLED * pace * pace
}

/** Finishes a look. A navigator that can no longer coast is activated for the remaining stages. */
export function endLook(crowd: Crowd, eid: Int, before: Int): void {
  let after = crowd.stance[eid]
  if ((before & ~after & Stance.Crowded) !== 0 && (before & Stance.Walks) !== 0 && isOffPace(crowd, eid))
    after |= Stance.Crowded
  const waitsOn = (after & before & Stance.Waits) !== 0
  crowd.stance[eid] = waitsOn ? (after & ~Stance.Crowded) | (before & Stance.Crowded) : after
  if ((after | before) & Stance.Waits ? !waitsOn : (after & (Stance.Crowded | Stance.HasRoom)) === Stance.Crowded)
    activate(crowd, eid)
}

/**
 * Ends the looker's neighbour list, and finishes the look. False if that needs the mesh or queueing, or would change
 * what other navigators read.
 */
export function settleAlone(crowd: Crowd, look: Int): boolean {
  const sighted = crowd.sighted
  const at = look * Sighted.Size
  const eid = sighted[at + Sighted.Looker]
  const before = sighted[at + Sighted.Before]
  const listed = sighted[at + Sighted.Listed]
  if (listed < MOST_NEIGHBOURS) crowd.neighbours[eid * MOST_NEIGHBOURS + listed] = NOBODY
  crowd.stance[eid] |=
    (oneIf(listed <= MOST_NEIGHBOURS) * Stance.HasList) | (oneIf(listed > 0) * (Stance.Crowded | Stance.HasNeighbours))
  crowd.sidestepU[eid] = 0
  crowd.sidestepV[eid] = 0
  if (before & (Stance.Queues | Stance.Waits)) return false
  if (sighted[at + Sighted.Meetings] > 0) {
    if (sighted[at + Sighted.Obstacle] !== NOBODY || sighted[at + Sighted.Quarry] !== NOBODY) return false
    if (mustMeasureCorner(crowd, look, eid)) return false
    if (crowd.heldUp[eid] > 0 && mayHaveWallWithin(crowd, eid, WALL_CONFINES)) return false
    chooseSide(crowd, look, eid)
    if (mayHaveWallWithin(crowd, eid, WALL_BARS) && crowd.leanings[look * Leaning.Size + Leaning.Left] !== 0)
      return false
    takeSidestep(crowd, look, eid)
  }
  endLook(crowd, eid, before)
  return true
}
