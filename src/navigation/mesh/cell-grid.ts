import { longerSideOf, united, type Box } from '../shapes/box.ts'

/** Lists, for each square of the level, the terrain's cells whose boxes reach into it. */
export class CellGrid {
  readonly bounds: Box
  readonly side: number
  /** Square `s` has the entries from `firstEntry[s]` up to `firstEntry[s + 1]`. */
  readonly firstEntry: Int32Array
  readonly entries: Int32Array
  /** Set by `cover`: the first and last column and row. */
  readonly covered = { left: 0, right: 0, top: 0, bottom: 0 }
  private readonly squareSize: number

  constructor(boxes: readonly Box[]) {
    this.bounds = boxes.reduce(united)
    this.side = Math.ceil(2 * Math.sqrt(boxes.length))
    this.squareSize = longerSideOf(this.bounds) / this.side
    const squares = Array.from({ length: this.side * this.side }, (): number[] => [])
    for (const [cell, box] of boxes.entries()) for (const square of this.squaresOver(box)) squares[square].push(cell)
    this.entries = Int32Array.from(squares.flat())
    this.firstEntry = new Int32Array(squares.length + 1)
    for (const [square, cells] of squares.entries())
      this.firstEntry[square + 1] = this.firstEntry[square] + cells.length
  }

  /** Sets `covered` to the squares that a box reaches into. Spelt out, since V8 boxes the floats that cross a call. */
  cover({ leastU, leastV, mostU, mostV }: Box): void {
    const { bounds, squareSize, covered } = this
    const last = this.side - 1
    covered.left = Math.max(0, Math.min(last, Math.floor((leastU - bounds.leastU) / squareSize)))
    covered.right = Math.max(0, Math.min(last, Math.floor((mostU - bounds.leastU) / squareSize)))
    covered.top = Math.max(0, Math.min(last, Math.floor((leastV - bounds.leastV) / squareSize)))
    covered.bottom = Math.max(0, Math.min(last, Math.floor((mostV - bounds.leastV) / squareSize)))
  }

  /** All the cells that touch the box, and perhaps some others. */
  cellsNear(box: Box): Set<number> {
    const { entries, firstEntry } = this
    const cells = new Set<number>()
    for (const square of this.squaresOver(box))
      for (let entry = firstEntry[square]; entry < firstEntry[square + 1]; entry++) cells.add(entries[entry])
    return cells
  }

  private squaresOver(box: Box): number[] {
    this.cover(box)
    const { left, right, top, bottom } = this.covered
    const squares: number[] = []
    for (let row = top; row <= bottom; row++)
      for (let column = left; column <= right; column++) squares.push(row * this.side + column)
    return squares
  }
}
