import type { Vec2 } from '../../../../engine/index.ts'
import type { Shape, Zone } from '../../shapes.ts'
import type { GridLevel } from '../../grid-level.ts'
import { FLOOR_NAME, WALL_NAME } from '../../../mesh/areas.ts'
import { numberArea } from '../limits.ts'
import type { Extent } from './extent.ts'
import type { Outline, Patch } from './outlines.ts'

type Rectangle = Vec2 & { width: number; height: number }

const [FLOOR_INDEX, WALL_INDEX] = [0, 1]
/** No area has this index. */
const EMPTY = -1

function boundsOf(outline: Outline): Rectangle {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity]
  for (const { x, y } of outline)
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)]
  return { x: left, y: top, width: right - left, height: bottom - top }
}

const isUpright = (outline: Outline): boolean =>
  outline.length === 4 &&
  outline.every(({ x, y }, at) => x !== outline[(at + 2) % 4].x && y !== outline[(at + 2) % 4].y) &&
  outline.every(({ x, y }, at) => x === outline[(at + 1) % 4].x || y === outline[(at + 1) % 4].y)

/** A patch, measured once for all the cells that hold its tile. */
export interface Stamp extends Patch {
  index: number
  bounds: Rectangle
  isRectangle: boolean
}

/** A level that is painted from the bottom layer up. Nothing covers a wall. */
export class Canvas {
  private readonly areas = [FLOOR_NAME, WALL_NAME]
  private readonly tiles: Int16Array
  private readonly walls: Shape[] = []
  private readonly zones: Zone[] = []
  /** 1 where a zone may lie. A zone covers any tile, so a higher layer's tile there has to be a zone as well. */
  private readonly zoned: Uint8Array

  constructor(private readonly extent: Extent) {
    this.tiles = new Int16Array(extent.width * extent.height).fill(EMPTY)
    this.zoned = new Uint8Array(this.tiles.length)
  }

  stampOf(patch: Patch): Stamp {
    const { area, outline } = patch
    return {
      ...patch,
      index: numberArea(this.areas, area),
      bounds: boundsOf(outline),
      isRectangle: isUpright(outline),
    }
  }

  /** Notes that the cell nearest to this corner is not empty. */
  addFloor(x: number, y: number): void {
    const { width, height, cell, origin } = this.extent
    const column = Math.round((x - origin.x) / cell.x)
    const row = Math.round((y - origin.y) / cell.y)
    const at = row * width + column
    if (column >= 0 && column < width && row >= 0 && row < height && this.tiles[at] === EMPTY)
      this.tiles[at] = FLOOR_INDEX
  }

  /** Paints the cells that a stamp covers completely, and also adds it as a shape if it covers more than those. */
  addTile(stamp: Stamp, x: number, y: number): void {
    if (!stamp.isRectangle) return this.addShape(stamp, x, y)
    const { width, height, cell, origin } = this.extent
    const { bounds, index } = stamp
    const left = (x + bounds.x - origin.x) / cell.x
    const top = (y + bounds.y - origin.y) / cell.y
    const right = left + bounds.width / cell.x
    const bottom = top + bounds.height / cell.y
    let isDone = left % 1 === 0 && top % 1 === 0 && right % 1 === 0 && bottom % 1 === 0
    for (let row = Math.max(0, Math.ceil(top)); row + 1 <= Math.min(height, bottom); row++) {
      for (let column = Math.max(0, Math.ceil(left)); column + 1 <= Math.min(width, right); column++) {
        const at = row * width + column
        if (this.tiles[at] !== WALL_INDEX) this.tiles[at] = index
        if (this.zoned[at] && index !== WALL_INDEX) isDone = false
      }
    }
    if (!isDone) this.addShape(stamp, x, y)
  }

  addShape({ area, outline, bounds, isRectangle }: Stamp, x: number, y: number): void {
    const placed = { ...bounds, x: x + bounds.x, y: y + bounds.y }
    if (area !== WALL_NAME) this.noteZone(placed)
    const last = area === WALL_NAME ? this.walls.at(-1) : this.zones.at(-1)?.area === area && this.zones.at(-1)!.shape
    // A row of like tiles makes one shape.
    if (
      isRectangle &&
      last &&
      'x' in last &&
      last.x + last.width === placed.x &&
      last.y === placed.y &&
      last.height === placed.height
    ) {
      ;(last as Rectangle).width += placed.width
      return
    }
    const shape = isRectangle ? placed : outline.map((point) => ({ x: x + point.x, y: y + point.y }))
    if (area === WALL_NAME) this.walls.push(shape)
    else this.zones.push({ area, shape })
  }

  finish(emptyArea: string): GridLevel {
    const { extent, tiles, areas, walls, zones } = this
    const { width, height, cell, origin } = extent
    const index = numberArea(areas, emptyArea)
    for (let at = 0; at < tiles.length; at++) if (tiles[at] === EMPTY) tiles[at] = index
    const tileSize = cell.x === cell.y ? cell.x : cell
    return { width, height, tileSize, tiles: new Uint8Array(tiles), areas, origin, walls, zones }
  }

  get hasWalls(): boolean {
    return this.walls.length > 0 || this.tiles.includes(WALL_INDEX)
  }

  private noteZone(bounds: Rectangle): void {
    const { width, height, cell, origin } = this.extent
    const left = Math.max(0, Math.floor((bounds.x - origin.x) / cell.x))
    const right = Math.min(width, Math.ceil((bounds.x + bounds.width - origin.x) / cell.x))
    const bottom = Math.min(height, Math.ceil((bounds.y + bounds.height - origin.y) / cell.y))
    for (let row = Math.max(0, Math.floor((bounds.y - origin.y) / cell.y)); row < bottom && left < right; row++)
      this.zoned.fill(1, row * width + left, row * width + right)
  }
}
