import type { Spot } from '../base/spot.ts'
import { findBodies } from '../kernel/grid-queries.ts'
import { collide } from '../kernel/kinship.ts'
import { Body } from '../kernel/rows.ts'
import type { Frame } from './frame.ts'
import type { NavigationStore } from './store.ts'

/** Whether a navigator standing at `spot` would collide with `other`, going by height and layers. */
export const canMeetAt = ({ crowd, navMesh }: NavigationStore, eid: number, other: number, spot: Spot): boolean =>
  Math.abs(crowd.bodies[other * Body.Size + Body.Height] - spot.height) <= navMesh.ground.agentHeight &&
  collide(crowd, eid, other)

/**
 * Whether none of the bodies that `counts` picks reaches into the circle round `spot`. Its radius must be in
 * `crowd.area.reach`, since V8 boxes a float that crosses a call.
 */
export function isBareAt(
  store: NavigationStore,
  eid: number,
  spot: Spot,
  counts?: (other: number, eid: number) => boolean,
): boolean {
  const { area, bodies, found } = store.crowd
  area.u = spot.u
  area.v = spot.v
  for (let at = 0, count = findBodies(store.crowd, eid, 0); at < count; at++) {
    const other = found[at]
    if (counts?.(other, eid) === false) continue
    const du = bodies[other * Body.Size + Body.U] - spot.u
    const dv = bodies[other * Body.Size + Body.V] - spot.v
    const near = area.reach + bodies[other * Body.Size + Body.Radius]
    if (du * du + dv * dv < near * near && canMeetAt(store, eid, other, spot)) return false
  }
  return true
}

/** The cache key of the last query about a goal. A whole mob makes the same query in one step. */
export class GoalQuestion {
  u = NaN
  v = NaN
  radius = NaN
  stop = NaN
  private height = NaN
  private layers = 0
  private ignoredLayers = 0
  private frameNumber = -1

  constructor(
    private readonly store: NavigationStore,
    private readonly frame: Frame,
  ) {}

  /** Sets the key to a navigator's. False if that changed nothing, so that the cached answer still holds. */
  renew(eid: number): boolean {
    const { goal, radius, stopDistance, layers, ignoredLayers } = this.store
    const isKnown =
      this.frameNumber === this.frame.number &&
      this.u === goal.u[eid] &&
      this.v === goal.v[eid] &&
      this.height === goal.height[eid] &&
      this.radius === radius[eid] &&
      this.stop === stopDistance[eid] &&
      this.layers === layers[eid] &&
      this.ignoredLayers === ignoredLayers[eid]
    if (isKnown) return false
    this.frameNumber = this.frame.number
    this.u = goal.u[eid]
    this.v = goal.v[eid]
    this.height = goal.height[eid]
    this.radius = radius[eid]
    this.stop = stopDistance[eid]
    this.layers = layers[eid]
    this.ignoredLayers = ignoredLayers[eid]
    return true
  }
}
