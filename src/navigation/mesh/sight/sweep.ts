import type { Spot } from '../../base/spot.ts'

/** In cells. A line through a corner touches all four cells there, however it is rounded. */
const FRINGE = 1e-9

/** A grid on the ground. Its outermost rows and columns extend to infinity. */
export interface Cells {
  readonly width: number
  readonly height: number
  readonly tileU: number
  readonly tileV: number
  readonly originU: number
  readonly originV: number
}

/** Small enough for V8 always to inline, and so to box nothing. */
const within = (place: number, count: number): number => (place < count ? (place > 0 ? place | 0 : 0) : count - 1)

/** Gives the cells that a line touches, row by row. */
export class Sweep {
  firstRow = 0
  lastRow = 0
  firstColumn = 0
  lastColumn = 0
  // The line, in cells, from its end of least v.
  private u = NaN
  private v = NaN
  private endU = NaN
  private endV = NaN
  private slope = NaN

  constructor(private readonly cells: Cells) {}

  begin(from: Spot, to: Spot): void {
    const { originU, originV, tileU, tileV, height } = this.cells
    const start = from.v <= to.v ? from : to
    const end = from.v <= to.v ? to : from
    this.u = (start.u - originU) / tileU
    this.v = (start.v - originV) / tileV
    this.endU = (end.u - originU) / tileU
    this.endV = (end.v - originV) / tileV
    this.slope = (this.endU - this.u) / (this.endV - this.v)
    this.firstRow = within(this.v, height)
    this.lastRow = within(this.endV, height)
  }

  /** Sets `firstColumn` and `lastColumn` for a row. */
  enter(row: number): void {
    const { u, v, slope } = this
    const { width } = this.cells
    const entry = row === this.firstRow ? u : u + (row - v) * slope
    const exit = row === this.lastRow ? this.endU : u + (row + 1 - v) * slope
    this.firstColumn = within((entry < exit ? entry : exit) - FRINGE, width)
    this.lastColumn = within((entry < exit ? exit : entry) + FRINGE, width)
  }
}
