import { quote } from '../../engine/base/index.ts'
import type { Box } from '../shapes/box.ts'
import { indexOfArea } from './areas.ts'
import type { Ground } from './ground.ts'
import { boxOfTiles, cellOfTile, oneTile, type TileGrid } from './tile-grid.ts'

/**
 * The area is given by name, which still holds in a new version of the level. `batch` means the same as an obstacle's.
 */
export type TileEdit = readonly [column: number, row: number, area: string, batch: number]

/** Throws unless there is such a tile. */
export function gridWith({ tileGrid }: Ground, column: number, row: number): TileGrid {
  if (!tileGrid) throw new TypeError('This navmesh has no tiles. Only one from navMeshFromGrid does.')
  const { width, height } = tileGrid
  if (Number.isInteger(column) && Number.isInteger(row) && column >= 0 && row >= 0 && column < width && row < height)
    return tileGrid
  throw new RangeError(
    `There is no tile at column ${quote(column)}, row ${quote(row)}. They are whole numbers below ${width} and ${height}.`,
  )
}

/** A level's tiles as the game has changed them. */
export class Tiles {
  /** The area of each tile. This is the ground's own array until the first change. */
  areas: Uint8Array
  /** By cell. A list never changes, so states can share it, and compare it by identity. */
  private readonly edits = new Map<number, readonly TileEdit[]>()

  constructor(
    private readonly ground: Ground,
    private readonly noteChange: (box: Box) => void,
  ) {
    this.areas = ground.tileGrid?.tiles ?? new Uint8Array(0)
  }

  /** False if the tile had that area already. */
  set(edit: TileEdit): boolean {
    const [column, row, area] = edit
    const cell = cellOfTile(gridWith(this.ground, column, row), column, row)
    if (!this.write(column, row, indexOfArea(this.ground.blueprint.areas, area))) return false
    this.edits.set(cell, [...(this.edits.get(cell) ?? []).filter((old) => old[0] !== column || old[1] !== row), edit])
    return true
  }

  /** 0 for a tile that has not been changed. */
  batchOf(column: number, row: number): number {
    const edits = this.edits.get(cellOfTile(this.ground.tileGrid!, column, row))
    return edits?.find((edit) => edit[0] === column && edit[1] === row)?.[3] ?? 0
  }

  get state(): (readonly TileEdit[])[] {
    return [...this.edits].sort(([a], [b]) => a - b).map(([, edits]) => edits)
  }

  restore(state: readonly (readonly TileEdit[])[]): void {
    const grid = this.ground.tileGrid!
    const wanted = new Map(state.map((edits) => [cellOfTile(grid, edits[0][0], edits[0][1]), edits]))
    for (const cell of new Set([...this.edits.keys(), ...wanted.keys()])) {
      const [old = [], edits = []] = [this.edits.get(cell), wanted.get(cell)]
      if (old === edits) continue
      const areas = new Map(
        old.map(([column, row]) => [row * grid.width + column, grid.tiles[row * grid.width + column]]),
      )
      for (const [column, row, area] of edits)
        areas.set(row * grid.width + column, this.ground.blueprint.areas.indexOf(area))
      for (const [tile, area] of areas) this.write(tile % grid.width, Math.floor(tile / grid.width), area)
      if (edits.length > 0) this.edits.set(cell, edits)
      else this.edits.delete(cell)
    }
  }

  private write(column: number, row: number, area: number): boolean {
    const grid = this.ground.tileGrid!
    if (this.areas[row * grid.width + column] === area) return false
    if (this.areas === grid.tiles) this.areas = grid.tiles.slice()
    this.areas[row * grid.width + column] = area
    this.noteChange(boxOfTiles(grid, oneTile(column, row)))
    return true
  }
}
