import { fromStored, type AreaFactors } from '../mesh/areas.ts'
import type { Ground } from '../mesh/ground.ts'
import { Tariff } from '../mesh/tariff.ts'

/** A tariff as saves hold it, with its costs sorted by area name. */
export type TariffState = readonly [costs: Readonly<Record<string, number | null>>, breaks: boolean]

/** A navigator's tariff number is one byte. */
const MOST_TARIFFS = 256

const keyOf = (state: TariffState): string => JSON.stringify(state)

/**
 * The sets of area costs that a world's navigators use. Navigators with equal costs share a tariff, and so share flow
 * fields.
 */
export class Tariffs {
  /** The first is the level's own. */
  all: readonly Tariff[]
  /** All tariffs but the first, as saves hold them. The array is replaced, never changed. */
  state: readonly TariffState[] = []
  private keys = [keyOf([{}, true])]

  constructor(private readonly ground: Ground) {
    this.all = [ground.usualTariff]
  }

  /** Finds or adds the tariff with these costs. `inUse` holds each navigator's tariff number. */
  numberFor(costs: AreaFactors, breaks: boolean, inUse: Uint8Array): number {
    const entries = Object.entries(costs).sort(([a], [b]) => (a < b ? -1 : 1))
    const state: TariffState = [Object.fromEntries(entries), breaks]
    const known = this.keys.indexOf(keyOf(state))
    if (known >= 0) return known
    const number = this.all.length < MOST_TARIFFS ? this.all.length : this.unusedNumber(inUse)
    this.restore(this.state.toSpliced(number - 1, 1, state))
    return number
  }

  restore(state: readonly TariffState[]): void {
    if (state === this.state || state.length + this.state.length === 0) return
    const { areas, costs } = this.ground.blueprint
    const keys = [this.keys[0], ...state.map(keyOf)]
    const tariffOf = ([own, breaks]: TariffState): Tariff =>
      new Tariff(areas, costs, Object.freeze(fromStored(own)), breaks)
    this.all = keys.map((key, number) => (key === this.keys[number] ? this.all[number] : tariffOf(state[number - 1])))
    this.keys = keys
    this.state = state
  }

  private unusedNumber(inUse: Uint8Array): number {
    const used = new Set(inUse)
    const number = this.all.findIndex((_, each) => each > 0 && !used.has(each))
    if (number >= 0) return number
    throw new RangeError(
      `A world's navigators can have ${MOST_TARIFFS - 1} different "costs" at a time, and these have.`,
    )
  }
}
