import type { Box } from '../shapes/box.ts'
import { WALL } from './areas.ts'

/** Where a level's tiles are, and the area of each as the level began. */
export interface TileGrid {
  width: number
  height: number
  tileU: number
  tileV: number
  originU: number
  originV: number
  tiles: Uint8Array
}

/** A rectangle of tiles. The ends are exclusive. */
export interface TileRange {
  column: number
  row: number
  endColumn: number
  endRow: number
}

/** 4,096 by 4,096. */
export const MOST_TILES = 1 << 24

/** The side of a cell, in tiles. Changing a tile recuts its cell, and no polygon is larger than a cell. */
export const CELL_TILES = 16

export function boxOfTiles({ originU, originV, tileU, tileV }: TileGrid, range: TileRange): Box {
  return {
    leastU: originU + range.column * tileU,
    leastV: originV + range.row * tileV,
    mostU: originU + range.endColumn * tileU,
    mostV: originV + range.endRow * tileV,
  }
}

export const oneTile = (column: number, row: number): TileRange => ({
  column,
  row,
  endColumn: column + 1,
  endRow: row + 1,
})

/** The tiles that a box touches, including the ring of wall round the grid. */
export function tilesUnder({ originU, originV, tileU, tileV, width, height }: TileGrid, box: Box): TileRange {
  const within = (place: number, count: number): number => Math.max(-1, Math.min(count, Math.floor(place)))
  return {
    column: within((box.leastU - originU) / tileU, width),
    row: within((box.leastV - originV) / tileV, height),
    endColumn: within((box.mostU - originU) / tileU, width) + 1,
    endRow: within((box.mostV - originV) / tileV, height) + 1,
  }
}

export const areaOfTile = ({ width, height }: TileGrid, tiles: Uint8Array, column: number, row: number): number =>
  column < 0 || row < 0 || column >= width || row >= height ? WALL : tiles[row * width + column]

export function tilesOfCell({ width, height }: TileGrid, cell: number): TileRange {
  const across = Math.ceil(width / CELL_TILES)
  const [column, row] = [(cell % across) * CELL_TILES, Math.floor(cell / across) * CELL_TILES]
  return { column, row, endColumn: Math.min(width, column + CELL_TILES), endRow: Math.min(height, row + CELL_TILES) }
}

export const cellOfTile = ({ width }: TileGrid, column: number, row: number): number =>
  Math.floor(row / CELL_TILES) * Math.ceil(width / CELL_TILES) + Math.floor(column / CELL_TILES)
