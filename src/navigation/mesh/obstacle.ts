import { checkOptions } from '../../engine/format/options.ts'
import { quote } from '../../engine/format/wording.ts'
import type { Vec3 } from '../../engine/index.ts'
import { cos, hypot, sin } from '../../engine/portable-math.ts'
import { Spot, type UpAxis } from '../base/spot.ts'
import type { Ground } from './ground.ts'
import { divide, type Line } from './outline.ts'

/** A box that stands in the way, such as a closed door. */
export interface Obstacle {
  center: Vec3
  /** Its whole length along each axis, before it is turned. In a flat game, z is 0. */
  size: Vec3
  /** Radians from the x axis towards the other ground axis, as for a heading. 0 by default. */
  angle?: number
}

/** A circle on the ground. */
export interface Region {
  u: number
  v: number
  radius: number
}

/** An obstacle's footprint, widened by the agents' radius. */
export interface Hole {
  region: Region
  obstacle: Required<Obstacle>
  sides: readonly Line[]
  /** The polygons of the ground that it covers, in whole or in part. */
  covers: readonly number[]
  /** The same for all that were added between two frames, and greater for later ones. */
  batch: number
}

/** Checks and converts an obstacle from game code or a save. */
export function boxOf(obstacle: Obstacle, up: UpAxis): { centre: Spot; extent: Spot; angle: number } {
  checkOptions('addObstacle', obstacle, ['center', 'size', 'angle'])
  const { center, size, angle = 0 } = obstacle
  const centre = Spot.at(center, up, 'An obstacle\'s "center"')
  const extent = Spot.at(size, up, 'An obstacle\'s "size"')
  if (Math.min(extent.u, extent.v, extent.height) < 0) throw new RangeError('An obstacle\'s "size" cannot be negative.')
  if (!Number.isFinite(angle))
    throw new RangeError(`An obstacle's "angle" must be a number of radians, not ${quote(angle)}.`)
  return { centre, extent, angle }
}

export function holeOf(given: Obstacle, ground: Ground, up: UpAxis, batch: number): Hole {
  const { polygons, surface, tolerance, agentRadius, agentHeight } = ground
  const { centre, extent, angle } = boxOf(given, up)
  const reaches = [extent.u, extent.v].map((length) => Math.max(length / 2 + agentRadius, 4 * tolerance))
  const sides = [0, 1, 2, 3].map((quarter) => {
    const [normalU, normalV] = [cos, sin].map((part) => part(angle + (quarter * Math.PI) / 2))
    return { normalU, normalV, offset: normalU * centre.u + normalV * centre.v + reaches[quarter % 2] }
  })
  // Finite, so that a save can hold it.
  const radius = Math.min(hypot(reaches[0], reaches[1]), Number.MAX_VALUE)

  // Recast's floors float a little above the real ones, so even a flat obstacle reaches some way up.
  const bottom = centre.height - extent.height / 2
  const top = bottom + Math.max(extent.height, agentHeight / 4)
  const covers = [...ground.grid.polygonsNear(centre.u, centre.v, radius)].filter((polygon) => {
    const { covered = [] } = divide(polygons.outlineOf(polygon), sides, tolerance)
    const heights = covered.map((corner) => surface.spotAt(corner, polygon).height)
    return Math.min(...heights) < top && Math.max(...heights) > bottom - agentHeight
  })
  const obstacle = { center: centre.toPoint(up), size: extent.toPoint(up), angle }
  return { obstacle, region: { u: centre.u, v: centre.v, radius }, sides, covers, batch }
}
