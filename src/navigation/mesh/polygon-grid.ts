import type { Polygons } from './polygons.ts'

/** Lists, for each square of the level, the polygons whose bounds reach into it. */
export class PolygonGrid {
  readonly side: number
  readonly cellSize: number
  /** Cell `c` has the entries from `firstEntry[c]` up to `firstEntry[c + 1]`. */
  readonly firstEntry: Int32Array
  readonly entries: Int32Array
  private readonly leastU: number
  private readonly leastV: number

  constructor({ count, firstCorner, endCorner, u, v }: Polygons) {
    const least = (values: Float64Array): number => values.reduce((a, b) => Math.min(a, b))
    const most = (values: Float64Array): number => values.reduce((a, b) => Math.max(a, b))
    this.leastU = least(u)
    this.leastV = least(v)
    this.side = Math.ceil(2 * Math.sqrt(count))
    this.cellSize = Math.max(most(u) - this.leastU, most(v) - this.leastV) / this.side
    const cells = Array.from({ length: this.side * this.side }, (): number[] => [])
    for (let polygon = 0; polygon < count; polygon++) {
      const [us, vs] = [u, v].map((values) => values.subarray(firstCorner[polygon], endCorner[polygon]))
      for (const cell of this.cellsOver(least(us), least(vs), most(us), most(vs))) cells[cell].push(polygon)
    }
    this.entries = Int32Array.from(cells.flat())
    this.firstEntry = new Int32Array(cells.length + 1)
    for (const [cell, polygons] of cells.entries()) this.firstEntry[cell + 1] = this.firstEntry[cell] + polygons.length
  }

  columnAt(u: number): number {
    return Math.max(0, Math.min(this.side - 1, Math.floor((u - this.leastU) / this.cellSize)))
  }

  rowAt(v: number): number {
    return Math.max(0, Math.min(this.side - 1, Math.floor((v - this.leastV) / this.cellSize)))
  }

  polygonsNear(u: number, v: number, radius: number): Set<number> {
    const cells = this.cellsOver(u - radius, v - radius, u + radius, v + radius)
    return new Set(
      cells.flatMap((cell) => [...this.entries.subarray(this.firstEntry[cell], this.firstEntry[cell + 1])]),
    )
  }

  private cellsOver(leastU: number, leastV: number, mostU: number, mostV: number): number[] {
    const cells: number[] = []
    for (let row = this.rowAt(leastV); row <= this.rowAt(mostV); row++) {
      for (let column = this.columnAt(leastU); column <= this.columnAt(mostU); column++)
        cells.push(row * this.side + column)
    }
    return cells
  }
}
