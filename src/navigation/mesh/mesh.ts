import type { Vec3 } from '../../engine/index.ts'
import { checkFlag, checkRange } from '../base/amounts.ts'
import { NO_POLYGON, Spot, type UpAxis } from '../base/spot.ts'
import { evict } from './eviction.ts'
import type { Ground } from './ground.ts'
import type { Islands } from './islands.ts'
import type { LayoutState } from './layout-state.ts'
import { Layout } from './layout.ts'
import { endsOf, type Crossings, type Link } from './links.ts'
import { Locator, type SpotFilter } from './locator.ts'
import type { NavMesh } from './nav-mesh.ts'
import type { Obstacle } from './obstacle.ts'
import { Sharing } from './sharing.ts'
import { Surface } from './surface.ts'

/** The ground with a layout on it, as the game or one of its worlds sees it. Users know it only as a `NavMesh`. */
export class Mesh implements NavMesh {
  readonly ground: Ground
  readonly up: UpAxis
  // These four describe the mesh as it was at the last `refresh`.
  readonly surface: Surface
  readonly locator: Locator
  crossings!: Crossings
  islands!: Islands

  private constructor(
    private readonly sharing: Sharing,
    /** Undefined in the game's mesh. */
    private layoutOfWorld: Layout | undefined,
  ) {
    const { ground, up } = sharing.layout
    this.ground = ground
    this.up = up
    this.surface = new Surface(ground.polygons, ground.surface.floors, ground.tolerance)
    this.locator = new Locator(ground.grid, this.surface, ground.agentHeight)
  }

  /** A mesh for the game to hold, which no world has yet. */
  static of(layout: Layout): Mesh {
    return new Mesh(new Sharing(layout), undefined)
  }

  get layout(): Layout {
    return this.layoutOfWorld ?? this.sharing.layout
  }

  get unitsPerMetre(): number {
    return this.ground.unitsPerMetre
  }

  /** A mesh for a new world, with the same layout. */
  forWorld(): Mesh {
    const mesh = new Mesh(this.sharing, this.layout)
    mesh.layout.worlds++
    mesh.layout.endBatch()
    mesh.refresh()
    return mesh
  }

  /** Its world is running. */
  noteUse(): void {
    this.sharing.noteUse(this.layout)
  }

  refresh(): void {
    const { layout } = this
    layout.refresh()
    this.surface.polygons = layout.surface.polygons
    this.crossings = layout.crossings
    this.islands = layout.islands
  }

  /** Changes no other world. False if the state was the present one. */
  restore(state: LayoutState): boolean {
    const isChange = !this.layout.holds(state)
    if (isChange) (this.layoutOfWorld = this.sharing.unshare(this.layout)).restore(state)
    this.refresh()
    return isChange
  }

  /** Whether a polygon's number means the same as it does without obstacles. */
  isIntact(polygon: number): boolean {
    return polygon < this.ground.polygons.count && this.surface.polygons.firstPiece[polygon] === polygon
  }

  /** Moves the spot at which an entity stands onto the mesh, and out of any obstacle. False if it is too far off. */
  settle(spot: Spot): boolean {
    const { ground } = this
    if (!ground.locator.snap(spot, ground.snapRadius)) return false
    if (this.isIntact(spot.polygon)) return true
    const { firstPiece, endPiece } = this.surface.polygons
    for (let piece = firstPiece[spot.polygon]; piece < endPiece[spot.polygon]; piece++) {
      if (!this.surface.contains(piece, spot)) continue
      spot.polygon = piece
      return true
    }
    return evict(spot, ground, this.surface, (polygon) => this.layout.carver.holesIn(polygon))
  }

  nearestPoint(point: Vec3, radius: number, reachableFrom?: Vec3): Vec3 | undefined {
    const spot = Spot.at(point, this.up)
    checkRange('radius', radius)
    return this.locator.snap(spot, radius, this.filterFor(reachableFrom)) ? spot.toPoint(this.up) : undefined
  }

  raycast(from: Vec3, to: Vec3): { point: Vec3; isClear: boolean } {
    this.prepareQuery()
    const spot = Spot.at(from, this.up, 'A ray\'s "from"')
    const goal = Spot.at(to, this.up, 'A ray\'s "to"')
    if (!this.settle(spot)) return { point: { x: from.x, y: from.y, z: from.z }, isClear: false }
    const isClear = this.surface.advance(spot, goal) && Math.abs(goal.height - spot.height) < this.ground.agentHeight
    return { point: spot.toPoint(this.up), isClear }
  }

  outlines(reachableFrom?: Vec3): Vec3[][] {
    const filter = this.filterFor(reachableFrom)
    const { surface } = this
    return Array.from({ length: surface.polygons.count }, (_, polygon) =>
      surface.polygons.outlineOf(polygon).map((corner) => surface.spotAt(corner, polygon)),
    )
      .filter((corners) => corners.length > 0 && (filter?.accepts(corners[0]) ?? true))
      .map((corners) => corners.map((corner) => corner.toPoint(this.up)))
  }

  addObstacle(obstacle: Obstacle): number {
    return this.layoutToEdit().addObstacle(obstacle)
  }

  removeObstacle(id: number): boolean {
    return this.layoutToEdit().removeObstacle(id)
  }

  addLink(link: Link): number {
    const ends = endsOf(link, this.up)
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
    const layout = new Layout(this.ground, this.up)
    layout.restore(this.layout.state)
    return Mesh.of(layout)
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

  private filterFor(reachableFrom: Vec3 | undefined): SpotFilter | undefined {
    this.prepareQuery()
    if (!reachableFrom) return undefined
    const spot = Spot.at(reachableFrom, this.up)
    return this.settle(spot) ? this.islands.reachableFrom(spot.polygon) : { accepts: () => false }
  }
}
