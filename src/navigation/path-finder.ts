import { Funnel } from './funnel.ts'
import type { Mesh } from './nav-mesh.ts'
import type { Paths } from './paths.ts'
import { Search } from './search.ts'
import { Spot } from './spot.ts'

const MOST_FIELDS = 16
/** A field that has been of use within this many frames is not given up for another. */
const FIELD_GRACE = 8
/** Following a way costs about this much less for each polygon than finding it. */
const FUNNEL_DISCOUNT = 4

export const enum Answer {
  Found,
  NoWay,
  /** It needs more visits than were allowed. */
  Unfinished,
}

interface Field {
  search: Search
  lastUsed: number
}

/** Finds paths for one world: by a search of its own for each agent, or from a field that many share. */
export class PathFinder {
  readonly funnel: Funnel
  /** Polygons visited since the frame began. */
  spent = 0
  private frame = 0
  private corridor!: Search
  private readonly fields = new Map<number, Field>()
  private readonly spareFields: Search[] = []
  private readonly centre = new Spot()

  constructor(private readonly mesh: Mesh) {
    this.funnel = new Funnel(mesh)
    this.forget()
  }

  /** Call this when the mesh has changed. */
  forget(): void {
    const capacity = this.mesh.surface.polygons.whole.length
    for (const { search } of this.fields.values()) this.spareFields.push(search)
    this.fields.clear()
    if (this.corridor?.capacity >= capacity) return
    this.corridor = new Search(this.mesh, capacity)
    this.spareFields.length = 0
  }

  endFrame(): void {
    this.frame++
    this.spent = 0
  }

  /** Writes an entity's path, from a search that is its alone. */
  findAlone(from: Spot, to: Spot, paths: Paths, eid: number, mostVisits: number): Answer {
    this.corridor.begin(to, from)
    return this.follow(this.corridor, from, to, paths, eid, mostVisits)
  }

  hasField(goalPolygon: number): boolean {
    return this.fields.has(goalPolygon)
  }

  /** False if all the fields are in use. */
  openField(goalPolygon: number): boolean {
    if (this.fields.size === MOST_FIELDS && !this.closeIdleField()) return false
    const search = this.spareFields.pop() ?? new Search(this.mesh, this.corridor.capacity)
    // From the middle, so that it serves any goal in the polygon, and does not depend on who asked first.
    search.begin(this.mesh.surface.centreOf(goalPolygon, this.centre))
    this.fields.set(goalPolygon, { search, lastUsed: this.frame })
    return true
  }

  /** Writes an entity's path from the open field of its goal. Unfinished work is kept for the next call. */
  findShared(from: Spot, to: Spot, paths: Paths, eid: number, mostVisits: number): Answer {
    const field = this.fields.get(to.polygon)!
    field.lastUsed = this.frame
    return this.follow(field.search, from, to, paths, eid, mostVisits)
  }

  private closeIdleField(): boolean {
    for (const { search, lastUsed } of this.fields.values()) {
      if (this.frame - lastUsed <= FIELD_GRACE) continue
      this.spareFields.push(search)
      return this.fields.delete(search.goalPolygon)
    }
    return false
  }

  private follow(search: Search, from: Spot, to: Spot, paths: Paths, eid: number, mostVisits: number): Answer {
    const visitsBefore = search.visits
    const isFound = search.spreadTo(from.polygon, mostVisits)
    this.spent += search.visits - visitsBefore
    if (!isFound) return search.isExhausted ? Answer.NoWay : Answer.Unfinished
    this.funnel.pull(search, from, to, paths, eid)
    this.spent += Math.ceil(this.funnel.steps / FUNNEL_DISCOUNT)
    return Answer.Found
  }
}
