import type { Crowd } from './crowd.ts'
import { findBodies } from './grid-queries.ts'
import { canMeet } from './kinship.ts'
import { all, choose, dot, greater, isBelow, lesser, minus, read, root, times, WIDTH, write } from './lanes.ts'
import { max, oneIf, type Int } from './numbers.ts'
import { Body, MOST_WAYS, NOBODY } from './rows.ts'
import { Stance } from './stance.ts'

/** In radii: how far each direction is tested. */
const LENGTH_WALKING: number = 6
const LENGTH_WAITING: number = 5

/** Fills `found` with the other navigators near `area` that are standing, and returns how many. */
function findStanders(crowd: Crowd, eid: Int): Int {
  let kept = 0
  for (let at = 0, count = findBodies(crowd, eid, eid); at < count; at++) {
    const other = crowd.found[at]
    crowd.found[kept] = other
    kept += oneIf(!(crowd.stance[other] & Stance.Walks)) & oneIf(other !== eid)
  }
  return kept
}

/**
 * Fills `freeWays` with how far a navigator could go in each direction before it met a standing navigator. Returns the
 * one that it would meet straight ahead, or `NOBODY`.
 */
export function measureWays(crowd: Crowd, eid: Int): Int {
  const bodies = crowd.bodies
  const own = eid * Body.Size
  const length = (crowd.stance[eid] & Stance.Waits ? LENGTH_WAITING : LENGTH_WALKING) * bodies[own + Body.Radius]
  for (let way = 0; way < MOST_WAYS; way += WIDTH) write(crowd.freeWays, way, all(length))
  crowd.area.u = bodies[own + Body.U]
  crowd.area.v = bodies[own + Body.V]
  crowd.area.reach = bodies[own + Body.Radius] + length
  let obstacle = NOBODY
  for (let at = 0, count = findStanders(crowd, eid); at < count; at++) {
    const other = crowd.found[at]
    const du = bodies[other * Body.Size + Body.U] - bodies[own + Body.U]
    const dv = bodies[other * Body.Size + Body.V] - bodies[own + Body.V]
    const radii = bodies[own + Body.Radius] + bodies[other * Body.Size + Body.Radius]
    const ahead = du * crowd.directionU[eid] + dv * crowd.directionV[eid]
    const left = crowd.directionU[eid] * dv - crowd.directionV[eid] * du
    const beyond = ahead * ahead + left * left - radii * radii
    if (beyond > length * (length + 2 * radii) || !canMeet(crowd, eid, other)) continue
    const tangent = all(Math.sqrt(max(0, beyond)))
    const before = crowd.freeWays[0]
    for (let way = 0; way < MOST_WAYS; way += WIDTH) {
      const along = dot(all(ahead), all(left), read(crowd.wayCosines, way), read(crowd.waySines, way))
      const distance = greater(all(0), minus(along, root(greater(all(0), minus(times(along, along), all(beyond))))))
      const free = read(crowd.freeWays, way)
      write(crowd.freeWays, way, choose(isBelow(tangent, along), lesser(free, distance), free))
    }
    if (crowd.freeWays[0] < before) obstacle = other
  }
  return obstacle
}
