import type { UpAxis } from '../base/spot.ts'
import { Carver } from './carver.ts'
import type { Ground } from './ground.ts'
import { Islands } from './islands.ts'
import { isSameState, type LayoutState } from './layout-state.ts'
import { Crossings, endsOf, type LinkEnds } from './links.ts'
import { Locator } from './locator.ts'
import { holeOf, type Hole, type Obstacle, type Region } from './obstacle.ts'
import { Surface } from './surface.ts'

/** A world that has missed more changes than this plans all its paths again. */
export const CHANGES_KEPT = 32

/** The obstacles and links that the game has put on the ground, and the polygons that result. */
export class Layout {
  // These three are as they were at the last `refresh`.
  readonly surface: Surface
  crossings!: Crossings
  islands!: Islands
  readonly carver: Carver
  /** Counts the changes. */
  revision = 0
  /** How many worlds have it, with any that the game has dropped. */
  worlds = 0
  private refreshed = -1
  private readonly locator: Locator
  private readonly changes: Region[] = []
  private readonly holes = new Map<number, Hole>()
  private readonly links = new Map<number, LinkEnds>()
  private nextId = 1
  /** The `batch` of the next hole: what `nextId` was when the last batch ended. */
  private batch = 1
  private cachedState: LayoutState | undefined

  constructor(
    readonly ground: Ground,
    readonly up: UpAxis,
  ) {
    this.surface = new Surface(ground.polygons, ground.surface.floors, ground.tolerance)
    this.locator = new Locator(ground.grid, this.surface, ground.agentHeight)
    this.carver = new Carver(ground)
  }

  /** Changes wait for this, so that many in one frame cost about as much as one. */
  refresh(): void {
    if (this.refreshed === this.revision) return
    this.refreshed = this.revision
    this.surface.polygons = this.carver.carve()
    this.crossings = new Crossings(this.links, this.locator, this.ground.tolerance)
    this.islands = new Islands(this.surface.polygons, this.crossings)
  }

  /** The obstacles so far count as older than any that follow. */
  endBatch(): void {
    if (this.batch !== this.nextId) this.cachedState = undefined
    this.batch = this.nextId
  }

  /** Where it has changed since a revision. Undefined if that is too long ago. */
  changesSince(revision: number): Region[] | undefined {
    const missed = this.revision - revision
    return missed > this.changes.length ? undefined : this.changes.slice(this.changes.length - missed)
  }

  addObstacle(obstacle: Obstacle): number {
    this.addHole(this.nextId, holeOf(obstacle, this.ground, this.up, this.batch))
    return this.nextId++
  }

  removeObstacle(id: number): boolean {
    const hole = this.holes.get(id)
    if (!hole) return false
    this.carver.remove(hole)
    this.noteChange(hole.region)
    return this.holes.delete(id)
  }

  /** Moves the link's ends onto the ground. Undefined if either is too far off. */
  addLink(link: LinkEnds): number | undefined {
    const { locator, snapRadius } = this.ground
    if (!locator.snap(link.from, snapRadius) || !locator.snap(link.to, snapRadius)) return undefined
    this.links.set(this.nextId, link)
    this.noteLinkChange(link)
    return this.nextId++
  }

  removeLink(id: number): boolean {
    const link = this.links.get(id)
    if (link) this.noteLinkChange(link)
    return this.links.delete(id)
  }

  /** The same object until something changes. */
  get state(): LayoutState {
    return (this.cachedState ??= this.describe())
  }

  holds(state: LayoutState): boolean {
    return isSameState(this.state, state)
  }

  restore(state: LayoutState): void {
    const { ground, nextId, batch, obstacles, links } = state
    for (const id of this.holes.keys()) this.removeObstacle(id)
    for (const id of this.links.keys()) this.removeLink(id)
    for (const [id, itsBatch, obstacle] of obstacles) this.addHole(id, holeOf(obstacle, this.ground, this.up, itsBatch))
    for (const [id, link] of links) {
      this.nextId = id
      this.addLink(endsOf(link, this.up))
    }
    this.nextId = nextId
    this.batch = batch ?? nextId
    this.cachedState = ground === this.ground.fingerprint ? { ground, nextId, batch, obstacles, links } : undefined
  }

  private describe(): LayoutState {
    const { up, nextId } = this
    return {
      ground: this.ground.fingerprint,
      nextId,
      batch: this.batch === nextId ? undefined : this.batch,
      obstacles: Array.from(this.holes, ([id, { batch, obstacle }]) => [id, batch, obstacle]),
      links: Array.from(this.links, ([id, { from, to, oneWay }]) => [
        id,
        { from: from.toPoint(up), to: to.toPoint(up), oneWay },
      ]),
    }
  }

  private addHole(id: number, hole: Hole): void {
    this.holes.set(id, hole)
    this.carver.add(hole)
    this.noteChange(hole.region)
  }

  private noteLinkChange({ from: { u, v } }: LinkEnds): void {
    this.noteChange({ u, v, radius: this.ground.snapRadius })
  }

  private noteChange(region: Region): void {
    this.revision++
    this.cachedState = undefined
    if (this.changes.push(region) > CHANGES_KEPT) this.changes.shift()
  }
}
