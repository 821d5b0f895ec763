import type { Spot } from '../base/spot.ts'

/** The shape of the floor under each cell of the terrain. */
export class Floors {
  /** By cell: the floor's height, if it is level. */
  readonly level: Float64Array
  /** For floors that are not level, triangles of nine numbers: u, v and height for each corner. */
  private readonly triangles: Float64Array
  /** Where each cell's numbers begin in `triangles`. */
  private readonly firstTriangle: Int32Array

  /** A cell with no triangles is at height 0. */
  constructor(cells: readonly { triangles?: readonly number[] }[]) {
    const isLevel = (numbers: readonly number[]): boolean =>
      numbers.every((value, at) => at % 3 !== 2 || value === numbers[2])
    const shapes = cells.map(({ triangles = [] }) => (isLevel(triangles) ? [] : triangles))
    const firstTriangle = (this.firstTriangle = new Int32Array(cells.length + 1))
    for (const [cell, shape] of shapes.entries()) firstTriangle[cell + 1] = firstTriangle[cell] + shape.length
    this.level = Float64Array.from(cells, ({ triangles }) => triangles?.[2] ?? 0)
    this.triangles = Float64Array.from(shapes.flat())
  }

  /** The height of all the floors, if they are level and at one height. */
  get commonHeight(): number | undefined {
    const { level, triangles } = this
    return triangles.length === 0 && level.every((height) => height === level[0]) ? level[0] : undefined
  }

  isLevel(cell: number): boolean {
    return this.firstTriangle[cell] === this.firstTriangle[cell + 1]
  }

  /** Sets a spot's height from the triangle that it stands on or, by rounding, is least outside of. */
  drop(spot: Spot, cell: number): void {
    const { level, triangles, firstTriangle } = this
    spot.height = level[cell]
    let bestFit = -Infinity
    for (let at = firstTriangle[cell]; at < firstTriangle[cell + 1] && bestFit < 0; at += 9) {
      const u = spot.u - triangles[at]
      const v = spot.v - triangles[at + 1]
      const bu = triangles[at + 3] - triangles[at]
      const bv = triangles[at + 4] - triangles[at + 1]
      const cu = triangles[at + 6] - triangles[at]
      const cv = triangles[at + 7] - triangles[at + 1]
      const b = (u * cv - cu * v) / (bu * cv - cu * bv)
      const c = (bu * v - u * bv) / (bu * cv - cu * bv)
      const fit = Math.min(b, c, 1 - b - c)
      if (!(fit > bestFit)) continue
      bestFit = fit
      spot.height = (1 - b - c) * triangles[at + 2] + b * triangles[at + 5] + c * triangles[at + 8]
    }
  }
}
