import { endTravel, isAtGoal } from '../../components/navigation/orders.ts'
import { findAgain, place } from '../../components/navigation/placement.ts'
import { Travel, type NavigationStore } from '../../components/navigation/store.ts'
import { NO_CROSSING } from '../../src/navigation/links.ts'
import { Separation } from '../../src/navigation/separation.ts'
import { NO_POLYGON, Spot } from '../../src/navigation/spot.ts'
import { LinkCrosser } from './link-crosser.ts'
import type { PathQueue } from './path-queue.ts'
import { aimAtCorner, Planner } from './planner.ts'

/** Radians a second. */
const TURN_RATE = 10
/** The share of an overlap that is undone in a second, were it to stay as it is. */
const PUSH_RATE = 40
/** The agent's radii a second. */
const FASTEST_PUSH = 12
/** A doubtful path is checked once in this many frames, which is a power of two. */
const REVIEW_PERIOD = 8

/** Takes one frame's step for every agent. */
export class Mover {
  /** Fields, so that the floats are not boxed for each agent. */
  private readonly frame = { count: 0, dt: NaN }
  private readonly separation: Separation
  private readonly planner: Planner
  private readonly crosser: LinkCrosser
  private readonly self = new Spot()
  private readonly step = new Spot()

  constructor(
    private readonly store: NavigationStore,
    private readonly queue: PathQueue,
  ) {
    this.separation = new Separation(store, store.navMesh.ground.agentHeight)
    this.planner = new Planner(store)
    this.crosser = new LinkCrosser(store, this.frame)
  }

  moveAll(agents: ArrayLike<number>, dt: number): void {
    this.frame.count = (this.frame.count + 1) % REVIEW_PERIOD
    this.frame.dt = dt
    this.plan(agents)
    this.separation.run(agents)
    this.advance(agents)
  }

  // The two loops below are what a horde costs. In the usual frame an agent makes no call and reads no polygon.

  private plan(agents: ArrayLike<number>): void {
    const { store, planner } = this
    const { travel, isDoubtful, quirk, crossing } = store
    const { u, v, height } = store.position
    const { u: placedU, v: placedV, height: placedHeight } = store.placed
    const phase = this.frame.count
    for (let turn = 0; turn < agents.length; turn++) {
      const eid = agents[turn]
      if (u[eid] !== placedU[eid] || v[eid] !== placedV[eid] || height[eid] !== placedHeight[eid]) findAgain(store, eid)
      const state: Travel = travel[eid]
      if (state < Travel.Unplanned) continue
      const isDue = (quirk[eid] & (REVIEW_PERIOD - 1)) === phase && isDoubtful[eid] !== 0
      if ((state === Travel.Following && !isDue) || crossing[eid] !== NO_CROSSING) continue
      if (state === Travel.Following) planner.review(eid)
      if (travel[eid] === Travel.Unplanned) planner.consider(eid)
      if (travel[eid] === Travel.Queued) this.queue.add(eid, turn)
    }
  }

  private advance(agents: ArrayLike<number>): void {
    const { store } = this
    const { travel, polygon, speed, aimU, aimV, stopDistance, directionU, directionV } = store
    const { heading, bearing, radius, room, isVelocityOnly } = store
    const { u: positionU, v: positionV } = store.position
    const { u: placedU, v: placedV } = store.placed
    const { u: wantedU, v: wantedV } = store.wanted
    const { u: goalU, v: goalV } = store.goal
    const { next, count } = store.paths
    const { isTouched, hindrance, pushU, pushV } = this.separation
    const { dt } = this.frame
    const perSecond = dt > 0 ? 1 / dt : 0
    const { tolerance } = store.navMesh.ground
    for (let turn = 0; turn < agents.length; turn++) {
      const eid = agents[turn]
      if (polygon[eid] === NO_POLYGON) {
        this.moveOffMesh(eid)
        continue
      }
      const u = placedU[eid]
      const v = placedV[eid]
      let stride = speed[eid] * dt
      if (isTouched[eid]) stride *= 1 - hindrance[eid]
      let du = 0
      let dv = 0
      let isNearCorner = false
      let reachesCorner = false
      if (next[eid] < count[eid]) {
        const distance = Math.sqrt((aimU[eid] - u) ** 2 + (aimV[eid] - v) ** 2)
        const scale = 1 / (distance + 1e-30)
        du = (aimU[eid] - u) * scale
        dv = (aimV[eid] - v) * scale
        isNearCorner = distance <= stride + 2 * radius[eid] + tolerance
        reachesCorner = distance <= stride
        if (reachesCorner) stride = distance
      } else if (travel[eid] === Travel.Steered) {
        du = aimU[eid]
        dv = aimV[eid]
      }
      directionU[eid] = du
      directionV[eid] = dv
      if (heading[eid] !== bearing[eid] && (du !== 0 || dv !== 0)) this.turn(eid)
      du *= stride
      dv *= stride
      if (isTouched[eid]) {
        const length = Math.sqrt(pushU[eid] ** 2 + pushV[eid] ** 2) + 1e-30
        const share = Math.min(1, PUSH_RATE * dt, (FASTEST_PUSH * radius[eid] * dt) / length)
        du += pushU[eid] * share
        dv += pushV[eid] * share
        isTouched[eid] = 0
        store.isDoubtful[eid] = 1
      }
      wantedU[eid] = du * perSecond
      wantedV[eid] = dv * perSecond

      if (!isVelocityOnly[eid] && (du !== 0 || dv !== 0)) {
        // At least the step's length, with whatever rounding adds to it.
        const roomLeft = room[eid] - Math.abs(du) - Math.abs(dv) - tolerance
        if (roomLeft > 0) {
          room[eid] = roomLeft
          positionU[eid] = placedU[eid] = Math.fround(u + du)
          positionV[eid] = placedV[eid] = Math.fround(v + dv)
        } else {
          this.step.u = u + du
          this.step.v = v + dv
          this.slide(eid)
        }
      }
      if (travel[eid] < Travel.Unplanned) continue
      const toGoal = (goalU[eid] - positionU[eid]) ** 2 + (goalV[eid] - positionV[eid]) ** 2
      if (toGoal <= stopDistance[eid] ** 2 && isAtGoal(store, eid)) this.arrive(eid)
      else if (isNearCorner) this.passCorner(eid, reachesCorner)
    }
  }

  private moveOffMesh(eid: number): void {
    const { wanted, crossing, heading, bearing } = this.store
    this.separation.isTouched[eid] = wanted.u[eid] = wanted.v[eid] = wanted.height[eid] = 0
    if (crossing[eid] === NO_CROSSING) return
    if (heading[eid] !== bearing[eid]) this.turn(eid)
    this.crosser.advance(eid)
  }

  private turn(eid: number): void {
    const { heading, bearing } = this.store
    const turns = (bearing[eid] - heading[eid]) / (2 * Math.PI)
    const remaining = (turns - Math.floor(turns + 0.5)) * 2 * Math.PI
    const most = TURN_RATE * this.frame.dt
    heading[eid] = bearing[eid] - (remaining - Math.max(-most, Math.min(most, remaining)))
  }

  /** Moves an agent towards `step`, over the edges of polygons and along walls. */
  private slide(eid: number): void {
    const { store, self, step } = this
    const { surface } = store.navMesh
    step.polygon = store.polygon[eid]
    if (surface.measureRoom(step, store.room, eid)) {
      surface.dropToFloor(step)
    } else {
      store.placed.load(eid, self).polygon = store.polygon[eid]
      if (!surface.slide(self, step)) store.isDoubtful[eid] = 1
      step.copy(self)
    }
    place(store, eid, step)
  }

  private arrive(eid: number): void {
    const { store } = this
    endTravel(store, eid, Travel.Arrived)
    if (store.isVelocityOnly[eid]) store.wanted.u[eid] = store.wanted.v[eid] = 0
  }

  /** In a crowd, or with momentum, nobody hits a corner exactly. So near one, a link begins and a turn may be cut. */
  private passCorner(eid: number, isReached: boolean): void {
    const { store, crosser } = this
    if (crosser.isAhead(eid)) crosser.begin(eid)
    else if (isReached) aimAtCorner(store, eid, store.paths.next[eid] + 1)
    else if (store.isVelocityOnly[eid]) this.planner.review(eid)
  }
}
