import { navMeshFromGrid, type NavMesh, type Point } from 'hordetree/navigation'
import { createRandom, type Random } from '../../src/game/random.ts'

/** Tiles are 1 m wide, and numbered row by row. In `walls`, 1 is a wall and 0 is floor. */
export interface Grid {
  width: number
  height: number
  walls: Uint8Array
}

/** The default for a grid, in tiles. */
export const RADIUS = 3 / 8
const ROOM_SIZE = 8

export const pick = <Item>(items: readonly Item[], random: Random): Item => items[Math.floor(random() * items.length)]

export const isFloor = ({ width, height, walls }: Grid, x: number, y: number): boolean =>
  x >= 0 && y >= 0 && x < width && y < height && walls[y * width + x] === 0

export const centreOf = ({ width }: Grid, tile: number): Point => ({
  x: (tile % width) + 0.5,
  y: Math.floor(tile / width) + 0.5,
})

export const tileAt = ({ width }: Grid, { x, y }: Point): number => Math.floor(y) * width + Math.floor(x)

export const meshOf = ({ width, height, walls }: Grid): NavMesh =>
  navMeshFromGrid({ width, height, tileSize: 1, tiles: walls, areas: ['floor', 'wall'] }, { agentRadius: RADIUS })

const square = (size: number, isWall: (x: number, y: number) => boolean): Grid => ({
  width: size,
  height: size,
  walls: Uint8Array.from({ length: size * size }, (_, tile) => +isWall(tile % size, Math.floor(tile / size))),
})

/** Four walls in five have a door, one tile wide. */
function rooms(size: number, random: Random): Grid {
  const grid = square(size, (x, y) => x % ROOM_SIZE === 0 || y % ROOM_SIZE === 0)
  const door = (): number => 1 + Math.floor(random() * (ROOM_SIZE - 1))
  for (let y = 0; y + ROOM_SIZE <= size; y += ROOM_SIZE) {
    for (let x = 0; x + ROOM_SIZE <= size; x += ROOM_SIZE) {
      if (y > 0 && random() < 0.8) grid.walls[y * size + x + door()] = 0
      if (x > 0 && random() < 0.8) grid.walls[(y + door()) * size + x] = 0
    }
  }
  return grid
}

/** Dug depth first, so it has long corridors, one tile wide, and one way between any two places. */
function maze(size: number, random: Random): Grid {
  const grid = square(size, () => true)
  const isInner = (place: number): boolean => place > 0 && place < size - 1
  const trail = [size + 1]
  grid.walls[trail[0]] = 0
  while (trail.length > 0) {
    const tile = trail.at(-1)!
    const undug = [tile - 2, tile + 2, tile - 2 * size, tile + 2 * size].filter(
      (next) => grid.walls[next] === 1 && isInner(next % size) && isInner(Math.floor(next / size)),
    )
    if (undug.length === 0) {
      trail.pop()
      continue
    }
    const next = pick(undug, random)
    grid.walls[next] = grid.walls[(tile + next) / 2] = 0
    trail.push(next)
  }
  return grid
}

const GENERATORS = {
  open: (size: number) => square(size, () => false),
  rooms,
  maze,
  '10% random': (size: number, random: Random) => square(size, () => random() < 0.1),
}

export type Kind = keyof typeof GENERATORS
export const KINDS = Object.keys(GENERATORS) as Kind[]

export const generate = (kind: Kind, size: number): Grid => GENERATORS[kind](size, createRandom(1))

export function floodFill({ width, walls }: Grid, start: number): Set<number> {
  const reached = new Set([start])
  for (const tile of reached) {
    const x = tile % width
    if (x > 0 && walls[tile - 1] === 0) reached.add(tile - 1)
    if (x < width - 1 && walls[tile + 1] === 0) reached.add(tile + 1)
    if (tile >= width && walls[tile - width] === 0) reached.add(tile - width)
    if (tile + width < walls.length && walls[tile + width] === 0) reached.add(tile + width)
  }
  return reached
}

/** The tiles of the region that has most of the floor, in order. A generator may wall a few others in. */
export function mainFloorOf(grid: Grid): number[] {
  const floor = [...grid.walls.keys()].filter((tile) => grid.walls[tile] === 0)
  for (const start of floor) {
    const region = floodFill(grid, start)
    if (region.size > floor.length / 2) return floor.filter((tile) => region.has(tile))
  }
  throw new Error('No region has most of the floor.')
}
