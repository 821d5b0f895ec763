import { NO_POLYGON, Spot } from '../base/spot.ts'
import type { PolygonGrid } from './polygon-grid.ts'
import type { Surface } from './surface.ts'

export interface SpotFilter {
  accepts(candidate: Spot): boolean
}

/** Finds the polygon under a spot, or the nearest. */
export class Locator {
  private readonly candidate = new Spot()
  private readonly best = new Spot()

  constructor(
    private readonly grid: PolygonGrid,
    private readonly surface: Surface,
    /** Floors further above or below a spot than this are other storeys. */
    private readonly storeyHeight: number,
  ) {}

  /** Moves `spot` to the nearest place on the mesh within `radius`, by default on its own storey. False if there is none. */
  snap(spot: Spot, radius: number, filter?: SpotFilter, mostRise = this.storeyHeight): boolean {
    // Most spots are on the mesh, and then a wide radius must not cost a wide search.
    const isFound = this.findUnder(spot, filter) || this.findNear(spot, radius, filter, mostRise)
    if (isFound) spot.copy(this.best)
    else spot.polygon = NO_POLYGON
    return isFound
  }

  private findUnder(spot: Spot, filter: SpotFilter | undefined): boolean {
    const { grid, surface, candidate } = this
    const { firstPiece, endPiece } = surface.polygons
    const cell = grid.rowAt(spot.v) * grid.side + grid.columnAt(spot.u)
    for (let entry = grid.firstEntry[cell]; entry < grid.firstEntry[cell + 1]; entry++) {
      for (let polygon = firstPiece[grid.entries[entry]]; polygon < endPiece[grid.entries[entry]]; polygon++) {
        if (!surface.contains(polygon, spot)) continue
        surface.nearestOn(polygon, spot, candidate)
        // Another storey is at least a whole height from this one, so it cannot be nearer.
        if (!(Math.abs(candidate.height - spot.height) <= this.storeyHeight / 4)) continue
        if (filter && !filter.accepts(candidate)) continue
        this.best.copy(candidate)
        return true
      }
    }
    return false
  }

  private findNear(spot: Spot, radius: number, filter: SpotFilter | undefined, mostRise: number): boolean {
    const { grid, surface, candidate } = this
    const { firstPiece, endPiece } = surface.polygons
    const firstColumn = grid.columnAt(spot.u - radius)
    const endColumn = grid.columnAt(spot.u + radius) + 1
    let least = Infinity
    for (let row = grid.rowAt(spot.v - radius); row <= grid.rowAt(spot.v + radius); row++) {
      const end = grid.firstEntry[row * grid.side + endColumn]
      for (let entry = grid.firstEntry[row * grid.side + firstColumn]; entry < end; entry++) {
        for (let polygon = firstPiece[grid.entries[entry]]; polygon < endPiece[grid.entries[entry]]; polygon++) {
          surface.nearestOn(polygon, spot, candidate)
          const distance = candidate.distanceTo(spot)
          const rise = Math.abs(candidate.height - spot.height)
          if (distance > radius || rise > mostRise || !(distance + rise < least)) continue
          if (filter && !filter.accepts(candidate)) continue
          least = distance + rise
          this.best.copy(candidate)
        }
      }
    }
    return least < Infinity
  }
}
