import { NO_POLYGON, Spot } from '../base/spot.ts'
import { CORNER_ROOM, createCornerCheck } from './corner-room.ts'
import { Body, LOOKS_PER_SECOND, type Frame } from './frame.ts'
import { Trait } from './kinship.ts'
import { createQueueing } from './queueing.ts'
import { Stance } from './stance.ts'
import { MOST_NEIGHBOURS, NOBODY, Travel, type NavigationStore } from './store.ts'

/** A walker looks at a disc that is centred so many seconds of walking ahead of it, and reaches so many beyond its body. */
const SIGHT = { ahead: 0.175, reach: 0.22, mostRadii: 30 }
/** It steps aside from whoever it would come too near within this many seconds. */
const HORIZON = 0.6
/** Too near is the two radii, and this share of the smaller. */
const BERTH = 0.3
/** As shares of the radii. All favour the same hand, so that two who meet head-on do not dance, and lanes form. */
const HANDEDNESS = { pastWalker: 0.5, pastStander: 0.05 }
/** `slowing` is the most of its speed that it gives up, and after `patience` seconds of being held up it goes straight. */
const SIDESTEP = { gain: 0.9, leastSeconds: 0.15, slowing: 0.3, patience: 0.5 }
/**
 * A follower closes a gap in so many seconds, and is behind if the other leads by this share of their radii. It may be
 * a little faster, or a queue would grow slower from each to the next, and keeps some speed, so that no two wait for each other.
 */
const FOLLOWING = { seconds: 0.2, lead: 0.5, slack: 0.35, leastOfSpeed: 0.05 }
/**
 * Where there is room, a follower keeps this share of its speed, since a horde that braked would fall into single file.
 * Before a corner, it turns what it gives up outwards, so many times over.
 */
const ABREAST = { leastOfSpeed: 0.65, swing: 2 }
/** How far it may swerve from its line until its next look, as a share of the way that it goes. */
const SWERVE = 0.3
/** In radii a second. One who is no faster than this looks about half as often. */
const STROLL = 5
/** In its speeds. One who is clear of the others stays crowded until its velocity is this near to its usual one. */
const SETTLED = 0.001

/** With this many neighbours who stand, it is in the middle of a standing crowd. */
const THRONG = 4

/** With both of these, its velocity may be far from the one that it would like. */
const MOMENTUM = Stance.Crowded | Stance.HasLooked
/** What each look decides anew. */
const SEEN = Stance.Crowded | Stance.HasList | Stance.HasNeighbours | Stance.Confined | Stance.Strolls

/** Returns the function by which a navigator sizes up those about it. That is true if it can coast on. */
export function createLooker(store: NavigationStore, frame: Frame): (eid: number) => boolean {
  const { radius, speed, directionU, directionV, stance, travel, sidestepU, sidestepV, stopDistance } = store
  const { quarry, heldUp, polygon, room, coast, neighbours, isDoubtful } = store
  const { u: wantedU, v: wantedV } = store.wanted
  const { u: goalU, v: goalV } = store.goal
  const { bodies } = frame
  const { area, found, find } = frame.grid
  const { surface } = store.navMesh
  const { canMeet, follows, isFixed, traits, note } = frame.kinship
  const queueing = createQueueing(store, frame)
  const openSideOf = createCornerCheck(store)
  // Floats are kept in fields, since V8 boxes those that cross a call.
  /** What one look has found so far. `obstacle` is the first who stands in the way, or is stalled there. */
  const seen = { asideU: NaN, asideV: NaN, allowed: NaN, meetings: 0, toObstacle: NaN, obstacle: NOBODY }
  /** The other who is being sized up: where it is from here, and how the two close. Times are in seconds. */
  const meeting = {
    du: NaN,
    dv: NaN,
    apart: NaN,
    berth: NaN,
    closingU: NaN,
    closingV: NaN,
    toClosest: NaN,
    toTouch: NaN,
  }
  const [self, beside] = [new Spot(), new Spot()]

  function noteObstacle(other: number): void {
    if (meeting.toTouch >= seen.toObstacle) return
    seen.toObstacle = meeting.toTouch
    seen.obstacle = other
  }

  function keepBehind(eid: number, other: number): void {
    const { du, dv, apart, berth } = meeting
    const ahead = du * directionU[eid] + dv * directionV[eid]
    const across = du * directionV[eid] - dv * directionU[eid]
    // Measured along both directions at once, so that two are never behind each other.
    const lead =
      ahead + du * traits[other * Trait.Size + Trait.DirectionU] + dv * traits[other * Trait.Size + Trait.DirectionV]
    if (lead <= FOLLOWING.lead * apart || across * across >= apart * apart) return
    const gap = Math.max(0, ahead - Math.sqrt(berth * berth - across * across))
    const pace = speed[eid] - meeting.closingU * directionU[eid] - meeting.closingV * directionV[eid]
    seen.allowed = Math.min(
      seen.allowed,
      Math.max(FOLLOWING.leastOfSpeed * speed[eid], pace * (1 + FOLLOWING.slack) + gap / FOLLOWING.seconds),
    )
    if (stance[other] & Stance.Stalled) noteObstacle(other)
  }

  function stepAside(walks: boolean): void {
    const { du, dv, apart, berth, closingU, closingV, toClosest, toTouch } = meeting
    const closing = Math.sqrt(closingU * closingU + closingV * closingV)
    const offLeft = (closingU * dv - closingV * du) / closing
    const side = offLeft + (walks ? HANDEDNESS.pastWalker : HANDEDNESS.pastStander) * apart > 0 ? 1 : -1
    const urgency = (SIDESTEP.gain * (1 - toTouch / HORIZON)) / Math.max(toClosest, SIDESTEP.leastSeconds)
    const push = ((side * berth - offLeft) * urgency) / closing
    seen.asideU += closingV * push
    seen.asideV -= closingU * push
  }

  /** For one whom it would come too near. */
  function sizeUp(eid: number, other: number): void {
    seen.meetings++
    if (travel[eid] < Travel.Unplanned || meeting.toClosest === 0) return
    const toGoalU = goalU[eid] - bodies[eid * Body.Size + Body.U]
    const toGoalV = goalV[eid] - bodies[eid * Body.Size + Body.V]
    const untilThen = meeting.toTouch * speed[eid] + stopDistance[eid]
    if (untilThen * untilThen > toGoalU * toGoalU + toGoalV * toGoalV) return
    const walks = (stance[other] & Stance.Walks) !== 0
    if (!walks) noteObstacle(other)
    const offGoalU = meeting.du - toGoalU
    const offGoalV = meeting.dv - toGoalV
    const size = bodies[other * Body.Size + Body.Radius]
    if (offGoalU * offGoalU + offGoalV * offGoalV < size * size) {
      if (stance[eid] & Stance.Tracks || (!walks && isFixed(other))) {
        quarry[eid] = other
        note(eid)
      }
    } else if (walks && follows(eid, other)) keepBehind(eid, other)
    else stepAside(walks)
  }

  /** Leaves in `found` only the others who touch `area`. Without a branch, which the processor could not predict. */
  function findInSight(eid: number): number {
    const { u, v, reach } = area
    let kept = 0
    for (let at = 0, count = find(eid); at < count; at++) {
      const other = (found[kept] = found[at])
      const du = bodies[other * Body.Size + Body.U] - u
      const dv = bodies[other * Body.Size + Body.V] - v
      const inSight = reach + bodies[other * Body.Size + Body.Radius]
      kept += +(du * du + dv * dv <= inSight * inSight) & +(other !== eid)
    }
    return kept
  }

  /** It sets the velocity that it would like against the one that each other has. Returns how many it may soon touch. */
  function survey(eid: number, hasMomentum: boolean): number {
    const ownU = bodies[eid * Body.Size + Body.U]
    const ownV = bodies[eid * Body.Size + Body.V]
    const ownRadius = bodies[eid * Body.Size + Body.Radius]
    const pace = speed[eid]
    const preferredU = directionU[eid] * pace
    const preferredV = directionV[eid] * pace
    const range = Math.min(pace, (SIGHT.mostRadii * ownRadius) / SIGHT.reach)
    const sightU = directionU[eid] * range * SIGHT.ahead
    const sightV = directionV[eid] * range * SIGHT.ahead
    area.reach = ownRadius * (1 + BERTH) + range * SIGHT.reach
    const untilNext = (stance[eid] & Stance.Strolls ? 2 : 1) / LOOKS_PER_SECOND
    const swerve = pace * untilNext * SWERVE
    const lagU = hasMomentum ? bodies[eid * Body.Size + Body.VelocityU] - preferredU : 0
    const lagV = hasMomentum ? bodies[eid * Body.Size + Body.VelocityV] - preferredV : 0
    area.u = ownU + sightU
    area.v = ownV + sightV
    seen.asideU = seen.asideV = 0
    seen.allowed = pace
    seen.meetings = 0
    seen.toObstacle = Infinity
    seen.obstacle = NOBODY
    let listed = 0

    for (let at = 0, count = findInSight(eid); at < count; at++) {
      const other = found[at]
      const body = other * Body.Size
      const du = bodies[body + Body.U] - ownU
      const dv = bodies[body + Body.V] - ownV
      const otherRadius = bodies[body + Body.Radius]
      const closingU = preferredU - bodies[body + Body.VelocityU]
      const closingV = preferredV - bodies[body + Body.VelocityV]
      const closingSquared = closingU * closingU + closingV * closingV + 1e-12
      const berth = ownRadius + otherRadius + BERTH * (ownRadius < otherRadius ? ownRadius : otherRadius)
      const squared = du * du + dv * dv
      const along = du * closingU + dv * closingV
      // These two are kept within their bounds without a branch, which the processor could not predict.
      const toClosest = (along + Math.abs(along)) / (2 * closingSquared)
      const driftU = closingU + lagU
      const driftV = closingV + lagV
      const driftSquared = driftU * driftU + driftV * driftV + 1e-12
      const driftAlong = du * driftU + dv * driftV
      const limit = untilNext * driftSquared
      const soon = (Math.abs(driftAlong) - Math.abs(driftAlong - limit) + limit) / (2 * driftSquared)
      const near = ownRadius + otherRadius + (berth - ownRadius - otherRadius) / 2 + swerve
      const isNear = squared - soon * (2 * driftAlong - soon * driftSquared) < near * near
      const within = berth * berth - (squared - along * toClosest)
      if (!isNear && !(within > 0)) continue
      if (!canMeet(eid, other)) continue
      if (isNear && listed++ < MOST_NEIGHBOURS) neighbours[eid * MOST_NEIGHBOURS + listed - 1] = other
      if (!(within > 0)) continue
      const toTouch = toClosest - Math.sqrt(within / closingSquared)
      if (toTouch >= HORIZON) continue
      meeting.du = du
      meeting.dv = dv
      meeting.apart = ownRadius + otherRadius
      meeting.berth = berth
      meeting.closingU = closingU
      meeting.closingV = closingV
      meeting.toClosest = toClosest
      meeting.toTouch = toTouch > 0 ? toTouch : 0
      sizeUp(eid, other)
    }
    return listed
  }

  /** Looks ahead and to one side, by so many half radii each. */
  function hasWallBeside(eid: number, side: 1 | -1, halfRadii: number): boolean {
    if (polygon[eid] === NO_POLYGON) return false
    const far = (radius[eid] * halfRadii) / 2
    if ((stance[eid] & Stance.HasRoom ? coast[eid] : 0) + room[eid] >= 1.5 * far) return false
    self.u = bodies[eid * Body.Size + Body.U]
    self.v = bodies[eid * Body.Size + Body.V]
    self.polygon = polygon[eid]
    beside.u = self.u + (directionU[eid] - directionV[eid] * side) * far
    beside.v = self.v + (directionV[eid] + directionU[eid] * side) * far
    return surface.trace(self, beside) === NO_POLYGON
  }

  /** For a follower. Only before a doorway or a full goal does it wait its turn. Returns the side to which it swings out, if any. */
  function keepAbreast(eid: number): number {
    const hasCorner = traits[eid * Trait.Size + Trait.HasCorner] === 1
    const outside = hasCorner ? openSideOf(eid) : 0
    // On the outside of a horde, it sees past the corner long before it is near.
    if (hasCorner) isDoubtful[eid] = 1
    if (hasCorner ? outside !== 0 : !(stance[eid] & Stance.Queues))
      seen.allowed = Math.max(seen.allowed, ABREAST.leastOfSpeed * speed[eid])
    return outside
  }

  /** It steps to one side and slows, but never backs off: in a crush that would be dithering. */
  function chooseSidestep(eid: number): void {
    const pace = speed[eid]
    const patience = Math.max(0, 1 - heldUp[eid] / SIDESTEP.patience)
    let left = Math.max(-pace, Math.min(pace, seen.asideV * directionU[eid] - seen.asideU * directionV[eid])) * patience
    if (seen.allowed < pace) {
      const outside = keepAbreast(eid)
      left += outside * ABREAST.swing * (pace - seen.allowed) * patience
    }
    if (left !== 0 && hasWallBeside(eid, left > 0 ? 1 : -1, 1)) left = 0
    if (heldUp[eid] > 0 && (hasWallBeside(eid, 1, 6) || hasWallBeside(eid, -1, 6))) stance[eid] |= Stance.Confined
    const back = -seen.asideU * directionU[eid] - seen.asideV * directionV[eid]
    const slowing = Math.max(0, Math.min(SIDESTEP.slowing * pace, back)) * patience
    const braking = Math.min(pace, slowing + pace - seen.allowed)
    const ahead = pace - braking
    const scale = Math.min(1, pace / Math.sqrt(ahead * ahead + left * left + 1e-30))
    sidestepU[eid] = directionU[eid] * (ahead * scale - pace) - directionV[eid] * left * scale
    sidestepV[eid] = directionV[eid] * (ahead * scale - pace) + directionU[eid] * left * scale
    if (left !== 0 || braking > 0) stance[eid] |= Stance.Crowded
  }

  function countStanders(eid: number): number {
    let count = 0
    for (let at = eid * MOST_NEIGHBOURS, end = at + MOST_NEIGHBOURS; at < end && neighbours[at] !== NOBODY; at++)
      count += +!(stance[neighbours[at]] & Stance.Walks)
    return count
  }

  function isOffPace(eid: number): boolean {
    const offU = wantedU[eid] - directionU[eid] * speed[eid]
    const offV = wantedV[eid] - directionV[eid] * speed[eid]
    return offU * offU + offV * offV > SETTLED * SETTLED * speed[eid] * speed[eid]
  }

  function lookAfresh(eid: number): boolean {
    const before = stance[eid]
    stance[eid] = (before & ~SEEN) | Stance.HasLooked
    if (!(before & Stance.HasLooked)) stance[eid] &= ~CORNER_ROOM
    if (speed[eid] <= STROLL * radius[eid]) stance[eid] |= Stance.Strolls
    if (radius[eid] === 0) return true
    const listed = survey(eid, (before & MOMENTUM) === MOMENTUM)
    if (listed < MOST_NEIGHBOURS) neighbours[eid * MOST_NEIGHBOURS + listed] = NOBODY
    stance[eid] |=
      (listed <= MOST_NEIGHBOURS ? Stance.HasList : 0) | (listed > 0 ? Stance.Crowded | Stance.HasNeighbours : 0)
    if (seen.meetings > 0) chooseSidestep(eid)
    else sidestepU[eid] = sidestepV[eid] = 0
    if (seen.obstacle !== NOBODY && listed >= THRONG && countStanders(eid) >= THRONG) stance[eid] |= Stance.Confined
    if (seen.obstacle !== NOBODY || before & (Stance.Queues | Stance.Waits))
      queueing.consider(eid, seen.obstacle, listed)
    if (before & ~stance[eid] & Stance.Crowded && before & Stance.Walks && isOffPace(eid)) stance[eid] |= Stance.Crowded
    const after = stance[eid]
    if (after & before & Stance.Waits) stance[eid] = (after & ~Stance.Crowded) | (before & Stance.Crowded)
    if ((after | before) & Stance.Waits) return (after & before & Stance.Waits) !== 0
    return !(after & Stance.Crowded) || (after & Stance.HasRoom) !== 0
  }

  return (eid) => {
    const flags = stance[eid]
    if (flags & Stance.Walks || !(flags & Stance.HasLooked)) return lookAfresh(eid)
    // Whoever comes near one who stands does the looking.
    return !(flags & Stance.Waits) || queueing.isStillBlocked(eid) || lookAfresh(eid)
  }
}
