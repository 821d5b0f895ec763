import { Spot } from '../base/spot.ts'
import { Edge, type Polygons } from './polygons.ts'
import type { Tariff } from './tariff.ts'

/** Adds up the cost of the straight walks that `Surface.trace` makes with it. */
export class Meter {
  total = NaN
  private tariff!: Tariff
  private readonly from = new Spot()
  private readonly to = new Spot()
  /** The share of the present walk that has been counted. */
  private done = NaN

  reset(tariff: Tariff): this {
    this.tariff = tariff
    this.total = 0
    return this
  }

  begin(from: Spot, to: Spot): void {
    this.from.copy(from)
    this.to.copy(to)
    this.done = 0
  }

  /** Adds the cost of crossing a polygon as far as its `exit` edge, or to the walk's end if that comes first. */
  cross({ edges, area }: Polygons, polygon: number, exit: number): void {
    const { from, to } = this
    const before = edges[exit + Edge.Offset] - edges[exit + Edge.NormalU] * from.u - edges[exit + Edge.NormalV] * from.v
    const approach = edges[exit + Edge.NormalU] * (to.u - from.u) + edges[exit + Edge.NormalV] * (to.v - from.v)
    const share = before < approach ? Math.max(this.done, before / approach) : 1
    this.total += (share - this.done) * from.distanceTo(to) * this.tariff.costs[area[polygon]]
    this.done = share
  }
}
