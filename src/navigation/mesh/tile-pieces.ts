// Merges tiles into rectangles. Written low-level, as a large level has millions of tiles.
import { cornersOf, type Box } from '../shapes/box.ts'
import { UNCOVERED, type Piece } from '../shapes/pieces.ts'
import { areaOfTile, boxOfTiles, CELL_TILES, type TileGrid, type TileRange } from './tile-grid.ts'

type Found = (value: number, column: number, row: number, endColumn: number, endRow: number) => void

/** Covers all but the zeros of a table with rectangles of one value each, and leaves it all zeros. Its last row and column must be zeros. */
function findRectangles(values: Uint8Array | Uint16Array, width: number, end: number, found: Found): void {
  for (let first = 0; first < end; first++) {
    const value = values[first]
    if (value === 0) continue
    let columns = 1
    while (values[first + columns] === value) columns++
    // Find the largest rectangle with this corner.
    let [bestColumns, bestRows] = [columns, 1]
    for (let rows = 1, start = first + width; values[start] === value; start += width) {
      let free = 1
      while (free < columns && values[start + free] === value) free++
      columns = free
      if (columns * ++rows > bestColumns * bestRows) [bestColumns, bestRows] = [columns, rows]
    }
    for (let start = first; start < first + bestRows * width; start += width)
      for (let at = start; at < start + bestColumns; at++) values[at] = 0
    const [column, row] = [first % width, Math.floor(first / width)]
    found(value, column, row, column + bestColumns, row + bestRows)
    first += bestColumns - 1
  }
}

const rectangle = (box: Box, area: number): Piece => ({ corners: cornersOf(box), box, area, cover: UNCOVERED })

/** A range of tiles as rectangles of one area each, walls included. */
export function blocksOf(grid: TileGrid, tiles: Uint8Array, { column, row, endColumn, endRow }: TileRange): Piece[] {
  const width = endColumn - column + 1
  const values = new Uint16Array(width * (endRow - row + 1))
  for (let down = row; down < endRow; down++)
    for (let across = column; across < endColumn; across++)
      values[(down - row) * width + across - column] = areaOfTile(grid, tiles, across, down) + 1
  const blocks: Piece[] = []
  findRectangles(values, width, values.length, (value, left, top, right, bottom) => {
    const range = { column: column + left, row: row + top, endColumn: column + right, endRow: row + bottom }
    blocks.push(rectangle(boxOfTiles(grid, range), value - 1))
  })
  return blocks
}

/** A tile is three strips each way: a margin, its middle, and a margin. */
const STRIPS = 3
const WIDTH = STRIPS * CELL_TILES + 1
const strips = new Uint8Array(WIDTH * WIDTH)

function fill(value: number, left: number, top: number, right: number, bottom: number): void {
  for (let start = top * WIDTH; start < bottom * WIDTH; start += WIDTH)
    for (let at = start + left; at < start + right; at++) strips[at] = value
}

/** Where on one cell's tiles the centre of a body can be. Its radius must be less than half a tile. */
export function clearPiecesOf(
  grid: TileGrid,
  tiles: Uint8Array,
  range: TileRange,
  barred: Uint8Array,
  radius: number,
): Piece[] {
  const { column, row, endColumn, endRow } = range
  const [columns, rows] = [STRIPS * (endColumn - column), STRIPS * (endRow - row)]
  for (let top = 0, down = row; down < endRow; down++, top += STRIPS)
    for (let left = 0, across = column; across < endColumn; across++, left += STRIPS)
      fill(tiles[down * grid.width + across], left, top, left + STRIPS, top + STRIPS)
  for (let top = -STRIPS, down = row - 1; down <= endRow; down++, top += STRIPS) {
    for (let left = -STRIPS, across = column - 1; across <= endColumn; across++, left += STRIPS) {
      if (!barred[areaOfTile(grid, tiles, across, down)]) continue
      const [right, bottom] = [Math.min(columns, left + STRIPS + 1), Math.min(rows, top + STRIPS + 1)]
      fill(0, Math.max(0, left - 1), Math.max(0, top - 1), right, bottom)
    }
  }
  const lineAt = (strip: number, firstTile: number, size: number, origin: number): number => {
    const part = strip % STRIPS
    const tile = firstTile + (strip - part) / STRIPS
    return part === 2 ? origin + (tile + 1) * size - radius : origin + tile * size + part * radius
  }
  const pieces: Piece[] = []
  findRectangles(strips, WIDTH, rows * WIDTH, (area, left, top, right, bottom) => {
    const box = {
      leastU: lineAt(left, column, grid.tileU, grid.originU),
      leastV: lineAt(top, row, grid.tileV, grid.originV),
      mostU: lineAt(right, column, grid.tileU, grid.originU),
      mostV: lineAt(bottom, row, grid.tileV, grid.originV),
    }
    pieces.push(rectangle(box, area))
  })
  return pieces
}
