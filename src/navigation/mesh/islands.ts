import { NO_POLYGON, type Spot } from '../base/spot.ts'
import type { Crossings } from './links.ts'
import type { SpotFilter } from './locator.ts'
import type { Polygons } from './polygons.ts'

/** Knows which polygons lead to which, so that an unreachable goal is known without a search. */
export class Islands implements SpotFilter {
  /** Polygons with the same number are joined by their edges. */
  private readonly island: Int32Array
  private readonly linked = new Map<number, Set<number>>()
  private readonly reached = new Map<number, Set<number>>()
  private origin = NO_POLYGON

  constructor({ count, firstCorner, endCorner, neighbour }: Polygons, crossings: Crossings) {
    const island = (this.island = new Int32Array(count).fill(-1))
    const open: number[] = []
    for (let seed = 0; seed < count; seed++) {
      if (island[seed] >= 0) continue
      island[seed] = seed
      for (let polygon: number | undefined = seed; polygon !== undefined; polygon = open.pop()) {
        for (let edge = firstCorner[polygon]; edge < endCorner[polygon]; edge++) {
          if (neighbour[edge] === NO_POLYGON || island[neighbour[edge]] >= 0) continue
          island[neighbour[edge]] = seed
          open.push(neighbour[edge])
        }
      }
    }
    for (const { from, to } of crossings.byNumber.values())
      this.linked.set(
        island[from.polygon],
        (this.linked.get(island[from.polygon]) ?? new Set()).add(island[to.polygon]),
      )
  }

  leadsTo(from: number, to: number): boolean {
    const { island } = this
    return island[from] === island[to] || this.reachedFrom(island[from]).has(island[to])
  }

  /** Accepts the spots that can be reached from a polygon, until this is next called. */
  reachableFrom(polygon: number): SpotFilter {
    this.origin = polygon
    return this
  }

  accepts(candidate: Spot): boolean {
    return this.leadsTo(this.origin, candidate.polygon)
  }

  private reachedFrom(first: number): Set<number> {
    let reached = this.reached.get(first)
    if (!reached) {
      this.reached.set(first, (reached = new Set([first])))
      for (const island of reached) for (const next of this.linked.get(island) ?? []) reached.add(next)
    }
    return reached
  }
}
