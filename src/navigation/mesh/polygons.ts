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
] as const
type Column = (typeof BY_POLYGON)[number] | 'points' | 'spans' | 'edges'

/**
 * The fields of an edge, which is identified by its offset in `edges`. A polygon's edges are contiguous, so a walk over
 * it reads few cache lines.
 */
export const enum Edge {
  U,
  V,
  /** Its outward unit normal, and its distance from the origin along that. */
  NormalU,
  NormalV,
  Offset,
  /** The last float's bytes hold the two integers of `Beyond`. */
  Size = 6,
  /** The start of the next edge. A polygon's first corner is repeated after its last edge. */
  EndU = Size + U,
  EndV = Size + V,
}

/** An edge's integers in `beyond`, as offsets from twice the edge's own offset. */
export const enum Beyond {
  /** The polygon that can be walked to over the edge, or `NO_POLYGON` at a wall. */
  Neighbour = 10,
  /** The same, but including polygons under breakable obstacles, which only searches enter. */
  Across,
}

/** How many floats that repeated corner takes. */
const CLOSING = 2

/**
 * Convex polygons in typed arrays, which are replaced as they grow. A polygon's number depends on past changes, so no
 * result may depend on their order.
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
  /** Its sides, split wherever the neighbour changes, are the edges from `spans[2 * p]` up to `spans[2 * p + 1]`. */
  spans = new Int32Array(0)
  // Two views of one buffer.
  edges = new Float64Array(0)
  beyond = new Int32Array(0)

  /** By polygon: the ids of the obstacles that must be broken before it can be walked on. */
  covers = new Map<number, readonly number[]>()
  private numbers = new Blocks()
  private pointBlocks = new Blocks()
  private edgeBlocks = new Blocks()

  /** One more than the highest number so far. */
  get count(): number {
    return this.numbers.end
  }

  /** The new polygon has no edges until it is stitched. */
  add({ corners, box, area, cover }: Piece, cell: number, name: number): number {
    const polygon = this.numbers.take(1)
    const first = this.pointBlocks.take(corners.length)
    if (this.count > this.name.length) this.grow(BY_POLYGON, this.count)
    if (2 * this.count > this.spans.length) this.grow(['spans'], 2 * this.count)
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
    this.dropEdges(polygon)
    this.pointBlocks.giveBack(this.firstPoint[polygon], this.endPoint[polygon])
    this.numbers.giveBack(polygon, polygon + 1)
    this.covers.delete(polygon)
    this.name[polygon] = NO_NAME
  }

  /** Replaces a polygon's edges with `count` new ones, for the caller to fill in. Returns the first. */
  makeEdges(polygon: number, count: number): number {
    this.dropEdges(polygon)
    const first = (this.spans[2 * polygon] = this.edgeBlocks.take(count * Edge.Size + CLOSING))
    this.spans[2 * polygon + 1] = first + count * Edge.Size
    if (this.edgeBlocks.end > this.edges.length) {
      this.grow(['edges'], this.edgeBlocks.end)
      this.beyond = new Int32Array(this.edges.buffer)
    }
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

  /** Includes neighbours under breakable obstacles. */
  neighboursOf(polygon: number): number[] {
    const { spans, beyond } = this
    const neighbours: number[] = []
    for (let edge = spans[2 * polygon]; edge < spans[2 * polygon + 1]; edge += Edge.Size) {
      const other = beyond[2 * edge + Beyond.Across]
      if (other !== NO_POLYGON && !neighbours.includes(other)) neighbours.push(other)
    }
    return neighbours
  }

  copy(): Polygons {
    const copy = new Polygons()
    // Only what is in use is written, as the rest then costs neither time nor memory.
    const take = (name: Column, used: number): void => {
      copy[name] = this[name].subarray(0, used) as never
      copy.grow([name], this[name].length / 2)
    }
    for (const name of BY_POLYGON) take(name, this.count)
    take('spans', 2 * this.count)
    take('points', this.pointBlocks.end)
    take('edges', this.edgeBlocks.end)
    copy.beyond = new Int32Array(copy.edges.buffer)
    for (const name of ['numbers', 'pointBlocks', 'edgeBlocks'] as const) copy[name] = this[name].copy()
    copy.covers = new Map(this.covers)
    return copy
  }

  private dropEdges(polygon: number): void {
    const { spans } = this
    if (spans[2 * polygon + 1] > spans[2 * polygon])
      this.edgeBlocks.giveBack(spans[2 * polygon], spans[2 * polygon + 1] + CLOSING)
    spans[2 * polygon] = spans[2 * polygon + 1] = 0
  }

  /** Grows the named columns to twice `least`. */
  private grow(names: readonly Column[], least: number): void {
    for (const name of names) {
      const longer = new (this[name].constructor as Float64ArrayConstructor)(2 * least)
      longer.set(this[name])
      this[name] = longer as never
    }
  }
}
