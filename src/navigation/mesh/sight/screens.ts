import { extentOf, sidesOf, type Outline, type Sides } from '../../shapes/outline.ts'
import type { Hole } from '../obstacle.ts'
import { EYE_LEVEL, type SightLine } from './sight-line.ts'

// Upright convex things that block sight: walls, which have no top, and obstacles.

/** In metres: the side of a bucket in a `LineIndex` of screens. */
export const SCREEN_BUCKET = 4

export interface Screen {
  readonly corners: Outline
  readonly sides: Sides
}

/** Set by `crosses`: where the line enters and leaves the screen, as shares of its length. */
const inside = Float64Array.of(0, 1)

/** The sides of a convex shape, or of a line, which also needs a side at each end. */
export function sidesOfWall(corners: Outline): Sides {
  const sides = sidesOf(corners)
  if (corners.length > 4) return sides
  const [u, v] = sides
  return [...sides, -v, u, extentOf(corners, -v, u), v, -u, extentOf(corners, v, -u)]
}

/**
 * Whether a line crosses a screen, seen from above. A screen that contains an end of the line does not count: the
 * entity there stands on it.
 */
export function crosses({ sides, corners }: Screen, { from, to, tolerance, shadow }: SightLine): boolean {
  let fromOutside = -Number.MAX_VALUE
  let toOutside = -Number.MAX_VALUE
  for (let at = 0; at < sides.length; at += 3) {
    const start = sides[at] * from.u + sides[at + 1] * from.v - sides[at + 2]
    const end = sides[at] * to.u + sides[at + 1] * to.v - sides[at + 2]
    if (start > tolerance && end > tolerance) return false
    if (start > fromOutside) fromOutside = start
    if (end > toOutside) toOutside = end
  }
  if (fromOutside < -tolerance || toOutside < -tolerance) return false
  // Grow the screen, so that no line slips through the seam between two. Shrink it if an end of the line touches it.
  const margin = fromOutside > tolerance && toOutside > tolerance ? tolerance : -tolerance
  let first = 0
  let last = 1
  let exit = corners.length
  for (let at = 0; at < sides.length; at += 3) {
    const start = sides[at] * from.u + sides[at + 1] * from.v - sides[at + 2] - margin
    const end = sides[at] * to.u + sides[at + 1] * to.v - sides[at + 2] - margin
    if (start >= 0 && end >= 0) return false
    if (start >= 0) first = Math.max(first, start / (start - end))
    if (end < 0 || start / (start - end) > last) continue
    last = start / (start - end)
    exit = 2 * ((at / 3) | 0)
  }
  if (first >= last) return false
  shadow.isCast = shadow.isWanted && margin > 0 && exit < corners.length
  if (shadow.isCast) {
    shadow.u = corners[exit]
    shadow.v = corners[exit + 1]
    shadow.endU = corners[(exit + 2) % corners.length]
    shadow.endV = corners[(exit + 3) % corners.length]
  }
  inside[0] = first
  inside[1] = last
  return true
}

/**
 * Between entities on one storey, an obstacle that blocks walking blocks sight, however low it is. Between storeys, the
 * line may pass over or under it.
 */
export function isHiddenByHole(hole: Hole, line: SightLine): boolean {
  if (hole.id === line.fromObstacle || hole.id === line.toObstacle || !crosses(hole, line)) return false
  const { from, to, agentHeight, tolerance } = line
  const rise = to.height - from.height
  const entry = from.height + rise * inside[0]
  const exit = from.height + rise * inside[1]
  const lowest = entry < exit ? entry : exit
  const highest = entry < exit ? exit : entry
  const isOnStorey = highest > hole.above && lowest < hole.below - tolerance
  if (rise !== 0 || !isOnStorey) line.shadow.isCast = false
  if (Math.abs(rise) < agentHeight) return isOnStorey
  const bottom = hole.above + agentHeight
  const eyes = EYE_LEVEL * agentHeight
  return highest + eyes > bottom && lowest + eyes < Math.max(hole.below, bottom + agentHeight)
}
