import { NO_POLYGON, Spot } from '../base/spot.ts'
import { findBodies } from '../kernel/grid-queries.ts'
import { isFixed } from '../kernel/kinship.ts'
import { Body } from '../kernel/rows.ts'
import { Stance } from '../kernel/stance.ts'
import type { Frame } from './frame.ts'
import { canMeetAt, GoalQuestion, isBareAt } from './goal-question.ts'
import type { NavigationStore } from './store.ts'

/**
 * The share of the floor round a goal that standing bodies cover when it counts as full: to begin queueing, and to go
 * on. Tightly packed, they cover 0.85.
 */
const FULL = { toBegin: 0.6, toGoOn: 0.52 }
/** The measured circle's radius is the stopping distance, capped at this many radii, plus two radii. */
const MOST_RADII = 3
/** Navigators compete for one place if their goals lie in a circle of this many times the measured area. */
const RIVALRY = 1.5
/**
 * A goal wider than the measured circle still has room if a spot of `radii` radii is empty, at `shareOfStop` of the
 * stopping distance from it.
 */
const BARE_SPOT = { radii: 2, shareOfStop: 0.6 }
/** Eight points round a unit circle, to sample how much of a circle is floor. */
const RING = [1, Math.SQRT1_2, 0, -Math.SQRT1_2, -1, -Math.SQRT1_2, 0, Math.SQRT1_2]

/** Returns a function that tells whether a navigator's goal is so crowded that it should queue rather than push in. */
export function createGoalCheck(store: NavigationStore, frame: Frame): (eid: number) => boolean {
  const { goal, stance } = store
  const { crowd } = store
  const { bodies, area, found } = crowd
  const { surface, locator } = store.navMesh
  const [centre, point] = [new Spot(), new Spot()]
  const last = new GoalQuestion(store, frame)
  const middle = { reach: NaN, cover: NaN }

  /** A navigator that was sent elsewhere, and only pushed here, is no rival: it can be pushed away again. */
  function isRival(other: number): boolean {
    const du = goal.u[other] - last.u
    const dv = goal.v[other] - last.v
    const stays = du * du + dv * dv < RIVALRY * middle.reach * middle.reach || (stance[other] & Stance.Waits) !== 0
    return stays || isFixed(crowd, other)
  }

  function measureCover(eid: number): void {
    const reach = (middle.reach = Math.min(last.stop, MOST_RADII * last.radius) + 2 * last.radius)
    let covered = 0
    area.u = centre.u
    area.v = centre.v
    area.reach = reach
    for (let at = 0, count = findBodies(crowd, eid, 0); at < count; at++) {
      const other = found[at]
      const body = other * Body.Size
      const du = bodies[body + Body.U] - centre.u
      const dv = bodies[body + Body.V] - centre.v
      const size = bodies[body + Body.Radius]
      const inside = (reach + size - Math.sqrt(du * du + dv * dv)) / (2 * Math.min(size, reach))
      if (!(inside > 0) || stance[other] & Stance.Walks) continue
      if (canMeetAt(store, eid, other, centre) && isRival(other))
        covered += Math.min(1, inside) * Math.min(1, (size * size) / (reach * reach))
    }
    let floor = 1
    for (let at = 0; at < RING.length; at++) {
      point.u = centre.u + RING[at] * reach * 0.75
      point.v = centre.v + RING[(at + 2) & 7] * reach * 0.75
      if (store.flies[eid] || surface.trace(centre, point) !== NO_POLYGON) floor++
    }
    middle.cover = (covered * (RING.length + 1)) / floor
  }

  function isPointBare(eid: number): boolean {
    area.reach = BARE_SPOT.radii * last.radius
    return isBareAt(store, eid, point)
  }

  /** A crowd that comes from one side covers the middle while the far half is still empty. */
  function hasBareSpot(eid: number): boolean {
    const out = BARE_SPOT.shareOfStop * last.stop
    for (let at = 0; at < RING.length && out > middle.reach; at++) {
      point.u = centre.u + RING[at] * out
      point.v = centre.v + RING[(at + 2) & 7] * out
      point.height = centre.height
      if (store.flies[eid] && isPointBare(eid)) return true
      point.polygon = surface.trace(centre, point)
      if (point.polygon === NO_POLYGON) continue
      surface.dropToFloor(point)
      if (isPointBare(eid)) return true
    }
    return false
  }

  return (eid) => {
    if (last.renew(eid)) {
      if (store.flies[eid]) goal.load(eid, centre).polygon = NO_POLYGON
      else if (!locator.snap(goal.load(eid, centre), 0))
        store.destination.load(eid, centre).polygon = store.destinationPolygon[eid]
      if (!store.flies[eid]) surface.pullInside(centre)
      measureCover(eid)
      if (middle.cover >= FULL.toGoOn && hasBareSpot(eid)) middle.cover = 0
    }
    return middle.cover >= (stance[eid] & Stance.Queues ? FULL.toGoOn : FULL.toBegin)
  }
}
