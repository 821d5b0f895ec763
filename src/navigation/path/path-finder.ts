import { square } from '../../engine/base/index.ts'
import { Spot } from '../base/spot.ts'
import type { Mesh } from '../mesh/mesh.ts'
import { NO_NAME } from '../mesh/polygons.ts'
import type { Tariff } from '../mesh/tariff.ts'
import { Chart } from './chart.ts'
import { Funnel } from './funnel.ts'
import type { Paths } from './paths.ts'
import { Search } from './search.ts'
import { NO_STEP } from './steps.ts'

const MOST_FIELDS = 16
/**
 * The indexes of two searches after the flow fields: one navigator's own, and a leaf's, which never outlasts its call.
 */
const [SOLO, GLANCE] = [MOST_FIELDS, MOST_FIELDS + 1]
/** A flow field that has been used within this many frames is not replaced by another. */
const FIELD_GRACE = 8
/** A search serves any goal in its goal's polygon that is within this share of the distance to travel. */
const GOAL_SLACK = 0.1
/** The funnel charges one visit for this many polygons, as it is about that much cheaper than the search. */
const FUNNEL_DISCOUNT = 4
/** In frames. No search begins on a chart that is older. */
const MOST_CHART_AGE = 16

/** Stands for Infinity, which V8 would box. */
export const UNLIMITED_VISITS = (1 << 30) - 1

export const enum Answer {
  Found,
  NoWay,
  /** The search needs more visits than were allowed. */
  Unfinished,
  /** The request must wait for its next turn. */
  Later,
}

const enum Ending {
  Done,
  InSearch,
  /** In a search that is too long to restart. */
  InLongSearch,
}

/** A request for a path. Both spots are on its sheet of the mesh. */
export class Request {
  readonly from = new Spot()
  readonly to = new Spot()
  sheet = 0
  tariff!: Tariff
  /** The tariff's index among the world's tariffs. */
  tariffNumber = 0
  /** Whether so many navigators want this goal that a flow field pays. */
  isCommon = false
  /** Whether this navigator had the last turn of the previous frame. */
  wasLast = false
}

/** Finds paths for one world: by a search for each navigator, or from a flow field that many share. */
export class PathFinder {
  readonly funnel = new Funnel()
  readonly chart: Chart
  /**
   * With the chart, all the state that decides when each navigator gets its path. The searches are only a cache: after
   * a load or a rollback they may be behind or ahead, so visits are charged by what this ledger says has been paid for.
   */
  readonly ledger = {
    /** Polygons visited since the frame began. */
    spent: 0,
    /** For each field and for the solo search: the name of its goal's polygon, and the number of its tariff. */
    goals: new Int32Array(MOST_FIELDS + 1),
    tariffs: new Uint8Array(MOST_FIELDS + 1),
    paid: new Int32Array(MOST_FIELDS + 1),
    /** Frames since each field was last used, up to `FIELD_GRACE`. */
    idle: new Uint8Array(MOST_FIELDS),
    /** The point that each search spreads from, and `u` and `v` of the solo search's navigator when that began. */
    originU: new Float64Array(MOST_FIELDS + 1),
    originV: new Float64Array(MOST_FIELDS + 1),
    seeker: new Float64Array(2),
    /** How the last frame's searching ended. */
    ending: Ending.Done,
    /** The frames since the chart was made, and how many more requests it is to serve. */
    chartAge: 0,
    chartDues: 0,
  }
  private readonly searches: (Search | undefined)[] = []
  /** The ends of the request on the chart, and those of its search. */
  private readonly from = new Spot()
  private readonly to = new Spot()
  private readonly origin = new Spot()
  private readonly seeker = new Spot()

  constructor(private readonly mesh: Mesh) {
    this.chart = new Chart(mesh)
    this.forget()
  }

  /** Drops all searches, and the chart. */
  forget(): void {
    const { ledger } = this
    ledger.goals.fill(NO_NAME)
    ledger.idle.fill(FIELD_GRACE)
    ledger.ending = Ending.Done
    ledger.chartAge = ledger.chartDues = 0
    this.chart.state = undefined
  }

  forgetTariff(number: number): void {
    const { goals, tariffs } = this.ledger
    for (let place = 0; place <= SOLO; place++) if (tariffs[place] === number) goals[place] = NO_NAME
  }

  noteMeshChange(): void {
    if (this.chart.state) return
    const { ending, chartDues } = this.ledger
    this.forget()
    if (ending !== Ending.InLongSearch) return
    this.chart.state = this.mesh.layout.state
    this.ledger.chartDues = chartDues
  }

  /** `waiting` is how many navigators have yet to be served. */
  endFrame(waiting: number): void {
    const { ledger } = this
    const { idle } = ledger
    for (let field = 0; field < MOST_FIELDS; field++) idle[field] = Math.min(FIELD_GRACE, idle[field] + 1)
    ledger.spent = 0
    if (waiting === 0) ledger.ending = Ending.Done
    if (!this.chart.state) ledger.chartDues = waiting
    else if (waiting === 0 || ledger.chartDues <= 0) this.forget()
    else ledger.chartAge = Math.min(MOST_CHART_AGE, ledger.chartAge + 1)
  }

  /**
   * Writes a path from a short search, at once. This is not charged to the budget, since how often a condition is
   * tested must not affect the game.
   */
  glance({ from, to, tariff }: Request, paths: Paths, eid: number, mostVisits: number): Answer {
    const search = (this.searches[GLANCE] ??= new Search())
    search.begin(this.mesh.layout, tariff, to, from)
    search.spreadTo(from, mostVisits)
    if (search.first === NO_STEP) return search.steps.open === 0 ? Answer.NoWay : Answer.Unfinished
    this.funnel.pull(this.mesh.surface, search, from, to, paths, eid)
    return Answer.Found
  }

  /** Writes an entity's path, unless the frame's budget runs out. The search so far is then kept for the next call. */
  find(request: Request, paths: Paths, eid: number, budget: number): Answer {
    const { ledger, chart } = this
    const mesh = chart.current
    const isResuming = ledger.ending !== Ending.Done
    ledger.ending = Ending.Done
    if (!this.locateEnds(request, mesh)) return this.conclude(Answer.Later)
    let place = this.placeOf(request, mesh)
    // Otherwise a navigator that changes its goal in every frame would hold up the queue for ever.
    if (place < 0 && isResuming && request.wasLast) return this.conclude(Answer.Later)
    if (place < 0 && ledger.chartAge === MOST_CHART_AGE) {
      this.forget()
      return this.find(request, paths, eid, budget)
    }
    if (place < 0) place = this.open(request, mesh)
    const answer = this.pursue(place, request.tariff, mesh, budget - ledger.spent)
    if (answer === Answer.Found) {
      this.funnel.pull(mesh.surface, this.searches[place]!, this.from, this.to, paths, eid)
      ledger.spent += Math.ceil(this.funnel.gates / FUNNEL_DISCOUNT)
    }
    if (answer !== Answer.Unfinished)
      return this.conclude(answer === Answer.NoWay && chart.state ? Answer.Later : answer)
    ledger.ending = ledger.paid[place] >= budget >> 1 ? Ending.InLongSearch : Ending.InSearch
    return answer
  }

  private conclude(answer: Answer): Answer {
    this.ledger.goals[SOLO] = NO_NAME
    if (this.chart.state) this.ledger.chartDues--
    return answer
  }

  /** False if the chart has no floor under one of the ends. */
  private locateEnds(request: Request, mesh: Mesh): boolean {
    const { from, to } = this
    from.copy(request.from)
    to.copy(request.to)
    if (mesh === this.mesh) return true
    const { locator, surface, layout, ground } = mesh
    layout.use(ground.sheets.all[request.sheet])
    return locator.snap(from, surface.wallMargin, request.sheet) && locator.snap(to, surface.wallMargin, request.sheet)
  }

  /** The index of a search under way that can serve this request, or -1. */
  private placeOf({ tariffNumber }: Request, mesh: Mesh): number {
    const { goals, tariffs, originU, originV } = this.ledger
    const { from, to } = this
    const name = mesh.surface.polygons.name[to.polygon]
    const slack = square(GOAL_SLACK * from.distanceTo(to))
    for (let place = 0; place <= SOLO; place++) {
      if (goals[place] !== name || tariffs[place] !== tariffNumber) continue
      if (square(originU[place] - to.u) + square(originV[place] - to.v) <= slack) return place
    }
    return -1
  }

  private open({ isCommon, tariffNumber }: Request, mesh: Mesh): number {
    const { goals, tariffs, paid, idle, originU, originV, seeker } = this.ledger
    const { from, to } = this
    let place = isCommon ? goals.indexOf(NO_NAME) : SOLO
    if (isCommon && (place < 0 || place === SOLO)) place = idle.indexOf(FIELD_GRACE)
    if (place < 0) place = SOLO
    goals[place] = mesh.surface.polygons.name[to.polygon]
    tariffs[place] = tariffNumber
    paid[place] = 0
    originU[place] = to.u
    originV[place] = to.v
    if (place !== SOLO) return place
    seeker[0] = from.u
    seeker[1] = from.v
    return place
  }

  private pursue(place: number, tariff: Tariff, mesh: Mesh, mostVisits: number): Answer {
    const { ledger, origin, from } = this
    const search = (this.searches[place] ??= new Search())
    const seeker = place === SOLO ? this.seeker : undefined
    origin.copy(this.to)
    origin.u = ledger.originU[place]
    origin.v = ledger.originV[place]
    this.seeker.u = ledger.seeker[0]
    this.seeker.v = ledger.seeker[1]
    if (!seeker) ledger.idle[place] = 0
    if (!search.isFor(mesh.layout, tariff, origin, seeker)) search.begin(mesh.layout, tariff, origin, seeker)
    const affordable = Math.min(UNLIMITED_VISITS - 1, ledger.paid[place] + mostVisits)
    search.spreadTo(from, affordable)
    const { needed } = search
    const cost = Math.max(0, Math.min(affordable, needed) - ledger.paid[place])
    ledger.paid[place] += cost
    ledger.spent += cost
    return needed > affordable ? Answer.Unfinished : search.first === NO_STEP ? Answer.NoWay : Answer.Found
  }
}
