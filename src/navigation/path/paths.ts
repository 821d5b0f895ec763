import { SpotColumns, type Spot } from '../base/spot.ts'
import { NO_CROSSING } from '../mesh/links.ts'

/** A navigator holds this many corners of its path, and asks again before it has walked them. */
export const MOST_CORNERS = 16

/** A path for each entity. Entity `e` has the corners from `e * MOST_CORNERS` on. */
export class Paths {
  readonly corners: SpotColumns
  /** The crossing that leads to each corner, if it is not walked to. */
  readonly crossing: Int32Array
  readonly count: Uint8Array
  /** The corner that it is heading for. At `count`, it has none. */
  readonly next: Uint8Array
  /** The id of the breakable obstacle at which it ends, or 0. */
  readonly barrier: Int32Array

  constructor(capacity: number) {
    this.corners = SpotColumns.sized(capacity * MOST_CORNERS)
    this.crossing = new Int32Array(capacity * MOST_CORNERS)
    this.count = new Uint8Array(capacity)
    this.next = new Uint8Array(capacity)
    this.barrier = new Int32Array(capacity)
  }

  clear(eid: number): void {
    this.count[eid] = this.next[eid] = this.barrier[eid] = 0
  }

  append(eid: number, corner: Spot, crossing = NO_CROSSING): void {
    const at = eid * MOST_CORNERS + this.count[eid]++
    this.corners.store(at, corner)
    this.crossing[at] = crossing
  }

  /** A link takes two corners, so a path may be cut short with one to spare. */
  isFull(eid: number): boolean {
    return this.count[eid] >= MOST_CORNERS - 1
  }
}
