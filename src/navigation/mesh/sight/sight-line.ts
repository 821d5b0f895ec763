import { Spot } from '../../base/spot.ts'
import { Shadow } from './shadow.ts'

/** No obstacle has this id. */
export const NO_OBSTACLE = 0

/** As a share of an agent's height. */
export const EYE_LEVEL = 0.8

/** A line from the eyes of an entity that stands at `from` to those of an entity at `to`. */
export class SightLine {
  readonly from = new Spot()
  readonly to = new Spot()
  /** The obstacles that the two entities own, which do not block this line. */
  fromObstacle = NO_OBSTACLE
  toObstacle = NO_OBSTACLE
  readonly shadow: Shadow

  constructor(
    readonly agentHeight: number,
    readonly tolerance: number,
  ) {
    this.shadow = new Shadow(tolerance)
  }
}
