/** Gives numbers in [0, 1). */
export type Random = (() => number) & { state: Int32Array }

/** By a 32-bit xorshift. */
export function createRandom(seed: number): Random {
  const state = Int32Array.of(Math.imul(seed + 1, 0x9e3779b1) || 1)
  function next(): number {
    state[0] ^= state[0] << 13
    state[0] ^= state[0] >>> 17
    state[0] ^= state[0] << 5
    return (state[0] >>> 0) / 0x1_0000_0000
  }
  return Object.assign(next, { state })
}
