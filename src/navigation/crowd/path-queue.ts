import { NO_POLYGON } from '../base/spot.ts'
import { Stance } from '../kernel/stance.ts'
import { Travel } from '../kernel/travel.ts'
import { Answer, Request } from '../path/path-finder.ts'
import { notePathLength } from './bystanders.ts'
import { endTravel } from './orders.ts'
import { aimAtCorner, type Planner } from './planner.ts'
import type { NavigationStore } from './store.ts'

/**
 * When this many navigators wait for a path to one polygon, a shared flow field costs less than their searches would.
 */
const LEAST_DEMAND_FOR_FIELD = 16

/** What the first planning for a new goal takes from the search budget, in visited polygons. */
const COST_OF_LOOK = 8

/**
 * In radii: the range of distances that paths keep from corners. Each navigator has its own, so that a crowd does not
 * head for one point.
 */
const CLEARANCE = { least: 0.6, most: 2 }

/** Serves the navigators that wait for a path, within each frame's search budget. */
export class PathQueue {
  /** The waiting navigators, by ascending id. Each frame resumes after the last one served, so none starves. */
  private readonly waiting: Int32Array
  private length = 0
  /**
   * Their destinations' polygons, where known. Copied, since serving a navigator may change its destination before
   * `demand` is cleared.
   */
  private readonly goals: Int32Array
  /** How many navigators wait for a path to each polygon. */
  private demand = new Int32Array(0)
  private readonly request = new Request()

  constructor(
    private readonly store: NavigationStore,
    private readonly planner: Planner,
    private readonly budget: number,
  ) {
    this.waiting = new Int32Array(store.capacity)
    this.goals = new Int32Array(store.capacity)
  }

  add(eid: number): void {
    const { travel, destinationPolygon } = this.store
    this.waiting[this.length] = eid
    this.goals[this.length++] = travel[eid] === Travel.Queued ? destinationPolygon[eid] : NO_POLYGON
  }

  serve(): void {
    const { waiting, goals, length } = this
    const { pathFinder, navMesh, counters } = this.store
    const polygons = navMesh.surface.polygons.name.length
    if (this.demand.length < polygons) this.demand = new Int32Array(polygons)
    let first = 0
    for (let index = 0; index < length; index++) {
      if (goals[index] !== NO_POLYGON) this.demand[goals[index]]++
      if (waiting[index] < counters.nextTurn) first++
    }
    let answered = 0
    for (let turn = 0; turn < length && pathFinder.ledger.spent < this.budget; turn++) {
      const eid = waiting[(first + turn) % length]
      this.request.wasLast = turn === 0 && eid === counters.nextTurn
      const isDone = this.answer(eid)
      if (goals[(first + turn) % length] === NO_POLYGON) pathFinder.ledger.spent += COST_OF_LOOK
      answered += +isDone
      counters.nextTurn = eid + +isDone
    }
    for (let index = 0; index < length; index++) if (goals[index] !== NO_POLYGON) this.demand[goals[index]] = 0
    this.length = 0
    pathFinder.endFrame(length - answered)
  }

  /** False if the budget ran out first. */
  private answer(eid: number): boolean {
    const { store, request } = this
    const { pathFinder } = store
    if (store.travel[eid] === Travel.Unplanned) {
      store.stance[eid] |= Stance.Admitted
      this.planner.update(eid)
    }
    if (store.travel[eid] !== Travel.Queued) return true
    store.placed.load(eid, request.from).polygon = store.polygon[eid]
    store.destination.load(eid, request.to).polygon = store.destinationPolygon[eid]
    request.sheet = store.sheet[eid]
    request.tariff = store.tariffs.all[(request.tariffNumber = store.tariff[eid])]
    request.isCommon = this.demand[request.to.polygon] >= LEAST_DEMAND_FOR_FIELD
    pathFinder.funnel.clearance =
      store.radius[eid] * (CLEARANCE.least + ((CLEARANCE.most - CLEARANCE.least) * store.quirk[eid]) / 256)
    const answer = pathFinder.find(request, store.paths, eid, this.budget)
    if (answer === Answer.NoWay) {
      endTravel(store, eid, Travel.Unreachable)
      store.coast[eid] = 0
    }
    if (answer === Answer.Found) {
      store.travel[eid] = Travel.Following
      notePathLength(store, eid)
      aimAtCorner(store, eid, 0)
    }
    return answer !== Answer.Unfinished
  }
}
