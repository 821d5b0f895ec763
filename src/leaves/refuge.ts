import { navigatorOf, type NavigationWorld } from '../../components/navigation/component.ts'
import { Direction, square } from '../engine/base/index.ts'
import { checkAmount, MOST_AMOUNT } from '../navigation/base/amounts.ts'
import { NO_POLYGON, type Spot } from '../navigation/base/spot.ts'
import { locate } from '../navigation/crowd/placement.ts'
import type { NavigationStore } from '../navigation/crowd/store.ts'
import { Answer } from '../navigation/path/path-finder.ts'

/** In metres: the default `distance`. */
export const SAFE_DISTANCE = 20
/** A refuge may be this share of the distance nearer than asked. */
const SLACK = 0.1
/** As a share of the distance: half the way from one bearing to the next, so that no corridor is missed between them. */
const SEARCH_RADIUS = 0.2
/** Radians from straight away, in order of preference. All are on the agent's side of the threat. */
const BEARINGS = [0, 1, -1, 2, -2, 3, -3, 4, -4].map((eighth) => (eighth * Math.PI) / 8)

/**
 * A path is rejected if it passes nearer to the threat than this many of the mesh's agent radii, and nearer than the
 * agent is now.
 */
const LEAST_BERTH = 6

/**
 * A condition cannot wait its turn for a search, so it gives up on a path that takes more polygons than this to find.
 */
const MOST_VISITS = 128

const direction = new Direction()

function isNoWayOut(store: NavigationStore, eid: number, self: Spot, refuge: Spot, threat: Spot): boolean {
  const { navMesh, pathFinder, scratch } = store
  const { request } = scratch
  if (navMesh.surface.isStraightWalk(self, refuge)) return false
  pathFinder.funnel.clearance = 0
  request.from.copy(self)
  request.to.copy(refuge)
  request.tariff = store.tariffs.all[store.tariff[eid]]
  if (pathFinder.glance(request, scratch.route, 0, MOST_VISITS) !== Answer.Found || scratch.route.barrier[0])
    return true
  const berth = Math.min(LEAST_BERTH * navMesh.ground.agentRadius, self.distanceTo(threat) * 0.8)
  const route = scratch.route.corners
  const corners = scratch.route.count[0]
  for (let corner = 0, u = self.u, v = self.v; corner < corners; u = route.u[corner], v = route.v[corner], corner++) {
    const du = route.u[corner] - u
    const dv = route.v[corner] - v
    const along = Math.max(0, Math.min(1, ((threat.u - u) * du + (threat.v - v) * dv) / (du * du + dv * dv)))
    if (square(u + du * along - threat.u) + square(v + dv * along - threat.v) < berth * berth) return true
  }
  return false
}

/**
 * A place about `distance` from the threat, in a spot that the next leaf reuses. Undefined if the agent is that far
 * already, or is cornered.
 */
export function findRefuge(
  world: NavigationWorld,
  eid: number,
  params: { from: number | undefined; distance: number | undefined },
): Spot | undefined {
  const { from } = params
  if (from === undefined) return undefined
  const store = navigatorOf(world, eid)
  const distance = params.distance ?? SAFE_DISTANCE * store.navMesh.unitsPerMetre
  if (!(distance >= 0 && distance <= MOST_AMOUNT)) checkAmount('distance', distance)
  const self = locate(store, eid, store.scratch.self)
  const { locator, islands } = store.navMesh
  const threat = store.position.load(from, store.scratch.threat)
  const du = (direction.x = self.u - threat.u)
  const dv = (direction.y = self.v - threat.v)
  if (self.polygon === NO_POLYGON || Math.sqrt(du * du + dv * dv) >= distance * (1 - SLACK)) return undefined
  const away = direction.findAngle().radians
  const refuge = store.scratch.goal
  for (const bearing of BEARINGS) {
    direction.radians = away + bearing
    direction.findVector()
    refuge.u = threat.u + direction.x * distance
    refuge.v = threat.v + direction.y * distance
    refuge.height = self.height
    const isReachable = locator.snap(
      refuge,
      distance * SEARCH_RADIUS,
      store.sheet[eid],
      islands.reachableFrom(self.polygon),
      distance,
    )
    const isFarEnough = isReachable && refuge.distanceTo(threat) >= distance * (1 - SLACK)
    if (isFarEnough && !isNoWayOut(store, eid, self, refuge, threat)) return refuge
  }
  return undefined
}
