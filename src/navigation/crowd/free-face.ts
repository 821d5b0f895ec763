import { NO_POLYGON, Spot } from '../base/spot.ts'
import { Stance } from '../kernel/stance.ts'
import type { Hole } from '../mesh/obstacle.ts'
import { isInThrongAt, nearestFace, radiusOn } from './faces.ts'
import { isBareAt } from './goal-question.ts'
import type { NavigationStore } from './store.ts'

/** How far a navigator looks for room to each side, in steps of its radius. */
const MOST_STEPS = 48
/** In radii: the least distance from a building at which short straight steps get round its corners. */
const LEAST_BERTH = 1.6

/**
 * Returns a function that tells on which side a navigator finds the nearest room at a building: 1 for left, -1 for
 * right, or 0 for here or nowhere. This makes navigators that all come from one side surround the building.
 */
export function createFreeFaceFinder(store: NavigationStore): (eid: number, building: Hole) => number {
  const { radius, orderedStop, stance, crowd } = store
  const { surface } = store.navMesh
  const [left, right, next] = [new Spot(), new Spot(), new Spot()]

  /** Moves `place` a radius to one side, at the stopping distance from the building. False if a wall is in the way. */
  function stepAlong(place: Spot, side: number, eid: number, building: Hole): boolean {
    let face = nearestFace(building, place, place, store)
    const step = (side * radius[eid]) / face.distanceTo(place)
    next.u = place.u + (place.v - face.v) * step
    next.v = place.v - (place.u - face.u) * step
    face = nearestFace(building, next, place, store)
    const berth = Math.max(orderedStop[eid], LEAST_BERTH * radiusOn(store, store.sheet[eid]))
    const scale = berth / face.distanceTo(next)
    if (!Number.isFinite(scale)) return false
    next.u = face.u + (next.u - face.u) * scale
    next.v = face.v + (next.v - face.v) * scale
    next.height = place.height
    next.polygon = surface.trace(place, next)
    place.copy(next)
    return place.polygon !== NO_POLYGON
  }

  const isOtherStander = (other: number, eid: number): boolean => other !== eid && !(stance[other] & Stance.Walks)

  function isFree(place: Spot, eid: number): boolean {
    crowd.area.reach = radius[eid]
    return isBareAt(store, eid, place, isOtherStander)
  }

  return (eid, building) => {
    store.placed.load(eid, left).polygon = store.polygon[eid]
    if (!isInThrongAt(nearestFace(building, left, left, store), store, eid, left)) return 0
    if (!stepAlong(left, 0, eid, building) || isFree(left, eid)) return 0
    right.copy(left)
    for (let steps = 0, isLeftOpen = true, isRightOpen = true; steps < MOST_STEPS; steps++) {
      isLeftOpen &&= stepAlong(left, 1, eid, building)
      if (isLeftOpen && isFree(left, eid)) return 1
      isRightOpen &&= stepAlong(right, -1, eid, building)
      if (isRightOpen && isFree(right, eid)) return -1
    }
    return 0
  }
}
