import { square } from '../../engine/portable-math.ts'
import { NO_POLYGON, Spot } from '../base/spot.ts'
import type { Mesh } from '../mesh/mesh.ts'
import { PolygonHeap } from './polygon-heap.ts'

/** Overrating the distance still to go makes a search visit far fewer polygons, for a path that is barely longer. */
const GREED = 1.15

/**
 * Spreads over the mesh from a goal, and leaves in each polygon the way on towards it. Aimed at one navigator, it is A*
 * and yields that navigator's corridor. Unaimed, it is a field that all can follow, and spreads only as far as is asked.
 */
export class Search {
  /** The next polygon on the way to the goal. */
  readonly towards: Int32Array
  /** How to get there: one of that polygon's edges, or a crossing's number, negated. */
  readonly way: Int32Array
  goalPolygon = NO_POLYGON
  /** How many polygons have been settled. */
  visits = 0
  private readonly heap: PolygonHeap
  /** Where the way leaves each polygon, and how far it is from there to the goal. */
  private readonly exitU: Float32Array
  private readonly exitV: Float32Array
  private readonly cost: Float32Array
  /** A polygon's entries count only if its stamp is this search's, so that nothing needs clearing. */
  private readonly stamps: Int32Array
  private stamp = 0
  private readonly seeker = new Spot()
  private readonly offer = { u: NaN, v: NaN, cost: NaN }

  constructor(
    private readonly mesh: Mesh,
    readonly capacity: number,
  ) {
    this.towards = new Int32Array(capacity)
    this.way = new Int32Array(capacity)
    this.heap = new PolygonHeap(capacity)
    this.exitU = new Float32Array(capacity)
    this.exitV = new Float32Array(capacity)
    this.cost = new Float32Array(capacity)
    this.stamps = new Int32Array(capacity)
  }

  begin(goal: Spot, seeker?: Spot): void {
    if (++this.stamp === 1 << 30) {
      this.stamps.fill(0)
      this.stamp = 1
    }
    if (seeker) this.seeker.copy(seeker)
    else this.seeker.polygon = NO_POLYGON
    this.goalPolygon = goal.polygon
    this.heap.size = this.visits = this.offer.cost = 0
    this.offer.u = goal.u
    this.offer.v = goal.v
    this.makeOffer(goal.polygon, NO_POLYGON, 0)
  }

  hasSettled(polygon: number): boolean {
    return this.stamps[polygon] === this.stamp && this.heap.place[polygon] < 0
  }

  /** How many visits it took to settle a polygon. */
  rankOf(polygon: number): number {
    return -this.heap.place[polygon]
  }

  get isExhausted(): boolean {
    return this.heap.size === 0
  }

  /** Goes on until the way from a polygon is known, for at most `mostVisits` more. Says whether it is. */
  spreadTo(polygon: number, mostVisits: number): boolean {
    const { crossings } = this.mesh
    for (let left = mostVisits; left > 0 && this.heap.size > 0 && !this.hasSettled(polygon); left--) {
      const nearest = this.heap.take()
      this.heap.place[nearest] = -++this.visits
      this.offerEdges(nearest)
      if (crossings.into.size > 0) this.offerCrossings(nearest)
    }
    return this.hasSettled(polygon)
  }

  private offerEdges(polygon: number): void {
    const { firstCorner, endCorner, nextCorner, u, v, normalU, normalV, offset, neighbour } = this.mesh.surface.polygons
    const { seeker, offer } = this
    const fromU = this.exitU[polygon]
    const fromV = this.exitV[polygon]
    for (let edge = firstCorner[polygon]; edge < endCorner[polygon]; edge++) {
      if (neighbour[edge] === NO_POLYGON || this.hasSettled(neighbour[edge])) continue
      const du = u[nextCorner[edge]] - u[edge]
      const dv = v[nextCorner[edge]] - v[edge]
      // Polygons are large, so the middle of an edge would misjudge the way. Aim where the line to the seeker crosses.
      let aimU = fromU
      let aimV = fromV
      if (seeker.polygon !== NO_POLYGON) {
        const before = Math.abs(normalU[edge] * fromU + normalV[edge] * fromV - offset[edge])
        const after = Math.abs(normalU[edge] * seeker.u + normalV[edge] * seeker.v - offset[edge])
        const share = before / (before + after + 1e-9)
        aimU += (seeker.u - fromU) * share
        aimV += (seeker.v - fromV) * share
      }
      const along = Math.max(0, Math.min(1, ((aimU - u[edge]) * du + (aimV - v[edge]) * dv) / (du * du + dv * dv)))
      offer.u = u[edge] + du * along
      offer.v = v[edge] + dv * along
      offer.cost = this.cost[polygon] + Math.sqrt(square(offer.u - fromU) + square(offer.v - fromV))
      this.makeOffer(neighbour[edge], polygon, edge)
    }
  }

  private offerCrossings(polygon: number): void {
    const { offer } = this
    const crossings = this.mesh.crossings.into.get(polygon)
    if (!crossings) return
    for (const { number, from, to, length } of crossings) {
      if (this.hasSettled(from.polygon)) continue
      offer.u = from.u
      offer.v = from.v
      offer.cost =
        this.cost[polygon] + length + Math.sqrt(square(to.u - this.exitU[polygon]) + square(to.v - this.exitV[polygon]))
      this.makeOffer(from.polygon, polygon, -number)
    }
  }

  private makeOffer(polygon: number, towards: number, way: number): void {
    const { heap, seeker, offer } = this
    const toGo = seeker.polygon === NO_POLYGON ? 0 : Math.sqrt(square(seeker.u - offer.u) + square(seeker.v - offer.v))
    const priority = offer.cost + toGo * GREED
    const isNew = this.stamps[polygon] !== this.stamp
    if (!isNew && priority >= heap.priority[polygon]) return
    this.stamps[polygon] = this.stamp
    this.towards[polygon] = towards
    this.way[polygon] = way
    this.exitU[polygon] = offer.u
    this.exitV[polygon] = offer.v
    this.cost[polygon] = offer.cost
    heap.priority[polygon] = priority
    if (isNew) heap.add(polygon)
    else heap.promote(polygon)
  }
}
