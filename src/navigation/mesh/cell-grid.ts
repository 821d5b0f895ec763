import { longerSideOf, united, type Box } from '../shapes/box.ts'

/** Lists, for each square of the level, the terrain's cells whose boxes reach into it. */
export class CellGrid {
  readonly bounds: Box
  readonly side: number
  /** Square `s` has the entries from `firstEntry[s]` up to `firstEntry[s + 1]`. */
  readonly firstEntry: Int32Array
  readonly entries: Int32Array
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

  columnAt(u: number): number {
    return Math.max(0, Math.min(this.side - 1, Math.floor((u - this.bounds.leastU) / this.squareSize)))
  }

  rowAt(v: number): number {
    return Math.max(0, Math.min(this.side - 1, Math.floor((v - this.bounds.leastV) / this.squareSize)))
  }

  /** All that touch the box, among some others. */
  cellsNear(box: Box): Set<number> {
    const { entries, firstEntry } = this
    const cells = new Set<number>()
    for (const square of this.squaresOver(box))
      for (let entry = firstEntry[square]; entry < firstEntry[square + 1]; entry++) cells.add(entries[entry])
    return cells
  }

  private squaresOver({ leastU, leastV, mostU, mostV }: Box): number[] {
    const squares: number[] = []
    for (let row = this.rowAt(leastV); row <= this.rowAt(mostV); row++)
      for (let column = this.columnAt(leastU); column <= this.columnAt(mostU); column++)
        squares.push(row * this.side + column)
    return squares
  }
}
