import { hypot } from '../../engine/base/index.ts'
import { BoxIndex } from '../shapes/box-index.ts'
import { boxAround, grown, type Box } from '../shapes/box.ts'
import type { Carving } from './carving.ts'
import type { Site } from './cutter.ts'
import type { Ground } from './ground.ts'
import { Islands } from './islands.ts'
import {
  isSameEntry,
  isSameState,
  trust,
  type LayoutState,
  type LinkEntry,
  type ObstacleEntry,
} from './layout-state.ts'
import { Crossings, endsOf, type LinkEnds } from './links.ts'
import { Locator } from './locator.ts'
import { holeOf, type Hole, type Obstacle } from './obstacle.ts'
import { OPEN_SHEET, type Sheet } from './sheets.ts'
import { LineIndex } from './sight/line-index.ts'
import { isHiddenByHole, SCREEN_BUCKET } from './sight/screens.ts'
import { Surface } from './surface.ts'
import { Tiles } from './tiles.ts'

/** A world that has missed more changes than this plans all its paths again. */
export const CHANGES_KEPT = 32

/** A circle on the ground. */
export interface Region {
  u: number
  v: number
  radius: number
}

/**
 * Removes the present entries that are missing from `wanted` or differ there, and returns the wanted entries that must
 * be added.
 */
function reconcile<Entry extends ObstacleEntry | LinkEntry>(
  present: ReadonlyMap<number, Entry>,
  wanted: readonly Entry[],
  remove: (id: number) => void,
): Entry[] {
  const missing = wanted.filter((entry) => !present.has(entry[0]) || !isSameEntry(present.get(entry[0]), entry))
  if (present.size === wanted.length - missing.length) return missing
  const kept = new Set(wanted.map(([id]) => id))
  for (const [id] of missing) kept.delete(id)
  for (const id of present.keys()) if (!kept.has(id)) remove(id)
  return missing
}

const byId = <Entry extends ObstacleEntry | LinkEntry>(entries: ReadonlyMap<number, Entry>): Entry[] =>
  [...entries.values()].sort((a, b) => a[0] - b[0])

/** The obstacles, links and tiles that the game has put on the ground, and the polygons that result. */
export class Layout {
  // These three are as they were at the last `refresh`.
  carving: Carving
  crossings!: Crossings
  islands!: Islands
  /** Counts the changes. */
  revision = 0
  /** How many worlds use this layout, including any that the game has dropped. */
  worlds = 0
  readonly tiles: Tiles
  readonly holes = new Map<number, Hole>()
  readonly holeIndex: BoxIndex<Hole>
  /** The holes that block sight. */
  readonly screens: LineIndex<Hole>
  breakables = 0
  private refreshed = -1
  private readonly surface: Surface
  private readonly locator: Locator
  /** The sheets in use, in the order in which they were first asked for. */
  private readonly sheets: Set<Sheet>
  private readonly changes: Region[] = []
  private readonly uncut: Box[] = []
  private readonly obstacleEntries = new Map<number, ObstacleEntry>()
  private readonly linkEntries = new Map<number, LinkEntry>()
  private links: Map<number, LinkEnds> | undefined
  private nextId = 1
  /** The `batch` of the next change: what `nextId` was when the last batch ended. */
  private batch = 1
  private cachedState: LayoutState | undefined

  constructor(readonly ground: Ground) {
    this.carving = ground.pristine
    this.surface = new Surface(ground.pristine.polygons, ground.floors, ground.tolerance)
    this.locator = new Locator(ground.pristine, ground.grid, this.surface, ground.agentHeight)
    this.tiles = new Tiles(ground, (box) => this.noteCut(box))
    this.holeIndex = new BoxIndex(ground.grid.bounds, 4 * ground.snapRadius)
    this.screens = new LineIndex(ground.grid.bounds, SCREEN_BUCKET * ground.unitsPerMetre, isHiddenByHole)
    this.sheets = new Set([ground.sheets.all[OPEN_SHEET]])
  }

  /** A layout with the same obstacles, links and tiles, whose polygons are copied rather than cut again. */
  copy(): Layout {
    this.refresh()
    const copy = new Layout(this.ground)
    copy.restore(this.state)
    copy.uncut.length = 0
    if (this.carving !== this.ground.pristine) copy.adopt(this.carving.copy())
    return copy
  }

  /**
   * Recuts the polygons for all changes since the last call, so that many changes in one place cost about as much as
   * one.
   */
  refresh(): void {
    if (this.refreshed === this.revision) return
    this.refreshed = this.revision
    if (this.uncut.length > 0) {
      if (this.carving === this.ground.pristine) this.adopt(this.carving.copy())
      this.carving.update(this.uncut.splice(0), this.site)
    }
    this.crossings = new Crossings()
    this.link(this.sheets)
  }

  /** Gives a sheet its polygons and crossings. Other sheets are not affected. */
  use(sheet: Sheet): void {
    if (this.sheets.has(sheet)) return
    this.refresh()
    this.sheets.add(sheet)
    this.carving.addSheet(sheet, this.site)
    this.link([sheet])
  }

  /** The changes so far count as older than any that follow. */
  endBatch(): void {
    if (this.batch !== this.nextId) this.cachedState = undefined
    this.batch = this.nextId
  }

  /** The regions that have changed since a revision. Undefined if that is too long ago. */
  changesSince(revision: number): Region[] | undefined {
    const missed = this.revision - revision
    return missed > this.changes.length ? undefined : this.changes.slice(this.changes.length - missed)
  }

  setTile(column: number, row: number, area: string): void {
    // A batch is numbered by an id, so a batch with nothing but tiles must use one up.
    if (this.tiles.set([column, row, area, this.batch]) && this.batch === this.nextId) this.nextId++
  }

  addObstacle(obstacle: Obstacle): number {
    this.addHole(holeOf(obstacle, this.ground, this.nextId, this.batch))
    return this.nextId++
  }

  removeObstacle(id: number): boolean {
    const hole = this.holes.get(id)
    if (!hole) return false
    this.holeIndex.remove(hole)
    if (!hole.obstacle.seeThrough) this.screens.remove(hole, grown(hole.box, this.ground.tolerance))
    this.obstacleEntries.delete(id)
    this.breakables -= +(hole.breakCost < Infinity)
    this.noteCut(hole.box)
    return this.holes.delete(id)
  }

  /** Moves the link's ends onto the ground. Undefined if either is too far off. */
  addLink(link: LinkEnds): number | undefined {
    return this.snapLink(this.nextId, link) ? this.nextId++ : undefined
  }

  removeLink(id: number): boolean {
    const entry = this.linkEntries.get(id)
    if (entry) this.noteLink(entry)
    return this.linkEntries.delete(id)
  }

  /** Returns the same object until something changes. */
  get state(): LayoutState {
    return (this.cachedState ??= this.describe())
  }

  holds(state: LayoutState): boolean {
    return isSameState(this.state, state)
  }

  /** Applies only the differences from the present state. */
  restore(state: LayoutState): void {
    const { ground } = this
    const isSameGround = state.ground === ground.fingerprint
    this.tiles.restore(state.tiles ?? [])
    for (const entry of reconcile(this.obstacleEntries, state.obstacles, (id) => this.removeObstacle(id)))
      this.addHole(holeOf(entry[2], ground, entry[0], entry[1]), entry)
    for (const entry of reconcile(this.linkEntries, state.links, (id) => this.removeLink(id))) {
      if (isSameGround) this.noteLink(this.linkEntries.set(entry[0], entry).get(entry[0])!)
      else this.snapLink(entry[0], endsOf(entry[1], ground))
    }
    this.nextId = state.nextId
    this.batch = state.batch ?? state.nextId
    this.cachedState = undefined
  }

  private get site(): Site {
    return { tiles: this.tiles.areas, holes: this.holeIndex }
  }

  private adopt(carving: Carving): void {
    this.locator.carving = this.carving = carving
    this.surface.polygons = carving.polygons
  }

  private link(sheets: Iterable<Sheet>): void {
    const { ground, crossings } = this
    this.links ??= new Map(byId(this.linkEntries).map(([id, link]) => [id, endsOf(link, ground)]))
    for (const sheet of sheets) crossings.addSheet(sheet, this.links, this.locator, ground)
    this.islands = new Islands(this.carving.labels, crossings.all)
  }

  private describe(): LayoutState {
    const { ground, nextId } = this
    const tiles = this.tiles.state
    const state = {
      ground: ground.fingerprint,
      nextId,
      batch: this.batch === nextId ? undefined : this.batch,
      obstacles: byId(this.obstacleEntries),
      links: byId(this.linkEntries),
      tiles: tiles.length > 0 ? tiles : undefined,
    }
    return trust(state, ground)
  }

  private addHole(hole: Hole, entry: ObstacleEntry = [hole.id, hole.batch, hole.obstacle]): void {
    this.holes.set(hole.id, hole)
    this.holeIndex.add(hole)
    if (!hole.obstacle.seeThrough) this.screens.add(hole, grown(hole.box, this.ground.tolerance))
    this.obstacleEntries.set(hole.id, entry)
    this.breakables += +(hole.breakCost < Infinity)
    this.noteCut(hole.box)
  }

  private snapLink(id: number, { from, to, oneWay }: LinkEnds): boolean {
    const { locator, snapRadius, tileGrid, up } = this.ground
    // Wall tiles may have become floor, so a grid tries the current mesh too. A link with an end under an obstacle is
    // unusable until that is removed.
    if (tileGrid) this.refresh()
    const isFound = [from, to].every(
      (end) =>
        (tileGrid && this.locator.snap(end, 0)) ||
        locator.snap(end, snapRadius) ||
        (tileGrid && this.locator.snap(end, snapRadius)),
    )
    if (!isFound) return false
    const entry = [id, { from: from.toPoint(up), to: to.toPoint(up), oneWay }] as const
    this.linkEntries.set(id, entry)
    this.noteLink(entry)
    return true
  }

  private noteLink([, link]: LinkEntry): void {
    const { u, v } = this.ground.spotAt(link.from)
    this.links = undefined
    this.noteChange(grown(boxAround([u, v]), this.ground.snapRadius))
  }

  private noteCut(box: Box): void {
    this.uncut.push(box)
    this.noteChange(box)
  }

  private noteChange({ leastU, leastV, mostU, mostV }: Box): void {
    const region = {
      u: (leastU + mostU) / 2,
      v: (leastV + mostV) / 2,
      radius: hypot(mostU - leastU, mostV - leastV) / 2,
    }
    this.revision++
    this.cachedState = undefined
    if (this.changes.push(region) > CHANGES_KEPT) this.changes.shift()
  }
}
