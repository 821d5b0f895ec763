import { someRun } from './scan.ts'
import { NO_TOP, SOLID, type Triangles } from './triangles.ts'
import { NO_SPAN, type Frame, type Spans } from './voxels.ts'

const NO_TRIANGLE = -1
/** Consecutive steps that rise more than this for each unit of run are a wall with ledges: 50 degrees. */
const STEEPEST_STAIRS = 1.2

/**
 * Where an agent can stand and step, judged by the triangle under the centre of each span, since voxels cannot tell a
 * ramp from a step. It cuts the spans' connections that cannot be walked.
 */
export class Footholds {
  readonly height: Float64Array
  /** The floor's rise across the cell, by axis. */
  readonly rise: [Float32Array, Float32Array]
  readonly area: Uint8Array
  readonly isWalkable: Uint8Array
  /** Whether some steps were too close together for cells of this size. */
  hasCloseSteps = false
  private readonly triangle: Int32Array

  /** `tops` are the triangles that may be under a span, and `climb` how far under. */
  constructor(
    private readonly triangles: Triangles,
    tops: readonly number[],
    private readonly spans: Spans,
    private readonly frame: Frame,
    private readonly step: number,
    climb: number,
  ) {
    this.height = spans.top.slice()
    this.rise = [new Float32Array(spans.count), new Float32Array(spans.count)]
    this.area = new Uint8Array(spans.count)
    this.isWalkable = new Uint8Array(spans.count)
    this.triangle = new Int32Array(spans.count).fill(NO_TRIANGLE)
    for (const triangle of tops) this.lay(triangle, climb)
    this.findFloors()
    this.bridgeGaps()
    this.cutHighSteps()
  }

  private lay(triangle: number, climb: number): void {
    const { triangles, frame, height, triangle: under } = this
    const { first, top } = this.spans
    const { numbers, kind } = triangles
    const { cellSize, cellHeight } = frame
    if (kind[triangle] === NO_TOP) return
    const corners: number[] = []
    for (let at = 9 * triangle; at < 9 * triangle + 9; at += 3)
      corners.push((numbers[at] - frame.u) / cellSize, (numbers[at + 2] - frame.v) / cellSize, 0)
    const rise = triangles.slopeU[triangle] * cellSize
    someRun(corners, frame, (row, firstColumn, lastColumn) => {
      const start = triangles.heightAt(triangle, frame.u + cellSize / 2, frame.v + (row + 0.5) * cellSize)
      for (let column = firstColumn; column <= lastColumn; column++) {
        const cell = row * frame.columns + column
        const here = start + rise * column
        let span = first[cell]
        while (span < first[cell + 1] && top[span] < here - cellHeight) span++
        if (span === first[cell + 1] || top[span] > here + climb) continue
        const favour = ((kind[triangle] - kind[under[span]]) * cellHeight) / 16
        if (under[span] !== NO_TRIANGLE && here + favour < height[span]) continue
        under[span] = triangle
        height[span] = here
      }
    })
  }

  private findFloors(): void {
    const { triangles, triangle, height, rise, isWalkable } = this
    const { count, top, beside } = this.spans
    const { cellSize, cellHeight } = this.frame
    for (let span = 0; span < count; span++) {
      if (triangle[span] === NO_TRIANGLE || !triangles.isFloor(triangle[span])) continue
      isWalkable[span] = 1
      this.area[span] = triangles.area[triangle[span]]
      rise[0][span] = triangles.slopeU[triangle[span]] * cellSize
      rise[1][span] = triangles.slopeV[triangle[span]] * cellSize
    }
    // Something that stands in the cell, off its centre, may be too high to step over.
    for (let span = 0; span < count; span++) {
      const excess = top[span] - height[span] - this.step - 1.01 * cellHeight
      if (excess <= 0) continue
      const isSlope = [span, ...beside.subarray(4 * span, 4 * span + 4)].some(
        (each) => each !== NO_SPAN && excess <= (Math.abs(rise[0][each]) + Math.abs(rise[1][each])) / 2,
      )
      if (isSlope) continue
      isWalkable[span] = 0
      height[span] = top[span]
    }
  }

  /** A crack, a bevel or a pipe has no floor of its own, but can be stepped across if there is floor on both sides. */
  private bridgeGaps(): void {
    const { height, rise, isWalkable, triangle, step } = this
    const { count, beside } = this.spans
    const widest = Math.ceil((Math.SQRT2 * step) / this.frame.cellSize)
    const isSolid = (span: number): boolean =>
      triangle[span] !== NO_TRIANGLE && this.triangles.kind[triangle[span]] === SOLID
    const bridged: number[] = []
    for (let span = 0; span < count; span++) {
      for (let axis = 0; axis < 2 && isWalkable[span]; axis++) {
        let end = beside[4 * span + axis]
        if (end === NO_SPAN || isWalkable[end]) continue
        const gap: number[] = []
        for (
          ;
          end !== NO_SPAN && !isWalkable[end] && !isSolid(end) && gap.length < widest;
          end = beside[4 * end + axis]
        )
          gap.push(end)
        if (end === NO_SPAN || !isWalkable[end]) continue
        const heights = [span, end, ...gap].map((each) => height[each])
        const slope = Math.min(Math.abs(rise[axis][span]), Math.abs(rise[axis][end])) * (gap.length + 1)
        if (Math.max(...heights) - Math.min(...heights) > step + slope) continue
        for (const each of gap) {
          bridged.push(each)
          this.area[each] = this.area[span]
        }
      }
    }
    for (const span of bridged) isWalkable[span] = 1
  }

  /** The part of the rise from one span to the next that their slopes do not explain. */
  private stepBetween(span: number, other: number, way: number): number {
    const rise = this.rise[way & 1]
    const sign = way === 1 || way === 2 ? 1 : -1
    const up = this.height[other] - this.height[span]
    const here = sign * rise[span]
    const there = sign * rise[other]
    return up - Math.max(Math.min(here, there), Math.min(Math.max(here, there), up))
  }

  private cutHighSteps(): void {
    const { isWalkable, step } = this
    const { count, beside } = this.spans
    const mostForTwo = Math.max(step, 2 * STEEPEST_STAIRS * this.frame.cellSize)
    const ledges: number[] = []
    for (let span = 0; span < count; span++) {
      for (let axis = 0; axis < 2; axis++) {
        let both = 0
        for (let way = axis; way < 4; way += 2) {
          const other = beside[4 * span + way]
          if (other === NO_SPAN) continue
          const up = isWalkable[span] && isWalkable[other] ? this.stepBetween(span, other, way) : Infinity
          if (Math.abs(up) > step) beside[4 * span + way] = NO_SPAN
          else both += way === axis ? up : -up
        }
        if (Math.abs(both) > mostForTwo) ledges.push(span)
      }
    }
    this.hasCloseSteps = ledges.length > 0
    for (const span of ledges) {
      isWalkable[span] = 0
      for (let way = 0; way < 4; way++) {
        const other = beside[4 * span + way]
        if (other !== NO_SPAN) beside[4 * other + (way ^ 2)] = NO_SPAN
        beside[4 * span + way] = NO_SPAN
      }
    }
  }
}
