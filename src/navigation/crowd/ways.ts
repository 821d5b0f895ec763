import { cos, sin } from '../../engine/base/index.ts'
import { NO_POLYGON, Spot } from '../base/spot.ts'
import { Body, LOOKS_PER_SECOND, NOBODY } from '../kernel/rows.ts'
import { Stance } from '../kernel/stance.ts'
import type { NavigationStore } from './store.ts'

/** The directions to try round standing navigators, in degrees, alternately left and right. */
const TURNS = [0, 25, -25, 50, -50, 68, -68, 83, -83, 105, -105, 135, -135].map((degrees) => (degrees * Math.PI) / 180)
const [COSINES, SINES] = [cos, sin].map((of) => Float64Array.from(TURNS, of))
/**
 * In radii: how much nearer to the goal a direction must lead to be worth taking, and how far a way round must be free.
 */
const WAY = { gainWalking: 0.15, gainWaiting: 0.35, round: 2.5 }
const FIRST_WAY_ROUND = 3
/** In radii, along each axis: a wall within this distance counts as near. */
const NEAR_WALL = 4

export const NO_TURN = -1

/**
 * The directions that a navigator could take past standing navigators. All functions but `measure` and `isNearWall`
 * refer to the navigator that was last measured.
 */
export interface Ways {
  measure: (eid: number) => void
  isNearWall: (eid: number) => boolean
  /** The navigator that stands straight ahead, or `NOBODY`. */
  ahead: () => number
  /** The turn that leads nearest to the goal, or `NO_TURN` if none gains enough. */
  best: (eid: number) => number
  /**
   * The smallest turn to the left (1) or the right (-1) that is free of bodies, or `NO_TURN` if there is none or it
   * meets a wall.
   */
  round: (eid: number, side: number) => number
  /** Sets the navigator's sidestep so that it takes that turn, and goes no further than is free. */
  take: (eid: number, turn: number) => void
}

export function createWays(store: NavigationStore): Ways {
  const { radius, speed, directionU, directionV, stance, sidestepU, sidestepV, stopDistance, polygon } = store
  const { u: goalU, v: goalV } = store.goal
  const { crowd, runner } = store
  const { bodies, freeWays: free } = crowd
  const { surface } = store.navMesh
  const [self, end] = [new Spot(), new Spot()]
  const last = { ahead: NOBODY }
  crowd.wayCosines.set(COSINES)
  crowd.waySines.set(SINES)

  function measure(eid: number): void {
    last.ahead = runner.measureWays(eid)
  }

  function isClearOfWalls(eid: number, turn: number): boolean {
    if (store.flies[eid]) return true
    const tried = Math.min(free[turn], radius[eid])
    self.u = bodies[eid * Body.Size + Body.U]
    self.v = bodies[eid * Body.Size + Body.V]
    self.polygon = polygon[eid]
    end.u = self.u + (directionU[eid] * COSINES[turn] - directionV[eid] * SINES[turn]) * tried
    end.v = self.v + (directionV[eid] * COSINES[turn] + directionU[eid] * SINES[turn]) * tried
    return surface.trace(self, end) !== NO_POLYGON
  }

  function isNearWall(eid: number): boolean {
    if (store.flies[eid]) return false
    self.u = bodies[eid * Body.Size + Body.U]
    self.v = bodies[eid * Body.Size + Body.V]
    self.polygon = polygon[eid]
    if (self.polygon === NO_POLYGON) return true
    for (let corner = 0; corner < 4; corner++) {
      end.u = self.u + (corner & 1 ? NEAR_WALL : -NEAR_WALL) * radius[eid]
      end.v = self.v + (corner & 2 ? NEAR_WALL : -NEAR_WALL) * radius[eid]
      if (surface.trace(self, end) === NO_POLYGON) return true
    }
    return false
  }

  /** Every move must get nearer to the goal, so a mob comes to rest. */
  function bestTurn(eid: number): number {
    const least = (stance[eid] & Stance.Waits ? WAY.gainWaiting : WAY.gainWalking) * radius[eid]
    const toGoalU = goalU[eid] - bodies[eid * Body.Size + Body.U]
    const toGoalV = goalV[eid] - bodies[eid * Body.Size + Body.V]
    const toGoal = Math.sqrt(toGoalU * toGoalU + toGoalV * toGoalV)
    for (;;) {
      let best = NO_TURN
      let most = Math.min(least, Math.max(0, toGoal - stopDistance[eid]))
      for (let turn = 0; turn < TURNS.length; turn++) {
        const cosine = COSINES[turn]
        const way = Math.min(free[turn], toGoal * cosine)
        if (!(way > 0)) continue
        const gain = toGoal - Math.sqrt(toGoal * toGoal + way * way - 2 * toGoal * way * cosine)
        if (!(gain > most)) continue
        most = gain
        best = turn
      }
      if (best <= 0 || isClearOfWalls(eid, best)) return best
      free[best] = 0
    }
  }

  function round(eid: number, side: number): number {
    for (let turn = side > 0 ? FIRST_WAY_ROUND : FIRST_WAY_ROUND + 1; turn < TURNS.length; turn += 2)
      if (free[turn] >= WAY.round * radius[eid]) return isClearOfWalls(eid, turn) ? turn : NO_TURN
    return NO_TURN
  }

  function take(eid: number, turn: number): void {
    const pace = Math.min(speed[eid], free[turn] * LOOKS_PER_SECOND)
    const ahead = COSINES[turn] * pace - speed[eid]
    sidestepU[eid] = directionU[eid] * ahead - directionV[eid] * SINES[turn] * pace
    sidestepV[eid] = directionV[eid] * ahead + directionU[eid] * SINES[turn] * pace
    stance[eid] = (stance[eid] & ~Stance.Waits) | Stance.Crowded
  }

  return { measure, isNearWall, ahead: () => last.ahead, best: bestTurn, round, take }
}
