import type { Spot } from '../base/spot.ts'
import { Edge, type Polygons } from '../mesh/polygons.ts'

/** The floats of one step's view. Each side has those from `SideU` on: first the left, then the right. */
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

const enum Side {
  Left = 0,
  Right = 4,
}

/**
 * For each step, the wedge that is visible from the last corner of its path. Summing the lines from edge to edge would
 * zigzag, and overrate some paths more than others. This measures along the taut line instead, as far as two corners on
 * each side determine it.
 */
export class Views {
  floats = new Float32Array(0)
  // Fields, since V8 boxes the floats that cross a call.
  /** The cost of a unit of length. */
  rate = NaN
  /**
   * A point this near to a line counts as on it. Rounding could otherwise put a point that is straight behind on either
   * side.
   */
  blur = NaN
  /** What `measure` found. */
  total = NaN

  copy(from: number, to: number): void {
    for (let at = 0; at < Sight.Size; at++) this.floats[to * Sight.Size + at] = this.floats[from * Sight.Size + at]
  }

  /** Makes a spot the step's last corner, at the cost that is in `total`. */
  restartAt(step: number, { u, v }: Spot): void {
    const { floats } = this
    const at = step * Sight.Size
    floats[at + Sight.U] = u
    floats[at + Sight.V] = v
    floats[at + Sight.Cost] = this.total
    for (let each = Sight.SideU; each < Sight.Size; each++) floats[at + each] = 0
  }

  /** Sets the view of `step` to what `onward` sees through an edge, from a later corner if the edge is out of sight. */
  lookThrough(onward: number, step: number, { edges }: Polygons, edge: number): void {
    const { floats } = this
    const from = onward * Sight.Size
    const atU = floats[from + Sight.U]
    const atV = floats[from + Sight.V]
    let cost = floats[from + Sight.Cost]
    let leftU = floats[from + Side.Left + Sight.SideU]
    let leftV = floats[from + Side.Left + Sight.SideV]
    let rightU = floats[from + Side.Right + Sight.SideU]
    let rightV = floats[from + Side.Right + Sight.SideV]
    let startU = edges[edge + Edge.U] - atU
    let startV = edges[edge + Edge.V] - atV
    let endU = edges[edge + Edge.EndU] - atU
    let endV = edges[edge + Edge.EndV] - atV
    let movedU = 0
    let movedV = 0
    const blur =
      this.blur *
      (Math.abs(startU) +
        Math.abs(startV) +
        Math.abs(endU) +
        Math.abs(endV) +
        Math.abs(leftU - rightU) +
        Math.abs(leftV - rightV))
    for (let turns = 0; ; turns++) {
      const isStartLeft = +(leftU * startV - leftV * startU > blur)
      const isEndRight = +(rightV * endU - rightU * endV > blur)
      const turnsLeft = +(leftU * endV - leftV * endU > blur - 2 * blur * isStartLeft)
      const turnsRight = +(rightV * startU - rightU * startV > blur - 2 * blur * isEndRight)
      // Flags are multiplied in, since the processor could not predict these branches.
      if (turns === 2 || turnsLeft + turnsRight === 0) {
        const to = step * Sight.Size
        floats[to + Sight.U] = atU + movedU
        floats[to + Sight.V] = atV + movedV
        floats[to + Sight.Cost] = cost
        floats[to + Side.Left + Sight.SideU] = startU + (leftU - startU) * isStartLeft
        floats[to + Side.Left + Sight.SideV] = startV + (leftV - startV) * isStartLeft
        floats[to + Side.Left + Sight.EndU] = startU
        floats[to + Side.Left + Sight.EndV] = startV
        floats[to + Side.Right + Sight.SideU] = endU + (rightU - endU) * isEndRight
        floats[to + Side.Right + Sight.SideV] = endV + (rightV - endV) * isEndRight
        floats[to + Side.Right + Sight.EndU] = endU
        floats[to + Side.Right + Sight.EndV] = endV
        return
      }
      // Move on to the corner that limits one side. From there, the last edge limits both.
      const du = rightU + (leftU - rightU) * turnsLeft
      const dv = rightV + (leftV - rightV) * turnsLeft
      cost += this.rate * Math.sqrt(du * du + dv * dv)
      movedU += du
      movedV += dv
      startU -= du
      startV -= dv
      endU -= du
      endV -= dv
      leftU = floats[from + Side.Left + Sight.EndU] - movedU
      leftV = floats[from + Side.Left + Sight.EndV] - movedV
      rightU = floats[from + Side.Right + Sight.EndU] - movedU
      rightV = floats[from + Side.Right + Sight.EndV] - movedV
    }
  }

  /** Sets `total` to the cost from a spot to the goal, by way of a step. */
  measure(step: number, spot: Spot): void {
    const { floats } = this
    const at = step * Sight.Size
    let du = spot.u - floats[at + Sight.U]
    let dv = spot.v - floats[at + Sight.V]
    let length = 0
    const leftU = floats[at + Side.Left + Sight.SideU]
    const leftV = floats[at + Side.Left + Sight.SideV]
    const rightU = floats[at + Side.Right + Sight.SideU]
    const rightV = floats[at + Side.Right + Sight.SideV]
    const blur = this.blur * (Math.abs(du) + Math.abs(dv) + Math.abs(leftU - rightU) + Math.abs(leftV - rightV))
    const isLeft = leftU * dv - leftV * du > blur
    if (isLeft || rightV * du - rightU * dv > blur) {
      const side = at + (isLeft ? Side.Left : Side.Right)
      const turnU = floats[side + Sight.SideU]
      const turnV = floats[side + Sight.SideV]
      const endU = floats[side + Sight.EndU] - turnU
      const endV = floats[side + Sight.EndV] - turnV
      du -= turnU
      dv -= turnV
      length = Math.sqrt(turnU * turnU + turnV * turnV)
      if ((endU * dv - endV * du) * (isLeft ? 1 : -1) > blur) {
        du -= endU
        dv -= endV
        length += Math.sqrt(endU * endU + endV * endV)
      }
    }
    this.total = floats[at + Sight.Cost] + this.rate * (length + Math.sqrt(du * du + dv * dv))
  }
}
