// Each scene's level and trips, for any number of agents.
import type { Vec3 } from 'hordetree'
import { generateArena, type Arena } from '../../src/game/arena.ts'
import type { Random } from '../../src/game/random.ts'

export const RADIUS = 0.4
export const SPEED = 4

export interface Trip {
  from: Vec3
  to: Vec3
  stopDistance: number
  /** It is not told to stand when it arrives. On an open floor, more of Crowd's agents then get to their goals. */
  keepsGoal?: boolean
}

export type PointIn = (x: number, z: number, width: number, depth: number) => Vec3

export interface Layout {
  arena(agents: number, random: Random): Arena
  trips(agents: number, arena: Arena, draw: { pointIn: PointIn; random: Random }): Trip[]
  judgedSeconds?: number
  prey?: (arena: Arena) => Vec3
}

const SHARED_GOALS = 4
const times = <Item>(length: number, make: (index: number) => Item): Item[] =>
  Array.from({ length }, (_, index) => make(index))

const at = (x: number, z: number): Vec3 => ({ x, y: 0, z })
const openFloor = (size: number): Arena => ({ size, walls: [], start: at(size / 2, size / 2) })
const tripOf = (from: Vec3, to: Vec3): Trip => ({ from, to, stopDistance: 0.9, keepsGoal: true })

/** Free floor round a crowd that is scattered. */
const BORDER = 5

/** Points on random cells of a grid, so that no two bodies touch. */
function scatter(count: number, { size }: Arena, random: Random): Vec3[] {
  const side = Math.floor((size - 2 * BORDER) / 1.2)
  const free = times(side * side, (cell) => cell)
  const within = (line: number): number => BORDER + 1.2 * line + 0.3 * random()
  return times(count, () => {
    const [cell] = free.splice(Math.floor(random() * free.length), 1)
    return at(within(cell % side), within(Math.floor(cell / side)))
  })
}

/** Two blocks, each a quarter longer than wide, swap places. */
function counterflow(spacing: number, jitter: number): Layout {
  const columnsOf = (agents: number): number => Math.round(Math.sqrt((agents / 2) * 1.25))
  const distanceOf = (agents: number): number => 2 * columnsOf(agents) + 40
  return {
    arena: (agents) => openFloor(distanceOf(agents) + 2 * columnsOf(agents) + 20),
    trips(agents, { size }, { random }) {
      const columns = columnsOf(agents)
      const top = size / 2 - (spacing * agents) / columns / 4
      return times(agents, (index) => {
        const place = index >> 1
        const west = at(
          10 + (place % columns) * spacing + jitter * random(),
          top + Math.floor(place / columns) * spacing + jitter * random(),
        )
        const east = at(west.x + distanceOf(agents), west.z)
        return index % 2 ? tripOf(east, west) : tripOf(west, east)
      })
    },
  }
}

/** Neighbours on the circle stand 1.5 m apart. */
const circleRadius = (agents: number): number => 0.24 * agents

export const LAYOUTS = {
  /** The demo's arena, with a goal anywhere in it for each agent. */
  'own goals': {
    arena: generateArena,
    judgedSeconds: 10,
    trips: (agents, { size }, { pointIn }) =>
      times(agents, () => ({ from: pointIn(0, 0, size, size), to: pointIn(0, 0, size, size), stopDistance: 0.5 })),
  },
  /** The same, with four places to gather at. Each has room for those who are sent there. */
  'shared goals': {
    arena: generateArena,
    judgedSeconds: 10,
    trips(agents, { size }, { pointIn }) {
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
    judgedSeconds: 30,
    arena(agents) {
      const half = Math.ceil(Math.sqrt(agents)) + 10
      const walls = [0, half + 1.5].map((z) => [half - 0.5, z, 1, half - 1.5] as const)
      return { size: 2 * half, walls, start: { x: half, y: 0, z: half } }
    },
    trips: (agents, { size }, { pointIn }) =>
      times(agents, (index) => {
        const [from, to] = [index, index + 1].map((side) => pointIn((side % 2) * size * 0.6, 0, size * 0.4, size))
        return { from, to, stopDistance: 0.5 }
      }),
  },
  /** All cross an open floor, each from one random place to another. */
  streams: {
    arena: (agents) => openFloor(Math.sqrt(5 * agents) + 2 * BORDER),
    trips(agents, arena, { random }) {
      const [starts, goals] = times(2, () => scatter(agents, arena, random))
      return starts.map((from, index) => tripOf(from, goals[index]))
    },
  },
  counterflow: counterflow(2, 0.6),
  /** The gaps between bodies are narrower than a body. */
  'dense counterflow': counterflow(1.1, 0.3),
  /** Each walks to the opposite side of a circle, so all meet in the middle. */
  circle: {
    arena: (agents) => openFloor(2 * circleRadius(agents) + 20),
    trips: (agents, { start }, { random }) =>
      times(agents, (index) => {
        const angle = (2 * Math.PI * index) / agents + 0.002 * random()
        const [x, z] = [Math.cos(angle), Math.sin(angle)].map((share) => share * circleRadius(agents))
        return tripOf(at(start.x + x, start.z + z), at(start.x - x, start.z - z))
      }),
  },
  /** All close in on a player in the middle, round whom there is room for six. */
  siege: {
    arena: (agents) => openFloor(Math.sqrt(4 * agents) + 2 * BORDER),
    prey: ({ start }) => start,
    trips: (agents, arena, { random }) =>
      scatter(agents, arena, random).map((from) => ({ from, to: arena.start, stopDistance: 1.2 })),
  },
} satisfies Record<string, Layout>

export type SceneName = keyof typeof LAYOUTS
