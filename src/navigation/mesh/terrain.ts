import type { Spot } from '../base/spot.ts'
import type { Box } from '../shapes/box.ts'
import type { Solid } from '../shapes/clearance.ts'
import type { Outline } from '../shapes/outline.ts'
import type { Piece } from '../shapes/pieces.ts'
import type { Ground } from './ground.ts'
import type { Sheet } from './sheets.ts'

/** A convex part of a level that is cut into polygons independently of the others. */
export interface Cell {
  readonly corners: Outline
  readonly box: Box
  readonly neighbours: readonly number[]
  /** Its floor, unless that is at height 0. */
  readonly triangles?: readonly number[]
}

/** The part of a cell that is to be cut, and the sheet that it is cut for. */
export interface Plot {
  readonly ground: Ground
  readonly sheet: Sheet
  /** The area of each tile, as they are now. */
  readonly tiles: Uint8Array
  readonly cell: number
  readonly corners: Outline
  /** Nothing outside this box affects the plot. */
  readonly window: Box
}

export interface Sketch {
  /** The plot's floor, by area, right up to the walls. */
  floor: Piece[]
  solids: Solid[]
}

/** A kind of level: flat, or with heights. */
export interface Terrain {
  readonly cells: readonly Cell[]
  /** The finished pieces of a whole cell with no obstacle near it. Undefined if there is no quick way to make them. */
  cutQuickly(plot: Plot): Piece[] | undefined
  /** Undefined if more than `mostShapes` shapes affect the plot. */
  sketch(plot: Plot, mostShapes: number): Sketch | undefined
  /** Whether a spot that has no floor to reach is inside something, rather than over a pit or beyond the level. */
  isSolidAt(spot: Spot, ground: Ground, tiles: Uint8Array): boolean
}
