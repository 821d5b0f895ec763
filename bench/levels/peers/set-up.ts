import type { Point } from 'hordetree/navigation'
import { isFloor, type Grid } from '../grids.ts'

/** Finds both ends on the mesh, the whole corridor between them, and its first corners. Says whether it reaches the goal. */
export type FindPath = (from: Point, to: Point) => boolean

/** How far from a point its polygon is looked for. */
export const REACH = 0.5

/** Recast drops the voxels along a ledge, which keeps its mesh one of them from the walls. */
export const VOXEL = { size: 0.25, height: 0.2 }

/** Keeps a rectangle out of the voxels that it would only touch. */
const INSET = 0.01

/** A rectangle for each run of floor in a row, with y up. */
export function floorTrianglesOf(grid: Grid): { positions: number[]; indices: number[] } {
  const [positions, indices]: number[][] = [[], []]
  for (let z = 0; z < grid.height; z++) {
    for (let x = 0; x < grid.width; x++) {
      const first = x
      while (isFloor(grid, x, z)) x++
      if (x === first) continue
      const [west, east, north, south] = [first + INSET, x - INSET, z + INSET, z + 1 - INSET]
      indices.push(...[0, 1, 2, 0, 2, 3].map((corner) => positions.length / 3 + corner))
      positions.push(west, 0, north, west, 0, south, east, 0, south, east, 0, north)
    }
  }
  return { positions, indices }
}
