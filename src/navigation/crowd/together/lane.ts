import { Spot } from '../../base/spot.ts'
import { Crumb, CRUMBS, Trail } from './trails.ts'

/** By how much a lane widens for each metre before a narrow place, and after it. */
const FLARE = { before: 1, after: 1.5 }
/** The share of the floor to each side that followers use. The rest keeps them off the wall. */
const USED = 0.9

/** A trail with the floor beside it, which narrows like a funnel at each door. Floats are kept in fields, since V8 boxes those that cross a call. */
export class Lane {
  /**
   * The input of `read`: the distance behind the leader, and how far to either side of that along the trail the
   * direction is measured.
   */
  depth = NaN
  reach = NaN
  // The output of `read`.
  readonly middle = new Spot()
  directionU = NaN
  directionV = NaN
  left = NaN
  right = NaN

  private data: Float64Array = new Float64Array(0)
  private trail = 0
  private lastDepth = NaN
  private lastReach = NaN
  private at = NaN
  private readonly front = new Spot()
  private readonly rear = new Spot()
  // By crumb.
  private readonly depths = new Float64Array(CRUMBS)
  private readonly lefts = new Float64Array(CRUMBS)
  private readonly rights = new Float64Array(CRUMBS)

  load(data: Float64Array, trail: number): void {
    const { depths, lefts, rights } = this
    this.data = data
    this.trail = trail
    this.lastDepth = NaN
    for (let nth = 0, crumb = trail + Trail.Crumbs; nth < CRUMBS; nth++, crumb += Crumb.Size) {
      // Capped, since Infinity cannot be interpolated.
      lefts[nth] = Math.min(1e30, data[crumb + Crumb.Left] * USED)
      rights[nth] = Math.min(1e30, data[crumb + Crumb.Right] * USED)
      if (nth === 0) continue
      const before = crumb - Crumb.Size
      const du = data[crumb + Crumb.U] - data[before + Crumb.U]
      const dv = data[crumb + Crumb.V] - data[before + Crumb.V]
      const gap = Math.sqrt(du * du + dv * dv)
      depths[nth] = depths[nth - 1] + gap
      lefts[nth] = Math.min(lefts[nth], lefts[nth - 1] + gap * FLARE.before)
      rights[nth] = Math.min(rights[nth], rights[nth - 1] + gap * FLARE.before)
    }
    for (let nth = CRUMBS - 2; nth >= 0; nth--) {
      const flare = (depths[nth + 1] - depths[nth]) * FLARE.after
      lefts[nth] = Math.min(lefts[nth], lefts[nth + 1] + flare)
      rights[nth] = Math.min(rights[nth], rights[nth + 1] + flare)
    }
  }

  /** Samples the lane at `depth`. Ahead of the leader the lane runs straight on, and behind it ends with the trail. */
  read(): void {
    const { depth, reach, front, rear, middle, data, trail } = this
    if (depth === this.lastDepth && reach === this.lastReach) return
    this.lastDepth = depth
    this.lastReach = reach
    const centre = Math.max(0, Math.min(depth, this.depths[CRUMBS - 1]))
    this.at = centre - reach
    this.find(front)
    this.at = centre + reach
    this.find(rear)
    this.at = centre
    this.find(middle)
    const du = front.u - rear.u
    const dv = front.v - rear.v
    const length = Math.sqrt(du * du + dv * dv)
    const isLong = length > reach / 100
    this.directionU = isLong ? du / length : data[trail + Trail.FacingU]
    this.directionV = isLong ? dv / length : data[trail + Trail.FacingV]
    middle.u -= this.directionU * Math.min(0, depth)
    middle.v -= this.directionV * Math.min(0, depth)
  }

  /** Sets `spot` to the point `at` behind the leader, and `left` and `right` to the room beside it. */
  private find(spot: Spot): void {
    const { depths, lefts, rights, data, at } = this
    let nth = 0
    for (let step = CRUMBS >> 1; step > 0; step >>= 1)
      if (nth + step < CRUMBS - 1 && depths[nth + step] < at) nth += step
    const share = Math.max(0, Math.min(1, (at - depths[nth]) / (depths[nth + 1] - depths[nth] + 1e-30)))
    const crumb = this.trail + Trail.Crumbs + nth * Crumb.Size
    const next = crumb + Crumb.Size
    spot.u = data[crumb + Crumb.U] * (1 - share) + data[next + Crumb.U] * share
    spot.v = data[crumb + Crumb.V] * (1 - share) + data[next + Crumb.V] * share
    spot.height = data[crumb + Crumb.Height] * (1 - share) + data[next + Crumb.Height] * share
    this.left = lefts[nth] * (1 - share) + lefts[nth + 1] * share
    this.right = rights[nth] * (1 - share) + rights[nth + 1] * share
  }
}
