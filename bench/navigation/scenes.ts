import type { Vec3 } from 'hordetree'
import { loadNavMesh, type NavMesh } from 'hordetree/recast'
import type { NavMesh as DetourMesh } from 'recast-navigation'
import { floorPlanOf, generateArena, type Arena } from '../../src/game/arena.ts'
import { createRandom, type Random } from '../../src/game/random.ts'
import { buildDetourMesh } from '../../src/navigation/build/build-nav-mesh.ts'

export const RADIUS = 0.4
export const SPEED = 4

export interface Trip {
  from: Vec3
  to: Vec3
  stopDistance: number
}

/** Every mover gets the very same mesh and trips. */
export interface Scene {
  arena: Arena
  detourMesh: DetourMesh
  navMesh: NavMesh
  trips: Trip[]
}

type PointIn = (x: number, z: number, width: number, depth: number) => Vec3

interface Layout {
  arena(agents: number, random: Random): Arena
  trips(agents: number, arena: Arena, pointIn: PointIn): Trip[]
}

const SHARED_GOALS = 4
const times = <Item>(length: number, make: (index: number) => Item): Item[] =>
  Array.from({ length }, (_, index) => make(index))

const LAYOUTS = {
  /** The demo's arena, with a goal anywhere in it for each agent. */
  'own goals': {
    arena: generateArena,
    trips: (agents, { size }, pointIn) =>
      times(agents, () => ({ from: pointIn(0, 0, size, size), to: pointIn(0, 0, size, size), stopDistance: 0.5 })),
  },
  /** The same, with four places to gather at. Each has room for those who are sent there. */
  'shared goals': {
    arena: generateArena,
    trips(agents, { size }, pointIn) {
      const goals = times(SHARED_GOALS, () => pointIn(size * 0.15, size * 0.15, size * 0.7, size * 0.7))
      const stopDistance = 1.5 * RADIUS * Math.sqrt(agents / SHARED_GOALS)
      return times(agents, (index) => ({
        from: pointIn(0, 0, size, size),
        to: goals[index % SHARED_GOALS],
        stopDistance,
      }))
    },
  },
  /** Two crowds change rooms through one door, three metres wide. */
  doorway: {
    arena(agents) {
      const half = Math.ceil(Math.sqrt(agents)) + 10
      const walls = [0, half + 1.5].map((z) => [half - 0.5, z, 1, half - 1.5] as const)
      return { size: 2 * half, walls, start: { x: half, y: 0, z: half } }
    },
    trips: (agents, { size }, pointIn) =>
      times(agents, (index) => {
        const [from, to] = [index, index + 1].map((side) => pointIn((side % 2) * size * 0.6, 0, size * 0.4, size))
        return { from, to, stopDistance: 0.5 }
      }),
  },
} satisfies Record<string, Layout>

export type SceneName = keyof typeof LAYOUTS

export async function createScene(name: SceneName, agents: number): Promise<Scene> {
  const random = createRandom(1)
  const layout: Layout = LAYOUTS[name]
  const arena = layout.arena(agents, random)
  const detourMesh = await buildDetourMesh(floorPlanOf(arena), { cellSize: 0.5 })
  const navMesh = await loadNavMesh(detourMesh)
  const pointIn: PointIn = (x, z, width, depth) => {
    for (;;) {
      const point = navMesh.nearestPoint({ x: x + random() * width, y: 0, z: z + random() * depth }, 0, arena.start)
      if (point) return point
    }
  }
  return { arena, detourMesh, navMesh, trips: layout.trips(agents, arena, pointIn) }
}
