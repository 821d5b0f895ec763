import type { Polygons } from './polygons.ts'
import { NO_POLYGON, Spot } from './spot.ts'

/** How far inside a wall's edge an agent is kept, in metres: far more than a 32-bit position is ever rounded by. */
const WALL_MARGIN = 0.005

const NO_EDGE = -1

/** Geometry on the polygons. In JavaScript rather than through Detour, whose every call makes garbage. */
export class Surface {
  /** The wall that stopped the last `trace`. */
  private wall = NO_EDGE
  private readonly probe = new Spot()
  private readonly attempt = new Spot()

  constructor(readonly polygons: Polygons) {}

  contains(polygon: number, spot: Spot): boolean {
    const { firstCorner, normalU, normalV, offset } = this.polygons
    for (let edge = firstCorner[polygon]; edge < firstCorner[polygon + 1]; edge++) {
      if (normalU[edge] * spot.u + normalV[edge] * spot.v > offset[edge]) return false
    }
    return true
  }

  /** The polygon at which a straight walk from `from` reaches `to`, or `NO_POLYGON` if a wall is in the way. */
  trace(from: Spot, to: Spot): number {
    const { firstCorner, nextCorner, u, v, normalU, normalV, offset, neighbour, count } = this.polygons
    const du = to.u - from.u
    const dv = to.v - from.v
    let polygon = from.polygon
    this.wall = NO_EDGE
    if (du === 0 && dv === 0) return polygon
    for (let crossed = 0; crossed < count && polygon !== NO_POLYGON; crossed++) {
      // The line leaves by the edge whose ends lie on either side of it. Neighbours share those ends, so they agree.
      let exit = NO_EDGE
      for (let edge = firstCorner[polygon]; edge < firstCorner[polygon + 1] && exit === NO_EDGE; edge++) {
        const next = nextCorner[edge]
        const startsLeft = du * (v[edge] - from.v) - dv * (u[edge] - from.u) > 0
        if (startsLeft && du * (v[next] - from.v) - dv * (u[next] - from.u) <= 0) exit = edge
      }
      if (exit === NO_EDGE) return NO_POLYGON
      if (normalU[exit] * to.u + normalV[exit] * to.v <= offset[exit]) return polygon
      polygon = neighbour[exit]
      if (polygon === NO_POLYGON) this.wall = exit
    }
    return NO_POLYGON
  }

  /** Moves `spot` towards `to`, sliding along the walls that it meets. Changes `to` as well. */
  slide(spot: Spot, to: Spot): void {
    // A long step that clips a corner can be turned into one wall after another. A shorter one gets round.
    for (let halvings = 0; halvings < 6 && !this.trySlide(spot, this.attempt.copy(to)); halvings++) {
      to.u = (spot.u + to.u) / 2
      to.v = (spot.v + to.v) / 2
    }
  }

  private trySlide(spot: Spot, to: Spot): boolean {
    const { normalU, normalV, offset } = this.polygons
    for (let walls = 0; walls < 3; walls++) {
      // Test the very position that a 32-bit array will hold.
      to.u = Math.fround(to.u)
      to.v = Math.fround(to.v)
      to.polygon = this.contains(spot.polygon, to) ? spot.polygon : this.trace(spot, to)
      if (to.polygon !== NO_POLYGON) {
        this.dropToFloor(spot.copy(to))
        return true
      }
      const { wall } = this
      if (wall === NO_EDGE) {
        this.pullInside(spot)
        return true
      }
      const beyond = normalU[wall] * to.u + normalV[wall] * to.v - offset[wall] + WALL_MARGIN
      to.u -= normalU[wall] * beyond
      to.v -= normalV[wall] * beyond
    }
    return false
  }

  /** Sets `nearest` to the point of a polygon that is nearest to `spot`, seen from above. */
  nearestOn(polygon: number, spot: Spot, nearest: Spot): void {
    nearest.copy(spot).polygon = polygon
    if (!this.contains(polygon, spot)) {
      const { firstCorner, nextCorner, u, v } = this.polygons
      const { probe } = this
      let least = Infinity
      for (let edge = firstCorner[polygon]; edge < firstCorner[polygon + 1]; edge++) {
        const du = u[nextCorner[edge]] - u[edge]
        const dv = v[nextCorner[edge]] - v[edge]
        const along = Math.max(
          0,
          Math.min(1, ((spot.u - u[edge]) * du + (spot.v - v[edge]) * dv) / (du * du + dv * dv)),
        )
        probe.u = u[edge] + du * along
        probe.v = v[edge] + dv * along
        const distance = probe.distanceTo(spot)
        if (!(distance < least)) continue
        least = distance
        nearest.u = probe.u
        nearest.v = probe.v
      }
      this.pullInside(nearest)
    }
    this.dropToFloor(nearest)
  }

  /** Moves a spot a little towards the middle of its polygon, off an edge or a corner. */
  private pullInside(spot: Spot): void {
    const { firstCorner, u, v } = this.polygons
    const first = firstCorner[spot.polygon]
    const size = firstCorner[spot.polygon + 1] - first
    let du = 0
    let dv = 0
    for (let corner = first; corner < first + size; corner++) {
      du += (u[corner] - spot.u) / size
      dv += (v[corner] - spot.v) / size
    }
    const share = Math.min(1, WALL_MARGIN / Math.sqrt(du * du + dv * dv))
    spot.u += du * share
    spot.v += dv * share
  }

  /** Sets a spot's height from the triangle that it stands on or, by rounding, is least outside of. */
  private dropToFloor(spot: Spot): void {
    const { firstCorner, height, triangles, firstTriangle } = this.polygons
    spot.height = height[firstCorner[spot.polygon]]
    let bestFit = -Infinity
    for (let at = firstTriangle[spot.polygon]; at < firstTriangle[spot.polygon + 1] && bestFit < 0; at += 9) {
      const u = spot.u - triangles[at]
      const v = spot.v - triangles[at + 1]
      const bu = triangles[at + 3] - triangles[at]
      const bv = triangles[at + 4] - triangles[at + 1]
      const cu = triangles[at + 6] - triangles[at]
      const cv = triangles[at + 7] - triangles[at + 1]
      const b = (u * cv - cu * v) / (bu * cv - cu * bv)
      const c = (bu * v - u * bv) / (bu * cv - cu * bv)
      const fit = Math.min(b, c, 1 - b - c)
      if (!(fit > bestFit)) continue
      bestFit = fit
      spot.height = (1 - b - c) * triangles[at + 2] + b * triangles[at + 5] + c * triangles[at + 8]
    }
  }
}
