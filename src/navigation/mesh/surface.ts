import { square } from '../../engine/base/index.ts'
import { NO_POLYGON, Spot } from '../base/spot.ts'
import type { Floors } from './floors.ts'
import type { Meter } from './meter.ts'
import { Beyond, Edge, type Polygons } from './polygons.ts'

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
  /** If true, a height needs no look-up of the polygon's cell. */
  private readonly isFlat: boolean

  /** How far inside a wall's edge a navigator is kept: far more than a 32-bit position is ever rounded by. */
  readonly wallMargin: number

  constructor(
    public polygons: Polygons,
    readonly floors: Floors,
    readonly tolerance: number,
  ) {
    this.wallMargin = 5 * tolerance
    this.isFlat = floors.commonHeight !== undefined
  }

  contains(polygon: number, spot: Spot): boolean {
    const { spans, edges } = this.polygons
    for (let edge = spans[2 * polygon]; edge < spans[2 * polygon + 1]; edge += Edge.Size) {
      if (edges[edge + Edge.NormalU] * spot.u + edges[edge + Edge.NormalV] * spot.v > edges[edge + Edge.Offset])
        return false
    }
    return true
  }

  /** Whether a spot is so far from the sides of its polygon that no neighbour could hold it too. */
  isWellWithin(spot: Spot): boolean {
    const { spans, edges } = this.polygons
    for (let edge = spans[2 * spot.polygon]; edge < spans[2 * spot.polygon + 1]; edge += Edge.Size) {
      const out = edges[edge + Edge.NormalU] * spot.u + edges[edge + Edge.NormalV] * spot.v
      if (out + this.wallMargin > edges[edge + Edge.Offset]) return false
    }
    return true
  }

  /** Whether `spot` lies on a side of its polygon, and `other` is in line with that side. */
  areAlongOneSide(spot: Spot, other: Spot): boolean {
    const { spans, edges } = this.polygons
    for (let edge = spans[2 * spot.polygon]; edge < spans[2 * spot.polygon + 1]; edge += Edge.Size) {
      if (
        edges[edge + Edge.Offset] - edges[edge + Edge.NormalU] * spot.u - edges[edge + Edge.NormalV] * spot.v >
        this.wallMargin
      )
        continue
      if (
        edges[edge + Edge.Offset] - edges[edge + Edge.NormalU] * other.u - edges[edge + Edge.NormalV] * other.v <=
        this.wallMargin
      )
        return true
    }
    return false
  }

  /** Stores how far a spot can move in any direction without changing its polygon or its height. */
  measureRoom(spot: Spot, rooms: Float32Array, index: number): void {
    const { spans, edges } = this.polygons
    let room = this.isLevel(spot.polygon) ? Infinity : 0
    for (let edge = spans[2 * spot.polygon]; edge < spans[2 * spot.polygon + 1] && room > 0; edge += Edge.Size) {
      const inside =
        edges[edge + Edge.Offset] - edges[edge + Edge.NormalU] * spot.u - edges[edge + Edge.NormalV] * spot.v
      if (inside < room) room = inside
    }
    rooms[index] = room - this.wallMargin
  }

  private isLevel(polygon: number): boolean {
    return this.isFlat || this.floors.isLevel(this.polygons.cell[polygon])
  }

  /** Stores how far a spot can move in roughly this direction without changing its polygon or its height. */
  measureRun(spot: Spot, direction: Spot, runs: Float32Array, index: number): void {
    const { spans, edges } = this.polygons
    const { polygon } = spot
    let run = this.isLevel(polygon) ? Infinity : 0
    for (let edge = spans[2 * polygon]; edge < spans[2 * polygon + 1] && run > 0; edge += Edge.Size) {
      const approach = edges[edge + Edge.NormalU] * direction.u + edges[edge + Edge.NormalV] * direction.v + DRIFT
      const inside =
        edges[edge + Edge.Offset] -
        edges[edge + Edge.NormalU] * spot.u -
        edges[edge + Edge.NormalV] * spot.v -
        this.wallMargin
      if (approach > 0 && inside < run * approach) run = inside / approach
    }
    runs[index] = run
  }

  /** Whether a straight walk leads from one spot on the mesh to another. */
  isStraightWalk(from: Spot, to: Spot, meter?: Meter): boolean {
    const reached = this.trace(from, to, meter)
    if (reached === to.polygon) return reached !== NO_POLYGON
    if (reached === NO_POLYGON) return false
    // On an edge the walk may end in a neighbour. Anywhere else it has ended on another storey.
    const { spans, beyond } = this.polygons
    for (let edge = spans[2 * to.polygon]; edge < spans[2 * to.polygon + 1]; edge += Edge.Size) {
      if (beyond[2 * edge + Beyond.Neighbour] === reached) return true
    }
    return false
  }

  /** The polygon at which a straight walk from `from` reaches `to`, or `NO_POLYGON` if a wall is in the way. */
  trace(from: Spot, to: Spot, meter?: Meter): number {
    const { spans, edges, beyond, name } = this.polygons
    const du = to.u - from.u
    const dv = to.v - from.v
    let polygon = from.polygon
    this.wall = NO_EDGE
    meter?.begin(from, to)
    if (du === 0 && dv === 0) return polygon
    for (let crossed = 0; crossed < name.length && polygon !== NO_POLYGON; crossed++) {
      // The line leaves by the edge whose ends lie on either side of it. Neighbours share those ends, so they agree.
      let exit = NO_EDGE
      for (let edge = spans[2 * polygon]; edge < spans[2 * polygon + 1] && exit === NO_EDGE; edge += Edge.Size) {
        const startsLeft = du * (edges[edge + Edge.V] - from.v) - dv * (edges[edge + Edge.U] - from.u) > 0
        if (startsLeft && du * (edges[edge + Edge.EndV] - from.v) - dv * (edges[edge + Edge.EndU] - from.u) <= 0)
          exit = edge
      }
      if (exit === NO_EDGE) return NO_POLYGON
      meter?.cross(this.polygons, polygon, exit)
      if (edges[exit + Edge.NormalU] * to.u + edges[exit + Edge.NormalV] * to.v <= edges[exit + Edge.Offset])
        return polygon
      if (beyond[2 * exit + Beyond.Neighbour] === NO_POLYGON) {
        this.wall = exit
        this.wallPolygon = polygon
      }
      polygon = beyond[2 * exit + Beyond.Neighbour]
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
      const { edges } = this.polygons
      const fromBeyond =
        edges[wall + Edge.NormalU] * spot.u + edges[wall + Edge.NormalV] * spot.v - edges[wall + Edge.Offset]
      const toBeyond = edges[wall + Edge.NormalU] * to.u + edges[wall + Edge.NormalV] * to.v - edges[wall + Edge.Offset]
      const share = Math.max(0, fromBeyond / (fromBeyond - toBeyond))
      spot.u += (to.u - spot.u) * share
      spot.v += (to.v - spot.v) * share
      spot.polygon = this.wallPolygon
      this.pullInside(spot)
    }
    this.dropToFloor(spot)
    return reached !== NO_POLYGON
  }

  /**
   * Moves `spot` towards `to`, sliding along the walls that it meets. Changes `to` as well. True if no wall was in the
   * way.
   */
  slide(spot: Spot, to: Spot): boolean {
    to.u = Math.fround(to.u)
    to.v = Math.fround(to.v)
    let halvings = 0
    // A long step that clips a corner can be deflected into one wall after another. A shorter one gets round.
    for (; halvings < 6 && !this.trySlide(spot, this.attempt.copy(to)); halvings++) {
      to.u = (spot.u + to.u) / 2
      to.v = (spot.v + to.v) / 2
    }
    return halvings === 0 && spot.u === to.u && spot.v === to.v
  }

  private trySlide(spot: Spot, to: Spot): boolean {
    const { edges } = this.polygons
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
      const excess =
        edges[wall + Edge.NormalU] * to.u +
        edges[wall + Edge.NormalV] * to.v -
        edges[wall + Edge.Offset] +
        this.wallMargin
      to.u -= edges[wall + Edge.NormalU] * excess
      to.v -= edges[wall + Edge.NormalV] * excess
    }
    return false
  }

  /**
   * Shifts a move sideways if it only clips the end of a wall, and returns whether the move was made. Rounding loses
   * the sideways part of a short step, so a line that just misses the end would otherwise hit it again and again.
   */
  private slipPast(wall: number, spot: Spot, to: Spot): boolean {
    const { edges } = this.polygons
    const { aside, probe } = this
    const length = Math.sqrt(square(to.u - spot.u) + square(to.v - spot.v))
    const leftU = (spot.v - to.v) / length
    const leftV = (to.u - spot.u) / length
    const toLeftEnd = leftU * (edges[wall + Edge.U] - spot.u) + leftV * (edges[wall + Edge.V] - spot.v)
    const toRightEnd = leftU * (spot.u - edges[wall + Edge.EndU]) + leftV * (spot.v - edges[wall + Edge.EndV])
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

  /** Ends a move midway between two facing walls that leave no room for a margin. Returns whether the move was made. */
  private squeezeBetween(wall: number, other: number, spot: Spot, to: Spot): boolean {
    const { edges } = this.polygons
    const { probe } = this
    if (
      edges[wall + Edge.NormalU] * edges[other + Edge.NormalU] +
        edges[wall + Edge.NormalV] * edges[other + Edge.NormalV] >
      FACING
    )
      return false
    const inside = edges[wall + Edge.Offset] - edges[wall + Edge.NormalU] * to.u - edges[wall + Edge.NormalV] * to.v
    const insideOther =
      edges[other + Edge.Offset] - edges[other + Edge.NormalU] * to.u - edges[other + Edge.NormalV] * to.v
    if (inside > 2 * this.wallMargin) return false
    // Not rounded, as the gap may hold no 32-bit position at all.
    probe.u = to.u + (edges[wall + Edge.NormalU] * (inside - insideOther)) / 2
    probe.v = to.v + (edges[wall + Edge.NormalV] * (inside - insideOther)) / 2
    probe.polygon = this.contains(spot.polygon, probe) ? spot.polygon : this.trace(spot, probe)
    if (probe.polygon === NO_POLYGON) return false
    this.dropToFloor(spot.copy(probe))
    return true
  }

  /** Sets `nearest` to the point of a polygon that is nearest to `spot`, seen from above. */
  nearestOn(polygon: number, spot: Spot, nearest: Spot): void {
    nearest.copy(spot).polygon = polygon
    if (!this.contains(polygon, spot)) {
      const { spans, edges } = this.polygons
      const { probe } = this
      let least = Infinity
      for (let edge = spans[2 * polygon]; edge < spans[2 * polygon + 1]; edge += Edge.Size) {
        const du = edges[edge + Edge.EndU] - edges[edge + Edge.U]
        const dv = edges[edge + Edge.EndV] - edges[edge + Edge.V]
        const along = Math.max(
          0,
          Math.min(
            1,
            ((spot.u - edges[edge + Edge.U]) * du + (spot.v - edges[edge + Edge.V]) * dv) / (du * du + dv * dv),
          ),
        )
        probe.u = edges[edge + Edge.U] + du * along
        probe.v = edges[edge + Edge.V] + dv * along
        // Inline, since V8 would box the result of a call.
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
    const { spans, edges } = this.polygons
    const size = (spans[2 * polygon + 1] - spans[2 * polygon]) / Edge.Size
    centre.u = centre.v = 0
    centre.polygon = polygon
    for (let corner = spans[2 * polygon]; corner < spans[2 * polygon + 1]; corner += Edge.Size) {
      centre.u += edges[corner + Edge.U] / size
      centre.v += edges[corner + Edge.V] / size
    }
    return centre
  }

  /** Sets `middle` to the point halfway across a spot's polygon, straight in from the side that is nearest to it. */
  middleAcross(spot: Spot, middle: Spot): Spot {
    const { spans, edges } = this.polygons
    let side = NO_EDGE
    let least = Infinity
    for (let edge = spans[2 * spot.polygon]; edge < spans[2 * spot.polygon + 1]; edge += Edge.Size) {
      const inside =
        edges[edge + Edge.Offset] - edges[edge + Edge.NormalU] * spot.u - edges[edge + Edge.NormalV] * spot.v
      if (inside >= least) continue
      least = inside
      side = edge
    }
    let run = Infinity
    for (let edge = spans[2 * spot.polygon]; edge < spans[2 * spot.polygon + 1]; edge += Edge.Size) {
      const approach =
        -edges[edge + Edge.NormalU] * edges[side + Edge.NormalU] -
        edges[edge + Edge.NormalV] * edges[side + Edge.NormalV]
      const inside =
        edges[edge + Edge.Offset] - edges[edge + Edge.NormalU] * spot.u - edges[edge + Edge.NormalV] * spot.v
      if (approach > 0 && inside < run * approach) run = inside / approach
    }
    middle.u = spot.u - (edges[side + Edge.NormalU] * (run - least)) / 2
    middle.v = spot.v - (edges[side + Edge.NormalV] * (run - least)) / 2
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
    if (this.isFlat) spot.height = this.floors.level[0]
    else this.floors.drop(spot, this.polygons.cell[spot.polygon])
  }
}
