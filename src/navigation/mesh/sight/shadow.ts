import type { Spot } from '../../base/spot.ts'

/**
 * The far face of what has just blocked a line. Whoever is behind it, on the same level floor, is hidden too, so an army
 * behind a wall costs a few lines and not one for each.
 */
export class Shadow {
  /** Set by whoever asks, since finding the face takes time. */
  isWanted = false
  isCast = false
  // The face runs so that the hidden side is on its left, with `u` to the right and `v` upwards.
  u = NaN
  v = NaN
  endU = NaN
  endV = NaN

  constructor(private readonly tolerance: number) {}

  covers(from: Spot, to: Spot): boolean {
    const { u, v, endU, endV } = this
    const du = to.u - from.u
    const dv = to.v - from.v
    const beyond = (endU - u) * (to.v - v) - (endV - v) * (to.u - u)
    const least = 2 * this.tolerance * (Math.abs(endU - u) + Math.abs(endV - v))
    const passesStart = du * (v - from.v) - dv * (u - from.u) > 0
    const passesEnd = du * (endV - from.v) - dv * (endU - from.u) < 0
    return (+(beyond > least) & +passesStart & +passesEnd) === 1
  }
}
