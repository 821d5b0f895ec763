import { NO_POLYGON, Spot } from '../base/spot.ts'
import type { Carving } from './carving.ts'
import type { CellGrid } from './cell-grid.ts'
import { BANDS, MOST_STEPS, type Patch } from './patch.ts'
import { OPEN_SHEET } from './sheets.ts'
import type { Surface } from './surface.ts'

export interface SpotFilter {
  /** If true, accepts only the floor under breakable obstacles. Otherwise that floor is left out. */
  readonly isCovered?: boolean
  /** Asked first, as it saves working out the spot. */
  acceptsPolygon?(polygon: number): boolean
  accepts?(candidate: Spot): boolean
}

/** Finds the polygon under a spot, or the nearest polygon. */
export class Locator {
  private readonly spot = new Spot()
  private readonly candidate = new Spot()
  private readonly best = new Spot()
  private readonly start = new Spot()
  private readonly box = { leastU: NaN, leastV: NaN, mostU: NaN, mostV: NaN }
  private readonly inLine: SpotFilter = {
    accepts: (candidate) =>
      (candidate.u === this.spot.u && candidate.v === this.spot.v) ||
      this.surface.trace(this.start, candidate) !== NO_POLYGON,
  }
  // What is being looked for. Fields, since V8 boxes the floats that cross a call.
  private radius = NaN
  private mostRise = NaN
  private least = NaN
  private filter: SpotFilter | undefined
  private name = 0
  private left = 0
  private top = 0
  private right = 0
  private bottom = 0
  /** By cell: the number of the last search that visited it. */
  private readonly seen: Int32Array
  private searches = 0

  constructor(
    public carving: Carving,
    private readonly grid: CellGrid,
    private readonly surface: Surface,
    /** Floors further above or below a spot than this are other storeys. */
    private readonly storeyHeight: number,
  ) {
    this.seen = new Int32Array(surface.floors.level.length)
  }

  /** Moves `spot` to the nearest place on a sheet within `radius`, by default on its own storey. False if there is none. */
  snap(spot: Spot, radius: number, sheet = OPEN_SHEET, filter?: SpotFilter, mostRise = this.storeyHeight): boolean {
    this.spot.copy(spot)
    this.filter = filter
    this.name = 0
    // Most spots are on the mesh, so try a radius of 0 first. Another storey is at least a storey's height from this
    // one, so it cannot be nearer than a floor within a quarter of that.
    this.radius = 0
    this.mostRise = this.storeyHeight / 4
    if (!this.search(sheet)) {
      this.radius = radius
      this.mostRise = mostRise
      if (!this.search(sheet)) {
        spot.polygon = NO_POLYGON
        return false
      }
    }
    spot.copy(this.best)
    return true
  }

  /**
   * Moves a spot on the open sheet to the nearest place on `sheet` that is a straight walk away. False if there is
   * none.
   */
  moveToSheet(spot: Spot, radius: number, sheet: number): boolean {
    if (sheet === OPEN_SHEET) return true
    this.surface.pullInside(this.start.copy(spot))
    return this.snap(spot, radius, sheet, this.inLine)
  }

  /** The polygon with this name under a spot, or `NO_POLYGON` if it no longer exists. */
  findNamed(spot: Spot, sheet: number, name: number): number {
    this.spot.copy(spot)
    this.name = name
    this.radius = this.surface.wallMargin
    return this.search(sheet) ? this.best.polygon : NO_POLYGON
  }

  private search(sheet: number): boolean {
    const { grid, spot, radius, seen, box } = this
    const roots = this.carving.roots[sheet]!
    box.leastU = spot.u - radius
    box.leastV = spot.v - radius
    box.mostU = spot.u + radius
    box.mostV = spot.v + radius
    grid.cover(box)
    const { left, right, top, bottom } = grid.covered
    const search = (this.searches = (this.searches + 1) & 0x3fffffff)
    this.least = Infinity
    this.narrow()
    for (let row = top; row <= bottom; row++) {
      const end = grid.firstEntry[row * grid.side + right + 1]
      for (let entry = grid.firstEntry[row * grid.side + left]; entry < end; entry++) {
        const cell = grid.entries[entry]
        if (seen[cell] !== search && this.least > 0) this.visit(roots[cell])
        seen[cell] = search
      }
    }
    return this.least < Infinity
  }

  /** Sets the square that could still hold a nearer result, in the whole steps that patches' boxes use. */
  private narrow(): void {
    const { u, v } = this.spot
    const step = this.surface.tolerance
    const reach = this.least < this.radius ? this.least : this.radius
    this.left = Math.max(-MOST_STEPS, Math.min(MOST_STEPS, Math.floor((u - reach) / step))) | 0
    this.right = Math.max(-MOST_STEPS, Math.min(MOST_STEPS, Math.floor((u + reach) / step))) | 0
    this.top = Math.max(-MOST_STEPS, Math.min(MOST_STEPS, Math.floor((v - reach) / step))) | 0
    this.bottom = Math.max(-MOST_STEPS, Math.min(MOST_STEPS, Math.floor((v + reach) / step))) | 0
  }

  private visit(patch: Patch): void {
    if (this.right < patch.left || this.left > patch.right || this.bottom < patch.top || this.top > patch.bottom) return
    if (!patch.first) return this.sift(patch)
    this.visit(patch.first)
    if (this.least > 0) this.visit(patch.second!)
  }

  /** Considers, in order, those of a patch's polygons that reach into the bands that the square covers. */
  private sift(patch: Patch): void {
    const bands = patch.bands ?? patch.makeBands(this.surface.polygons, this.surface.tolerance)
    const firstColumn = patch.columnAt(this.left)
    const lastColumn = patch.columnAt(this.right)
    const firstRow = patch.rowAt(this.top)
    const lastRow = patch.rowAt(this.bottom)
    for (let start = 0; start < bands.length; start += 3 * BANDS) {
      let inColumns = 0
      let inRows = 0
      for (let column = firstColumn; column <= lastColumn; column++) inColumns |= bands[start + column]
      for (let row = firstRow; row <= lastRow; row++) inRows |= bands[start + BANDS + row]
      for (let mask = inColumns & inRows; mask !== 0; mask &= mask - 1) {
        this.consider(bands[start + 2 * BANDS + 31 - Math.clz32(mask & -mask)])
        if (this.least === 0) return
      }
    }
  }

  private isBoxInReach(polygon: number): boolean {
    const { leastU, leastV, mostU, mostV } = this.surface.polygons
    const { u, v } = this.spot
    const reach = this.least < this.radius ? this.least : this.radius
    return (
      u + reach >= leastU[polygon] &&
      u - reach <= mostU[polygon] &&
      v + reach >= leastV[polygon] &&
      v - reach <= mostV[polygon]
    )
  }

  private consider(polygon: number): void {
    const { surface, spot, candidate, filter } = this
    if (this.name !== 0) {
      if (surface.polygons.name[polygon] !== this.name || !this.isBoxInReach(polygon)) return
      this.least = 0
      this.best.polygon = polygon
      return
    }
    if (this.radius === 0 ? !surface.contains(polygon, spot) : !this.isBoxInReach(polygon)) return
    if (surface.polygons.isCovered[polygon] !== (filter?.isCovered ? 1 : 0)) return
    if (filter?.acceptsPolygon?.(polygon) === false) return
    surface.nearestOn(polygon, spot, candidate)
    // Spelt out, since V8 has no room left to inline a call here, and would box its result.
    const du = spot.u - candidate.u
    const dv = spot.v - candidate.v
    const distance = Math.sqrt(du * du + dv * dv)
    const rise = Math.abs(candidate.height - spot.height)
    if (distance > this.radius || rise > this.mostRise || !(distance + rise < this.least)) return
    if (filter?.accepts?.(candidate) === false) return
    this.least = distance + rise
    this.best.copy(candidate)
    if (this.least > 0) this.narrow()
  }
}
