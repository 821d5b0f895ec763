import { WALL } from '../areas.ts'
import type { TileGrid } from '../tile-grid.ts'
import type { SightLine } from './sight-line.ts'

/** A wall is followed for at most this many tiles each way. */
const MOST_RUN = 32

/** How many wall tiles follow `tile`, `step` apart. `room` is how many tiles the grid has in that direction. */
function runFrom(tiles: Uint8Array, tile: number, step: number, room: number): number {
  let count = 0
  while (count < room && count < MOST_RUN && tiles[tile + (count + 1) * step] === WALL) count++
  return count
}

/**
 * Casts the shadow of the straight wall that a tile is part of: along its column or its row, whichever run is longer.
 */
export function castTileShadow(line: SightLine, grid: TileGrid, tiles: Uint8Array, tile: number): void {
  const { from, to, tolerance, shadow } = line
  const { width, height, tileU, tileV } = grid
  const column = tile % width
  const row = (tile / width) | 0
  const left = grid.originU + column * tileU
  const top = grid.originV + row * tileV
  const before = runFrom(tiles, tile, -1, column)
  const after = runFrom(tiles, tile, 1, width - 1 - column)
  const above = runFrom(tiles, tile, -width, row)
  const below = runFrom(tiles, tile, width, height - 1 - row)
  const crossesColumn = from.u < left ? to.u > left + tileU : from.u > left + tileU && to.u < left
  const crossesRow = from.v < top ? to.v > top + tileV : from.v > top + tileV && to.v < top
  shadow.isCast = crossesColumn || crossesRow
  if (crossesColumn && !(crossesRow && before + after > above + below)) {
    const least = top - above * tileV + tolerance
    const most = top + (below + 1) * tileV - tolerance
    shadow.u = shadow.endU = from.u < left ? left + tileU : left
    shadow.v = from.u < left ? most : least
    shadow.endV = from.u < left ? least : most
  } else {
    const least = left - before * tileU + tolerance
    const most = left + (after + 1) * tileU - tolerance
    shadow.v = shadow.endV = from.v < top ? top + tileV : top
    shadow.u = from.v < top ? least : most
    shadow.endU = from.v < top ? most : least
  }
}
