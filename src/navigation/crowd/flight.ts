// A flyer is a navigator on no polygon. Its path has one corner, and its `room` is infinite.
import { square } from '../../engine/base/index.ts'
import { NO_POLYGON, type Spot } from '../base/spot.ts'
import { Stance } from '../kernel/stance.ts'
import { Travel } from '../kernel/travel.ts'
import { NO_NAME } from '../mesh/polygons.ts'
import type { Frame } from './frame.ts'
import type { NavigationStore } from './store.ts'

export function planFlight(store: NavigationStore, eid: number, goal: Spot): void {
  store.destination.store(eid, goal)
  store.destinationPolygon[eid] = NO_POLYGON
  store.destinationName[eid] = NO_NAME
  store.travel[eid] = Travel.Following
  store.paths.clear(eid)
  store.paths.append(eid, goal)
}

/** Lowers a flyer's top horizontal speed, so that with its climb it flies a straight line at its ordered speed. */
export function leaveSpeedToClimb(store: NavigationStore, eid: number, wish: { toCorner: number; most: number }): void {
  if (store.travel[eid] < Travel.Unplanned) return
  const rise = store.destination.height[eid] - store.placed.height[eid]
  if (rise === 0) return
  wish.most = Math.min(wish.most, (store.speed[eid] * wish.toCorner) / Math.sqrt(square(wish.toCorner) + rise * rise))
}

/** Makes the vertical part of a flyer's step. Call it before the horizontal part. */
export function climb(store: NavigationStore, frame: Frame, eid: number): void {
  const { placed, destination, wanted } = store
  store.room[eid] = Infinity
  wanted.height[eid] = 0
  const rise = destination.height[eid] - placed.height[eid]
  if (rise === 0 || store.travel[eid] < Travel.Unplanned || !(store.stance[eid] & Stance.Walks)) return
  const level = square(destination.u[eid] - placed.u[eid]) + square(destination.v[eid] - placed.v[eid])
  const step = rise * Math.min(1, (store.speed[eid] * frame.dt) / Math.sqrt(level + rise * rise))
  wanted.height[eid] = step * frame.perSecond
  // Coasting only moves horizontally, so a climbing flyer must not coast for long.
  store.isDoubtful[eid] = 1
  if (!store.isVelocityOnly[eid])
    store.position.height[eid] = placed.height[eid] = Math.fround(placed.height[eid] + step)
}
