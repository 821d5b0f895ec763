import { NO_POLYGON, Spot } from '../base/spot.ts'
import type { Mesh } from '../mesh/mesh.ts'
import { Funnel } from './funnel.ts'
import type { Paths } from './paths.ts'
import { Search } from './search.ts'

const MOST_FIELDS = 16
/** A field that has been of use within this many frames is not given up for another. */
const FIELD_GRACE = 8
/** Following a way costs about this much less for each polygon than finding it. */
const FUNNEL_DISCOUNT = 4

/** Stands for Infinity, which V8 would box. */
export const UNLIMITED_VISITS = (1 << 30) - 1

export const enum Answer {
  Found,
  NoWay,
  /** It needs more visits than were allowed. */
  Unfinished,
}

/** Finds paths for one world: by a search of its own for each navigator, or from a field that many share. */
export class PathFinder {
  readonly funnel: Funnel
  /**
   * All the state that decides who gets a path when. The fields' searches are only a cache: after a load or a rollback
   * they may be behind or ahead, so visits are charged by what the ledger says has been paid for.
   */
  readonly ledger = {
    /** Polygons visited since the frame began. */
    spent: 0,
    goals: new Int32Array(MOST_FIELDS),
    paid: new Int32Array(MOST_FIELDS),
    /** Frames since each was of use, counted no further than matters. */
    idle: new Uint8Array(MOST_FIELDS),
  }
  private corridor!: Search
  private readonly fields: (Search | undefined)[] = []
  private readonly centre = new Spot()

  constructor(private readonly mesh: Mesh) {
    this.funnel = new Funnel(mesh)
    this.forget()
  }

  /** Call this when the mesh has changed. */
  forget(): void {
    const capacity = this.mesh.surface.polygons.whole.length
    this.ledger.goals.fill(NO_POLYGON)
    this.ledger.idle.fill(FIELD_GRACE)
    for (const field of this.fields) if (field) field.goalPolygon = NO_POLYGON
    if (this.corridor?.capacity >= capacity) return
    this.corridor = new Search(this.mesh, capacity)
    this.fields.length = 0
  }

  endFrame(): void {
    const { idle } = this.ledger
    for (let field = 0; field < MOST_FIELDS; field++) idle[field] = Math.min(FIELD_GRACE, idle[field] + 1)
    this.ledger.spent = 0
  }

  /** Writes an entity's path, from a search that is its alone. */
  findAlone(from: Spot, to: Spot, paths: Paths, eid: number, mostVisits: number): Answer {
    const { corridor } = this
    corridor.begin(to, from)
    const isFound = corridor.spreadTo(from.polygon, mostVisits)
    this.ledger.spent += corridor.visits
    if (isFound) return this.follow(corridor, from, to, paths, eid)
    return corridor.isExhausted ? Answer.NoWay : Answer.Unfinished
  }

  hasField(goalPolygon: number): boolean {
    return this.ledger.goals.includes(goalPolygon)
  }

  /** False if all the fields are in use. */
  openField(goalPolygon: number): boolean {
    const { goals, paid, idle } = this.ledger
    const field = goals.includes(NO_POLYGON) ? goals.indexOf(NO_POLYGON) : idle.indexOf(FIELD_GRACE)
    if (field < 0) return false
    goals[field] = goalPolygon
    paid[field] = idle[field] = 0
    return true
  }

  /** Writes an entity's path from the open field of its goal. Unfinished work is kept for the next call. */
  findShared(from: Spot, to: Spot, paths: Paths, eid: number, mostVisits: number): Answer {
    const { ledger } = this
    const field = ledger.goals.indexOf(to.polygon)
    const search = (this.fields[field] ??= new Search(this.mesh, this.corridor.capacity))
    // From the middle, so that it serves any goal in the polygon, and does not depend on who asked first.
    if (search.goalPolygon !== to.polygon) search.begin(this.mesh.surface.centreOf(to.polygon, this.centre))
    const affordable = ledger.paid[field] + mostVisits
    const isFound = search.spreadTo(from.polygon, affordable - search.visits)
    const needed = isFound ? search.rankOf(from.polygon) : search.isExhausted ? search.visits + 1 : affordable + 1
    const cost = Math.max(0, Math.min(affordable, needed) - ledger.paid[field])
    ledger.idle[field] = 0
    ledger.paid[field] += cost
    ledger.spent += cost
    if (needed > affordable) return Answer.Unfinished
    return isFound ? this.follow(search, from, to, paths, eid) : Answer.NoWay
  }

  private follow(search: Search, from: Spot, to: Spot, paths: Paths, eid: number): Answer {
    this.funnel.pull(search, from, to, paths, eid)
    this.ledger.spent += Math.ceil(this.funnel.steps / FUNNEL_DISCOUNT)
    return Answer.Found
  }
}
