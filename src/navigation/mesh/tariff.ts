import { factorsByArea, WALL, type AreaFactors } from './areas.ts'

/** What the level's areas and breakable obstacles cost one kind of navigator. */
export class Tariff {
  /** By area: what a unit of length costs. */
  readonly costs: Float64Array
  readonly least: number
  /** The highest cost of an area that is not barred, over the lowest. At 1, the shortest path is the cheapest. */
  readonly spread: number
  /** By area: 1 if it is barred. */
  readonly barred: Uint8Array

  /** The navigator's `own` costs override the level's `usual` ones. */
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
