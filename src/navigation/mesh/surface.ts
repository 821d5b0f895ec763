import { square } from '../../engine/base/index.ts'
import { NO_POLYGON, Spot } from '../base/spot.ts'
import type { Floors } from './floors.ts'
import type { Meter } from './meter.ts'
import type { Polygons } from './polygons.ts'

const NO_EDGE = -1

/** How far rounding may take a walker off its line, for each metre. */
const DRIFT = 0.05

/** Two walls face each other if the cosine between their normals is under this. */
const FACING = -0.9

/** Walks, slides and heights on the polygons. Results go into spots and arrays, since V8 boxes a float that is returned. */
export class Surface {
  /** The wall that stopped the last `trace`, and the polygon that it bounds. */
  private wall = NO_EDGE
  private wallPolygon = NO_POLYGON
  private readonly probe = new Spot()
  private readonly attempt = new Spot()
  private readonly aside = new Spot()

  /** How far inside a wall's edge a navigator is kept: far more than a 32-bit position is ever rounded by. */
  readonly wallMargin: number

  constructor(
    public polygons: Polygons,
    readonly floors: Floors,
    private readonly tolerance: number,
  ) {
    this.wallMargin = 5 * tolerance
  }

  contains(polygon: number, spot: Spot): boolean {
    const { firstCorner, endCorner, normalU, normalV, offset } = this.polygons
    for (let edge = firstCorner[polygon]; edge < endCorner[polygon]; edge++) {
      if (normalU[edge] * spot.u + normalV[edge] * spot.v > offset[edge]) return false
    }
    return true
  }

  /** Whether another spot is in line with a side of its polygon that a spot stands on. */
  areAlongOneSide(spot: Spot, other: Spot): boolean {
    const { firstCorner, endCorner, normalU, normalV, offset } = this.polygons
    for (let edge = firstCorner[spot.polygon]; edge < endCorner[spot.polygon]; edge++) {
      if (offset[edge] - normalU[edge] * spot.u - normalV[edge] * spot.v > this.wallMargin) continue
      if (offset[edge] - normalU[edge] * other.u - normalV[edge] * other.v <= this.wallMargin) return true
    }
    return false
  }

  /** Stores how far a spot can go in any direction, and keep its polygon and its height. */
  measureRoom(spot: Spot, rooms: Float32Array, index: number): void {
    const { firstCorner, endCorner, normalU, normalV, offset } = this.polygons
    let room = this.isLevel(spot.polygon) ? Infinity : 0
    for (let edge = firstCorner[spot.polygon]; edge < endCorner[spot.polygon] && room > 0; edge++) {
      const inside = offset[edge] - normalU[edge] * spot.u - normalV[edge] * spot.v
      if (inside < room) room = inside
    }
    rooms[index] = room - this.wallMargin
  }

  private isLevel(polygon: number): boolean {
    return this.floors.isLevel(this.polygons.cell[polygon])
  }

  /** Stores how far a spot can go in about a direction, and keep its polygon and its height. */
  measureRun(spot: Spot, direction: Spot, runs: Float32Array, index: number): void {
    const { firstCorner, endCorner, normalU, normalV, offset } = this.polygons
    const { polygon } = spot
    let run = this.isLevel(polygon) ? Infinity : 0
    for (let edge = firstCorner[polygon]; edge < endCorner[polygon] && run > 0; edge++) {
      const approach = normalU[edge] * direction.u + normalV[edge] * direction.v + DRIFT
      const inside = offset[edge] - normalU[edge] * spot.u - normalV[edge] * spot.v - this.wallMargin
      if (approach > 0 && inside < run * approach) run = inside / approach
    }
    runs[index] = run
  }

  /** Whether one can walk straight from one spot on the mesh to another. */
  isStraightWalk(from: Spot, to: Spot, meter?: Meter): boolean {
    const reached = this.trace(from, to, meter)
    if (reached === to.polygon) return reached !== NO_POLYGON
    if (reached === NO_POLYGON) return false
    // On an edge the walk may end in a neighbour. Anywhere else it has ended on another storey.
    const { firstCorner, endCorner, neighbour } = this.polygons
    for (let edge = firstCorner[to.polygon]; edge < endCorner[to.polygon]; edge++) {
      if (neighbour[edge] === reached) return true
    }
    return false
  }

  /** The polygon at which a straight walk from `from` reaches `to`, or `NO_POLYGON` if a wall is in the way. */
  trace(from: Spot, to: Spot, meter?: Meter): number {
    const { firstCorner, endCorner, nextCorner, u, v, normalU, normalV, offset, neighbour, name } = this.polygons
    const du = to.u - from.u
    const dv = to.v - from.v
    let polygon = from.polygon
    this.wall = NO_EDGE
    meter?.begin(from, to)
    if (du === 0 && dv === 0) return polygon
    for (let crossed = 0; crossed < name.length && polygon !== NO_POLYGON; crossed++) {
      // The line leaves by the edge whose ends lie on either side of it. Neighbours share those ends, so they agree.
      let exit = NO_EDGE
      for (let edge = firstCorner[polygon]; edge < endCorner[polygon] && exit === NO_EDGE; edge++) {
        const next = nextCorner[edge]
        const startsLeft = du * (v[edge] - from.v) - dv * (u[edge] - from.u) > 0
        if (startsLeft && du * (v[next] - from.v) - dv * (u[next] - from.u) <= 0) exit = edge
      }
      if (exit === NO_EDGE) return NO_POLYGON
      meter?.cross(this.polygons, polygon, exit)
      if (normalU[exit] * to.u + normalV[exit] * to.v <= offset[exit]) return polygon
      if (neighbour[exit] === NO_POLYGON) {
        this.wall = exit
        this.wallPolygon = polygon
      }
      polygon = neighbour[exit]
    }
    return NO_POLYGON
  }

  /** Moves `spot` straight towards `to`, as far as the first wall. True if there was none. */
  advance(spot: Spot, to: Spot): boolean {
    // A line that begins on an edge and runs along it crosses neither polygon.
    this.pullInside(spot)
    const reached = this.trace(spot, to)
    const { wall } = this
    if (reached !== NO_POLYGON) {
      spot.copy(to).polygon = reached
    } else if (wall !== NO_EDGE) {
      const { normalU, normalV, offset } = this.polygons
      const fromBeyond = normalU[wall] * spot.u + normalV[wall] * spot.v - offset[wall]
      const toBeyond = normalU[wall] * to.u + normalV[wall] * to.v - offset[wall]
      const share = Math.max(0, fromBeyond / (fromBeyond - toBeyond))
      spot.u += (to.u - spot.u) * share
      spot.v += (to.v - spot.v) * share
      spot.polygon = this.wallPolygon
      this.pullInside(spot)
    }
    this.dropToFloor(spot)
    return reached !== NO_POLYGON
  }

  /** Moves `spot` towards `to`, sliding along the walls that it meets. Changes `to` as well. True if none was in the way. */
  slide(spot: Spot, to: Spot): boolean {
    to.u = Math.fround(to.u)
    to.v = Math.fround(to.v)
    let halvings = 0
    // A long step that clips a corner can be turned into one wall after another. A shorter one gets round.
    for (; halvings < 6 && !this.trySlide(spot, this.attempt.copy(to)); halvings++) {
      to.u = (spot.u + to.u) / 2
      to.v = (spot.v + to.v) / 2
    }
    return halvings === 0 && spot.u === to.u && spot.v === to.v
  }

  private trySlide(spot: Spot, to: Spot): boolean {
    const { normalU, normalV, offset } = this.polygons
    for (let walls = 0, lastWall = NO_EDGE; walls < 3; walls++) {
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
      if (walls === 0 ? this.slipPast(wall, spot, to) : this.squeezeBetween(lastWall, wall, spot, to)) return true
      lastWall = wall
      const beyond = normalU[wall] * to.u + normalV[wall] * to.v - offset[wall] + this.wallMargin
      to.u -= normalU[wall] * beyond
      to.v -= normalV[wall] * beyond
    }
    return false
  }

  /**
   * Shifts a move sideways if it only clips the end of a wall. True if it was then made. Rounding loses the sideways
   * part of a short step, so a line that just misses the end would otherwise lead onto it again and again.
   */
  private slipPast(wall: number, spot: Spot, to: Spot): boolean {
    const { u, v, nextCorner } = this.polygons
    const { aside, probe } = this
    const length = Math.sqrt(square(to.u - spot.u) + square(to.v - spot.v))
    const leftU = (spot.v - to.v) / length
    const leftV = (to.u - spot.u) / length
    const toLeftEnd = leftU * (u[wall] - spot.u) + leftV * (v[wall] - spot.v)
    const toRightEnd = leftU * (spot.u - u[nextCorner[wall]]) + leftV * (spot.v - v[nextCorner[wall]])
    const clipped = Math.min(toLeftEnd, toRightEnd)
    if (clipped > this.wallMargin) return false
    // The gap beside the wall may be of any width, so each try passes closer.
    for (let tries = 0, gap = this.tolerance / 2; tries < 6; tries++, gap /= 4) {
      const shift = (clipped + gap) * (toLeftEnd < toRightEnd ? 1 : -1)
      aside.u = spot.u + leftU * shift
      aside.v = spot.v + leftV * shift
      probe.u = to.u + leftU * shift
      probe.v = to.v + leftV * shift
      aside.polygon = this.trace(spot, aside)
      probe.polygon = this.trace(aside, probe)
      if (probe.polygon === NO_POLYGON) continue
      this.dropToFloor(spot.copy(probe))
      return true
    }
    return false
  }

  /** Ends a move midway between two walls that face each other with no room for a margin. True if it was then made. */
  private squeezeBetween(wall: number, other: number, spot: Spot, to: Spot): boolean {
    const { normalU, normalV, offset } = this.polygons
    const { probe } = this
    if (normalU[wall] * normalU[other] + normalV[wall] * normalV[other] > FACING) return false
    const inside = offset[wall] - normalU[wall] * to.u - normalV[wall] * to.v
    const insideOther = offset[other] - normalU[other] * to.u - normalV[other] * to.v
    if (inside > 2 * this.wallMargin) return false
    // Not rounded, as the gap may hold no 32-bit position at all.
    probe.u = to.u + (normalU[wall] * (inside - insideOther)) / 2
    probe.v = to.v + (normalV[wall] * (inside - insideOther)) / 2
    probe.polygon = this.contains(spot.polygon, probe) ? spot.polygon : this.trace(spot, probe)
    if (probe.polygon === NO_POLYGON) return false
    this.dropToFloor(spot.copy(probe))
    return true
  }

  /** Sets `nearest` to the point of a polygon that is nearest to `spot`, seen from above. */
  nearestOn(polygon: number, spot: Spot, nearest: Spot): void {
    nearest.copy(spot).polygon = polygon
    if (!this.contains(polygon, spot)) {
      const { firstCorner, endCorner, nextCorner, u, v } = this.polygons
      const { probe } = this
      let least = Infinity
      for (let edge = firstCorner[polygon]; edge < endCorner[polygon]; edge++) {
        const du = u[nextCorner[edge]] - u[edge]
        const dv = v[nextCorner[edge]] - v[edge]
        const along = Math.max(
          0,
          Math.min(1, ((spot.u - u[edge]) * du + (spot.v - v[edge]) * dv) / (du * du + dv * dv)),
        )
        probe.u = u[edge] + du * along
        probe.v = v[edge] + dv * along
        // Not by a call, whose result V8 would box.
        const offU = spot.u - probe.u
        const offV = spot.v - probe.v
        const distance = Math.sqrt(offU * offU + offV * offV)
        if (!(distance < least)) continue
        least = distance
        nearest.u = probe.u
        nearest.v = probe.v
      }
      this.pullInside(nearest)
    }
    this.dropToFloor(nearest)
  }

  /** Sets `centre` to the mean of a polygon's corners, seen from above. */
  centreOf(polygon: number, centre: Spot): Spot {
    const { firstCorner, endCorner, u, v } = this.polygons
    const size = endCorner[polygon] - firstCorner[polygon]
    centre.u = centre.v = 0
    centre.polygon = polygon
    for (let corner = firstCorner[polygon]; corner < endCorner[polygon]; corner++) {
      centre.u += u[corner] / size
      centre.v += v[corner] / size
    }
    return centre
  }

  /** Sets `middle` to the point halfway across a spot's polygon, straight in from the side that is nearest to it. */
  middleAcross(spot: Spot, middle: Spot): Spot {
    const { firstCorner, endCorner, normalU, normalV, offset } = this.polygons
    let side = NO_EDGE
    let least = Infinity
    for (let edge = firstCorner[spot.polygon]; edge < endCorner[spot.polygon]; edge++) {
      const inside = offset[edge] - normalU[edge] * spot.u - normalV[edge] * spot.v
      if (inside >= least) continue
      least = inside
      side = edge
    }
    let run = Infinity
    for (let edge = firstCorner[spot.polygon]; edge < endCorner[spot.polygon]; edge++) {
      const approach = -normalU[edge] * normalU[side] - normalV[edge] * normalV[side]
      const inside = offset[edge] - normalU[edge] * spot.u - normalV[edge] * spot.v
      if (approach > 0 && inside < run * approach) run = inside / approach
    }
    middle.u = spot.u - (normalU[side] * (run - least)) / 2
    middle.v = spot.v - (normalV[side] * (run - least)) / 2
    return middle
  }

  /** Moves a spot a little towards the middle of its polygon, off an edge or a corner. */
  pullInside(spot: Spot): void {
    const centre = this.centreOf(spot.polygon, this.probe)
    const du = centre.u - spot.u
    const dv = centre.v - spot.v
    const share = Math.min(1, this.wallMargin / Math.sqrt(du * du + dv * dv))
    spot.u += du * share
    spot.v += dv * share
  }

  /** The corners of a polygon, as new spots on its floor. */
  cornersOf(polygon: number): Spot[] {
    const outline = this.polygons.outlineOf(polygon)
    return Array.from({ length: outline.length / 2 }, (_, corner) => {
      const spot = Object.assign(new Spot(), { u: outline[2 * corner], v: outline[2 * corner + 1], polygon })
      this.dropToFloor(spot)
      return spot
    })
  }

  dropToFloor(spot: Spot): void {
    this.floors.drop(spot, this.polygons.cell[spot.polygon])
  }
}
