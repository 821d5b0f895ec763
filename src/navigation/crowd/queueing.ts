import { Body, type Frame } from './frame.ts'
import { createFreeSideFinder } from './free-side.ts'
import { createGoalCheck } from './goal-room.ts'
import { Stance } from './stance.ts'
import { NOBODY, type NavigationStore } from './store.ts'
import { createWays, NO_TURN } from './ways.ts'

/** Goals belong to one mob if they are within this many radii of each other, and this share of the way that is left. */
const SAME_MOB = { radii: 12, shareOfWay: 0.5 }
/** One who waits watches only the one ahead, and looks all round on one look in this many, a power of two. */
const LOOKS_ALL_ROUND = 32
/** With so many neighbours, and so many radii from its goal, it waits at once, or a large mob would mill about. */
const HEMMED = { neighbours: 2, radii: 15 }
/** In its own radii beyond the other's body: from where it waits for another, stays waiting, and looks for a way round. */
const REACH = { toWait: 1.35, toStay: 2, toFlow: 3 }
/** The cosine within which one that it waits for is ahead. */
const AHEAD = 0.5
/** One who queues, and is held up by others who do for this many seconds, waits too. */
const PATIENCE = 0.6

/** One who is held up this long by somebody whom it cannot move looks for a way round. */
const SECONDS_TO_DETOUR = 0.2
/** In radii. It joins a stalled queue if its own way leads this near to the front of that. */
const SAME_WAY = 8
const LONGEST_QUEUE = 256

const DETOURS = Stance.DetoursLeft | Stance.DetoursRight

export interface Queueing {
  /** Decides whether a walker queues, given the first in its way and its number of neighbours, and if so where it goes or that it waits. */
  consider: (eid: number, obstacle: number, near: number) => void
  isStillBlocked: (eid: number) => boolean
}

/** One whose goal is full, or whose way is barred, pushes nobody. It goes round while it can, and then waits. */
export function createQueueing(store: NavigationStore, frame: Frame): Queueing {
  const { radius, directionU, directionV, aimU, aimV, stance, quarry, blocker, stopDistance, quirk, counters, heldUp } =
    store
  const { u: goalU, v: goalV } = store.goal
  const { bodies } = frame
  const { cannotMove, haveOneGoal } = frame.kinship
  const isGoalFull = createGoalCheck(store, frame)
  const freeSideOf = createFreeSideFinder(store, frame)
  const ways = createWays(store, frame)
  const apart = { distance: NaN, ahead: NaN }

  function mustQueue(eid: number, stander: number): boolean {
    if (quarry[eid] !== NOBODY && (quarry[eid] === stander || quarry[eid] === quarry[stander])) return true
    const toGoal =
      Math.abs(goalU[eid] - bodies[eid * Body.Size + Body.U]) + Math.abs(goalV[eid] - bodies[eid * Body.Size + Body.V])
    const between = Math.abs(goalU[eid] - goalU[stander]) + Math.abs(goalV[eid] - goalV[stander])
    const near = SAME_MOB.radii * radius[eid]
    const isOneMob = toGoal < stopDistance[eid] + near || between < near + SAME_MOB.shareOfWay * toGoal
    return isOneMob && isGoalFull(eid)
  }

  /** Also sets `apart`. */
  function isWithin(eid: number, other: number, radii: number): boolean {
    const du = bodies[other * Body.Size + Body.U] - bodies[eid * Body.Size + Body.U]
    const dv = bodies[other * Body.Size + Body.V] - bodies[eid * Body.Size + Body.V]
    apart.distance = Math.sqrt(du * du + dv * dv)
    apart.ahead = du * directionU[eid] + dv * directionV[eid]
    return apart.distance < bodies[other * Body.Size + Body.Radius] + radii * radius[eid]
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

  function flowRound(eid: number, obstacle: number, near: number): void {
    if (!(stance[eid] & Stance.Waits)) {
      stance[eid] |= Stance.Queues
      if (!isWithin(eid, obstacle, REACH.toFlow)) return
      const isHemmedIn =
        near >= HEMMED.neighbours &&
        isFarOut(eid) &&
        isWithin(eid, obstacle, REACH.toWait) &&
        apart.ahead > AHEAD * apart.distance
      if (isHemmedIn) return wait(eid, obstacle, Stance.Queues)
    }
    ways.measure(eid)
    const side = haveOneGoal(eid, obstacle) ? freeSideOf(eid) : 0
    const round = side === 0 ? NO_TURN : ways.round(eid, side)
    const turn = heldUp[eid] > PATIENCE ? NO_TURN : round === NO_TURN ? ways.best(eid) : round
    if (turn !== NO_TURN) return ways.take(eid, turn)
    wait(eid, ways.ahead() === NOBODY ? obstacle : ways.ahead(), Stance.Queues)
  }

  const bars = (other: number, eid: number): boolean =>
    radius[other] > 0 && !(stance[other] & Stance.Walks) && cannotMove(eid, other) && quarry[eid] !== other

  /** It follows their edge to the left, and if a wall ends that, to the right. Where a wall ends that too, it waits. */
  function detour(eid: number, obstacle: number): void {
    ways.measure(eid)
    if (ways.ahead() === NOBODY) return
    let turn = NO_TURN
    // In the open there is always a way round, so it tries on, even while the press leaves it no room.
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
    if (isWithin(eid, obstacle, REACH.toStay)) wait(eid, obstacle, Stance.Stalled)
  }

  /** The front of the stalled queue that another is in, or nobody if that queue waits for this one. */
  function frontOf(eid: number, other: number): number {
    let front = other
    for (let links = 0; stance[front] & Stance.Waits; links++) {
      if (blocker[front] === eid || links === LONGEST_QUEUE) return NOBODY
      if (!(stance[blocker[front]] & Stance.Stalled)) break
      front = blocker[front]
    }
    return front
  }

  /** Whether its way leads past the front of the stalled queue that another is in, and that does not wait for it. */
  function mustJoin(eid: number, other: number): boolean {
    // By standing, it would bar the way of the very one whom it waits for.
    if (cannotMove(other, eid)) return false
    const front = frontOf(eid, other)
    if (front === NOBODY || !(stance[front] & Stance.Waits || ways.isNearWall(front))) return false
    // A queue whose cause has gone must dissolve, not close into a ring.
    if (stance[front] & Stance.Waits && !bars(blocker[front], front)) return false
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
    if (obstacle !== NOBODY && bars(obstacle, eid)) {
      if (before & (DETOURS | Stance.Stalled) || heldUp[eid] > SECONDS_TO_DETOUR) detour(eid, obstacle)
      return
    }
    if (before & Stance.Waits) stance[eid] &= ~(Stance.Stalled | DETOURS)
    if (obstacle === NOBODY || !(stance[obstacle] & Stance.Stalled)) return
    if (isWithin(eid, obstacle, REACH.toStay) && mustJoin(eid, obstacle)) wait(eid, obstacle, Stance.Stalled)
  }

  function isStillBlocked(eid: number): boolean {
    const other = blocker[eid]
    if (!(radius[other] > 0)) return false
    const looksAllRound = ((counters.looks + quirk[eid]) & (LOOKS_ALL_ROUND - 1)) === 0
    if (stance[eid] & Stance.Stalled) {
      // A queue closes into a ring if its front comes to be barred by one who waits in it.
      if (looksAllRound && frontOf(eid, other) === NOBODY) return false
      return ((stance[other] & Stance.Stalled) !== 0 || bars(other, eid)) && isWithin(eid, other, REACH.toFlow)
    }
    return !looksAllRound && !(stance[other] & Stance.Walks) && isWithin(eid, other, REACH.toStay)
  }

  return { consider, isStillBlocked }
}
