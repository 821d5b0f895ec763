import type { Spot } from '../base/spot.ts'
import { BoxIndex } from '../shapes/box-index.ts'
import { boxAround, cornersOf, grown, longerSideOf, united, type Box } from '../shapes/box.ts'
import { NARROWEST_OPENING, type Solid } from '../shapes/clearance.ts'
import { enters, isApart, sidesOf, type Outline, type Sides } from '../shapes/outline.ts'
import { clipped, merged, overlay, pieceOf, type Piece } from '../shapes/pieces.ts'
import { WALL } from './areas.ts'
import type { Ground } from './ground.ts'
import type { Cell, Plot, Sketch, Terrain } from './terrain.ts'
import { areaOfTile, boxOfTiles, CELL_TILES, tilesOfCell, tilesUnder, type TileGrid } from './tile-grid.ts'
import { blocksOf, clearPiecesOf } from './tile-pieces.ts'

/** Tiles or a floor, and shapes on top of that. */
export interface FlatLevel {
  grid?: TileGrid
  /**
   * Without a grid: the floor's convex parts, whose area is the first after the wall. Its edges must be among the
   * `shapes`.
   */
  floor: Outline[]
  /** Convex, or lines of wall. A later area covers an earlier one, and a wall covers all. */
  shapes: { corners: Outline; area: number }[]
}

interface Part extends Piece {
  readonly sides: Sides
  readonly order: number
}

function cellsOf(grid: TileGrid): Cell[] {
  const [across, down] = [grid.width, grid.height].map((tiles) => Math.ceil(tiles / CELL_TILES))
  return Array.from({ length: across * down }, (_, cell) => {
    const box = boxOfTiles(grid, tilesOfCell(grid, cell))
    const beside = [cell % across > 0 ? cell - 1 : -1, (cell + 1) % across > 0 ? cell + 1 : -1]
    const neighbours = [...beside, cell - across, cell + across].filter((each) => each >= 0 && each < across * down)
    return { corners: cornersOf(box), box, neighbours }
  })
}

/**
 * Whether a single wall tile keeps a body out of a whole box. For a very large body, that saves examining all the tiles
 * in its reach.
 */
function isCrampedBy(grid: TileGrid, tiles: Uint8Array, box: Box, radius: number): boolean {
  const reach = 0.7 * radius - longerSideOf(box)
  if (reach < 0) return false
  const { column, row, endColumn, endRow } = tilesUnder(grid, grown(box, reach))
  for (let down = row; down < endRow; down++)
    for (let across = column; across < endColumn; across++)
      if (areaOfTile(grid, tiles, across, down) === WALL) return true
  return false
}

const inOrder = (parts: Part[]): Part[] => parts.sort((a, b) => a.order - b.order)
const asSolid = ({ corners, box }: Piece): Solid => ({ corners, box, kept: 0 })

/** A level without heights. Its walls are exactly where they were drawn. */
export class FlatTerrain implements Terrain {
  readonly cells: Cell[]
  private readonly grid: TileGrid | undefined
  private readonly floor: BoxIndex<Part>
  private readonly shapes: BoxIndex<Part>

  constructor({ grid, floor, shapes }: FlatLevel, agentRadius: number) {
    const box = grid ? undefined : floor.map(boxAround).reduce(united)
    this.grid = grid
    this.cells = grid ? cellsOf(grid) : [{ corners: cornersOf(box!), box: box!, neighbours: [] }]
    const bounds = this.cells.map((cell) => cell.box).reduce(united)
    const indexOf = (all: FlatLevel['shapes']): BoxIndex<Part> => {
      const index = new BoxIndex<Part>(bounds, 8 * agentRadius)
      for (const [order, { corners, area }] of all.entries())
        index.add({ ...pieceOf(corners, area), sides: sidesOf(corners), order })
      return index
    }
    this.floor = indexOf(floor.map((corners) => ({ corners, area: WALL + 1 })))
    this.shapes = indexOf(shapes)
  }

  cutQuickly({ ground: { tolerance }, sheet, tiles, cell, window }: Plot): Piece[] | undefined {
    const { grid } = this
    if (!grid || this.shapesIn(window, 0).length > 0) return undefined
    const halfTile = Math.min(grid.tileU, grid.tileV) / 2
    if (sheet.radius > halfTile + tolerance / 2) return undefined
    const radius = Math.min(sheet.radius, halfTile - ((NARROWEST_OPENING + 1) * tolerance) / 2)
    return radius > 0 ? clearPiecesOf(grid, tiles, tilesOfCell(grid, cell), sheet.barred, radius) : undefined
  }

  sketch({ ground: { tolerance }, sheet, tiles, corners, window }: Plot, mostShapes: number): Sketch | undefined {
    const { grid } = this
    if (grid && isCrampedBy(grid, tiles, boxAround(corners), sheet.radius)) return { floor: [], solids: [] }
    const blocks = grid ? blocksOf(grid, tiles, tilesUnder(grid, window)) : []
    const base = grid ? (blocks.find(({ area }) => area !== WALL)?.area ?? WALL) : WALL + 1
    const all = [...blocks.filter(({ area }) => area !== base), ...this.shapesIn(window, mostShapes)]
    if (base === WALL) return { floor: [], solids: [] }
    if (all.length > mostShapes) return undefined

    const painted = (pieces: Piece[]): Piece[] => {
      for (const { corners: outline, box, area } of all) {
        if (area !== WALL) pieces = overlay(pieces, sidesOf(outline), box, tolerance, (inside) => pieceOf(inside, area))
      }
      return merged(pieces, tolerance)
    }
    const floor = grid
      ? [pieceOf(corners, base)]
      : merged(clipped(inOrder(this.floor.near(boxAround(corners))), sidesOf(corners), tolerance), tolerance)
    const around = sheet.barsAreas ? painted([pieceOf(cornersOf(window), base)]) : []
    return {
      floor: painted(floor).filter(({ area }) => !sheet.barred[area]),
      solids: [...all.filter(({ area }) => area === WALL), ...around.filter(({ area }) => sheet.barred[area])].map(
        asSolid,
      ),
    }
  }

  isSolidAt(spot: Spot, _ground: Ground, tiles: Uint8Array): boolean {
    const { grid } = this
    const point = boxAround([spot.u, spot.v])
    if (this.wallsIn(point).some((sides) => enters(sides, spot, spot, -1e-9))) return true
    if (!grid) return false
    const { column, row } = tilesUnder(grid, point)
    const isOnGrid = column >= 0 && row >= 0 && column < grid.width && row < grid.height
    return isOnGrid && areaOfTile(grid, tiles, column, row) === WALL
  }

  /** The sides of the wall shapes near a box. Tiles and lines are left out. */
  wallsIn(box: Box): Sides[] {
    return this.shapes
      .near(box)
      .filter(({ area, corners }) => area === WALL && corners.length > 4)
      .map(({ sides }) => sides)
  }

  private shapesIn(window: Box, most: number): Part[] {
    const corners = cornersOf(window)
    return inOrder(this.shapes.near(window, most, ({ sides }) => !isApart(corners, sides, 0)))
  }
}
