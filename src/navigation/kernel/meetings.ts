// How a looker reacts to a body that it would pass too closely. Each function takes that pair's row in `meetings`.
import type { Crowd } from './crowd.ts'
import { follows, isFixed } from './kinship.ts'
import { max, oneIf, type Int } from './numbers.ts'
import { Body, Leaning, Sighted, Trait } from './rows.ts'
import { Meeting } from './sieves.ts'
import { Stance } from './stance.ts'
import { Travel } from './travel.ts'

/**
 * A bias to one side, as a share of the summed radii. All navigators share it, so that two that meet head-on do not
 * mirror each other, and lanes form.
 */
const HAND_PAST_WALKER = 0.5
const HAND_PAST_STANDER = 0.05
/**
 * The seconds in which a follower closes a gap, and the share of the summed radii by which the other must lead to be
 * ahead.
 */
const FOLLOWING_SECONDS = 0.2
const FOLLOWING_LEAD = 0.5
/**
 * A follower may be faster than the navigator ahead by this share, or a queue would get slower from each to the next.
 */
const FOLLOWING_SLACK = 0.35
/** A follower keeps at least this share of its speed, so that no two wait for each other. */
const FOLLOWING_LEAST = 0.05

function noteObstacle(crowd: Crowd, meeting: Int, look: Int, other: Int): void {
  const toTouch = crowd.meetings[meeting + Meeting.ToTouch]
  if (toTouch >= crowd.leanings[look * Leaning.Size + Leaning.ToObstacle]) return
  crowd.leanings[look * Leaning.Size + Leaning.ToObstacle] = toTouch
  crowd.sighted[look * Sighted.Size + Sighted.Obstacle] = other
}

function keepBehind(crowd: Crowd, meeting: Int, look: Int, eid: Int, other: Int): void {
  const bodies = crowd.bodies
  const du = bodies[other * Body.Size + Body.U] - bodies[eid * Body.Size + Body.U]
  const dv = bodies[other * Body.Size + Body.V] - bodies[eid * Body.Size + Body.V]
  const apart = crowd.meetings[meeting + Meeting.Apart]
  const berth = crowd.meetings[meeting + Meeting.Berth]
  const directionU = crowd.directionU[eid]
  const directionV = crowd.directionV[eid]
  const ahead = du * directionU + dv * directionV
  const across = du * directionV - dv * directionU
  // Measured along both directions at once, so that two are never behind each other.
  const lead =
    ahead +
    du * crowd.traits[other * Trait.Size + Trait.DirectionU] +
    dv * crowd.traits[other * Trait.Size + Trait.DirectionV]
  if (lead <= FOLLOWING_LEAD * apart || across * across >= apart * apart) return
  const gap = max(0, ahead - Math.sqrt(berth * berth - across * across))
  const pace =
    bodies[other * Body.Size + Body.VelocityU] * directionU + bodies[other * Body.Size + Body.VelocityV] * directionV
  const allowed = max(FOLLOWING_LEAST * crowd.speed[eid], pace * (1 + FOLLOWING_SLACK) + gap / FOLLOWING_SECONDS)
  if (allowed < crowd.leanings[look * Leaning.Size + Leaning.Allowed])
    crowd.leanings[look * Leaning.Size + Leaning.Allowed] = allowed
  if (crowd.stance[other] & Stance.Stalled) noteObstacle(crowd, meeting, look, other)
}

function stepAside(crowd: Crowd, meeting: Int, look: Int, walks: boolean): void {
  const meetings = crowd.meetings
  const offLeft = meetings[meeting + Meeting.OffLeft]
  const isOnLeft = offLeft + (walks ? HAND_PAST_WALKER : HAND_PAST_STANDER) * meetings[meeting + Meeting.Apart] > 0
  const short = meetings[meeting + Meeting.Berth] * (2 * oneIf(isOnLeft) - 1) - offLeft
  crowd.leanings[look * Leaning.Size + Leaning.AsideU] += meetings[meeting + Meeting.RightU] * short
  crowd.leanings[look * Leaning.Size + Leaning.AsideV] += meetings[meeting + Meeting.RightV] * short
}

export function sizeUp(crowd: Crowd, meeting: Int, look: Int, eid: Int, other: Int): void {
  const bodies = crowd.bodies
  crowd.sighted[look * Sighted.Size + Sighted.Meetings] += 1
  if (crowd.travel[eid] < Travel.Unplanned || crowd.meetings[meeting + Meeting.ToClosest] === 0) return
  const toGoalU = crowd.goalU[eid] - bodies[eid * Body.Size + Body.U]
  const toGoalV = crowd.goalV[eid] - bodies[eid * Body.Size + Body.V]
  const untilThen = crowd.meetings[meeting + Meeting.ToTouch] * crowd.speed[eid] + crowd.stopDistance[eid]
  if (untilThen * untilThen > toGoalU * toGoalU + toGoalV * toGoalV) return
  const walks = (crowd.stance[other] & Stance.Walks) !== 0
  if (!walks) noteObstacle(crowd, meeting, look, other)
  const offGoalU = bodies[other * Body.Size + Body.U] - crowd.goalU[eid]
  const offGoalV = bodies[other * Body.Size + Body.V] - crowd.goalV[eid]
  const size = bodies[other * Body.Size + Body.Radius]
  if (offGoalU * offGoalU + offGoalV * offGoalV < size * size) {
    if ((crowd.stance[eid] & Stance.Tracks) !== 0 || (!walks && isFixed(crowd, other)))
      crowd.sighted[look * Sighted.Size + Sighted.Quarry] = other
  } else if (walks && follows(crowd, eid, other)) keepBehind(crowd, meeting, look, eid, other)
  else stepAside(crowd, meeting, look, walks)
}
