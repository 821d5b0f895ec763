import { fromStored, type AreaFactors } from '../mesh/areas.ts'
import type { Ground } from '../mesh/ground.ts'
import { Tariff } from '../mesh/tariff.ts'

/** As saves hold a tariff, with its costs by their names in order. */
export type TariffState = readonly [costs: Readonly<Record<string, number | null>>, breaks: boolean]

/** A navigator holds its number in a byte. */
const MOST_TARIFFS = 256

const keyOf = (state: TariffState): string => JSON.stringify(state)

/** The sets of costs that a world's navigators have. Those who have the same share one, and so share fields. */
export class Tariffs {
  /** The first is the level's own. */
  all: readonly Tariff[]
  /** Of all but the first. It is replaced, never changed. */
  state: readonly TariffState[] = []
  private keys = [keyOf([{}, true])]

  constructor(private readonly ground: Ground) {
    this.all = [ground.usualTariff]
  }

  /** `inUse` holds the number of each navigator's. */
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
