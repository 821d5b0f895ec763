import { mix } from '../base/hash.ts'
import type { Cell } from './blackboard/cell.ts'

/** An agent's generator is a 32-bit counter, which advances by this odd step and is hashed for each draw. */
const RANDOM_STEP = 0x9e3779b9 | 0

/** Draws from the current agent's generator. The number is left in a field, since V8 may box one that a call returns. */
export class Dice {
  /** In [0, 1). */
  value = NaN

  constructor(private readonly state: Cell) {}

  roll(): this {
    const { data, cursor } = this.state
    this.value = (mix((data[cursor.index] = (data[cursor.index] + RANDOM_STEP) | 0)) >>> 0) / 0x1_0000_0000
    return this
  }
}

/** A whole number as 32 bits. The high half is hashed, or -1 would be the same seed as 0. */
export const foldSeed = (seed: number): number => seed ^ mix(Math.floor(seed / 0x1_0000_0000))

export const firstRandomState = (seed: number, spawnCount: number): number => mix(mix(seed) + spawnCount)
