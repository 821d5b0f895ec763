import { Spot, SpotColumns } from '../base/spot.ts'
import { NO_CROSSING } from '../mesh/links.ts'

/** A navigator holds this many corners of its path, and asks again before it has walked them. */
export const MOST_CORNERS = 16

const ORIGIN = Object.assign(new Spot(), { u: 0, v: 0, height: 0 })

/** A path for each entity. Entity `e` has the corners from `e * MOST_CORNERS` on. */
export class Paths {
  readonly corners: SpotColumns
  /** The crossing that leads to each corner, if it is not walked to. */
  readonly crossing: Int32Array
  readonly count: Uint8Array
  /** The corner that the entity is heading for. At `count`, it has none. */
  readonly next: Uint8Array
  /** The id of the breakable obstacle at which the path ends, or 0. */
  readonly barrier: Int32Array

  constructor(
    capacity: number,
    count: Uint8Array = new Uint8Array(capacity),
    next: Uint8Array = new Uint8Array(capacity),
  ) {
    this.corners = SpotColumns.sized(capacity * MOST_CORNERS)
    this.crossing = new Int32Array(capacity * MOST_CORNERS)
    this.count = count
    this.next = next
    this.barrier = new Int32Array(capacity)
  }

  /** Leaves no old corners behind, which snapshots and saves would have to hold. */
  clear(eid: number): void {
    for (let at = eid * MOST_CORNERS, end = at + this.count[eid]; at < end; at++) this.write(at, ORIGIN, NO_CROSSING)
    this.count[eid] = this.next[eid] = this.barrier[eid] = 0
  }

  append(eid: number, corner: Spot, crossing = NO_CROSSING): void {
    this.write(eid * MOST_CORNERS + this.count[eid]++, corner, crossing)
  }

  /** A link takes two corners, so a path may be cut short with one to spare. */
  isFull(eid: number): boolean {
    return this.count[eid] >= MOST_CORNERS - 1
  }

  /**
   * Skips writes that change nothing: untouched pages take no memory, and many levels have neither heights nor links.
   */
  private write(at: number, corner: Spot, crossing: number): void {
    const { u, v, height } = this.corners
    u[at] = corner.u
    v[at] = corner.v
    if (height[at] !== corner.height) height[at] = corner.height
    if (this.crossing[at] !== crossing) this.crossing[at] = crossing
  }
}
