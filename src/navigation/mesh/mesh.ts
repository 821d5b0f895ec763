import type { Vec3 } from '../../engine/index.ts'
import { checkAmount, checkFlag, checkRange } from '../base/amounts.ts'
import { NO_POLYGON, Spot, type Point, type UpAxis } from '../base/spot.ts'
import { encodeMesh } from './bytes.ts'
import { evict } from './eviction.ts'
import type { Ground } from './ground.ts'
import type { Islands } from './islands.ts'
import type { LayoutState } from './layout-state.ts'
import type { Layout } from './layout.ts'
import { endsOf, type Crossings, type Link } from './links.ts'
import { Locator, type SpotFilter } from './locator.ts'
import type { NavMesh, NavMeshPicture } from './nav-mesh.ts'
import type { Obstacle } from './obstacle.ts'
import { pictureOf, polygonsOf, type PatchedPicture } from './picture.ts'
import { Sharing } from './sharing.ts'
import { OPEN_SHEET, type Terms } from './sheets.ts'
import { SightLine } from './sight/sight-line.ts'
import { Surface } from './surface.ts'
import { gridWith } from './tiles.ts'

/** In the sheet's radii: how far a navigator is moved if it is too large for where it stands, or barred from there. */
const MOST_RADII_TO_SHEET = 8

/** The ground with a layout on it, as the game or one of its worlds sees it. Users know it only as a `NavMesh`. */
export class Mesh implements NavMesh {
  readonly ground: Ground
  readonly up: UpAxis
  // These two describe the mesh as it was at the last `refresh`.
  readonly surface: Surface
  readonly locator: Locator
  private readonly probe = new Spot()
  private readonly line: SightLine

  private constructor(
    private readonly sharing: Sharing,
    /** Undefined in the game's mesh. */
    private layoutOfWorld: Layout | undefined,
  ) {
    const { ground } = sharing.layout
    this.ground = ground
    this.up = ground.up
    this.line = new SightLine(ground.agentHeight, ground.tolerance)
    this.surface = new Surface(ground.pristine.polygons, ground.floors, ground.tolerance)
    this.locator = new Locator(ground.pristine, ground.grid, this.surface, ground.agentHeight)
  }

  /** Makes the game's own mesh, which no world uses yet. */
  static of(layout: Layout): Mesh {
    return new Mesh(new Sharing(layout), undefined)
  }

  get layout(): Layout {
    return this.layoutOfWorld ?? this.sharing.layout
  }

  get crossings(): Crossings {
    return this.layout.crossings
  }

  get islands(): Islands {
    return this.layout.islands
  }

  get unitsPerMetre(): number {
    return this.ground.unitsPerMetre
  }

  get areas(): readonly string[] {
    return [...this.ground.blueprint.areas]
  }

  get revision(): number {
    return this.layout.revision
  }

  /** A mesh for a new world, with the same layout. */
  forWorld(): Mesh {
    const mesh = new Mesh(this.sharing, this.layout)
    mesh.layout.worlds++
    mesh.layout.endBatch()
    mesh.refresh()
    return mesh
  }

  /** Call this whenever this mesh's world runs. */
  noteUse(): void {
    this.sharing.noteUse(this.layout)
  }

  refresh(): void {
    const { layout } = this
    layout.refresh()
    this.locator.carving = layout.carving
    this.surface.polygons = layout.carving.polygons
  }

  /** Never affects another world. False if the state was already the present one. */
  restore(state: LayoutState): boolean {
    const isChange = !this.layout.holds(state)
    if (isChange) (this.layoutOfWorld = this.sharing.unshare(this.layout)).restore(state)
    this.refresh()
    return isChange
  }

  /** The index of the sheet for a kind of navigator. Its polygons are cut on first use. */
  sheetFor(radius: number, terms: Terms): number {
    const sheet = this.ground.sheets.sheetFor(radius, terms)
    this.layout.use(sheet)
    return sheet.index
  }

  /** Moves the spot at which an entity stands onto a sheet, and out of any obstacle. False if it is too far off. */
  settle(spot: Spot, sheet = OPEN_SHEET): boolean {
    const { ground, locator } = this
    if (!this.settleInOpen(spot)) return false
    return locator.moveToSheet(spot, MOST_RADII_TO_SHEET * ground.sheets.all[sheet].radius, sheet)
  }

  nearestPoint(point: Point, radius: number, reachableFrom?: Point): Vec3 | undefined {
    const spot = this.ground.spotAt(point)
    checkRange('radius', radius)
    const { sheet, filter } = this.scopeFor(reachableFrom)
    return this.locator.snap(spot, radius, sheet, filter) ? spot.toPoint(this.up) : undefined
  }

  raycast(from: Point, to: Point): { point: Vec3; isClear: boolean } {
    this.prepareQuery()
    const start = this.ground.spotAt(from, 'A ray\'s "from"')
    const goal = this.ground.spotAt(to, 'A ray\'s "to"')
    const spot = new Spot().copy(start)
    if (!this.settle(spot)) return { point: start.toPoint(this.up), isClear: false }
    const isClear = this.surface.advance(spot, goal) && Math.abs(goal.height - spot.height) < this.ground.agentHeight
    return { point: spot.toPoint(this.up), isClear }
  }

  isInSight(from: Point, to: Point): boolean {
    const { ground, line } = this
    if (!this.layoutOfWorld) this.sharing.checkUndivided()
    ground.stand(ground.loadPoint(from, line.from, 'A line\'s "from"'))
    ground.stand(ground.loadPoint(to, line.to, 'A line\'s "to"'))
    return !this.hides(line)
  }

  /** Needs no `refresh`, since sight goes by the level's geometry and obstacles, not by the polygons. */
  hides(line: SightLine): boolean {
    const { layout } = this
    return this.ground.getScenery().hides(line, layout.tiles.areas) || layout.screens.hides(line)
  }

  areaAt(point: Point): string | undefined {
    const { ground } = this
    const spot = ground.spotAt(point)
    this.prepareQuery()
    if (!this.locator.snap(spot, Math.SQRT2 * ground.agentRadius + this.surface.wallMargin)) return undefined
    return ground.blueprint.areas[this.surface.polygons.area[spot.polygon]]
  }

  outlines(reachableFrom?: Point): Vec3[][] {
    const { sheet, filter } = this.scopeFor(reachableFrom)
    return polygonsOf(this, sheet)
      .filter((polygon) => !this.surface.polygons.isCovered[polygon] && (filter?.acceptsPolygon?.(polygon) ?? true))
      .map((polygon) => this.surface.cornersOf(polygon).map((corner) => corner.toPoint(this.up)))
  }

  picture(radius = 0): NavMeshPicture {
    const { patches, polygonsIn, obstacles, links } = this.patchedPicture(radius)
    return { polygons: patches.flatMap(polygonsIn), obstacles, links }
  }

  patchedPicture(radius: number): PatchedPicture {
    const { ground } = this
    checkAmount('radius', radius)
    this.prepareQuery()
    return pictureOf(this, this.sheetFor(radius, ground.sheets.all[OPEN_SHEET]))
  }

  setTile(column: number, row: number, area: string): void {
    this.layoutToEdit().setTile(column, row, area)
  }

  getTile(column: number, row: number): string {
    const { width } = gridWith(this.ground, column, row)
    if (!this.layoutOfWorld) this.sharing.checkUndivided()
    return this.ground.blueprint.areas[this.layout.tiles.areas[row * width + column]]
  }

  addObstacle(obstacle: Obstacle): number {
    return this.layoutToEdit().addObstacle(obstacle)
  }

  removeObstacle(id: number): boolean {
    return this.layoutToEdit().removeObstacle(id)
  }

  addLink(link: Link): number {
    const ends = endsOf(link, this.ground)
    checkFlag('oneWay', ends.oneWay)
    const id = this.layoutToEdit().addLink(ends)
    if (id !== undefined) return id
    const end = ends.from.polygon === NO_POLYGON ? 'from' : 'to'
    throw new RangeError(`The link's "${end}" is more than ${this.ground.snapRadius} from the navmesh.`)
  }

  removeLink(id: number): boolean {
    return this.layoutToEdit().removeLink(id)
  }

  clone(): NavMesh {
    return Mesh.of(this.layout.copy())
  }

  toBytes(): Uint8Array<ArrayBuffer> {
    if (!this.layoutOfWorld) this.sharing.checkUndivided()
    return encodeMesh(this.ground.blueprint, this.layout.state)
  }

  private settleInOpen(spot: Spot): boolean {
    const { ground, locator, layout } = this
    // Within this distance, the nearest floor cannot be on the far side of a wall.
    if (ground.tileGrid) return locator.snap(spot, 1.45 * ground.agentRadius) || evict(spot, layout, locator)
    if (layout.carving === ground.pristine) return ground.locator.snap(spot, ground.snapRadius)
    if (this.settleInPlace(spot)) return true
    return ground.locator.snap(spot, ground.snapRadius) && (this.settleInPlace(spot) || evict(spot, layout, locator))
  }

  private settleInPlace(spot: Spot): boolean {
    const { ground, locator, probe } = this
    if (!locator.snap(probe.copy(spot), 0, OPEN_SHEET, undefined, ground.agentHeight / 4)) return false
    spot.copy(probe)
    return true
  }

  private layoutToEdit(): Layout {
    if (this.layoutOfWorld) return this.layoutOfWorld
    this.sharing.checkUndivided()
    this.sharing.noteEdit()
    return this.sharing.layout
  }

  private prepareQuery(): void {
    if (!this.layoutOfWorld) this.sharing.checkUndivided()
    this.refresh()
  }

  /**
   * The sheet and filter for where a default navigator can stand or, from `reachableFrom`, can get without breaking
   * anything.
   */
  private scopeFor(reachableFrom: Point | undefined): { sheet: number; filter?: SpotFilter } {
    this.prepareQuery()
    const { usualTariff } = this.ground
    const mayBreak = !reachableFrom || this.layout.breakables === 0
    const sheet = this.sheetFor(0, mayBreak ? usualTariff : { barred: usualTariff.barred, breaks: false })
    if (!reachableFrom) return { sheet }
    const spot = this.ground.spotAt(reachableFrom)
    const filter = this.settle(spot, sheet) ? this.islands.reachableFrom(spot.polygon) : { acceptsPolygon: () => false }
    return { sheet, filter }
  }
}
