import { hasComponent, Prefab } from 'bitecs'
import { quote } from '../../src/engine/base/index.ts'
import type { Vec3 } from '../../src/engine/index.ts'
import { Spot, type Point } from '../../src/navigation/base/spot.ts'
import { checkGoal } from '../../src/navigation/crowd/orders.ts'
import { Goal } from '../../src/navigation/crowd/store.ts'
import { navigationOf, navigatorIndex, type NavigationWorld } from './component.ts'

/**
 * Sets the points that a navigator's `patrol` leaf walks if the leaf has no `waypoints`. A new route begins at its
 * first point. An empty list removes the route.
 */
export function setPatrolRoute(world: NavigationWorld, eid: number, points: readonly Point[]): void {
  const { routes, waypoint, navMesh, wake } = navigationOf(world)
  const index = navigatorIndex(world, eid)
  if (hasComponent(world, eid, Prefab))
    throw new TypeError(
      `Entity ${eid} is a prefab, which walks nowhere. Call setPatrolRoute for each of its instances.`,
    )
  if (!Array.isArray(points)) throw new TypeError(`setPatrolRoute takes a list of points, not ${quote(points)}.`)
  const route = Array.from(points, (point: Point, at) => {
    const goal = Object.assign(new Goal(), navMesh.ground.spotAt(point, `Point ${at}`), { speed: 0, stopDistance: 0 })
    checkGoal(goal, navMesh.ground)
    return [goal.u, goal.v, goal.height]
  }).flat()
  const old = routes.get(index)
  if (old?.length === route.length && old.every((value, at) => value === route[at])) return
  if (route.length > 0) routes.set(index, route)
  else routes.delete(index)
  waypoint[index] = 0
  wake(index)
}

export function getPatrolRoute(world: NavigationWorld, eid: number): Vec3[] {
  const { routes, navMesh } = navigationOf(world)
  const route = routes.get(navigatorIndex(world, eid)) ?? []
  return Array.from({ length: route.length / 3 }, (_, at) =>
    Object.assign(new Spot(), { u: route[3 * at], v: route[3 * at + 1], height: route[3 * at + 2] }).toPoint(
      navMesh.up,
    ),
  )
}
