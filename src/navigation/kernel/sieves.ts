// These functions take a list of pairs, in `owners` and `found`. A sieve keeps the few that matter, in order.
import type { Crowd } from './crowd.ts'
import {
  all,
  allBits,
  and,
  asLanes,
  differ,
  dot,
  gather,
  greater,
  isBelow,
  lesser,
  mayBe,
  minus,
  or,
  over,
  plus,
  readInts,
  root,
  times,
  WIDTH,
  writeInts,
  writeRows,
} from './lanes.ts'
import { peek, type Int } from './numbers.ts'
import { Body } from './rows.ts'

/** A walker steps aside from any body that it would pass too closely within this many seconds. */
const HORIZON = 0.6
const SIDESTEP_GAIN = 0.9
const SIDESTEP_LEAST_SECONDS = 0.15
/** Too close means nearer than the sum of the two radii, plus this share of the smaller. */
export const BERTH = 0.3
/**
 * As a share of the smaller radius. Bodies with a smaller gap may be pushed together in the step, so they count as
 * touching.
 */
export const SKIN = 0.08

/** A looker's fields in `gazes`. They take two rows of eight, and `owners` holds the number of the first. */
export const enum Gaze {
  /** The disc that it scans. */
  SightU,
  SightV,
  Reach,
  Looker,
  U,
  V,
  /** Its preferred velocity. */
  PreferredU,
  PreferredV,
  /** Its actual velocity, less the preferred one. */
  LagU,
  LagV,
  /** The seconds until its next look, and how far it may swerve from its line by then. */
  UntilNext,
  Swerve,
  Radius,
  Size = 16,
}

/** The fields of a pair of looker and body in `meetings`. */
export const enum Meeting {
  /** In seconds. */
  ToClosest,
  ToTouch,
  /** The sum of their radii, and the distance that counts as too close. */
  Apart,
  Berth,
  /** How far to the left the other would pass. */
  OffLeft,
  /** The velocity of a sidestep to the right, for each unit by which the pass is too close. */
  RightU,
  RightV,
  Size = 8,
}

export const enum Verdict {
  /** They may touch before the next look. */
  Near = 1,
  /** They would pass too closely within `HORIZON`. */
  Meets = 2,
}

/** The last group of SIMD lanes reads past the end of the list, so pad it with valid ids. */
function padPairs(crowd: Crowd, count: Int): void {
  writeInts(crowd.found, count, allBits(0))
  writeInts(crowd.owners, count, allBits(0))
}

function fetchFound(crowd: Crowd, count: Int): void {
  const bodies = crowd.bodies
  const found = crowd.found
  let sum = 0
  for (let at = 0; at < count; at++) sum ^= peek(bodies, found[at] * Body.Size)
  crowd.sink[0] = sum
}

/** Keeps the pairs whose verdict is true. Each verdict is a mask: -1 or 0. */
function keepPassed(crowd: Crowd, count: Int): Int {
  const found = crowd.found
  const owners = crowd.owners
  const verdicts = crowd.verdicts
  let kept = 0
  for (let at = 0; at < count; at++) {
    found[kept] = found[at]
    owners[kept] = owners[at]
    kept -= verdicts[at]
  }
  return kept
}

/** Keeps the pairs whose body touches the looker's disc. */
export function siftInSight(crowd: Crowd, count: Int): Int {
  const bodies = crowd.bodies
  const found = crowd.found
  const owners = crowd.owners
  const gazes = crowd.gazes
  fetchFound(crowd, count)
  padPairs(crowd, count)
  for (let at = 0; at < count; at += WIDTH) {
    const du = minus(gather(bodies, found, at, Body.U), gather(gazes, owners, at, Gaze.SightU))
    const dv = minus(gather(bodies, found, at, Body.V), gather(gazes, owners, at, Gaze.SightV))
    const reach = plus(gather(gazes, owners, at, Gaze.Reach), gather(bodies, found, at, Body.Radius))
    const isOther = differ(asLanes(readInts(found, at)), gather(gazes, owners, at, Gaze.Looker))
    writeInts(crowd.verdicts, at, and(isOther, isBelow(dot(du, dv, du, dv), times(reach, reach))))
  }
  return keepPassed(crowd, count)
}

/**
 * Compares each looker's preferred velocity with the other body's actual velocity, and fills `verdicts` and `meetings`.
 */
export function judgeSightings(crowd: Crowd, first: Int, end: Int): void {
  const bodies = crowd.bodies
  const found = crowd.found
  const owners = crowd.owners
  const gazes = crowd.gazes
  for (let at = first; at < end; at += WIDTH) {
    const du = minus(gather(bodies, found, at, Body.U), gather(gazes, owners, at, Gaze.U))
    const dv = minus(gather(bodies, found, at, Body.V), gather(gazes, owners, at, Gaze.V))
    const radius = gather(bodies, found, at, Body.Radius)
    const ownRadius = gather(gazes, owners, at, Gaze.Radius)
    const margin = times(all(BERTH), lesser(ownRadius, radius))
    const apart = plus(ownRadius, radius)
    const berth = plus(apart, margin)
    const squared = dot(du, dv, du, dv)
    const closingU = minus(gather(gazes, owners, at, Gaze.PreferredU), gather(bodies, found, at, Body.VelocityU))
    const closingV = minus(gather(gazes, owners, at, Gaze.PreferredV), gather(bodies, found, at, Body.VelocityV))
    const closingSquared = plus(dot(closingU, closingV, closingU, closingV), all(1e-12))
    const along = dot(du, dv, closingU, closingV)
    const toClosest = over(greater(all(0), along), closingSquared)
    const within = minus(times(berth, berth), minus(squared, times(along, toClosest)))
    const toTouch = greater(all(0), minus(toClosest, root(over(greater(all(0), within), closingSquared))))
    const meets = and(isBelow(all(0), within), isBelow(toTouch, all(HORIZON)))
    if (mayBe(meets)) {
      const closing = root(closingSquared)
      const offLeft = over(minus(times(closingU, dv), times(closingV, du)), closing)
      const urgency = over(
        minus(all(SIDESTEP_GAIN), times(toTouch, all(SIDESTEP_GAIN / HORIZON))),
        times(closing, greater(toClosest, all(SIDESTEP_LEAST_SECONDS))),
      )
      const rightV = times(minus(all(0), closingU), urgency)
      writeRows(crowd.meetings, at - first, Meeting.ToClosest, toClosest, toTouch, apart, berth)
      writeRows(crowd.meetings, at - first, Meeting.OffLeft, offLeft, times(closingV, urgency), rightV, all(0))
    }

    const driftU = plus(closingU, gather(gazes, owners, at, Gaze.LagU))
    const driftV = plus(closingV, gather(gazes, owners, at, Gaze.LagV))
    const driftSquared = plus(dot(driftU, driftV, driftU, driftV), all(1e-12))
    const toNearest = over(greater(all(0), dot(du, dv, driftU, driftV)), driftSquared)
    const soon = lesser(toNearest, gather(gazes, owners, at, Gaze.UntilNext))
    const missU = minus(du, times(driftU, soon))
    const missV = minus(dv, times(driftV, soon))
    const near = plus(minus(berth, times(margin, all(0.5))), gather(gazes, owners, at, Gaze.Swerve))
    const isNear = isBelow(dot(missU, missV, missU, missV), times(near, near))

    const verdict = or(and(isNear, allBits(Verdict.Near)), and(meets, allBits(Verdict.Meets)))
    writeInts(crowd.verdicts, at, verdict)
  }
}

/** Keeps the pairs that touch now, or at any point of their steps. The answer is the same from either side. */
export function siftTouches(crowd: Crowd, count: Int): Int {
  const bodies = crowd.bodies
  const found = crowd.found
  const owners = crowd.owners
  fetchFound(crowd, count)
  padPairs(crowd, count)
  for (let at = 0; at < count; at += WIDTH) {
    const du = minus(gather(bodies, found, at, Body.U), gather(bodies, owners, at, Body.U))
    const dv = minus(gather(bodies, found, at, Body.V), gather(bodies, owners, at, Body.V))
    const closingU = minus(gather(bodies, owners, at, Body.StepU), gather(bodies, found, at, Body.StepU))
    const closingV = minus(gather(bodies, owners, at, Body.StepV), gather(bodies, found, at, Body.StepV))
    const radius = gather(bodies, found, at, Body.Radius)
    const ownRadius = gather(bodies, owners, at, Body.Radius)
    const near = plus(plus(ownRadius, radius), times(all(SKIN), lesser(ownRadius, radius)))
    const closingSquared = plus(dot(closingU, closingV, closingU, closingV), all(1e-12))
    const when = lesser(all(1), over(greater(all(0), dot(du, dv, closingU, closingV)), closingSquared))
    const missU = minus(du, times(closingU, when))
    const missV = minus(dv, times(closingV, when))
    const isNear = isBelow(dot(missU, missV, missU, missV), times(near, near))
    // A neighbour list may name a removed navigator, whose radius is 0.
    writeInts(crowd.verdicts, at, and(isNear, isBelow(all(0), radius)))
  }
  return keepPassed(crowd, count)
}
