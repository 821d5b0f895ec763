import { Spot } from '../base/spot.ts'
import { Edge } from '../mesh/polygons.ts'
import type { Surface } from '../mesh/surface.ts'
import type { Paths } from './paths.ts'
import type { Search } from './search.ts'
import { NO_STEP } from './steps.ts'

/** The most of an edge that is given up as clearance at each end. */
const MOST_CLEARANCE_SHARE = 0.35

/** In wall margins. A path that touched a wall could be cut off by rounding. */
const LEAST_CLEARANCE = 10

/** In clearances: how far to each side of the cheapest point a path may cross into ground of another cost. */
const FORD_WIDTH = 2

/** The most clearance, as a share of the path's length, so that clearance does not lengthen a short path by much. */
const MOST_OF_WAY = 0.025

/** A place on a path, and the step by which the path leaves the polygon beyond it. */
class Corner extends Spot {
  step = NO_STEP

  take(other: Corner): void {
    this.copy(other).step = other.step
  }
}

/** The funnel algorithm: pulls the way through a corridor of polygons taut, into corners. */
export class Funnel {
  /** How far from the ends of an edge the path must pass. Room at corners lets a crowd flow around them. */
  clearance = NaN
  /** How many edges the last path looked at. */
  gates = 0
  private readonly apex = new Corner()
  /** The two sides of what can be seen from the apex. Each has the polygon that lies beyond it. */
  private readonly left = new Corner()
  private readonly right = new Corner()
  private readonly nextLeft = new Corner()
  private readonly nextRight = new Corner()
  private surface!: Surface

  /** Replaces an entity's path with the first corners of the way that a search has found. */
  pull(surface: Surface, search: Search, start: Spot, goal: Spot, paths: Paths, eid: number): void {
    const { apex } = this
    this.surface = surface
    const { steps, first } = search
    apex.copy(start).step = first
    paths.clear(eid)
    this.gates = 0
    const length = steps.cost[first] + Math.abs(steps.u[first] - start.u) + Math.abs(steps.v[first] - start.v)
    this.clearance = Math.max(Math.min(this.clearance, MOST_OF_WAY * length), LEAST_CLEARANCE * surface.wallMargin)
    for (let hasSteppedIn = false; !paths.isFull(eid);) {
      hasSteppedIn = !hasSteppedIn && this.stepInward(search, goal)
      const isAtEnd = !hasSteppedIn && this.moveApex(search, goal)
      surface.dropToFloor(apex)
      paths.append(eid, apex)
      if (!isAtEnd) continue
      const way = steps.way[apex.step]
      const onward = steps.onward[apex.step]
      if (onward === NO_STEP) return
      if (way >= 0) return void (paths.barrier[eid] = surface.polygons.covers.get(steps.polygon[onward])![0])
      const { number, to } = search.layout.crossings.all[~way]
      apex.step = onward
      paths.append(eid, apex.copy(to), number)
    }
  }

  /**
   * If the exit is in line with the apex, the path would run along a side, which may be a wall. This adds a corner
   * inside the polygon.
   */
  private stepInward(search: Search, goal: Spot): boolean {
    const { apex, nextLeft, nextRight } = this
    const { surface } = this
    this.loadGate(search, apex.step, goal)
    if (!surface.areAlongOneSide(apex, nextLeft) || !surface.areAlongOneSide(apex, nextRight)) return false
    const toFurther = Math.max(apex.distanceTo(nextLeft), apex.distanceTo(nextRight))
    if (toFurther <= nextLeft.distanceTo(nextRight) + surface.wallMargin) return false
    const nearer = this.nearerEnd()
    apex.u = (apex.u + nearer.u) / 2
    apex.v = (apex.v + nearer.v) / 2
    // Not the polygon's centre: in a long, thin polygon that is also near the side, and may be behind the apex.
    const middle = surface.middleAcross(apex, this.left)
    const share = Math.min(1, this.clearance / apex.distanceTo(middle))
    apex.u += (middle.u - apex.u) * share
    apex.v += (middle.v - apex.v) * share
    return true
  }

  /** Moves the apex to the next corner. True if that is where walking ends: at the goal, a link or an obstacle to break. */
  private moveApex(search: Search, goal: Spot): boolean {
    const { apex, left, right, nextLeft, nextRight } = this
    for (let step = apex.step; ; step = search.steps.onward[step]) {
      const isEnd = this.loadGate(search, step, goal)
      const isFirst = step === apex.step
      if (isFirst && this.isGateEdgeOn()) return this.turnAt(this.nearerEnd())
      if (isFirst || !this.isLeftOf(right, nextRight)) {
        if (!isFirst && this.isLeftOf(nextRight, left)) return this.turnAt(left)
        if (!isEnd) right.take(nextRight)
      }
      if (isFirst || !this.isLeftOf(nextLeft, left)) {
        if (!isFirst && this.isLeftOf(right, nextLeft)) return this.turnAt(right)
        left.take(nextLeft)
      }
      if (!isEnd) continue
      apex.take(nextLeft)
      return true
    }
  }

  /** Neighbours' sides agree only within the tolerance, so a gate in line with the apex may show its ends swapped. */
  private isGateEdgeOn(): boolean {
    const { apex, nextLeft, nextRight } = this
    const agreement = (nextLeft.u - apex.u) * (nextRight.u - apex.u) + (nextLeft.v - apex.v) * (nextRight.v - apex.v)
    return agreement > 0 && this.isLeftOf(nextRight, nextLeft)
  }

  private nearerEnd(): Corner {
    const { apex, nextLeft, nextRight } = this
    return apex.distanceTo(nextLeft) < apex.distanceTo(nextRight) ? nextLeft : nextRight
  }

  private turnAt(corner: Corner): false {
    this.apex.take(corner)
    return false
  }

  /** Seen from the apex. */
  private isLeftOf(spot: Spot, other: Spot): boolean {
    const { apex } = this
    return (other.u - apex.u) * (spot.v - apex.v) > (other.v - apex.v) * (spot.u - apex.u)
  }

  /** Sets `nextLeft` and `nextRight` to the way out of a polygon. True if that is a point at which walking ends. */
  private loadGate({ steps, layout, tariff }: Search, step: number, goal: Spot): boolean {
    const { nextLeft, nextRight } = this
    const edge = steps.way[step]
    const onward = steps.onward[step]
    this.gates++
    if (onward === NO_STEP || edge < 0) {
      nextLeft.copy(onward === NO_STEP ? goal : layout.crossings.all[~edge].from).step = step
      nextRight.take(nextLeft)
      return true
    }
    const { edges, area, isCovered } = this.surface.polygons
    const polygon = steps.polygon[step]
    const beyond = steps.polygon[onward]
    const du = edges[edge + Edge.EndU] - edges[edge + Edge.U]
    const dv = edges[edge + Edge.EndV] - edges[edge + Edge.V]
    const squared = du * du + dv * dv
    const margin = this.clearance / Math.sqrt(squared)
    // As shares of the edge's length.
    let right = Math.min(MOST_CLEARANCE_SHARE, margin)
    let left = 1 - right
    if (isCovered[beyond]) {
      // Each navigator heads for its nearest point, so that a crowd spreads along a breakable wall.
      const nearest = ((this.apex.u - edges[edge + Edge.U]) * du + (this.apex.v - edges[edge + Edge.V]) * dv) / squared
      left = right = Math.max(right, Math.min(left, nearest))
    } else if (tariff.costs[area[polygon]] !== tariff.costs[area[beyond]]) {
      // A taut line would be the shortest, but not the cheapest.
      const exit = ((steps.u[step] - edges[edge + Edge.U]) * du + (steps.v[step] - edges[edge + Edge.V]) * dv) / squared
      const middle = Math.max(right, Math.min(left, exit))
      right = Math.max(right, middle - FORD_WIDTH * margin)
      left = Math.min(left, middle + FORD_WIDTH * margin)
    }
    nextRight.u = edges[edge + Edge.U] + du * right
    nextRight.v = edges[edge + Edge.V] + dv * right
    nextLeft.u = edges[edge + Edge.U] + du * left
    nextLeft.v = edges[edge + Edge.V] + dv * left
    nextLeft.polygon = nextRight.polygon = beyond
    nextLeft.step = nextRight.step = onward
    if (!isCovered[beyond]) return false
    nextLeft.polygon = polygon
    nextLeft.step = step
    this.surface.pullInside(nextLeft)
    nextRight.take(nextLeft)
    return true
  }
}
