import { Direction } from '../../engine/base/index.ts'
import { isAfoot } from '../kernel/kinship.ts'
import { Body } from '../kernel/rows.ts'
import { Stance } from '../kernel/stance.ts'
import { accelerate, faceWay, keepMomentum, keepToSpeed, setOut, takeWish } from '../kernel/steering.ts'
import { Travel } from '../kernel/travel.ts'
import { turn } from '../kernel/turning.ts'
import { NO_CROSSING } from '../mesh/links.ts'
import { leaveSpeedToClimb } from './flight.ts'
import { isLinkAhead } from './link-crosser.ts'
import type { NavigationStore } from './store.ts'

/**
 * Returns the function that steers a range of the navigators that the kernel deferred: vehicles, flyers and those off
 * the mesh.
 */
export function createVehicleSteering(store: NavigationStore): (first: number, end: number) => void {
  const { crowd, travel, crossing, stance, acceleration, turnRate, stopDistance, heading, bearing, flies } = store
  const { next, count } = store.paths
  const { bodies, wish, deferred } = crowd
  const facing = new Direction()

  /** A vehicle moves only in the direction that it faces, and slowly enough not to circle its corner. */
  function followHeading(eid: number): void {
    const pace = Math.sqrt(wish.u * wish.u + wish.v * wish.v)
    if (pace === 0) return
    facing.x = wish.u
    facing.y = wish.v
    bearing[eid] = facing.findAngle().radians
    turn(crowd, eid)
    facing.radians = heading[eid]
    facing.findVector()
    const across = Math.abs(facing.x * wish.v - facing.y * wish.u) / pace
    const ahead = Math.max(0, facing.x * wish.u + facing.y * wish.v)
    const allowed = Math.min(ahead, (turnRate[eid] * wish.toCorner) / (2 * across + 1e-30))
    wish.u = facing.x * allowed
    wish.v = facing.y * allowed
  }

  /** Slows the vehicle so that it can stop at its goal, or at a link. */
  function brake(eid: number): void {
    const isLast = next[eid] + 1 === count[eid]
    if (!isLast && !isLinkAhead(store, eid)) return
    const left = isLast ? Math.max(wish.toCorner - stopDistance[eid], 0.05 * wish.toCorner) : wish.toCorner
    const squared = wish.u * wish.u + wish.v * wish.v
    const scale = Math.sqrt(Math.min(1, (1.6 * acceleration[eid] * left) / (squared + 1e-30)))
    wish.u *= scale
    wish.v *= scale
  }

  function steer(eid: number): void {
    setOut(crowd, eid)
    const walks = (stance[eid] & Stance.Walks) !== 0
    if (walks && flies[eid]) leaveSpeedToClimb(store, eid, wish)
    keepToSpeed(crowd)
    if (walks && turnRate[eid] > 0) followHeading(eid)
    else faceWay(crowd, eid)
    if (acceleration[eid] === 0) keepMomentum(crowd, eid)
    else if (!(stance[eid] & Stance.Reels)) {
      if (walks && travel[eid] !== Travel.Steered) brake(eid)
      accelerate(crowd, eid)
    }
    takeWish(crowd, eid)
  }

  function holdStill(eid: number): void {
    bodies[eid * Body.Size + Body.StepU] = bodies[eid * Body.Size + Body.StepV] = 0
    if (crossing[eid] === NO_CROSSING) return
    stance[eid] = (stance[eid] | Stance.Crowded) & ~Stance.HasList
    turn(crowd, eid)
  }

  return (first, end) => {
    for (let at = first; at < end; at++)
      if (isAfoot(crowd, deferred[at])) steer(deferred[at])
      else holdStill(deferred[at])
  }
}
