import type { Vec3 } from '../../engine/index.ts'
import type { UpAxis } from '../base/spot.ts'
import type { Link } from './links.ts'
import type { Obstacle } from './obstacle.ts'

/** The walkable surface of a level. Worlds can share one, and then share its obstacles and links until a load parts them. */
export interface NavMesh {
  readonly up: UpAxis
  /** What the defaults of lengths and speeds, which are stated in metres, are multiplied by. */
  readonly unitsPerMetre: number
  /** The nearest point on the mesh within `radius`; with `reachableFrom`, the nearest that can be walked to from there. */
  nearestPoint(point: Vec3, radius: number, reachableFrom?: Vec3): Vec3 | undefined
  /** Where a straight walk towards `to` ends, and whether that is at `to`: not at a wall, nor on another storey. */
  raycast(from: Vec3, to: Vec3): { point: Vec3; isClear: boolean }
  /** The corners of each polygon, for drawing; with `reachableFrom`, only of those that can be walked to from there. */
  outlines(reachableFrom?: Vec3): Vec3[][]
  /** Blocks walking and sight. Returns an id. */
  addObstacle(obstacle: Obstacle): number
  /** False if there is no obstacle with that id. */
  removeObstacle(id: number): boolean
  /** Returns an id. */
  addLink(link: Link): number
  /** False if there is no link with that id. */
  removeLink(id: number): boolean
  /** A mesh of the same level, whose obstacles and links can be changed apart from this one's. */
  clone(): NavMesh
}
