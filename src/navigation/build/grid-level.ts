import type { Vec2 } from '../../engine/index.ts'
import type { Shapes } from './shapes.ts'

/** A flat level of tiles. Columns run along x, and rows along y. */
export interface GridLevel extends Shapes {
  /** In tiles. */
  width: number
  height: number
  /** The side of a tile, or its length along each axis. */
  tileSize: number | Readonly<Vec2>
  /** Row by row, an index into `areas` for each tile. */
  tiles: ArrayLike<number>
  /** Up to 255 names. "wall" is solid. */
  areas: readonly string[]
  /** The corner of least x and y. 0, 0 by default. */
  origin?: Readonly<Vec2>
}
