import { Hash } from '../../engine/base/index.ts'
import { Spot, type Point, type UpAxis } from '../base/spot.ts'
import { BoxIndex } from '../shapes/box-index.ts'
import { factorsByArea, type AreaFactors } from './areas.ts'
import { Carving } from './carving.ts'
import { CellGrid } from './cell-grid.ts'
import { FlatTerrain, type FlatLevel } from './flat-terrain.ts'
import { Floors } from './floors.ts'
import { Islands } from './islands.ts'
import { Locator } from './locator.ts'
import { OPEN_SHEET, Sheets } from './sheets.ts'
import type { Occluders } from './sight/occluders.ts'
import { sceneryOf, type Scenery } from './sight/scenery.ts'
import { Surface } from './surface.ts'
import { SurveyTerrain } from './survey-terrain.ts'
import type { Survey } from './survey.ts'
import { Tariff } from './tariff.ts'
import type { Terrain } from './terrain.ts'
import type { TileGrid } from './tile-grid.ts'

/** All that a mesh is made from, as plain data. It is what `toBytes` stores. */
export interface Blueprint {
  up: UpAxis
  unitsPerMetre: number
  /** Ascending. */
  agentRadii: number[]
  agentHeight: number
  /** The wall first. */
  areas: string[]
  costs: AreaFactors
  speeds: AreaFactors
  level: FlatLevel | Omit<Survey, 'links' | 'areas'>
  seeThrough?: string[]
  occluders?: Occluders
}

/** In metres: a navigator's default radius, where the level gives none to go by. */
export const USUAL_RADIUS = 0.4

/** In tolerances. With a shorter stopping distance, rounding could keep a navigator from ever arriving. */
export const LEAST_STOP_DISTANCE = 20

/**
 * A millimetre, or several times the rounding error of a 32-bit coordinate at `furthest` from the origin, if that is
 * more.
 */
export const toleranceAt = (furthest: number, unitsPerMetre: number): number =>
  Math.max(0.001 * Math.min(1, unitsPerMetre), furthest / (1 << 20))

const floor = new Spot()

/** The level as it was built, without obstacles or changed tiles. It never changes, except to gain sheets. */
export class Ground {
  readonly up: UpAxis
  readonly unitsPerMetre: number
  /** The smallest of the agent radii. */
  readonly agentRadius: number
  readonly agentHeight: number
  /** A navigator's default radius. */
  readonly bodyRadius: number
  /** Speed factors, by area. */
  readonly speeds: Float64Array
  readonly usualTariff: Tariff
  readonly terrain: Terrain
  readonly tileGrid: TileGrid | undefined
  readonly grid: CellGrid
  readonly floors: Floors
  /** The height of every floor, if the level is flat. */
  readonly flatHeight: number | undefined
  /** Lengths under this count as none. */
  readonly tolerance: number
  /** How far off the mesh, which keeps clear of walls, an entity may stand and still count as on it. */
  readonly snapRadius: number
  readonly sheets: Sheets
  readonly pristine: Carving
  // These three work on the pristine polygons.
  readonly surface: Surface
  readonly locator: Locator
  readonly islands: Islands
  /** A hash that changes if the pristine polygons do. */
  readonly fingerprint: number
  private scenery: Scenery | undefined

  constructor(readonly blueprint: Blueprint) {
    const { up, unitsPerMetre, agentRadii, agentHeight, areas, costs, speeds, level } = blueprint
    const [agentRadius] = agentRadii
    const isFlat = 'shapes' in level
    this.up = up
    this.unitsPerMetre = unitsPerMetre
    this.agentRadius = agentRadius
    this.agentHeight = agentHeight
    this.bodyRadius = 0.8 * agentRadius || USUAL_RADIUS * unitsPerMetre
    this.speeds = factorsByArea(speeds, areas)
    this.usualTariff = new Tariff(areas, costs, {}, true)
    this.terrain = isFlat ? new FlatTerrain(level, agentRadius) : new SurveyTerrain(level)
    this.tileGrid = isFlat ? level.grid : undefined
    this.grid = new CellGrid(this.terrain.cells.map(({ box }) => box))
    this.floors = new Floors(this.terrain.cells)
    this.flatHeight = this.floors.commonHeight

    const cellSize = isFlat ? agentRadius / 2 : level.cellSize
    const furthest = Math.max(...Object.values(this.grid.bounds).map(Math.abs))
    this.tolerance = toleranceAt(furthest, unitsPerMetre)
    if (LEAST_STOP_DISTANCE * this.tolerance > Math.max(agentRadius, 2 * cellSize))
      throw new RangeError('The level reaches too far from the origin for 32-bit positions. Centre it on the origin.')
    this.snapRadius = agentRadius + 3 * cellSize

    this.sheets = new Sheets(agentRadii, this.bodyRadius, areas.length)
    const pristine = (this.pristine = new Carving(this))
    this.surface = new Surface(pristine.polygons, this.floors, this.tolerance)
    this.locator = new Locator(pristine, this.grid, this.surface, agentHeight)
    this.islands = new Islands(pristine.labels, [])
    const site = { tiles: this.tileGrid?.tiles ?? new Uint8Array(0), holes: new BoxIndex<never>(this.grid.bounds, 1) }
    pristine.addSheet(this.sheets.all[OPEN_SHEET], site)
    const hash = new Hash().rows(this.floors.level, this.floors.level.length)
    for (let polygon = 0; polygon < pristine.polygons.count; polygon++) hash.word(pristine.polygons.name[polygon])
    this.fingerprint = hash.value
    // Cut each size's sheet now, rather than in the frame that first spawns such a navigator.
    for (const radius of agentRadii) pristine.addSheet(this.sheets.sheetFor(radius, this.usualTariff), site)
  }

  /** Built on first use, since many games have no senses. */
  getScenery(): Scenery {
    return (this.scenery ??= sceneryOf(this))
  }

  /**
   * Puts a spot on the floor, if that is less than a body's height away, since a game's positions may be bodies'
   * centres.
   */
  stand(spot: Spot): void {
    const { flatHeight } = this
    if (flatHeight === undefined) {
      if (this.locator.snap(floor.copy(spot), this.snapRadius)) spot.height = floor.height
    } else if (Math.abs(spot.height - flatHeight) < this.agentHeight) spot.height = flatHeight
  }

  /** Like `spotAt`, but writes into `spot` and allocates nothing. */
  loadPoint(point: Readonly<Point>, spot: Spot, name = 'A point'): Spot {
    const { up, flatHeight } = this
    if (typeof point?.x !== 'number' || typeof point.y !== 'number') return spot.copy(this.spotAt(point, name))
    spot.u = point.x
    spot.v = spot.height = point.y
    if (typeof point.z === 'number') {
      if (up === 'y') spot.v = point.z
      else spot.height = point.z
    } else if (up === 'z' && flatHeight !== undefined && point.z === undefined) spot.height = flatHeight
    else spot.height = NaN
    return Number.isFinite(spot.u + spot.v + spot.height) ? spot : spot.copy(this.spotAt(point, name))
  }

  /** Checks and converts a point from game code. */
  spotAt(point: Readonly<Point>, name = 'A point'): Spot {
    return Spot.at(point, this.up, name, this.flatHeight)
  }

  /** Checks and converts a size or a velocity, whose height is 0 by default. */
  vectorOf(vector: Readonly<Point>, name: string): Spot {
    return Spot.at(vector, this.up, name, 0)
  }
}
