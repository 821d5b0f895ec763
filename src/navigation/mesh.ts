import type { Vec3 } from '../engine/index.ts'
import { Carver } from './carver.ts'
import { evict } from './eviction.ts'
import type { Ground } from './ground.ts'
import { Islands } from './islands.ts'
import { Crossings, type Link, type LinkEnds } from './links.ts'
import { Locator, type SpotFilter } from './locator.ts'
import type { NavMesh } from './nav-mesh.ts'
import { holeOf, type Hole, type Obstacle, type Region } from './obstacle.ts'
import { NO_POLYGON, Spot, type UpAxis } from './spot.ts'
import { Surface } from './surface.ts'

/** What the game has done to a mesh, as JSON. */
export interface MeshState {
  /** The ground's fingerprint. */
  ground: number
  nextId: number
  obstacles: [id: number, batch: number, obstacle: Obstacle][]
  links: [id: number, link: Link][]
}

/** A world that has missed more changes than this plans all its paths again. */
const CHANGES_KEPT = 32

/** The ground with the game's obstacles and links. Users know it only as a `NavMesh`. */
export class Mesh implements NavMesh {
  // These four describe the mesh as it was at the last `refresh`.
  readonly surface: Surface
  readonly locator: Locator
  crossings!: Crossings
  islands!: Islands
  /** Counts the changes. */
  revision = 0
  private refreshed = -1
  private readonly changes: Region[] = []
  private readonly carver: Carver
  private readonly holes = new Map<number, Hole>()
  private readonly links = new Map<number, LinkEnds>()
  private nextId = 1
  /** The `batch` of the next hole: what `nextId` was at the last refresh. */
  private batch = 0
  private cachedState: MeshState | undefined

  constructor(
    readonly ground: Ground,
    readonly up: UpAxis,
  ) {
    this.surface = new Surface(ground.polygons, ground.surface.floors, ground.tolerance)
    this.locator = new Locator(ground.grid, this.surface, ground.agentHeight)
    this.carver = new Carver(ground)
    this.refresh()
  }

  /** Changes wait for this, so that many in one frame cost about as much as one. */
  refresh(): void {
    if (this.refreshed === this.revision) return
    this.refreshed = this.revision
    this.batch = this.nextId
    this.surface.polygons = this.carver.carve()
    this.crossings = new Crossings(this.links, this.locator, this.ground.tolerance)
    this.islands = new Islands(this.surface.polygons, this.crossings)
  }

  /** Where the mesh has changed since a revision. Undefined if that is too long ago. */
  changesSince(revision: number): Region[] | undefined {
    const missed = this.revision - revision
    return missed > this.changes.length ? undefined : this.changes.slice(this.changes.length - missed)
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
    return evict(spot, ground, this.surface, (polygon) => this.carver.holesIn(polygon))
  }

  nearestPoint(point: Vec3, radius: number, reachableFrom?: Vec3): Vec3 | undefined {
    const spot = Spot.at(point, this.up)
    return this.locator.snap(spot, radius, this.filterFor(reachableFrom)) ? spot.toPoint(this.up) : undefined
  }

  raycast(from: Vec3, to: Vec3): { point: Vec3; isClear: boolean } {
    this.refresh()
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
    const hole = holeOf(obstacle, this.ground, this.up, this.batch)
    this.addHole(this.nextId, hole)
    return this.nextId++
  }

  removeObstacle(id: number): boolean {
    const hole = this.holes.get(id)
    if (!hole) return false
    this.carver.remove(hole)
    this.noteChange(hole)
    return this.holes.delete(id)
  }

  addLink({ from, to, oneWay = false }: Link): number {
    const ends = { from: Spot.at(from, this.up, 'A link\'s "from"'), to: Spot.at(to, this.up, 'A link\'s "to"') }
    if (this.tryAddLink({ ...ends, oneWay })) return this.nextId - 1
    const end = ends.from.polygon === NO_POLYGON ? 'from' : 'to'
    throw new RangeError(`The link's "${end}" is more than ${this.ground.snapRadius} from the navmesh.`)
  }

  /** Moves the link's ends onto the ground. False if either is too far off. */
  tryAddLink(link: LinkEnds): boolean {
    const { locator, snapRadius } = this.ground
    if (!locator.snap(link.from, snapRadius) || !locator.snap(link.to, snapRadius)) return false
    this.links.set(this.nextId++, link)
    this.noteLinkChange(link)
    return true
  }

  removeLink(id: number): boolean {
    const link = this.links.get(id)
    if (link) this.noteLinkChange(link)
    return this.links.delete(id)
  }

  clone(): NavMesh {
    const copy = new Mesh(this.ground, this.up)
    copy.restore(this.state)
    return copy
  }

  /** The same object until the mesh changes. */
  get state(): MeshState {
    return (this.cachedState ??= this.describe())
  }

  private describe(): MeshState {
    const { up } = this
    return {
      ground: this.ground.fingerprint,
      nextId: this.nextId,
      obstacles: Array.from(this.holes, ([id, { batch, obstacle }]) => [id, batch, obstacle]),
      links: Array.from(this.links, ([id, { from, to, oneWay }]) => [
        id,
        { from: from.toPoint(up), to: to.toPoint(up), oneWay },
      ]),
    }
  }

  restore(state: MeshState): void {
    if (state !== this.cachedState) this.replaceObstaclesAndLinks(state)
    this.refresh()
  }

  private replaceObstaclesAndLinks(state: MeshState): void {
    for (const id of this.holes.keys()) this.removeObstacle(id)
    for (const id of this.links.keys()) this.removeLink(id)
    for (const [id, batch, obstacle] of state.obstacles) this.addHole(id, holeOf(obstacle, this.ground, this.up, batch))
    for (const [id, { from, to, oneWay = false }] of state.links) {
      this.nextId = id
      this.tryAddLink({ from: Spot.at(from, this.up), to: Spot.at(to, this.up), oneWay })
    }
    this.nextId = this.batch = state.nextId
    this.cachedState = state.ground === this.ground.fingerprint ? state : undefined
  }

  private addHole(id: number, hole: Hole): void {
    this.holes.set(id, hole)
    this.carver.add(hole)
    this.noteChange(hole)
  }

  private noteLinkChange({ from }: LinkEnds): void {
    this.noteChange({ centre: from, radius: this.ground.snapRadius })
  }

  private noteChange(region: Region): void {
    this.revision++
    this.cachedState = undefined
    if (this.changes.push(region) > CHANGES_KEPT) this.changes.shift()
  }

  private filterFor(reachableFrom: Vec3 | undefined): SpotFilter | undefined {
    this.refresh()
    if (!reachableFrom) return undefined
    const spot = Spot.at(reachableFrom, this.up)
    return this.settle(spot) ? this.islands.reachableFrom(spot.polygon) : { accepts: () => false }
  }
}
