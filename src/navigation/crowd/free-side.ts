import { cos, Direction, sin } from '../../engine/base/index.ts'
import { NO_POLYGON, Spot } from '../base/spot.ts'
import { findBodies } from '../kernel/grid-queries.ts'
import { Body } from '../kernel/rows.ts'
import { Stance } from '../kernel/stance.ts'
import type { Frame } from './frame.ts'
import { canMeetAt, GoalQuestion } from './goal-question.ts'
import type { NavigationStore } from './store.ts'

const BEARINGS = 24
const [COSINES, SINES] = [cos, sin].map((of) =>
  Float64Array.from({ length: BEARINGS }, (_, at) => of((2 * Math.PI * at) / BEARINGS)),
)
/** In radii: a navigator measures the mob from this far beyond its stopping distance, and from this far at most. */
const REACH = { beyondStop: 20, most: 60 }
/**
 * In radii: how much thinner the mob must be elsewhere to be worth the walk, and the difference that counts as none.
 */
const THINNER = { worthIt: 2.5, alike: 0.5 }

/**
 * Returns a function that tells on which side the mob round a navigator's goal is thinnest: 1 for left, -1 for right,
 * or 0 for here. This makes navigators that all come from one side surround the goal.
 */
export function createFreeSideFinder(store: NavigationStore, frame: Frame): (eid: number) => number {
  const { goal, radius, stopDistance, stance } = store
  const { crowd } = store
  const { bodies, area, found } = crowd
  const { surface, locator } = store.navMesh
  /**
   * By bearing: how near to the goal a navigator could get by walking straight in. Infinity if a wall is in the way.
   */
  const depths = new Float64Array(BEARINGS)
  const [centre, edge] = [new Spot(), new Spot()]
  const outwards = new Direction()
  const last = new GoalQuestion(store, frame)

  function addBody(other: number): void {
    const du = bodies[other * Body.Size + Body.U] - centre.u
    const dv = bodies[other * Body.Size + Body.V] - centre.v
    const apart = last.radius + bodies[other * Body.Size + Body.Radius]
    const beyond = du * du + dv * dv - apart * apart
    for (let at = 0; at < BEARINGS; at++) {
      const along = du * COSINES[at] + dv * SINES[at]
      if (along * along <= beyond) continue
      const depth = along + Math.sqrt(along * along - beyond)
      if (depth > depths[at]) depths[at] = depth
    }
  }

  function measureDepths(eid: number): void {
    depths.fill(Infinity)
    if (store.flies[eid]) goal.load(eid, centre)
    else if (locator.snap(goal.load(eid, centre), 0)) surface.pullInside(centre)
    else return
    depths.fill(last.stop)
    area.u = centre.u
    area.v = centre.v
    area.reach = last.stop + REACH.beyondStop * last.radius
    for (let at = 0, count = findBodies(crowd, eid, 0); at < count; at++) {
      const other = found[at]
      if (!(stance[other] & Stance.Walks) && canMeetAt(store, eid, other, centre)) addBody(other)
    }
    for (let at = 0; at < BEARINGS && !store.flies[eid]; at++) {
      edge.u = centre.u + COSINES[at] * (depths[at] + last.radius)
      edge.v = centre.v + SINES[at] * (depths[at] + last.radius)
      if (surface.trace(centre, edge) === NO_POLYGON) depths[at] = Infinity
    }
  }

  return (eid) => {
    outwards.x = bodies[eid * Body.Size + Body.U] - goal.u[eid]
    outwards.y = bodies[eid * Body.Size + Body.V] - goal.v[eid]
    const distance = Math.sqrt(outwards.x * outwards.x + outwards.y * outwards.y)
    const size = radius[eid]
    if (distance > Math.min(stopDistance[eid] + REACH.beyondStop * size, REACH.most * size)) return 0
    if (last.renew(eid)) measureDepths(eid)
    const own = (Math.round((outwards.findAngle().radians * BEARINGS) / (2 * Math.PI)) + BEARINGS) % BEARINGS
    const here = Math.min(distance, depths[own])
    let least = here
    let best = 0
    // Search outwards on both sides at once, so that the nearer bearing wins a tie. Each side stops at a wall.
    for (let step = 1, isLeftOpen = true, isRightOpen = true; step <= BEARINGS / 2; step++) {
      const left = depths[(own - step + BEARINGS) % BEARINGS]
      const right = depths[(own + step) % BEARINGS]
      isLeftOpen &&= left < Infinity
      isRightOpen &&= right < Infinity
      for (let side = 1; side >= -1; side -= 2) {
        const depth = side > 0 ? (isLeftOpen ? left : Infinity) : isRightOpen ? right : Infinity
        const arrives = depth <= last.stop && least > last.stop
        if (!arrives && !(depth < least - (best === 0 ? THINNER.worthIt : THINNER.alike) * size)) continue
        least = depth
        best = side
      }
    }
    return best
  }
}
