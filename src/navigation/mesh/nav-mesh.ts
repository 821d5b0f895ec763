import type { Vec3 } from '../../engine/index.ts'
import type { Point, UpAxis } from '../base/spot.ts'
import type { Link } from './links.ts'
import type { Obstacle } from './obstacle.ts'

/** A mesh's polygons, obstacles and links, for drawing. */
export interface NavMeshPicture {
  /** Where the centre of a body can be. A polygon that `isBlocked` is under a breakable obstacle. */
  polygons: { corners: Vec3[]; area: string; isBlocked: boolean }[]
  /** `breakCost` is Infinity for an obstacle that cannot be broken. */
  obstacles: { id: number; corners: Vec3[]; breakCost: number }[]
  links: { id: number; from: Vec3; to: Vec3; oneWay: boolean }[]
}

/**
 * The walkable surface of a level. Worlds can share a mesh, and then share its changes until a load or a restore makes
 * theirs differ.
 */
export interface NavMesh {
  readonly up: UpAxis
  /**
   * How many of the level's units make a metre. Default lengths and speeds are stated in metres, and multiplied by
   * this.
   */
  readonly unitsPerMetre: number
  /** The names of its areas, "wall" first. */
  readonly areas: readonly string[]
  /** A number that changes whenever an obstacle, a link or a tile does. */
  readonly revision: number
  /** The nearest point on the mesh within `radius`; with `reachableFrom`, the nearest that can be walked to from there. */
  nearestPoint(point: Point, radius: number, reachableFrom?: Point): Vec3 | undefined
  /**
   * Where a straight walk towards `to` ends. `isClear` is false if it ends at a wall, or on another storey than `to`.
   */
  raycast(from: Point, to: Point): { point: Vec3; isClear: boolean }
  /** Whether the line of sight is clear, at eye level, between agents standing at these two points. */
  isInSight(from: Point, to: Point): boolean
  /** The name of the area at a point. Undefined off the mesh. */
  areaAt(point: Point): string | undefined
  /** The corners of each polygon, for drawing; with `reachableFrom`, only of those that can be walked to from there. */
  outlines(reachableFrom?: Point): Vec3[][]
  /** The whole mesh for drawing, as it is for a navigator of this radius. By default, for the smallest. */
  picture(radius?: number): NavMeshPicture
  /** Changes a tile of a grid to one of the level's areas, or to "wall". */
  setTile(column: number, row: number, area: string): void
  getTile(column: number, row: number): string
  /** Adds a box that blocks walking and, unless it is `seeThrough`, sight. Returns its id. */
  addObstacle(obstacle: Obstacle): number
  /** Removes an obstacle. False if there is none with that id. */
  removeObstacle(id: number): boolean
  /** Adds an off-mesh link, and returns its id. */
  addLink(link: Link): number
  /** Removes a link. False if there is none with that id. */
  removeLink(id: number): boolean
  /** A copy of the mesh, which can be changed without affecting this one. */
  clone(): NavMesh
  /** The level with its options and its changes, for `navMeshFromBytes`. */
  toBytes(): Uint8Array<ArrayBuffer>
}
