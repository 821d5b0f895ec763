import { NO_POLYGON, Spot } from './spot.ts'
import type { Surface } from './surface.ts'

export const ANY_ISLAND = -1

/** Finds the polygon under a spot, through a grid of the polygons' bounds. */
export class Locator {
  private readonly leastU: number
  private readonly leastV: number
  private readonly cellSize: number
  private readonly side: number
  private readonly cells: number[][]
  private readonly candidate = new Spot()
  private readonly best = new Spot()

  constructor(
    private readonly surface: Surface,
    /** Floors further above or below a spot than this are other storeys. */
    readonly storeyHeight: number,
  ) {
    const { count, firstCorner, u, v } = surface.polygons
    const least = (values: Float64Array): number => values.reduce((a, b) => Math.min(a, b))
    const most = (values: Float64Array): number => values.reduce((a, b) => Math.max(a, b))
    this.leastU = least(u)
    this.leastV = least(v)
    this.side = Math.ceil(2 * Math.sqrt(count))
    this.cellSize = Math.max(most(u) - this.leastU, most(v) - this.leastV) / this.side
    this.cells = Array.from({ length: this.side ** 2 }, () => [])
    for (let polygon = 0; polygon < count; polygon++) {
      const [us, vs] = [u, v].map((values) => values.subarray(firstCorner[polygon], firstCorner[polygon + 1]))
      for (let row = this.cellAt(least(vs) - this.leastV); row <= this.cellAt(most(vs) - this.leastV); row++) {
        for (
          let column = this.cellAt(least(us) - this.leastU);
          column <= this.cellAt(most(us) - this.leastU);
          column++
        ) {
          this.cells[row * this.side + column].push(polygon)
        }
      }
    }
  }

  /** Moves `spot` to the nearest place within `radius` on the mesh, or on one island. False if there is none. */
  snap(spot: Spot, radius: number, island: number): boolean {
    const { surface, candidate, best } = this
    const u = spot.u - this.leastU
    const v = spot.v - this.leastV
    let least = Infinity
    for (let row = this.cellAt(v - radius); row <= this.cellAt(v + radius); row++) {
      for (let column = this.cellAt(u - radius); column <= this.cellAt(u + radius); column++) {
        for (const polygon of this.cells[row * this.side + column]) {
          if (island !== ANY_ISLAND && surface.polygons.island[polygon] !== island) continue
          surface.nearestOn(polygon, spot, candidate)
          const distance = candidate.distanceTo(spot)
          const rise = Math.abs(candidate.height - spot.height)
          if (distance > radius || rise > this.storeyHeight || !(distance + rise < least)) continue
          least = distance + rise
          best.copy(candidate)
        }
      }
    }
    if (least === Infinity) spot.polygon = NO_POLYGON
    else spot.copy(best)
    return least < Infinity
  }

  private cellAt(distance: number): number {
    return Math.max(0, Math.min(this.side - 1, Math.floor(distance / this.cellSize)))
  }
}
