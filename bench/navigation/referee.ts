import type { Vec3 } from 'hordetree'
import type { Wall } from '../../src/game/arena.ts'
import { RADIUS } from './scenes.ts'

// Judges movers by their positions and the level's own rectangles, and by nothing that a mover says of itself.

const cellKey = (x: number, z: number): number => Math.floor(x) * 65_536 + Math.floor(z)

function addTo<Item>(cells: Map<number, Item[]>, key: number, item: Item): void {
  if (!cells.has(key)) cells.set(key, [])
  cells.get(key)!.push(item)
}

/** For each agent, its deepest overlap with another, as a share of a body's width. */
export function overlaps(points: readonly Vec3[]): number[] {
  const cells = new Map<number, Vec3[]>()
  for (const point of points) addTo(cells, cellKey(point.x, point.z), point)
  return points.map((point) => {
    let nearest = 2 * RADIUS
    for (let cell = 0; cell < 9; cell++) {
      for (const other of cells.get(cellKey(point.x + (cell % 3) - 1, point.z + Math.floor(cell / 3) - 1)) ?? []) {
        if (other !== point) nearest = Math.min(nearest, Math.hypot(other.x - point.x, other.z - point.z))
      }
    }
    return 1 - nearest / (2 * RADIUS)
  })
}

/** Returns a test for whether a point is inside a wall. A wall is many strides thick, so none is crossed unseen. */
export function wallTest(walls: readonly Wall[]): (point: Vec3) => boolean {
  const cells = new Map<number, Wall[]>()
  for (const wall of walls) {
    const [left, top, width, depth] = wall
    for (let x = Math.floor(left); x < left + width; x++) {
      for (let z = Math.floor(top); z < top + depth; z++) addTo(cells, cellKey(x, z), wall)
    }
  }
  return ({ x, z }) =>
    cells
      .get(cellKey(x, z))
      ?.some(([left, top, width, depth]) => x > left && x < left + width && z > top && z < top + depth) ?? false
}
