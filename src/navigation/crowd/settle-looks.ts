import { NO_POLYGON, Spot } from '../base/spot.ts'
import { noteTraits } from '../kernel/kinship.ts'
import { Body, Leaning, MOST_NEIGHBOURS, NOBODY, Sighted } from '../kernel/rows.ts'
import {
  chooseSide,
  endLook,
  mayHaveWallWithin,
  mustMeasureCorner,
  takeSidestep,
  WALL_BARS,
  WALL_CONFINES,
} from '../kernel/sidestep.ts'
import { Stance } from '../kernel/stance.ts'
import { createCornerCheck } from './corner-room.ts'
import type { Frame } from './frame.ts'
import { createQueueing } from './queueing.ts'
import type { NavigationStore } from './store.ts'

/** A navigator with this many standing neighbours is in the middle of a standing crowd. */
const THRONG = 4

/**
 * Returns the function that finishes a range of the looks that the kernel deferred because they need the mesh or
 * queueing.
 */
export function createLookSettler(store: NavigationStore, frame: Frame): (first: number, end: number) => void {
  const { crowd, directionU, directionV, stance, quarry, heldUp, polygon, neighbours } = store
  const { bodies, sighted, leanings } = crowd
  const { surface } = store.navMesh
  const considerQueueing = createQueueing(store, frame)
  const measureCorner = createCornerCheck(store)
  const [self, beside] = [new Spot(), new Spot()]

  /** Tests for a wall diagonally ahead: `halfRadii` half radii forwards, and as far to one side. */
  function hasWallBeside(eid: number, side: 1 | -1, halfRadii: number): boolean {
    if (!mayHaveWallWithin(crowd, eid, halfRadii)) return false
    const far = (bodies[eid * Body.Size + Body.Radius] * halfRadii) / 2
    self.u = bodies[eid * Body.Size + Body.U]
    self.v = bodies[eid * Body.Size + Body.V]
    self.polygon = polygon[eid]
    beside.u = self.u + (directionU[eid] - directionV[eid] * side) * far
    beside.v = self.v + (directionV[eid] + directionU[eid] * side) * far
    return surface.trace(self, beside) === NO_POLYGON
  }

  function sidestep(look: number, eid: number): void {
    if (mustMeasureCorner(crowd, look, eid)) measureCorner(eid)
    chooseSide(crowd, look, eid)
    const left = look * Leaning.Size + Leaning.Left
    if (leanings[left] !== 0 && hasWallBeside(eid, leanings[left] > 0 ? 1 : -1, WALL_BARS)) leanings[left] = 0
    if (heldUp[eid] > 0 && (hasWallBeside(eid, 1, WALL_CONFINES) || hasWallBeside(eid, -1, WALL_CONFINES)))
      stance[eid] |= Stance.Confined
    takeSidestep(crowd, look, eid)
  }

  function countStanders(eid: number): number {
    let count = 0
    for (let at = eid * MOST_NEIGHBOURS, end = at + MOST_NEIGHBOURS; at < end && neighbours[at] !== NOBODY; at++)
      count += +!(stance[neighbours[at]] & Stance.Walks)
    return count
  }

  function settle(look: number): void {
    const at = look * Sighted.Size
    const eid = sighted[at + Sighted.Looker]
    const before = sighted[at + Sighted.Before]
    const listed = sighted[at + Sighted.Listed]
    const obstacle = sighted[at + Sighted.Obstacle]
    if (sighted[at + Sighted.Quarry] !== NOBODY) {
      quarry[eid] = sighted[at + Sighted.Quarry]
      noteTraits(crowd, eid)
    }
    if (sighted[at + Sighted.Meetings] > 0) sidestep(look, eid)
    if (obstacle !== NOBODY && listed >= THRONG && countStanders(eid) >= THRONG) stance[eid] |= Stance.Confined
    if (obstacle !== NOBODY || before & (Stance.Queues | Stance.Waits)) considerQueueing(eid, obstacle, listed)
    endLook(crowd, eid, before)
  }

  return (first, end) => {
    for (let look = first; look < end; look++) settle(look)
  }
}
