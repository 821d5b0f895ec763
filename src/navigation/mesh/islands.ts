import { NO_POLYGON } from '../base/spot.ts'
import type { IslandLabels } from './island-labels.ts'
import type { Crossing } from './links.ts'
import type { SpotFilter } from './locator.ts'

/**
 * Knows which polygons lead to which, so that an unreachable goal is detected without a search. Breakable obstacles
 * count as passable.
 */
export class Islands implements SpotFilter {
  private readonly linked = new Map<number, Set<number>>()
  private readonly reached = new Map<number, Set<number>>()
  private origin = NO_POLYGON

  constructor(
    readonly labels: IslandLabels,
    crossings: readonly Crossing[],
  ) {
    for (const { from, to } of crossings) {
      const island = labels.islandOf(from.polygon)
      this.linked.set(island, (this.linked.get(island) ?? new Set()).add(labels.islandOf(to.polygon)))
    }
  }

  leadsTo(from: number, to: number): boolean {
    const here = this.labels.islandOf(from)
    const there = this.labels.islandOf(to)
    return here === there || (this.linked.has(here) && this.reachedFrom(here).has(there))
  }

  /** Returns a filter that accepts the polygons reachable from this one. It is valid until the next call. */
  reachableFrom(polygon: number): SpotFilter {
    this.origin = polygon
    return this
  }

  acceptsPolygon(polygon: number): boolean {
    return this.leadsTo(this.origin, polygon)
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
