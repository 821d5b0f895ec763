import type { Point } from 'hordetree/navigation'
import { isFloor, type Grid } from './grids.ts'

/** Between the centres of two tiles. `optimum` is the length of the shortest way by `eightWayDistances`. */
export interface Trip {
  from: number
  to: number
  optimum: number
}

/** From one tile to each, by steps to the eight neighbours that cut no wall's corner. Infinity where there is no way. */
export function eightWayDistances(grid: Grid, from: number): Float64Array {
  const { width } = grid
  const distances = new Float64Array(grid.walls.length).fill(Infinity)
  distances[from] = 0
  // A tile is queued again whenever a shorter way to it turns up, so no heap is needed.
  const queue = new Set([from])
  for (const tile of queue) {
    queue.delete(tile)
    const [x, y] = [tile % width, Math.floor(tile / width)]
    for (let toY = y - 1; toY <= y + 1; toY++) {
      for (let toX = x - 1; toX <= x + 1; toX++) {
        if (!isFloor(grid, toX, toY) || !isFloor(grid, toX, y) || !isFloor(grid, x, toY)) continue
        const distance = distances[tile] + (toX === x || toY === y ? 1 : Math.SQRT2)
        if (distance > distances[toY * width + toX] - 1e-9) continue
        distances[toY * width + toX] = distance
        queue.add(toY * width + toX)
      }
    }
  }
  return distances
}

const TILES_AHEAD = 4

/** Whether none of the next tiles of a maze's way to its goal is taken, and the way does not end within them. */
export function isWayFree({ width }: Grid, toGoal: Float64Array, from: number, taken: Set<number>): boolean {
  for (let ahead = 0, tile = from; ahead < TILES_AHEAD; ahead++) {
    const next = [tile - 1, tile + 1, tile - width, tile + width].find((other) => toGoal[other] < toGoal[tile])
    if (next === undefined || taken.has(next)) return false
    tile = next
  }
  return true
}

/** The distance to the nearest wall or to the grid's rim, up to one tile. */
export function clearanceAt(grid: Grid, { x, y }: Point): number {
  let least = 1
  for (let row = Math.floor(y) - 1; row <= y + 1; row++) {
    for (let column = Math.floor(x) - 1; column <= x + 1; column++) {
      if (isFloor(grid, column, row)) continue
      least = Math.min(least, Math.hypot(Math.max(column - x, 0, x - column - 1), Math.max(row - y, 0, y - row - 1)))
    }
  }
  return least
}

export const distanceBetween = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y)
