import { Spot } from '../../base/spot.ts'
import { boxAround, grown } from '../../shapes/box.ts'
import { WALL } from '../areas.ts'
import type { FlatLevel } from '../flat-terrain.ts'
import type { Ground } from '../ground.ts'
import type { TileGrid } from '../tile-grid.ts'
import { LineIndex } from './line-index.ts'
import { crosses, SCREEN_BUCKET, sidesOfWall, type Screen } from './screens.ts'
import type { SightLine } from './sight-line.ts'
import { Sweep } from './sweep.ts'
import { castTileShadow } from './tile-shadow.ts'

const NO_TILE = -1

/** In tiles: the largest bounding box that `isInOpen` scans. */
const SMALL_BOX = 30

/** The walls of a grid or a floor plan, as they were drawn. */
export class FlatWalls {
  private readonly shapes: LineIndex<Screen>
  private readonly grid: TileGrid | undefined
  private readonly sweep: Sweep | undefined
  private readonly start = new Spot()
  private readonly end = new Spot()

  constructor({ grid, shapes }: FlatLevel, ground: Ground) {
    this.grid = grid
    this.sweep = grid && new Sweep(grid)
    this.shapes = new LineIndex(ground.grid.bounds, SCREEN_BUCKET * ground.unitsPerMetre, crosses)
    for (const { corners, area } of shapes)
      if (area === WALL)
        this.shapes.add({ corners, sides: sidesOfWall(corners) }, grown(boxAround(corners), ground.tolerance))
  }

  hides(line: SightLine, tiles: Uint8Array): boolean {
    return (
      (this.grid !== undefined && !this.isInOpen(line, tiles) && this.crossesTiles(line, tiles)) ||
      this.shapes.hides(line)
    )
  }

  /** A quick test: most lines are short, and have no wall tile in their bounding box. */
  private isInOpen({ from, to, tolerance }: SightLine, tiles: Uint8Array): boolean {
    const { originU, originV, tileU, tileV, width, height } = this.grid!
    const middleU = (from.u + to.u) / 2 - originU
    const middleV = (from.v + to.v) / 2 - originV
    const halfU = Math.abs(to.u - from.u) / 2 + tolerance
    const halfV = Math.abs(to.v - from.v) / 2 + tolerance
    const left = (middleU - halfU) / tileU
    const right = (middleU + halfU) / tileU
    const top = (middleV - halfV) / tileV
    const bottom = (middleV + halfV) / tileV
    if (!(left >= 0 && top >= 0 && right < width && bottom < height)) return false
    const columns = (right | 0) - (left | 0) + 1
    const rows = (bottom | 0) - (top | 0) + 1
    if (columns * rows > SMALL_BOX) return false
    for (let row = 0, first = (top | 0) * width + (left | 0); row < rows; row++, first += width)
      for (let tile = first; tile < first + columns; tile++) if (tiles[tile] === WALL) return false
    return true
  }

  private crossesTiles(line: SightLine, tiles: Uint8Array): boolean {
    const { from, to, tolerance } = line
    const { start, end } = this
    const sweep = this.sweep!
    const { width } = this.grid!
    // Stop a little short of both ends, so that an entity that touches a wall is not hidden by it.
    const share = tolerance / (Math.abs(to.u - from.u) + Math.abs(to.v - from.v))
    if (!(share < 0.5)) return false
    start.u = from.u + (to.u - from.u) * share
    start.v = from.v + (to.v - from.v) * share
    end.u = to.u - (to.u - from.u) * share
    end.v = to.v - (to.v - from.v) * share
    sweep.begin(start, end)
    for (let row = sweep.firstRow; row <= sweep.lastRow; row++) {
      sweep.enter(row)
      for (let tile = row * width + sweep.firstColumn, last = row * width + sweep.lastColumn; tile <= last; tile++) {
        if (tiles[tile] !== WALL || tile === this.tileUnder(from) || tile === this.tileUnder(to)) continue
        if (line.shadow.isWanted) castTileShadow(line, this.grid!, tiles, tile)
        return true
      }
    }
    return false
  }

  /** A spot exactly on a border is on neither tile. */
  private tileUnder({ u, v }: Spot): number {
    const { originU, originV, tileU, tileV, width } = this.grid!
    const column = (u - originU) / tileU
    const row = (v - originV) / tileV
    if (!(column > 0 && column < width && row > 0) || column === Math.floor(column) || row === Math.floor(row))
      return NO_TILE
    return ((row | 0) * width + (column | 0)) | 0
  }
}
