import type { Spot, SpotColumns } from './spot.ts'

// In a crush an agent heeds only its first few neighbours, which keeps a frame's cost linear.
const MOST_NEIGHBOURS = 10

/** Works out how overlapping agents push each other apart, through a grid that wraps around and so fits any level. */
export class Separation {
  private readonly side: number
  private readonly firstInCell: Int32Array
  private readonly nextInCell: Int32Array
  private cellsPerMetre = 0.5

  constructor(
    private readonly position: SpotColumns,
    private readonly radius: Float32Array,
    private readonly storeyHeight: number,
  ) {
    this.side = 2 ** Math.ceil(Math.log2(Math.sqrt(radius.length * 8)))
    this.firstInCell = new Int32Array(this.side ** 2)
    this.nextInCell = new Int32Array(radius.length)
  }

  fill(agents: ArrayLike<number>): void {
    const { position, radius, firstInCell, nextInCell, side } = this
    let widest = 0.01
    for (let index = 0; index < agents.length; index++) widest = Math.max(widest, radius[agents[index]])
    // With cells two bodies wide, all who can touch an agent are in the four cells around its nearest grid point.
    const scale = (this.cellsPerMetre = 1 / (4 * widest))
    firstInCell.fill(-1)
    for (let index = 0; index < agents.length; index++) {
      const eid = agents[index]
      const cell =
        (Math.floor(position.v[eid] * scale) & (side - 1)) * side + (Math.floor(position.u[eid] * scale) & (side - 1))
      nextInCell[eid] = firstInCell[cell]
      firstInCell[cell] = eid
    }
  }

  /** Sets `push` to the move that would end all the agent's overlaps. */
  pushOn(eid: number, push: Spot): void {
    const { radius, firstInCell, nextInCell, side } = this
    const { u, v, height } = this.position
    const column = Math.floor(u[eid] * this.cellsPerMetre - 0.5)
    const row = Math.floor(v[eid] * this.cellsPerMetre - 0.5)
    let neighbours = 0
    push.u = push.v = 0
    for (let quarter = 0; quarter < 4; quarter++) {
      const cell = ((row + (quarter >> 1)) & (side - 1)) * side + ((column + (quarter & 1)) & (side - 1))
      for (let other = firstInCell[cell]; other >= 0; other = nextInCell[other]) {
        const du = u[eid] - u[other]
        const dv = v[eid] - v[other]
        const apart = radius[eid] + radius[other]
        const squared = du * du + dv * dv
        if (other === eid || !(squared < apart * apart) || Math.abs(height[eid] - height[other]) > this.storeyHeight)
          continue
        if (squared === 0) {
          // Agents on the very same point part in directions that their ids decide.
          push.u += Math.cos(eid) * apart
          push.v += Math.sin(eid) * apart
        } else {
          const overlap = apart / Math.sqrt(squared) - 1
          push.u += du * overlap
          push.v += dv * overlap
        }
        if (++neighbours === MOST_NEIGHBOURS) return
      }
    }
  }
}
