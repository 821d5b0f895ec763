import { hypot } from '../../../engine/base/index.ts'
import type { Patch } from '../faces/join-faces.ts'
import type { Footholds } from './footholds.ts'
import type { Outline } from './outlines.ts'
import { someRun } from './scan.ts'
import { NO_SPAN, STEP_U, STEP_V, type Frame, type Spans } from './voxels.ts'

/** Each step of a navigator loops over its face's triangles, so a face that needs more is cut in two. */
const MOST_TRIANGLES = 24
/** How far a face's floor may be from the level's, and the side under which a triangle is not halved, in coarse cells. */
const MOST_ERROR = 0.25
const LEAST_SIDE = 2

/** A column, a row and a height. */
type Point = number[]

/** The part of a convex shape on one side of a line along the grid. */
function clip(points: Point[], axis: number, line: number, sign: number): Point[] {
  return points.flatMap((point, index) => {
    const next = points[(index + 1) % points.length]
    const [here, there] = [sign * (point[axis] - line), sign * (next[axis] - line)]
    const crossing = point.map((value, at) => value + ((next[at] - value) * here) / (here - there))
    return [...(here >= 0 ? [point] : []), ...(here * there < 0 ? [crossing] : [])]
  })
}

/**
 * Cuts a shape across its longer side, at the roundest number near the middle, so that the cuts of neighbours tend to
 * meet.
 */
function halve(points: Point[]): Point[][] {
  const [us, vs] = [0, 1].map((axis) => points.map((point) => point[axis]))
  const axis = Math.max(...us) - Math.min(...us) >= Math.max(...vs) - Math.min(...vs) ? 0 : 1
  const [least, most] = [Math.min(...[us, vs][axis]), Math.max(...[us, vs][axis])]
  let unit = 1
  while (4 * unit <= most - least) unit *= 2
  const line = Math.round((least + most) / 2 / unit) * unit
  return [1, -1].map((sign) => clip(points, axis, line, sign))
}

const turnOf = (a: Point, b: Point, c: Point): number => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

/**
 * Lays Recast's polygons on the level's own heights. Recast's detail mesh has only the voxels' heights, and few
 * vertices.
 */
export class Drape {
  /** For each cell under the current polygon, the span on its storey. */
  private readonly spanAt: Int32Array
  /** By cell: `mark` if it is under that polygon, and one more once its span is found. */
  private readonly marks: Int32Array
  private mark = 0

  constructor(
    private readonly spans: Spans,
    private readonly footholds: Footholds,
    private readonly frame: Frame,
    private readonly coarseCell: number,
  ) {
    this.spanAt = new Int32Array(frame.columns * frame.rows)
    this.marks = new Int32Array(frame.columns * frame.rows)
  }

  patchesOf({ corners, area }: Outline, kept: Uint8Array): Patch[] {
    const { u, v, cellSize } = this.frame
    const inLevel = (points: Point[]): number[] =>
      points.flatMap(([column, row, height]) => [u + column * cellSize, v + row * cellSize, height])
    this.findStorey(corners, kept)
    const patches: Patch[] = []
    const pieces = [Array.from({ length: corners.length / 3 }, (_, at) => corners.slice(3 * at, 3 * at + 3))]
    for (const piece of pieces) {
      const points = piece.map((point) => this.onFloor(point))
      const triangles = this.cover(points)
      if (!triangles) pieces.push(...halve(points))
      else if (triangles.length > 0) patches.push({ corners: inLevel(points), triangles: inLevel(triangles), area })
    }
    return patches
  }

  /** Fills `spanAt`, by spreading over the polygon from the spans at its corners. */
  private findStorey(corners: number[], kept: Uint8Array): void {
    const { spanAt, marks, frame } = this
    const { first, top, beside } = this.spans
    const { columns } = frame
    const mark = (this.mark += 2)
    someRun(corners, frame, (row, from, to) => void marks.fill(mark, row * columns + from, row * columns + to + 1), 1)
    const queue: number[] = []
    const reach = (cell: number, span: number): void => {
      if (marks[cell] !== mark) return
      marks[cell]++
      spanAt[cell] = span
      queue.push(cell)
    }
    for (let at = 0; at < corners.length; at += 3) {
      const corner = corners[at + 1] * columns + corners[at]
      let [least, bestCell, best] = [Infinity, 0, NO_SPAN]
      for (const cell of [corner, corner - 1, corner - columns, corner - columns - 1]) {
        for (let span = first[cell]; span < first[cell + 1]; span++) {
          const apart = Math.abs(top[span] - corners[at + 2])
          if (kept[span] && apart < least) [least, bestCell, best] = [apart, cell, span]
        }
      }
      if (best !== NO_SPAN) reach(bestCell, best)
    }
    for (let at = 0; at < queue.length; at++) {
      for (let way = 0; way < 4; way++) {
        const other = beside[4 * spanAt[queue[at]] + way]
        if (other !== NO_SPAN) reach(queue[at] + STEP_U[way] + STEP_V[way] * columns, other)
      }
    }
  }

  private onFloor([u, v, guess]: Point): Point {
    const [column, row] = [Math.floor(u), Math.floor(v)]
    const cell = row * this.frame.columns + column
    if (this.marks[cell] !== this.mark + 1) return [u, v, guess]
    const { height, rise } = this.footholds
    const span = this.spanAt[cell]
    return [u, v, height[span] + rise[0][span] * (u - column - 0.5) + rise[1][span] * (v - row - 0.5)]
  }

  /** The corners of triangles that follow the floor. Undefined if it takes too many. */
  private cover(points: Point[]): Point[] | undefined {
    const open = points.slice(2).map((point, at) => [points[0], points[at + 1], point])
    const done: Point[] = []
    for (let triangle = open.pop(); triangle; triangle = open.pop()) {
      if (Math.abs(turnOf(triangle[0], triangle[1], triangle[2])) < 1e-9) continue
      const sides = triangle.map(([u, v], at) => hypot(triangle[(at + 1) % 3][0] - u, triangle[(at + 1) % 3][1] - v))
      const longest = Math.max(...sides)
      if (longest * this.frame.cellSize <= LEAST_SIDE * this.coarseCell || !this.strays(triangle)) {
        done.push(...triangle)
        continue
      }
      if (done.length / 3 + open.length + 2 > MOST_TRIANGLES) return undefined
      const [a, b, c] = [0, 1, 2].map((at) => triangle[(sides.indexOf(longest) + at) % 3])
      const middle = this.onFloor(a.map((value, axis) => (value + b[axis]) / 2))
      open.push([a, middle, c], [middle, b, c])
    }
    return done
  }

  private strays([a, b, c]: Point[]): boolean {
    const { marks, spanAt, frame } = this
    const { height } = this.footholds
    const mostError = MOST_ERROR * this.coarseCell
    // A sliver may hold no cell's centre.
    const straysMidway = (from: Point, to: Point): boolean => {
      const middle = from.map((value, axis) => (value + to[axis]) / 2)
      return Math.abs(this.onFloor(middle)[2] - middle[2]) > mostError
    }
    if (straysMidway(a, b) || straysMidway(b, c) || straysMidway(c, a)) return true
    const riseU = ((b[2] - a[2]) * (c[1] - a[1]) - (c[2] - a[2]) * (b[1] - a[1])) / turnOf(a, b, c)
    const riseV = ((c[2] - a[2]) * (b[0] - a[0]) - (b[2] - a[2]) * (c[0] - a[0])) / turnOf(a, b, c)
    return someRun([...a, ...b, ...c], frame, (row, first, last) => {
      const start = a[2] + riseU * (0.5 - a[0]) + riseV * (row + 0.5 - a[1])
      for (let column = first; column <= last; column++) {
        const cell = row * frame.columns + column
        if (marks[cell] === this.mark + 1 && Math.abs(start + riseU * column - height[spanAt[cell]]) > mostError)
          return true
      }
      return false
    })
  }
}
