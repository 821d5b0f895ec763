import { NO_POLYGON, Spot } from '../base/spot.ts'
import { Body, type Frame } from './frame.ts'
import { Stance } from './stance.ts'
import type { NavigationStore } from './store.ts'

/** The share of the floor round a goal that is under standing bodies when there is no room left. Packed, they cover 0.85. */
const FULL = { toBegin: 0.6, toGoOn: 0.52 }
/** The floor that counts reaches two radii beyond the stopping distance, or beyond this many if that is less. */
const MOST_RADII = 3
/** Those who were sent to a goal within this many times that floor's area want the same place. */
const RIVALRY = 3
/** Eight points round a unit circle, by which to tell how much of it is floor. */
const RING = [1, Math.SQRT1_2, 0, -Math.SQRT1_2, -1, -Math.SQRT1_2, 0, Math.SQRT1_2]

/** Returns a function that tells whether so many stand at a navigator's goal that it should queue rather than push in. */
export function createGoalCheck(store: NavigationStore, frame: Frame): (eid: number) => boolean {
  const { goal, radius, stopDistance, stance, layers, ignoredLayers } = store
  const { bodies } = frame
  const { area, found, find } = frame.grid
  const { surface, locator, ground } = store.navMesh
  const { collide, isFixed } = frame.kinship
  const [centre, point] = [new Spot(), new Spot()]
  /** A whole mob asks the same question in one frame. */
  const last = { u: NaN, v: NaN, height: NaN, reach: NaN, layers: 0, ignoredLayers: 0, frame: -1, cover: NaN }

  /** One who was sent elsewhere, and has only been pushed here, can be pushed on. */
  function isRival(eid: number, other: number): boolean {
    const du = goal.u[other] - last.u
    const dv = goal.v[other] - last.v
    const stays = du * du + dv * dv < RIVALRY * last.reach * last.reach || (stance[other] & Stance.Waits) !== 0
    return (stays || isFixed(other)) && collide(eid, other)
  }

  function measureCover(eid: number): void {
    const { reach } = last
    let covered = 0
    area.u = centre.u
    area.v = centre.v
    area.reach = reach
    for (let at = 0, count = find(0); at < count; at++) {
      const other = found[at]
      const body = other * Body.Size
      const du = bodies[body + Body.U] - centre.u
      const dv = bodies[body + Body.V] - centre.v
      const size = bodies[body + Body.Radius]
      const inside = (reach + size - Math.sqrt(du * du + dv * dv)) / (2 * Math.min(size, reach))
      if (!(inside > 0) || stance[other] & Stance.Walks) continue
      if (Math.abs(bodies[body + Body.Height] - centre.height) > ground.agentHeight) continue
      if (isRival(eid, other)) covered += Math.min(1, inside) * Math.min(1, (size * size) / (reach * reach))
    }
    let floor = 1
    for (let at = 0; at < RING.length; at++) {
      point.u = centre.u + RING[at] * reach * 0.75
      point.v = centre.v + RING[(at + 2) & 7] * reach * 0.75
      if (surface.trace(centre, point) !== NO_POLYGON) floor++
    }
    last.cover = (covered * (RING.length + 1)) / floor
  }

  return (eid) => {
    const reach = Math.min(stopDistance[eid], MOST_RADII * radius[eid]) + 2 * radius[eid]
    goal.load(eid, centre)
    const isKnown =
      last.frame === frame.number &&
      last.u === centre.u &&
      last.v === centre.v &&
      last.height === centre.height &&
      last.reach === reach &&
      last.layers === layers[eid] &&
      last.ignoredLayers === ignoredLayers[eid]
    if (!isKnown) {
      last.frame = frame.number
      last.u = centre.u
      last.v = centre.v
      last.height = centre.height
      last.reach = reach
      last.layers = layers[eid]
      last.ignoredLayers = ignoredLayers[eid]
      if (!locator.snap(centre, 0)) store.destination.load(eid, centre).polygon = store.destinationPolygon[eid]
      surface.pullInside(centre)
      measureCover(eid)
    }
    return last.cover >= (stance[eid] & Stance.Queues ? FULL.toGoOn : FULL.toBegin)
  }
}
