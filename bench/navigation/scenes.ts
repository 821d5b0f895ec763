import type { Vec3 } from 'hordetree'
import { loadNavMesh, type NavMesh } from 'hordetree/recast'
import type { NavMesh as DetourMesh } from 'recast-navigation'
import type { Arena } from '../../src/game/arena.ts'
import { createRandom } from '../../src/game/random.ts'
import { buildDetourMesh } from './detour-mesh.ts'
import { trianglesOf } from './triangles.ts'
import { LAYOUTS, type Layout, type PointIn, type SceneName, type Trip } from './layouts.ts'

/** Every mover gets the very same mesh and trips. */
export interface Scene {
  arena: Arena
  detourMesh: DetourMesh
  navMesh: NavMesh
  trips: Trip[]
  /** How long overlaps and motion count. */
  judgedSeconds: number
  /** Where a player stands, whom all chase. */
  prey?: Vec3
}

export async function createScene(name: SceneName, agents: number, seed = 1): Promise<Scene> {
  const random = createRandom(seed)
  const layout: Layout = LAYOUTS[name]
  const arena = layout.arena(agents, random)
  const detourMesh = await buildDetourMesh(trianglesOf(arena.size, arena.walls), { cellSize: 0.5 })
  const navMesh = await loadNavMesh(detourMesh)
  const pointIn: PointIn = (x, z, width, depth) => {
    for (;;) {
      const point = navMesh.nearestPoint({ x: x + random() * width, y: 0, z: z + random() * depth }, 0, arena.start)
      if (point) return point
    }
  }
  const { judgedSeconds = Infinity, prey } = layout
  const trips = layout.trips(agents, arena, { pointIn, random })
  return { arena, detourMesh, navMesh, trips, judgedSeconds, prey: prey?.(arena) }
}
