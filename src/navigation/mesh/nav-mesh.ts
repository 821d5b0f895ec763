import type { Vec3 } from '../../engine/index.ts'
import type { Point, UpAxis } from '../base/spot.ts'
import type { Link } from './links.ts'
import type { Obstacle } from './obstacle.ts'

/** What there is to draw of a mesh. */
export interface NavMeshPicture {
  /** Where the centre of a body can be. One that `isBlocked` is under a breakable obstacle. */
  polygons: { corners: Vec3[]; area: string; isBlocked: boolean }[]
  /** `breakCost` is Infinity for one that cannot be broken. */
  obstacles: { id: number; corners: Vec3[]; breakCost: number }[]
  links: { id: number; from: Vec3; to: Vec3; oneWay: boolean }[]
}

/** The walkable surface of a level. Worlds can share one, and then share its changes until a load parts them. */
export interface NavMesh {
  readonly up: UpAxis
  /** What the defaults of lengths and speeds, which are stated in metres, are multiplied by. */
  readonly unitsPerMetre: number
  /** The names of its areas, "wall" first. */
  readonly areas: readonly string[]
  /** Differs after every change. */
  readonly revision: number
  /** The nearest point on the mesh within `radius`; with `reachableFrom`, the nearest that can be walked to from there. */
  nearestPoint(point: Point, radius: number, reachableFrom?: Point): Vec3 | undefined
  /** Where a straight walk towards `to` ends, and whether that is at `to`: not at a wall, nor on another storey. */
  raycast(from: Point, to: Point): { point: Vec3; isClear: boolean }
  /** Whether two who stand at these points have nothing between their eyes. */
  isInSight(from: Point, to: Point): boolean
  /** The area that somebody at this point stands in. Undefined off the mesh. */
  areaAt(point: Point): string | undefined
  /** The corners of each polygon, for drawing; with `reachableFrom`, only of those that can be walked to from there. */
  outlines(reachableFrom?: Point): Vec3[][]
  /** All of it, as a navigator of this radius has it. By default, the smallest. */
  picture(radius?: number): NavMeshPicture
  /** Changes a tile of a grid to one of the level's areas, or to "wall". */
  setTile(column: number, row: number, area: string): void
  getTile(column: number, row: number): string
  /** Blocks walking and, unless it is `seeThrough`, sight. Returns an id. */
  addObstacle(obstacle: Obstacle): number
  /** False if there is no obstacle with that id. */
  removeObstacle(id: number): boolean
  /** Returns an id. */
  addLink(link: Link): number
  /** False if there is no link with that id. */
  removeLink(id: number): boolean
  /** A mesh of the same level, which can be changed apart from this one. */
  clone(): NavMesh
  /** The level with its options and its changes, for `navMeshFromBytes`. */
  toBytes(): Uint8Array<ArrayBuffer>
}
