import { NO_POLYGON } from '../base/spot.ts'
import type { Corner, Outline } from './outline.ts'
import type { Edge } from './stitch.ts'

/** The shape of the floor under each of Recast's polygons. */
export interface Floors {
  /** The height of a level one. */
  level: Float64Array
  /** For the others, triangles of nine numbers: u, v and height for each corner. */
  triangles: Float64Array
  /** Where each polygon's numbers begin in `triangles`. */
  firstTriangle: Int32Array
}

/**
 * Convex polygons in typed arrays. Edge `e` runs from corner `e` to corner `nextCorner[e]`.
 * Recast's own come first. One that an obstacle has carved has no corners, and its pieces follow at the end.
 */
export class Polygons {
  count = 0
  cornerCount = 0

  /** Polygon `p` has the corners from `firstCorner[p]` up to `endCorner[p]`. */
  readonly firstCorner: Int32Array
  readonly endCorner: Int32Array
  /** The polygon of Recast's that each is, or is a piece of. */
  readonly whole: Int32Array
  /** What is left of each of Recast's polygons: itself, or its pieces. */
  readonly firstPiece: Int32Array
  readonly endPiece: Int32Array

  readonly nextCorner: Int32Array
  readonly u: Float64Array
  readonly v: Float64Array
  /** Each edge's `Line`. */
  readonly normalU: Float64Array
  readonly normalV: Float64Array
  readonly offset: Float64Array
  /** The polygon across each edge, or `NO_POLYGON` at a wall. */
  readonly neighbour: Int32Array

  constructor(polygons: number, corners: number) {
    this.firstCorner = new Int32Array(polygons)
    this.endCorner = new Int32Array(polygons)
    this.whole = new Int32Array(polygons)
    this.firstPiece = new Int32Array(polygons)
    this.endPiece = new Int32Array(polygons)
    this.nextCorner = new Int32Array(corners)
    this.u = new Float64Array(corners)
    this.v = new Float64Array(corners)
    this.normalU = new Float64Array(corners)
    this.normalV = new Float64Array(corners)
    this.offset = new Float64Array(corners)
    this.neighbour = new Int32Array(corners)
  }

  static of(faces: readonly (readonly Edge<number>[])[]): Polygons {
    const polygons = new Polygons(
      faces.length,
      faces.reduce((sum, edges) => sum + edges.length, 0),
    )
    for (const edges of faces) {
      const polygon = polygons.count++
      polygons.whole[polygon] = polygons.firstPiece[polygon] = polygon
      polygons.endPiece[polygon] = polygon + 1
      polygons.setEdges(polygon, edges, (across) => across)
    }
    return polygons
  }

  withRoomFor(polygons: number, corners: number): Polygons {
    const copy = new Polygons(this.count + polygons, this.cornerCount + corners)
    for (const name of ['nextCorner', 'u', 'v', 'normalU', 'normalV', 'offset', 'neighbour'] as const)
      copy[name].set(this[name])
    return copy
  }

  /** In a copy, undoes all changes. The original's corners are never written over, so they need no copying. */
  revertTo(original: Polygons): void {
    for (const name of ['firstCorner', 'endCorner', 'whole', 'firstPiece', 'endPiece'] as const)
      this[name].set(original[name])
    this.count = original.count
    this.cornerCount = original.cornerCount
  }

  setEdges<Neighbour>(
    polygon: number,
    edges: readonly Edge<Neighbour>[],
    indexOf: (across: Neighbour) => number,
  ): void {
    const first = (this.firstCorner[polygon] = this.cornerCount)
    for (const { corner, line, across } of edges) {
      const edge = this.cornerCount++
      this.nextCorner[edge] = edge + 1 < first + edges.length ? edge + 1 : first
      this.u[edge] = corner.u
      this.v[edge] = corner.v
      this.normalU[edge] = line.normalU
      this.normalV[edge] = line.normalV
      this.offset[edge] = line.offset
      this.neighbour[edge] = across === undefined ? NO_POLYGON : indexOf(across)
    }
    this.endCorner[polygon] = this.cornerCount
  }

  /** Without the corners at which a side was only split. */
  outlineOf(polygon: number): Outline {
    const { normalU, normalV } = this
    const corners: Corner[] = []
    for (let edge = this.firstCorner[polygon]; edge < this.endCorner[polygon]; edge++) {
      const next = this.nextCorner[edge]
      if (normalU[next] !== normalU[edge] || normalV[next] !== normalV[edge])
        corners.push({ u: this.u[next], v: this.v[next] })
    }
    return corners
  }

  neighboursOf(polygon: number): number[] {
    const across = this.neighbour.subarray(this.firstCorner[polygon], this.endCorner[polygon])
    return [...new Set(across)].filter((neighbour) => neighbour !== NO_POLYGON)
  }
}
