import { Spot } from '../../base/spot.ts'
import type { Lane } from './lane.ts'

/** The place that one navigator is to keep in this frame. */
export class Post extends Spot {
  /** The point of the leader's trail that is level with this place. */
  readonly anchor = new Spot()
  directionU = NaN
  directionV = NaN
  // Its offset behind and beside the leader, as it would be in open ground.
  depth = NaN
  aside = NaN
  /** How far its rank extends to either side. Both are 0 for a follower outside a formation. */
  left = NaN
  right = NaN
  spacing = NaN
  /** How much further back it is because the ranks ahead have narrowed. Each `fit` adds to this. */
  setBack = NaN

  /**
   * Places the post in the lane. A rank that meets a wall moves over, and a rank that is still too wide grows deeper.
   */
  fit(lane: Lane): void {
    const { left, right, spacing } = this
    lane.depth = this.depth + this.setBack
    lane.reach = Math.max(spacing, left, right, Math.abs(this.aside))
    lane.read()
    let aside = Math.max(-lane.right, Math.min(lane.left, this.aside))
    if (left + right > 0 && lane.depth >= spacing / 2) {
      const width = Math.min(left + right, lane.left + lane.right)
      const scale = width / (left + right)
      aside = this.aside * scale + Math.max(0, right * scale - lane.right) - Math.max(0, left * scale - lane.left)
      this.setBack += spacing * (spacing / (width + spacing) - spacing / (left + right + spacing))
    } else if (aside !== this.aside && Math.abs(lane.depth) < spacing) {
      // With no room beside the leader, it falls in behind.
      const clearance = Math.min(spacing * spacing, this.aside * this.aside + lane.depth * lane.depth)
      lane.depth = Math.max(lane.depth, Math.sqrt(Math.max(0, clearance - aside * aside)))
      lane.read()
    }
    this.anchor.copy(lane.middle)
    this.directionU = lane.directionU
    this.directionV = lane.directionV
    this.u = lane.middle.u - lane.directionV * aside
    this.v = lane.middle.v + lane.directionU * aside
    this.height = lane.middle.height
  }
}
