import { hypot } from '../../../engine/base/index.ts'
import { NO_SPAN, STEP_U, STEP_V, type Frame, type Spans } from './voxels.ts'

/** In cells. A narrower passage may vanish when its sides are straightened. */
export const LANE = 3

/** A span midway between two walls that face each other. */
export interface Narrows {
  span: number
  /** In cells. */
  width: number
}

/** The distance between the nearest points of two cells that are this many columns and rows apart. */
const gapOf = (columns: number, rows: number): number =>
  hypot(Math.max(0, Math.abs(columns) - 1), Math.max(0, Math.abs(rows) - 1))

/** How far each span is from a wall or a drop, in cells. Recast's own measure lets agents too near to corners. */
export class Clearance {
  /** How many spans are beside a wall or a drop. */
  readonly wallLength: number
  /** Infinite where the distance is well over the radius. */
  private readonly room: Float32Array
  /** The offset to the nearest cell that cannot be entered. */
  private readonly wallU: Int16Array
  private readonly wallV: Int16Array
  private readonly nearWalls: number[] = []

  constructor(
    private readonly spans: Spans,
    private readonly isWalkable: Uint8Array,
    private readonly frame: Frame,
    private readonly radius: number,
  ) {
    const { count, column, row, beside } = spans
    const room = (this.room = new Float32Array(count).fill(Infinity))
    const wallU = (this.wallU = new Int16Array(count))
    const wallV = (this.wallV = new Int16Array(count))
    const queue: number[] = []
    const offer = (span: number, u: number, v: number): void => {
      const gap = Math.fround(gapOf(u, v))
      if (gap > radius + LANE || gap > room[span]) return
      if (gap === room[span] && hypot(u, v) >= hypot(wallU[span], wallV[span])) return
      if (room[span] === Infinity) this.nearWalls.push(span)
      room[span] = gap
      wallU[span] = u
      wallV[span] = v
      queue.push(span)
    }
    for (let span = 0; span < count; span++) {
      for (let way = 0; way < 4 && isWalkable[span]; way++) {
        if (beside[4 * span + way] !== NO_SPAN) continue
        const u = column[span] + STEP_U[way]
        const v = row[span] + STEP_V[way]
        if (u >= 0 && v >= 0 && u < frame.columns && v < frame.rows) offer(span, STEP_U[way], STEP_V[way])
      }
    }
    this.wallLength = queue.length
    for (const span of queue) {
      for (let way = 0; way < 4; way++) {
        const other = beside[4 * span + way]
        if (other !== NO_SPAN) offer(other, wallU[span] - STEP_U[way], wallV[span] - STEP_V[way])
      }
    }
  }

  /** The narrows that are at least `leastWidth` wide, but in which the radius leaves no whole lane. */
  narrows(leastWidth: number): Narrows[] {
    const { wallU, wallV, room } = this
    const found: Narrows[] = []
    for (const span of this.nearWalls) {
      for (let way = 0; way < 2; way++) {
        const other = this.spans.beside[4 * span + way]
        if (other === NO_SPAN || room[other] === Infinity) continue
        const facing = wallU[span] * wallU[other] + wallV[span] * wallV[other]
        if (facing > -0.6 * hypot(wallU[span], wallV[span]) * hypot(wallU[other], wallV[other])) continue
        const width = gapOf(wallU[other] + STEP_U[way] - wallU[span], wallV[other] + STEP_V[way] - wallV[span])
        if (width >= leastWidth && width < 2 * this.radius + LANE) found.push({ span, width })
      }
    }
    // A narrow that leads nowhere, as on a table, would only catch goals that are meant for the floor.
    const leadsOn =
      found.length > 0
        ? this.spread(
            (span) => room[span] >= this.radius,
            () => true,
          )
        : []
    return found.filter(({ span }) => leadsOn[span])
  }

  /**
   * Marks the spans near walls that can be reached through `isOpen` spans, from an `isStart` span or from the next
   * tile.
   */
  private spread(isStart: (span: number) => boolean, isOpen: (span: number) => boolean): Uint8Array {
    const { count, column, row, beside } = this.spans
    const { border, columns, rows } = this.frame
    const isOutside = (span: number): boolean =>
      Math.min(column[span], row[span], columns - 1 - column[span], rows - 1 - row[span]) < border / 2
    const queue = this.nearWalls.filter((span) => isStart(span) || (isOpen(span) && isOutside(span)))
    const isReached = new Uint8Array(count)
    for (const span of queue) isReached[span] = 1
    for (const span of queue) {
      for (let way = 0; way < 4; way++) {
        const other = beside[4 * span + way]
        if (other === NO_SPAN || isReached[other] || this.room[other] === Infinity || !isOpen(other)) continue
        isReached[other] = 1
        queue.push(other)
      }
    }
    return isReached
  }

  /** Marks the spans that keep the radius from walls, and those that lead from them through the middle of `narrows`. */
  keep(narrows: readonly Narrows[], leastRadius: number): Uint8Array {
    const { room, radius, isWalkable } = this
    const { count, column, row, beside } = this.spans
    const kept = isWalkable.slice()
    for (const span of this.nearWalls) if (room[span] < radius) kept[span] = 0
    if (narrows.length === 0) return kept

    const isLane = new Uint8Array(count)
    const seenFrom = new Int32Array(count).fill(-1)
    for (const [index, { span: middle, width }] of narrows.entries()) {
      const needed = Math.max(leastRadius, (width - LANE) / 2)
      // Where a cell is as large as the radius, a diagonal lane survives only if it may touch the corners of wall
      // cells.
      const mayGraze = needed < 1 && width < LANE + 1
      const queue = [middle]
      for (const span of queue) {
        const grazes = mayGraze && this.wallU[span] !== 0 && this.wallV[span] !== 0
        if (room[span] >= needed || grazes) isLane[span] = 1
        for (let way = 0; way < 4; way++) {
          const other = beside[4 * span + way]
          if (other === NO_SPAN || seenFrom[other] === index || room[other] < needed - 1) continue
          seenFrom[other] = index
          if (hypot(column[other] - column[middle], row[other] - row[middle]) <= radius + 1) queue.push(other)
        }
      }
    }
    const isReached = this.spread(
      (span) => kept[span] === 1,
      (span) => isLane[span] === 1,
    )
    return kept.map((isKept, span) => isKept | isReached[span])
  }
}
