// The part of queueing that needs no mesh.
import type { Crowd } from './crowd.ts'
import { cannotMove } from './kinship.ts'
import type { Int } from './numbers.ts'
import { Body, Count, NOBODY } from './rows.ts'
import { Stance } from './stance.ts'

/** A waiting navigator watches only its blocker, and makes a full scan once in this many looks. A power of two. */
const LOOKS_ALL_ROUND: Int = 32
const LONGEST_QUEUE: Int = 256

/**
 * Distances from another body's edge, in hundredths of a navigator's radius: within them it begins to wait, keeps
 * waiting, and looks for a way round.
 */
export const enum Reach {
  ToWait = 135,
  ToStay = 200,
  ToFlow = 300,
}

export function isWithin(crowd: Crowd, eid: Int, other: Int, reach: Reach): boolean {
  const bodies = crowd.bodies
  const du = bodies[other * Body.Size + Body.U] - bodies[eid * Body.Size + Body.U]
  const dv = bodies[other * Body.Size + Body.V] - bodies[eid * Body.Size + Body.V]
  const most = bodies[other * Body.Size + Body.Radius] + (bodies[eid * Body.Size + Body.Radius] * reach) / 100
  return du * du + dv * dv < most * most
}

export function bars(crowd: Crowd, other: Int, eid: Int): boolean {
  return (
    crowd.radius[other] > 0 &&
    !(crowd.stance[other] & Stance.Walks) &&
    cannotMove(crowd, eid, other) &&
    crowd.quarry[eid] !== other
  )
}

/** The front of the stalled queue that `other` is in, or `NOBODY` if that queue waits for `eid`. */
export function frontOf(crowd: Crowd, eid: Int, other: Int): Int {
  let front = other
  for (let links = 0; crowd.stance[front] & Stance.Waits; links++) {
    const ahead = crowd.blocker[front]
    if (ahead === eid || links === LONGEST_QUEUE) return NOBODY
    if (ahead === NOBODY || !(crowd.stance[ahead] & Stance.Stalled)) break
    front = ahead
  }
  return front
}

export function isStillBlocked(crowd: Crowd, eid: Int): boolean {
  const other = crowd.blocker[eid]
  if (other === NOBODY || !(crowd.bodies[other * Body.Size + Body.Radius] > 0)) return false
  const looksAllRound = ((crowd.counts[Count.Rounds] + crowd.quirk[eid]) & (LOOKS_ALL_ROUND - 1)) === 0
  if (crowd.stance[eid] & Stance.Stalled) {
    // A queue closes into a ring if its front becomes barred by one of its own members.
    if (looksAllRound && frontOf(crowd, eid, other) === NOBODY) return false
    const isHeld = (crowd.stance[other] & Stance.Stalled) !== 0 || bars(crowd, other, eid)
    return isHeld && isWithin(crowd, eid, other, Reach.ToFlow)
  }
  return !looksAllRound && !(crowd.stance[other] & Stance.Walks) && isWithin(crowd, eid, other, Reach.ToStay)
}
