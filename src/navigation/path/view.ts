import type { Spot } from '../base/spot.ts'
import type { Polygons } from '../mesh/polygons.ts'

/** The floats of one view in a table. Each side has those from `SideU` on: first the left, then the right. */
export const enum Sight {
  /** The last corner of the way, and the cost from there to the goal. */
  U,
  V,
  Cost,
  /** From that corner to the one that limits the view, and to the end of the last edge. All are 0 while it sees all round. */
  SideU,
  SideV,
  EndU,
  EndV,
  Size = 11,
}

const [LEFT, RIGHT] = [0, 4]

/**
 * What can be seen from the last corner of a way. A sum of the lines from edge to edge would zigzag, and overrate one way
 * by more than another. This measures along the taut line, as far as two corners to a side tell it.
 */
export class View {
  readonly floats = new Float64Array(Sight.Size)
  /** The cost of a unit of length. */
  rate = NaN
  /** A point this near to a line is on it. Rounding could put one that is straight behind on either side. */
  blur = NaN
  /** What `measure` found. A field, since V8 boxes a float that is returned. */
  total = NaN

  load(table: Float32Array, step: number): void {
    for (let at = 0; at < Sight.Size; at++) this.floats[at] = table[step * Sight.Size + at]
  }

  store(table: Float32Array, step: number): void {
    for (let at = 0; at < Sight.Size; at++) table[step * Sight.Size + at] = this.floats[at]
  }

  /** Makes a spot the corner, at the cost that is in `total`. */
  restartAt({ u, v }: Spot): void {
    const { floats } = this
    floats[Sight.U] = u
    floats[Sight.V] = v
    floats[Sight.Cost] = this.total
    for (let at = Sight.SideU; at < Sight.Size; at++) floats[at] = 0
  }

  /** Narrows it to what is beyond an edge, from a later corner if the edge is out of sight. */
  lookThrough({ u, v, nextCorner }: Polygons, edge: number): void {
    const { floats } = this
    for (let turns = 0; ; turns++) {
      const startU = u[edge] - floats[Sight.U]
      const startV = v[edge] - floats[Sight.V]
      const endU = u[nextCorner[edge]] - floats[Sight.U]
      const endV = v[nextCorner[edge]] - floats[Sight.V]
      const leftU = floats[LEFT + Sight.SideU]
      const leftV = floats[LEFT + Sight.SideV]
      const rightU = floats[RIGHT + Sight.SideU]
      const rightV = floats[RIGHT + Sight.SideV]
      const blur = this.blur * (Math.abs(startU) + Math.abs(startV) + Math.abs(endU) + Math.abs(endV))
      const leftBlur = blur + this.blur * (Math.abs(leftU) + Math.abs(leftV))
      const rightBlur = blur + this.blur * (Math.abs(rightU) + Math.abs(rightV))
      const isStartLeft = leftU * startV - leftV * startU > leftBlur
      const isEndRight = rightV * endU - rightU * endV > rightBlur
      if (turns < 2 && leftU * endV - leftV * endU > (isStartLeft ? -leftBlur : leftBlur)) this.turn(LEFT)
      else if (turns < 2 && rightV * startU - rightU * startV > (isEndRight ? -rightBlur : rightBlur)) this.turn(RIGHT)
      else {
        floats[LEFT + Sight.SideU] = isStartLeft ? leftU : startU
        floats[LEFT + Sight.SideV] = isStartLeft ? leftV : startV
        floats[RIGHT + Sight.SideU] = isEndRight ? rightU : endU
        floats[RIGHT + Sight.SideV] = isEndRight ? rightV : endV
        floats[LEFT + Sight.EndU] = startU
        floats[LEFT + Sight.EndV] = startV
        floats[RIGHT + Sight.EndU] = endU
        floats[RIGHT + Sight.EndV] = endV
        return
      }
    }
  }

  /** Sets `total` to the cost from a spot to the goal. */
  measure(spot: Spot): void {
    const { floats } = this
    let du = spot.u - floats[Sight.U]
    let dv = spot.v - floats[Sight.V]
    let length = 0
    const isLeft = this.isBeyond(LEFT, spot)
    if (isLeft || this.isBeyond(RIGHT, spot)) {
      const side = isLeft ? LEFT : RIGHT
      const turnU = floats[side + Sight.SideU]
      const turnV = floats[side + Sight.SideV]
      const endU = floats[side + Sight.EndU] - turnU
      const endV = floats[side + Sight.EndV] - turnV
      du -= turnU
      dv -= turnV
      length = Math.sqrt(turnU * turnU + turnV * turnV)
      const blur = this.blur * (Math.abs(du) + Math.abs(dv) + Math.abs(endU) + Math.abs(endV))
      if ((endU * dv - endV * du) * (isLeft ? 1 : -1) > blur) {
        du -= endU
        dv -= endV
        length += Math.sqrt(endU * endU + endV * endV)
      }
    }
    this.total = floats[Sight.Cost] + this.rate * (length + Math.sqrt(du * du + dv * dv))
  }

  private isBeyond(side: number, spot: Spot): boolean {
    const { floats } = this
    const du = spot.u - floats[Sight.U]
    const dv = spot.v - floats[Sight.V]
    const sideU = floats[side + Sight.SideU]
    const sideV = floats[side + Sight.SideV]
    const blur = this.blur * (Math.abs(du) + Math.abs(dv) + Math.abs(sideU) + Math.abs(sideV))
    return (sideU * dv - sideV * du) * (side === LEFT ? 1 : -1) > blur
  }

  /** Goes on to the corner that limits one side. From there, the last edge limits both. */
  private turn(side: number): void {
    const { floats } = this
    const du = floats[side + Sight.SideU]
    const dv = floats[side + Sight.SideV]
    floats[Sight.U] += du
    floats[Sight.V] += dv
    floats[Sight.Cost] += this.rate * Math.sqrt(du * du + dv * dv)
    for (let each = LEFT; each <= RIGHT; each += RIGHT) {
      floats[each + Sight.SideU] = floats[each + Sight.EndU] -= du
      floats[each + Sight.SideV] = floats[each + Sight.EndV] -= dv
    }
  }
}
