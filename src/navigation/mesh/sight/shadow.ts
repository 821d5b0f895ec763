import type { Spot, SpotColumns } from '../../base/spot.ts'

/**
 * The far face of the wall that has just blocked a line. Every entity behind it at the same height is hidden too, so an
 * army behind a wall costs a few line tests and not one each.
 */
export class Shadow {
  /** Set by the caller, since finding the face takes time. */
  isWanted = false
  isCast = false
  // The face runs so that the hidden side is on its left, with `u` to the right and `v` upwards.
  u = NaN
  v = NaN
  endU = NaN
  endV = NaN

  constructor(private readonly tolerance: number) {}

  /**
   * Flags those of `ids` that the face hides from a spot, and that are at that spot's height. Without branches, for
   * speed.
   */
  flagHidden(from: Spot, { u, v, height }: SpotColumns, ids: Int32Array, count: number, flags: Uint8Array): void {
    const { u: fromU, v: fromV, height: level } = from
    const startU = this.u - fromU
    const startV = this.v - fromV
    const endU = this.endU - fromU
    const endV = this.endV - fromV
    const least = 2 * this.tolerance * (Math.abs(endU - startU) + Math.abs(endV - startV))
    for (let at = 0; at < count; at++) {
      const du = u[ids[at]] - fromU
      const dv = v[ids[at]] - fromV
      const isBeyond = (endU - startU) * (dv - startV) - (endV - startV) * (du - startU) > least
      const isBetween = +(du * startV - dv * startU > 0) & +(du * endV - dv * endU < 0)
      flags[at] = +isBeyond & isBetween & +(height[ids[at]] === level)
    }
  }
}
