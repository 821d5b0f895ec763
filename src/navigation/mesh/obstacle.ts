import { checkOptions, quote, cos, hypot, sin } from '../../engine/base/index.ts'
import { checkFlag, MOST_AMOUNT } from '../base/amounts.ts'
import { Spot, type Point } from '../base/spot.ts'
import { boxAround, type Box } from '../shapes/box.ts'
import { divide, sidesOf, widened, type Outline, type Sides } from '../shapes/outline.ts'
import type { Ground } from './ground.ts'

/** A box that stands in the way, such as a closed door. */
export interface Obstacle {
  center: Point
  /** Its full length along each axis, before it is rotated. */
  size: Point
  /** Radians from the x axis towards the other ground axis, as for a heading. 0 by default. */
  angle?: number
  /**
   * The cost of breaking it, as a length: paths go through it rather than take a longer detour than this. By default it
   * cannot be broken.
   */
  breakCost?: number
  /** Whether it blocks only walking and not sight, as a fence does. False by default. */
  seeThrough?: boolean
}

/** An obstacle on the ground. */
export interface Hole {
  readonly id: number
  /** The same for all obstacles that were added between two frames, and greater for later ones. */
  readonly batch: number
  /** As saves hold it. */
  readonly obstacle: Obstacle
  /** Infinity if it cannot be broken. */
  readonly breakCost: number
  readonly corners: Outline
  readonly sides: Sides
  readonly box: Box
  /** It blocks the floors between these heights. */
  readonly above: number
  readonly below: number
}

/** Checks and converts an obstacle from game code or a save. */
export function holeOf(given: Obstacle, ground: Ground, id: number, batch: number): Hole {
  checkOptions('addObstacle', given, ['center', 'size', 'angle', 'breakCost', 'seeThrough'])
  const { up, tolerance, agentHeight, grid } = ground
  const { center, size, angle = 0, breakCost = Infinity, seeThrough = false } = given
  checkFlag('seeThrough', seeThrough)
  const centre = ground.spotAt(center, 'An obstacle\'s "center"')
  const extent = ground.vectorOf(size, 'An obstacle\'s "size"')
  if (Math.min(extent.u, extent.v, extent.height) < 0) throw new RangeError('An obstacle\'s "size" cannot be negative.')
  if (!Number.isFinite(angle))
    throw new RangeError(`An obstacle's "angle" must be a number of radians, not ${quote(angle)}.`)
  if (typeof breakCost !== 'number' || !(breakCost >= 0))
    throw new RangeError(`An obstacle's "breakCost" must be a length, 0 or more, not ${quote(breakCost)}.`)

  // Clamp the size to what can reach the level, so that the corners stay precise.
  const { leastU, leastV, mostU, mostV } = grid.bounds
  const longest = hypot(centre.u - leastU, centre.v - leastV) + 2 * hypot(mostU - leastU, mostV - leastV)
  const [along, across] = [extent.u, extent.v].map((length) => Math.min(longest, Math.max(length / 2, 4 * tolerance)))
  const [cosine, sine] = [cos(angle), sin(angle)]
  const corner = (a: number, b: number): number[] => [
    centre.u + a * cosine - b * sine,
    centre.v + a * sine + b * cosine,
  ]
  const corners = [corner(-along, -across), corner(-along, across), corner(along, across), corner(along, -across)]
    .flat()
    .map((value) => Math.max(-MOST_AMOUNT, Math.min(MOST_AMOUNT, value)))
  const bottom = centre.height - extent.height / 2
  const isBreakable = breakCost <= MOST_AMOUNT
  return {
    id,
    batch,
    obstacle: {
      center: centre.toPoint(up),
      size: extent.toPoint(up),
      angle,
      ...(isBreakable && { breakCost }),
      ...(seeThrough ? { seeThrough: true } : {}),
    },
    breakCost: isBreakable ? breakCost : Infinity,
    corners,
    sides: sidesOf(corners),
    box: boxAround(corners),
    above: bottom - agentHeight,
    // Recast's floors float a little above the real ones, so even a flat obstacle reaches some way up.
    below: bottom + Math.max(extent.height, agentHeight / 4),
  }
}

export const isAtHeightOf = (hole: Hole, { height }: Spot): boolean => height > hole.above && height < hole.below

/**
 * Whether a hole is on a cell's storey, judged where it comes within `distance` of the cell. Undefined if it is further
 * away.
 */
export function reachesCell(hole: Hole, ground: Ground, cell: number, distance: number): boolean | undefined {
  const covered = divide(ground.terrain.cells[cell].corners, widened(hole.sides, distance), ground.tolerance)
  if (!covered) return undefined
  const spot = new Spot()
  let [least, most] = [Infinity, -Infinity]
  for (let at = 0; at < covered.length; at += 2) {
    ;[spot.u, spot.v] = [covered[at], covered[at + 1]]
    ground.floors.drop(spot, cell)
    least = Math.min(least, spot.height)
    most = Math.max(most, spot.height)
  }
  return least < hole.below && most > hole.above
}
