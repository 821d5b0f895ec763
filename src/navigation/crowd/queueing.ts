import { cannotMove, haveOneGoal } from '../kernel/kinship.ts'
import { Body, NOBODY } from '../kernel/rows.ts'
import { Stance } from '../kernel/stance.ts'
import { bars, frontOf, isWithin, Reach } from '../kernel/waiting.ts'
import { holeOfQuarry } from './faces.ts'
import type { Frame } from './frame.ts'
import { createFreeFaceFinder } from './free-face.ts'
import { createFreeSideFinder } from './free-side.ts'
import { createGoalCheck } from './goal-room.ts'
import type { NavigationStore } from './store.ts'
import { createWays, NO_TURN } from './ways.ts'

/**
 * Two goals belong to one mob if they are within `radii` radii of each other, plus `shareOfWay` of the remaining
 * distance.
 */
const SAME_MOB = { radii: 12, shareOfWay: 0.5 }
/**
 * A navigator with this many neighbours, and this many radii from its goal, waits at once, or a large mob would mill
 * about.
 */
const HEMMED = { neighbours: 2, radii: 15 }
/** Another navigator counts as ahead if the cosine of the angle to it is above this. */
const AHEAD = 0.5
/** A queueing navigator that others have held up for this many seconds stops and waits. */
const PATIENCE = 0.6

/** A navigator that is held up this long by a body that it cannot push looks for a way round. */
const SECONDS_TO_DETOUR = 0.2
/** In radii. A navigator joins a stalled queue if its own path passes this near to the queue's front. */
const SAME_WAY = 8

const DETOURS = Stance.DetoursLeft | Stance.DetoursRight

/**
 * A navigator whose goal is full, or whose way is barred, pushes nobody: it goes round while it can, and then waits.
 * Returns the function that decides this, given the first body in a walker's way and the walker's number of neighbours.
 */
export function createQueueing(
  store: NavigationStore,
  frame: Frame,
): (eid: number, obstacle: number, near: number) => void {
  const { radius, directionU, directionV, aimU, aimV, stance, quarry, blocker, stopDistance, heldUp } = store
  const { u: goalU, v: goalV } = store.goal
  const { crowd } = store
  const { bodies } = crowd
  const isGoalFull = createGoalCheck(store, frame)
  const freeSideOf = createFreeSideFinder(store, frame)
  const freeFaceOf = createFreeFaceFinder(store)
  const ways = createWays(store)

  function mustQueue(eid: number, stander: number): boolean {
    if (quarry[eid] !== NOBODY && (quarry[eid] === stander || quarry[eid] === quarry[stander])) return true
    const toGoal =
      Math.abs(goalU[eid] - bodies[eid * Body.Size + Body.U]) + Math.abs(goalV[eid] - bodies[eid * Body.Size + Body.V])
    const between = Math.abs(goalU[eid] - goalU[stander]) + Math.abs(goalV[eid] - goalV[stander])
    const near = SAME_MOB.radii * radius[eid]
    const isOneMob = toGoal < stopDistance[eid] + near || between < near + SAME_MOB.shareOfWay * toGoal
    return isOneMob && isGoalFull(eid)
  }

  function isAhead(eid: number, other: number): boolean {
    const du = bodies[other * Body.Size + Body.U] - bodies[eid * Body.Size + Body.U]
    const dv = bodies[other * Body.Size + Body.V] - bodies[eid * Body.Size + Body.V]
    return du * directionU[eid] + dv * directionV[eid] > AHEAD * Math.sqrt(du * du + dv * dv)
  }

  function isFarOut(eid: number): boolean {
    const du = goalU[eid] - bodies[eid * Body.Size + Body.U]
    const dv = goalV[eid] - bodies[eid * Body.Size + Body.V]
    return Math.sqrt(du * du + dv * dv) > stopDistance[eid] + HEMMED.radii * radius[eid]
  }

  function wait(eid: number, behind: number, reason: Stance.Queues | Stance.Stalled): void {
    stance[eid] = (stance[eid] & ~(Stance.Queues | Stance.Stalled)) | reason | Stance.Waits
    blocker[eid] = behind
    heldUp[eid] = 0
  }

  function sideWithRoom(eid: number): number {
    const building = store.flies[eid] ? undefined : holeOfQuarry(store, eid)
    return building ? freeFaceOf(eid, building) : freeSideOf(eid)
  }

  function flowRound(eid: number, obstacle: number, near: number): void {
    if (!(stance[eid] & Stance.Waits)) {
      stance[eid] |= Stance.Queues
      if (!isWithin(crowd, eid, obstacle, Reach.ToFlow)) return
      const isHemmedIn =
        near >= HEMMED.neighbours &&
        isFarOut(eid) &&
        isWithin(crowd, eid, obstacle, Reach.ToWait) &&
        isAhead(eid, obstacle)
      if (isHemmedIn) return wait(eid, obstacle, Stance.Queues)
    }
    ways.measure(eid)
    const side = haveOneGoal(crowd, eid, obstacle) ? sideWithRoom(eid) : 0
    const round = side === 0 ? NO_TURN : ways.round(eid, side)
    const turn = heldUp[eid] > PATIENCE ? NO_TURN : round === NO_TURN ? ways.best(eid) : round
    if (turn !== NO_TURN) return ways.take(eid, turn)
    wait(eid, ways.ahead() === NOBODY ? obstacle : ways.ahead(), Stance.Queues)
  }

  /**
   * Follows the edge of the blocking bodies to the left, then to the right if a wall ends that. If a wall ends both, it
   * waits.
   */
  function detour(eid: number, obstacle: number): void {
    ways.measure(eid)
    if (ways.ahead() === NOBODY) return
    let turn = NO_TURN
    // In the open there is always a way round, so keep trying, even while the crowd leaves no room.
    if (!ways.isNearWall(eid)) {
      stance[eid] &= ~Stance.Stalled
      if (!(stance[eid] & DETOURS)) stance[eid] |= Stance.DetoursLeft
      turn = ways.round(eid, stance[eid] & Stance.DetoursRight ? -1 : 1)
      if (turn !== NO_TURN) ways.take(eid, turn)
      return
    }
    if (!(stance[eid] & Stance.DetoursRight)) {
      stance[eid] |= Stance.DetoursLeft
      turn = ways.round(eid, 1)
    }
    if (turn === NO_TURN && !(stance[eid] & Stance.Stalled)) {
      stance[eid] |= Stance.DetoursRight
      turn = ways.round(eid, -1)
    }
    if (turn !== NO_TURN && !(stance[eid] & Stance.Stalled)) return ways.take(eid, turn)
    stance[eid] |= Stance.Stalled
    if (isWithin(crowd, eid, obstacle, Reach.ToStay)) wait(eid, obstacle, Stance.Stalled)
  }

  /**
   * Whether a navigator's path passes the front of the stalled queue that `other` is in, and that queue is not waiting
   * for it.
   */
  function mustJoin(eid: number, other: number): boolean {
    // If `other` cannot push it, then by standing still it would bar the way of the navigator that it waits for.
    if (cannotMove(crowd, other, eid)) return false
    const front = frontOf(crowd, eid, other)
    if (front === NOBODY || !(stance[front] & Stance.Waits || ways.isNearWall(front))) return false
    // A queue whose cause has gone must dissolve, not close into a ring.
    if (stance[front] & Stance.Waits && !(blocker[front] !== NOBODY && bars(crowd, blocker[front], front))) return false
    const du = bodies[front * Body.Size + Body.U] - bodies[eid * Body.Size + Body.U]
    const dv = bodies[front * Body.Size + Body.V] - bodies[eid * Body.Size + Body.V]
    const toAim =
      (aimU[eid] - bodies[eid * Body.Size + Body.U]) * directionU[eid] +
      (aimV[eid] - bodies[eid * Body.Size + Body.V]) * directionV[eid]
    const along = Math.max(0, Math.min(toAim, du * directionU[eid] + dv * directionV[eid]))
    return Math.abs(du - directionU[eid] * along) + Math.abs(dv - directionV[eid] * along) < SAME_WAY * radius[eid]
  }

  function consider(eid: number, obstacle: number, near: number): void {
    const before = stance[eid]
    if (obstacle !== NOBODY && !(stance[obstacle] & Stance.Walks) && mustQueue(eid, obstacle)) {
      stance[eid] &= ~Stance.Stalled
      return flowRound(eid, obstacle, near)
    }
    stance[eid] &= ~(Stance.Queues | Stance.Waits)
    if (obstacle !== NOBODY && bars(crowd, obstacle, eid)) {
      if (before & (DETOURS | Stance.Stalled) || heldUp[eid] > SECONDS_TO_DETOUR) detour(eid, obstacle)
      return
    }
    if (before & Stance.Waits) stance[eid] &= ~(Stance.Stalled | DETOURS)
    if (obstacle === NOBODY || !(stance[obstacle] & Stance.Stalled)) return
    if (isWithin(crowd, eid, obstacle, Reach.ToStay) && mustJoin(eid, obstacle)) wait(eid, obstacle, Stance.Stalled)
  }

  return consider
}
