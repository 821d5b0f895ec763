import { NO_POLYGON } from '../base/spot.ts'
import type { Box } from '../shapes/box.ts'
import type { Piece } from '../shapes/pieces.ts'
import { Blocks } from './blocks.ts'

export const NO_NAME = 0

const BY_POLYGON = [
  'name',
  'cell',
  'area',
  'isCovered',
  'leastU',
  'leastV',
  'mostU',
  'mostV',
  'firstPoint',
  'endPoint',
  'firstCorner',
  'endCorner',
] as const
const BY_EDGE = ['nextCorner', 'u', 'v', 'normalU', 'normalV', 'offset', 'neighbour', 'across'] as const
type Column = (typeof BY_POLYGON)[number] | (typeof BY_EDGE)[number] | 'points'

/**
 * Convex polygons in typed arrays, which are replaced as they grow. Edge `e` runs from corner `e` to `nextCorner[e]`.
 * A polygon's number depends on what has come and gone before it, so nothing may depend on their order.
 */
export class Polygons {
  /** A hash of its shape and kind, which is what saves hold. `NO_NAME` if the number is not in use. */
  name = new Int32Array(0)
  /** The cell of the terrain that it was cut from. */
  cell = new Int32Array(0)
  area = new Uint8Array(0)
  /** 1 if it has an entry in `covers`. */
  isCovered = new Uint8Array(0)
  leastU = new Float64Array(0)
  leastV = new Float64Array(0)
  mostU = new Float64Array(0)
  mostV = new Float64Array(0)
  /** Its outline is in `points`, from `firstPoint[p]` up to `endPoint[p]`. */
  firstPoint = new Int32Array(0)
  endPoint = new Int32Array(0)
  points = new Float64Array(0)
  /** Its sides, split wherever the neighbour changes, are the edges from `firstCorner[p]` up to `endCorner[p]`. */
  firstCorner = new Int32Array(0)
  endCorner = new Int32Array(0)

  nextCorner = new Int32Array(0)
  u = new Float64Array(0)
  v = new Float64Array(0)
  /** Each edge's outward unit normal, and its distance from the origin along that. */
  normalU = new Float64Array(0)
  normalV = new Float64Array(0)
  offset = new Float64Array(0)
  /** The polygon that can be walked to over each edge, or `NO_POLYGON` at a wall. */
  neighbour = new Int32Array(0)
  /** The same, with the polygons under breakable obstacles, which only searches enter. */
  across = new Int32Array(0)

  /** By polygon: the ids of the obstacles that must be broken before anybody can walk there. */
  covers = new Map<number, readonly number[]>()
  private numbers = new Blocks()
  private pointBlocks = new Blocks()
  private edgeBlocks = new Blocks()

  /** One more than the highest number so far. */
  get count(): number {
    return this.numbers.end
  }

  /** It has no edges until it is stitched. */
  add({ corners, box, area, cover }: Piece, cell: number, name: number): number {
    const polygon = this.numbers.take(1)
    const first = this.pointBlocks.take(corners.length)
    if (this.count > this.name.length) this.grow(BY_POLYGON, this.count)
    if (this.pointBlocks.end > this.points.length) this.grow(['points'], this.pointBlocks.end)
    for (let at = 0; at < corners.length; at++) this.points[first + at] = corners[at]
    this.firstPoint[polygon] = first
    this.endPoint[polygon] = first + corners.length
    this.name[polygon] = name
    this.cell[polygon] = cell
    this.area[polygon] = area
    this.leastU[polygon] = box.leastU
    this.leastV[polygon] = box.leastV
    this.mostU[polygon] = box.mostU
    this.mostV[polygon] = box.mostV
    this.isCovered[polygon] = +(cover.length > 0)
    if (cover.length > 0) this.covers.set(polygon, cover)
    return polygon
  }

  remove(polygon: number): void {
    this.makeEdges(polygon, 0)
    this.pointBlocks.giveBack(this.firstPoint[polygon], this.endPoint[polygon])
    this.numbers.giveBack(polygon, polygon + 1)
    this.covers.delete(polygon)
    this.name[polygon] = NO_NAME
  }

  /** Replaces a polygon's edges with so many, for the caller to fill in. Returns the first. */
  makeEdges(polygon: number, count: number): number {
    this.edgeBlocks.giveBack(this.firstCorner[polygon], this.endCorner[polygon])
    const first = (this.firstCorner[polygon] = this.edgeBlocks.take(count))
    const end = (this.endCorner[polygon] = first + count)
    if (end > this.u.length) this.grow(BY_EDGE, end)
    for (let edge = first; edge < end; edge++) this.nextCorner[edge] = edge + 1 < end ? edge + 1 : first
    return first
  }

  boxOf(polygon: number): Box {
    const { leastU, leastV, mostU, mostV } = this
    return { leastU: leastU[polygon], leastV: leastV[polygon], mostU: mostU[polygon], mostV: mostV[polygon] }
  }

  touches(polygon: number, box: Box): boolean {
    const { leastU, leastV, mostU, mostV } = this
    return (
      leastU[polygon] <= box.mostU &&
      box.leastU <= mostU[polygon] &&
      leastV[polygon] <= box.mostV &&
      box.leastV <= mostV[polygon]
    )
  }

  outlineOf(polygon: number): number[] {
    return [...this.points.subarray(this.firstPoint[polygon], this.endPoint[polygon])]
  }

  /** With those under breakable obstacles. */
  neighboursOf(polygon: number): number[] {
    const across = this.across.subarray(this.firstCorner[polygon], this.endCorner[polygon])
    return [...new Set(across)].filter((neighbour) => neighbour !== NO_POLYGON)
  }

  copy(): Polygons {
    const copy = new Polygons()
    for (const name of [...BY_POLYGON, ...BY_EDGE, 'points'] as const) copy[name] = this[name].slice() as never
    for (const name of ['numbers', 'pointBlocks', 'edgeBlocks'] as const) copy[name] = this[name].copy()
    copy.covers = new Map(this.covers)
    return copy
  }

  private grow(names: readonly Column[], least: number): void {
    for (const name of names) {
      const longer = new (this[name].constructor as Float64ArrayConstructor)(2 * least)
      longer.set(this[name])
      this[name] = longer as never
    }
  }
}
