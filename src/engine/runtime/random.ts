import type { Cell } from '../blackboard/cell.ts'

/** The lowbias32 integer hash: each input bit changes each output bit about half the time. */
function mix(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x7feb352d)
  value = Math.imul(value ^ (value >>> 15), 0x846ca68b)
  return value ^ (value >>> 16)
}

/** An agent's generator is a 32-bit counter, which advances by this odd step and is hashed for each draw. */
const RANDOM_STEP = 0x9e3779b9 | 0

/** Divide a draw by this for a number in [0, 1). */
export const DRAW_RANGE = 2 ** 30

/** Advances the current agent's generator. It gives a small integer, because V8 may box a float that a call returns. */
export function draw({ data, cursor }: Cell): number {
  return mix((data[cursor.index] = (data[cursor.index] + RANDOM_STEP) | 0)) >>> 2
}

export const firstRandomState = (seed: number, spawnCount: number): number => mix(mix(seed) + spawnCount)
