import { factorsByArea, WALL, type AreaFactors } from './areas.ts'

/** What a kind of navigator makes of the level's areas and breakable obstacles. */
export class Tariff {
  /** By area: what a unit of length costs. */
  readonly costs: Float64Array
  readonly least: number
  /** Flags the areas that cost more than the least, if any do. A straight line over those may not be the best way. */
  readonly dearer: Uint8Array | undefined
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
    const dearer = Uint8Array.from(costs, (cost) => +(cost > least && cost < Infinity))
    this.dearer = dearer.includes(1) ? dearer : undefined
    this.barred = Uint8Array.from(costs, (cost) => +(cost === Infinity))
  }
}
