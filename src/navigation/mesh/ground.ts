import { Hash } from '../../engine/snapshot/hash.ts'
import { Islands } from './islands.ts'
import { Crossings, type LinkEnds } from './links.ts'
import { Locator } from './locator.ts'
import { PolygonGrid } from './polygon-grid.ts'
import type { Floors, Polygons } from './polygons.ts'
import { NARROWEST_OPENING } from './stitch.ts'
import { Surface } from './surface.ts'

/** What a builder hands over of a level. */
export interface Reading {
  polygons: Polygons
  floors: Floors
  /** Lengths under this count as none. It is several times what a 32-bit position on this level is rounded by. */
  tolerance: number
  links: LinkEnds[]
  agentRadius: number
  cellSize: number
}

/** The level as Recast saw it, without obstacles. It never changes. */
export class Ground {
  readonly polygons: Polygons
  readonly tolerance: number
  readonly grid: PolygonGrid
  readonly surface: Surface
  readonly locator: Locator
  /** How far off the mesh, which keeps clear of walls, an entity may stand and still count as on it. */
  readonly snapRadius: number
  /** Differs if the polygons do. */
  readonly fingerprint: number
  readonly islands: Islands

  constructor(
    { polygons, floors, tolerance, cellSize }: Reading,
    readonly agentRadius: number,
    readonly agentHeight: number,
    readonly unitsPerMetre: number,
  ) {
    if (NARROWEST_OPENING * tolerance > Math.max(agentRadius, 2 * cellSize))
      throw new RangeError('The level reaches too far from the origin for 32-bit positions. Centre it on the origin.')
    this.polygons = polygons
    this.tolerance = tolerance
    this.fingerprint = [polygons.u, polygons.v, polygons.neighbour, floors.level].reduce(
      (hash, values) => hash.rows(values, values.length),
      new Hash(),
    ).value
    this.grid = new PolygonGrid(polygons)
    this.surface = new Surface(polygons, floors, tolerance)
    this.locator = new Locator(this.grid, this.surface, agentHeight)
    this.islands = new Islands(polygons, new Crossings(new Map(), this.locator, tolerance))
    this.snapRadius = agentRadius + 3 * cellSize
  }
}
