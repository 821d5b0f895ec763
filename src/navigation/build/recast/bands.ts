import type { Box } from '../../shapes/box.ts'
import type { Triangles } from './triangles.ts'

/** A range of heights with floors. No agent can step from one band to another, so each can be built alone. */
export interface Band {
  lowest: number
  highest: number
  floors: number[]
}

/** The bands within a box, from the lowest up. More than `gap` lies between any two. */
export function bandsOf(triangles: Triangles, list: readonly number[], box: Box, gap: number): Band[] {
  const [halfU, halfV] = [(box.mostU - box.leastU) / 2, (box.mostV - box.leastV) / 2]
  const ranges = list
    .filter((triangle) => triangles.isFloor(triangle))
    .map((triangle) => {
      const middle = triangles.heightAt(triangle, box.leastU + halfU, box.leastV + halfV)
      const rise = Math.abs(triangles.slopeU[triangle]) * halfU + Math.abs(triangles.slopeV[triangle]) * halfV
      const clamp = (height: number): number =>
        Math.max(triangles.least(triangle, 1), Math.min(triangles.most(triangle, 1), height))
      return { triangle, lowest: clamp(middle - rise), highest: clamp(middle + rise) }
    })
    .sort((a, b) => a.lowest - b.lowest)
  const bands: Band[] = []
  for (const { triangle, lowest, highest } of ranges) {
    const last = bands.at(-1)
    if (last && lowest <= last.highest + gap) {
      last.highest = Math.max(last.highest, highest)
      last.floors.push(triangle)
    } else bands.push({ lowest, highest, floors: [triangle] })
  }
  return bands
}
