import { square } from '../../engine/base/index.ts'
import { NO_POLYGON, Spot } from '../base/spot.ts'
import type { Layout } from '../mesh/layout.ts'
import { Beyond, Edge } from '../mesh/polygons.ts'
import type { Tariff } from '../mesh/tariff.ts'
import { NO_STEP, Steps } from './steps.ts'
import { Sight } from './views.ts'

/**
 * Overestimating the distance still to go makes a search visit far fewer polygons, for a path that is barely longer. A
 * long trip gains most from that, and loses least by one wrong turn, so the factor grows from `near` to `far` over
 * `radii` body radii.
 */
const GREED = { near: 1.05, far: 1.25, radii: 500 }

/** A new step must be cheaper than an old one by this factor, since the old cost is rounded to 32 bits. */
const ROUNDING = 1 + 1e-6

/**
 * Where a path crosses an edge. Polygons are large, so the middle would be a poor guess. `First` to `Last` are evenly
 * spaced along the edge.
 */
const enum Ford {
  /** On the line to the seeker or, in a flow field, at the point nearest to the last corner. */
  Aimed = -2,
  /** At the point nearest to the seeker. */
  Nearest,
  First,
  Last = 4,
}

/**
 * Spreads over the mesh from a goal, and leaves in each polygon the steps towards it. Aimed at one navigator, the
 * seeker, it is A* and yields that navigator's corridor. Unaimed, it is a flow field that any navigator can follow, and
 * spreads only as far as is asked.
 */
export class Search {
  readonly steps = new Steps()
  readonly goal = new Spot()
  layout!: Layout
  tariff!: Tariff
  /**
   * From the last `spreadTo`: the best step, and how many visits it takes to be sure of that. Neither depends on how
   * far the search had spread before. Finding that nothing is left takes a visit too.
   */
  first = NO_STEP
  needed = 0
  private revision = -1
  /**
   * By polygon: its last step. An entry counts only if that step belongs to the polygon, so the array never needs
   * clearing.
   */
  private lastStep = new Int32Array(0)
  private isAimed = false
  private readonly seeker = new Spot()
  // Fields, since V8 boxes the floats that cross a call.
  private readonly offer = new Spot()
  private readonly probe = new Spot()
  private bestCost = NaN
  /** What a unit of the distance still to go is taken to cost. */
  private rateToGo = NaN

  begin(layout: Layout, tariff: Tariff, goal: Spot, seeker?: Spot): void {
    const { length } = layout.carving.polygons.name
    if (this.lastStep.length < length) this.lastStep = new Int32Array(length)
    this.layout = layout
    this.revision = layout.revision
    this.tariff = tariff
    this.isAimed = seeker !== undefined
    this.seeker.copy(seeker ?? goal)
    this.goal.copy(goal)
    const farness = Math.min(1, goal.distanceTo(this.seeker) / (GREED.radii * layout.ground.bodyRadius))
    this.rateToGo = tariff.least * (GREED.near + (GREED.far - GREED.near) * farness)
    this.steps.clear(layout.carving.polygons.count)
    this.offer.copy(goal)
    const { views, spare } = this.steps
    views.blur = layout.ground.tolerance
    views.total = 0
    views.restartAt(spare, goal)
    this.makeOffer(goal.polygon, NO_STEP, 0)
  }

  /** Whether the search was begun with these arguments, and the mesh has not changed since. */
  isFor(layout: Layout, tariff: Tariff, goal: Spot, seeker: Spot = goal): boolean {
    const isSameTrip = this.goal.distanceTo(goal) + this.seeker.distanceTo(seeker) === 0
    const isSameMesh = this.layout === layout && this.revision === layout.revision
    return isSameMesh && this.tariff === tariff && this.goal.polygon === goal.polygon && isSameTrip
  }

  /**
   * Searches on until the best path from a spot is known, or that there is none, but for at most `mostVisits` visits in
   * all.
   */
  spreadTo(from: Spot, mostVisits: number): void {
    const { steps } = this
    const { crossings } = this.layout
    for (
      this.choose(from);
      this.needed > steps.settled && steps.settled < mostVisits && steps.open > 0;
      this.choose(from)
    ) {
      let step: number
      do {
        step = steps.settleNext()
        this.offerEdges(step)
        if (crossings.into.size > 0) this.offerCrossings(step)
      } while (
        steps.polygon[step] !== from.polygon &&
        steps.peak[steps.settled] < this.bestCost &&
        steps.settled < mostVisits &&
        steps.open > 0
      )
    }
  }

  /**
   * Finds the best step out of the polygon of `from`. It tries them in the order in which they were settled, until no
   * later one could be better.
   */
  private choose(from: Spot): void {
    const { steps } = this
    const { place, sibling, peak, views } = steps
    views.rate = this.tariff.costs[this.layout.carving.polygons.area[from.polygon]]
    this.first = NO_STEP
    this.bestCost = Infinity
    this.needed = steps.settled + 1
    for (let rank = 0; ;) {
      let next = NO_STEP
      for (let step = this.lastStepOf(from.polygon); step !== NO_STEP; step = sibling[step])
        if (-place[step] > rank && (next === NO_STEP || place[step] > place[next])) next = step
      if (next === NO_STEP || (rank = -place[next]) > this.needed) return
      views.measure(next, from)
      const total = Math.fround(views.total)
      if (total >= this.bestCost) continue
      this.first = next
      this.bestCost = total
      for (let low = rank; low < this.needed;) {
        const middle = (low + this.needed) >> 1
        if (peak[middle] >= total) this.needed = middle
        else low = middle + 1
      }
    }
  }

  private lastStepOf(polygon: number): number {
    const step = this.lastStep[polygon]
    return step < this.steps.count && this.steps.polygon[step] === polygon ? step : NO_STEP
  }

  private offerEdges(step: number): void {
    const { spans, beyond, area } = this.layout.carving.polygons
    const { steps } = this
    const { costs } = this.tariff
    const polygon = steps.polygon[step]
    const behind =
      steps.onward[step] === NO_STEP || steps.way[step] < 0 ? NO_POLYGON : steps.polygon[steps.onward[step]]
    for (let edge = spans[2 * polygon]; edge < spans[2 * polygon + 1]; edge += Edge.Size) {
      const other = beyond[2 * edge + Beyond.Across]
      if (other === NO_POLYGON || (other === behind && costs[area[other]] === costs[area[polygon]])) continue
      this.offerEdge(step, edge, Ford.Aimed)
      if (costs[area[other]] <= costs[area[polygon]]) continue
      // It may pay to stay on cheap ground for as long as that runs beside the way.
      if (this.isAimed) this.offerEdge(step, edge, Ford.Nearest)
      for (let ford = Ford.First; ford <= Ford.Last; ford++) this.offerEdge(step, edge, ford)
    }
  }

  private offerEdge(step: number, edge: number, ford: Ford): void {
    const { polygons } = this.layout.carving
    const { edges, beyond, area, isCovered } = polygons
    const { seeker, offer, steps } = this
    const { views, spare } = steps
    const { costs, least } = this.tariff
    const polygon = steps.polygon[step]
    views.rate = costs[area[polygon]]
    views.lookThrough(step, spare, polygons, edge)
    const du = edges[edge + Edge.EndU] - edges[edge + Edge.U]
    const dv = edges[edge + Edge.EndV] - edges[edge + Edge.V]
    const other = beyond[2 * edge + Beyond.Across]
    let along = ford / Ford.Last
    if (ford < 0) {
      const fromU = views.floats[spare * Sight.Size + Sight.U]
      const fromV = views.floats[spare * Sight.Size + Sight.V]
      const normalU = edges[edge + Edge.NormalU]
      const normalV = edges[edge + Edge.NormalV]
      const before = Math.abs(normalU * fromU + normalV * fromV - edges[edge + Edge.Offset])
      const after = Math.abs(normalU * seeker.u + normalV * seeker.v - edges[edge + Edge.Offset])
      let share = (+this.isAimed * before) / (before + after + 1e-9)
      if (ford === Ford.Nearest) share = 1
      else if (views.rate > least) {
        // The costlier the ground, the more directly it pays to leave it, as in the refraction of light.
        const aside = (normalU * (seeker.v - fromV) - normalV * (seeker.u - fromU)) * (least / views.rate)
        const squared = square(seeker.u - fromU) + square(seeker.v - fromV) - aside * aside
        share = Math.min(share, (before * least) / (views.rate * Math.sqrt(squared) + 1e-9))
      }
      const aimU = fromU + (seeker.u - fromU) * share
      const aimV = fromV + (seeker.v - fromV) * share
      along = Math.max(
        0,
        Math.min(1, ((aimU - edges[edge + Edge.U]) * du + (aimV - edges[edge + Edge.V]) * dv) / (du * du + dv * dv)),
      )
    }
    offer.u = edges[edge + Edge.U] + du * along
    offer.v = edges[edge + Edge.V] + dv * along
    views.measure(spare, offer)
    if (isCovered[polygon]) this.addBreaking(other, polygon)
    if (isCovered[polygon] || views.rate !== costs[area[other]]) views.restartAt(spare, offer)
    this.makeOffer(other, step, edge)
  }

  /** Adds the cost of the breakable obstacles that are first met in going from one polygon to the next. */
  private addBreaking(from: number, to: number): void {
    const { carving, holes } = this.layout
    const broken = carving.polygons.covers.get(from)
    for (const id of carving.polygons.covers.get(to)!)
      if (!broken?.includes(id)) this.steps.views.total += holes.get(id)!.breakCost
  }

  private offerCrossings(step: number): void {
    const { offer, tariff, steps } = this
    const { views } = steps
    const crossings = this.layout.crossings.into.get(steps.polygon[step])
    if (!crossings) return
    for (const { index, from, to, length } of crossings) {
      views.rate = tariff.costs[this.layout.carving.polygons.area[to.polygon]]
      views.measure(step, to)
      views.total += length * Math.max(1, tariff.least)
      views.restartAt(steps.spare, offer.copy(from))
      this.makeOffer(from.polygon, step, ~index)
    }
  }

  /** Whether the step on offer is cheaper from `spot` than all of a polygon's steps so far. */
  private isBestFrom(spot: Spot, last: number): boolean {
    const { views, count, sibling } = this.steps
    views.measure(count, spot)
    const { total } = views
    for (let other = last; other !== NO_STEP; other = sibling[other]) {
      views.measure(other, spot)
      if (views.total <= total * ROUNDING) return false
    }
    return true
  }

  private isBestFromCorner(corner: number, last: number): boolean {
    const { edges } = this.layout.carving.polygons
    this.probe.u = edges[corner + Edge.U]
    this.probe.v = edges[corner + Edge.V]
    return this.isBestFrom(this.probe, last)
  }

  /**
   * A polygon's best exit depends on where it is entered, so it keeps each step that is the best from some point on its
   * edge.
   */
  private makeOffer(polygon: number, onward: number, way: number): void {
    const { steps, seeker, offer, probe, tariff } = this
    const { views } = steps
    const offerCost = views.total
    const toGo = this.isAimed ? Math.sqrt(square(seeker.u - offer.u) + square(seeker.v - offer.v)) : 0
    const priority = Math.fround(offerCost + toGo * this.rateToGo)
    const last = this.lastStepOf(polygon)
    let step = NO_STEP
    if (last !== NO_STEP) {
      const { area } = this.layout.carving.polygons
      views.rate = tariff.costs[area[polygon]]
      const isOfUse =
        this.isBestFrom(offer, last) ||
        (!this.isAimed &&
          way >= 0 &&
          (this.isBestFromCorner(way, last) || this.isBestFromCorner(way + Edge.Size, last)))
      if (!isOfUse) return
    }
    for (let other = last; other !== NO_STEP && step === NO_STEP; other = steps.sibling[other]) {
      if (steps.place[other] < 0 || priority >= steps.priority[other]) continue
      probe.u = steps.u[other]
      probe.v = steps.v[other]
      views.measure(steps.count, probe)
      if (views.total <= steps.cost[other]) step = other
    }
    const isNew = step === NO_STEP
    if (isNew) {
      step = this.lastStep[polygon] = steps.count++
      steps.polygon[step] = polygon
      steps.sibling[step] = last
    } else views.copy(steps.count, step)
    steps.onward[step] = onward
    steps.way[step] = way
    steps.u[step] = offer.u
    steps.v[step] = offer.v
    steps.cost[step] = offerCost
    steps.priority[step] = priority
    if (isNew) steps.push(step)
    else steps.sift(step)
  }
}
