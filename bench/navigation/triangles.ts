import type { LevelGeometry } from 'hordetree/recast'
import type { Wall } from '../../src/game/arena.ts'

/** A square floor for Recast, with y up. A wall is a ceiling too low to walk under, which leaves no floor inside it and no roof. */
export function trianglesOf(size: number, walls: readonly Wall[]): LevelGeometry {
  const quad = ([x, z, width, depth]: Wall, y: number): number[] => [
    x,
    y,
    z,
    x,
    y,
    z + depth,
    x + width,
    y,
    z + depth,
    x + width,
    y,
    z,
  ]
  return {
    positions: [...quad([0, 0, size, size], 0), ...walls.flatMap((wall) => quad(wall, 1))],
    indices: [0, 1, 2, 0, 2, 3, ...walls.flatMap((_, at) => [0, 2, 1, 0, 3, 2].map((corner) => 4 * at + 4 + corner))],
  }
}
