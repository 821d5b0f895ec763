import { square } from '../../engine/portable-math.ts'
import { NO_POLYGON, Spot } from '../base/spot.ts'
import type { Layout } from '../mesh/layout.ts'
import type { Tariff } from '../mesh/tariff.ts'
import { PolygonHeap } from './polygon-heap.ts'

/** Overrating the distance still to go makes a search visit far fewer polygons, for a path that is barely longer. */
const GREED = 1.05

/**
 * Spreads over the mesh from a goal, and leaves in each polygon the way on towards it. Aimed at one navigator, it is A*
 * and yields that navigator's corridor. Unaimed, it is a field that all can follow, and spreads only as far as is asked.
 */
export class Search {
  /** The next polygon on the way to the goal. */
  readonly towards: Int32Array
  /** How to get there: one of that polygon's edges, or a crossing's index with its bits flipped. */
  readonly way: Int32Array
  /** Where the way leaves each polygon, and what it costs from there to the goal. */
  readonly exitU: Float32Array
  readonly exitV: Float32Array
  readonly cost: Float32Array
  readonly goal = new Spot()
  layout!: Layout
  tariff!: Tariff
  /** How many polygons have been settled. */
  visits = 0
  private revision = -1
  private readonly heap: PolygonHeap
  /** A polygon's entries count only if its stamp is this search's, so that nothing needs clearing. */
  private readonly stamps: Int32Array
  private stamp = 0
  private isAimed = false
  private readonly seeker = new Spot()
  private readonly offer = { u: NaN, v: NaN, cost: NaN }

  constructor(readonly capacity: number) {
    this.towards = new Int32Array(capacity)
    this.way = new Int32Array(capacity)
    this.heap = new PolygonHeap(capacity)
    this.exitU = new Float32Array(capacity)
    this.exitV = new Float32Array(capacity)
    this.cost = new Float32Array(capacity)
    this.stamps = new Int32Array(capacity)
  }

  begin(layout: Layout, tariff: Tariff, goal: Spot, seeker?: Spot): void {
    if (++this.stamp === 1 << 30) {
      this.stamps.fill(0)
      this.stamp = 1
    }
    this.layout = layout
    this.revision = layout.revision
    this.tariff = tariff
    this.isAimed = seeker !== undefined
    this.seeker.copy(seeker ?? goal)
    this.goal.copy(goal)
    this.heap.size = this.visits = this.offer.cost = 0
    this.offer.u = goal.u
    this.offer.v = goal.v
    this.makeOffer(goal.polygon, NO_POLYGON, 0)
  }

  /** Whether it was begun with these, and the mesh has not changed since. */
  isFor(layout: Layout, tariff: Tariff, goal: Spot, seeker: Spot = goal): boolean {
    const isSameTrip = this.goal.distanceTo(goal) + this.seeker.distanceTo(seeker) === 0
    const isSameMesh = this.layout === layout && this.revision === layout.revision
    return isSameMesh && this.tariff === tariff && this.goal.polygon === goal.polygon && isSameTrip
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
    const { crossings } = this.layout
    for (let left = mostVisits; left > 0 && this.heap.size > 0 && !this.hasSettled(polygon); left--) {
      const nearest = this.heap.take()
      this.heap.place[nearest] = -++this.visits
      this.offerEdges(nearest)
      if (crossings.into.size > 0) this.offerCrossings(nearest)
    }
    return this.hasSettled(polygon)
  }

  private offerEdges(polygon: number): void {
    const { firstCorner, endCorner, nextCorner, u, v, normalU, normalV, offset, across, area, isCovered } =
      this.layout.carving.polygons
    const { seeker, offer } = this
    const fromU = this.exitU[polygon]
    const fromV = this.exitV[polygon]
    const rate = this.tariff.costs[area[polygon]]
    // The dearer the ground, the more it pays to leave it by the shortest way.
    const slant = this.isAimed ? this.tariff.least / rate : 0
    for (let edge = firstCorner[polygon]; edge < endCorner[polygon]; edge++) {
      const other = across[edge]
      if (other === NO_POLYGON || this.hasSettled(other)) continue
      const du = u[nextCorner[edge]] - u[edge]
      const dv = v[nextCorner[edge]] - v[edge]
      // Polygons are large, so the middle of an edge would misjudge the way. Aim where the line to the seeker crosses.
      const before = Math.abs(normalU[edge] * fromU + normalV[edge] * fromV - offset[edge])
      const after = Math.abs(normalU[edge] * seeker.u + normalV[edge] * seeker.v - offset[edge])
      const share = (slant * before) / (before + after + 1e-9)
      const aimU = fromU + (seeker.u - fromU) * share
      const aimV = fromV + (seeker.v - fromV) * share
      const along = Math.max(0, Math.min(1, ((aimU - u[edge]) * du + (aimV - v[edge]) * dv) / (du * du + dv * dv)))
      offer.u = u[edge] + du * along
      offer.v = v[edge] + dv * along
      offer.cost = this.cost[polygon] + rate * Math.sqrt(square(offer.u - fromU) + square(offer.v - fromV))
      if (isCovered[polygon]) this.addBreaking(other, polygon)
      this.makeOffer(other, polygon, edge)
    }
  }

  /** For the obstacles that one meets by stepping from one polygon to the next. */
  private addBreaking(from: number, to: number): void {
    const { carving, holes } = this.layout
    const broken = carving.polygons.covers.get(from)
    for (const id of carving.polygons.covers.get(to)!)
      if (!broken?.includes(id)) this.offer.cost += holes.get(id)!.breakCost
  }

  private offerCrossings(polygon: number): void {
    const { offer, tariff } = this
    const crossings = this.layout.crossings.into.get(polygon)
    if (!crossings) return
    const rate = tariff.costs[this.layout.carving.polygons.area[polygon]]
    for (const { index, from, to, length } of crossings) {
      if (this.hasSettled(from.polygon)) continue
      offer.u = from.u
      offer.v = from.v
      const toExit = Math.sqrt(square(to.u - this.exitU[polygon]) + square(to.v - this.exitV[polygon]))
      offer.cost = this.cost[polygon] + length * Math.max(1, tariff.least) + rate * toExit
      this.makeOffer(from.polygon, polygon, ~index)
    }
  }

  private makeOffer(polygon: number, towards: number, way: number): void {
    const { heap, seeker, offer } = this
    const toGo = this.isAimed ? Math.sqrt(square(seeker.u - offer.u) + square(seeker.v - offer.v)) : 0
    const priority = offer.cost + toGo * GREED * this.tariff.least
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
