/** The lowbias32 integer hash: each input bit changes each output bit about half the time. */
function mix(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x7feb352d)
  value = Math.imul(value ^ (value >>> 15), 0x846ca68b)
  return value ^ (value >>> 16)
}

/** An agent's generator is a 32-bit counter, which advances by this odd step and is hashed for each draw. */
export const RANDOM_STEP = 0x9e3779b9 | 0

/** A number in [0, 1) from a generator's state. */
export const toFraction = (state: number): number => (mix(state) >>> 0) / 2 ** 32

export const firstRandomState = (seed: number, spawnCount: number): number => mix(mix(seed) + spawnCount)
