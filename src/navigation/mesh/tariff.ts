import { factorsByArea, WALL, type AreaFactors } from './areas.ts'

/** What a kind of navigator makes of the level's areas and breakable obstacles. */
export class Tariff {
  /** By area: what a unit of length costs. */
  readonly costs: Float64Array
  readonly least: number
  /** The dearest that it may enter, over the cheapest. At 1, the shortest way is the best. */
  readonly spread: number
  /** Flags those that it never enters. */
  readonly barred: Uint8Array

  /** Its `own` costs count before the level's. */
  constructor(
    areas: readonly string[],
    usual: AreaFactors,
    readonly own: AreaFactors,
    readonly breaks: boolean,
  ) {
    const costs = (this.costs = factorsByArea({ ...usual, ...own }, areas))
    costs[WALL] = Infinity
    const least = (this.least = Math.min(Number.MAX_VALUE, ...costs))
    this.spread = Math.max(least, ...costs.filter((cost) => cost < Infinity)) / least
    this.barred = Uint8Array.from(costs, (cost) => +(cost === Infinity))
  }
}
