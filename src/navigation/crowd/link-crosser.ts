import { square } from '../../engine/base/index.ts'
import { NO_POLYGON, Spot } from '../base/spot.ts'
import { Travel } from '../kernel/travel.ts'
import { NO_CROSSING } from '../mesh/links.ts'
import { MOST_CORNERS } from '../path/paths.ts'
import type { Frame } from './frame.ts'
import { place } from './placement.ts'
import { aimAtCorner } from './planner.ts'
import { forgetPlace, standOn, type NavigationStore } from './store.ts'

/**
 * The time allowed for a `velocityOnly` body to cross a link: `seconds`, plus `factor` times what its speed would take.
 */
const PATIENCE = { seconds: 2, factor: 3 }

/** Whether the corner that a navigator is heading for is the start of a link. */
export function isLinkAhead({ paths: { next, count, crossing } }: NavigationStore, eid: number): boolean {
  return next[eid] + 1 < count[eid] && crossing[eid * MOST_CORNERS + next[eid] + 1] !== NO_CROSSING
}

/** Takes navigators over off-mesh links, in a straight line. */
export class LinkCrosser {
  private readonly self = new Spot()
  private readonly landing = new Spot()

  constructor(
    private readonly store: NavigationStore,
    private readonly frame: Frame,
  ) {}

  begin(eid: number): void {
    const { store } = this
    const { paths } = store
    const number = paths.crossing[eid * MOST_CORNERS + paths.next[eid] + 1]
    const crossing = store.navMesh.crossings.find(number, store.sheet[eid])
    // The link may have been removed since the path was planned.
    if (!crossing) return aimAtCorner(store, eid, paths.count[eid])
    if (store.speed[eid] === 0) return
    aimAtCorner(store, eid, paths.next[eid] + 1)
    standOn(store, eid, NO_POLYGON)
    store.crossing[eid] = number
    store.crossingSpeed[eid] = store.speed[eid]
    store.patience[eid] = PATIENCE.seconds + (PATIENCE.factor * crossing.length) / store.speed[eid]
    store.takeOff.store(eid, crossing.from)
    store.landing.store(eid, crossing.to)
  }

  advance(eid: number): void {
    const { store } = this
    const { wanted } = store
    const self = store.position.load(eid, this.self)
    const landing = store.landing.load(eid, this.landing)
    const rise = landing.height - self.height
    const distance = Math.sqrt(square(self.distanceTo(landing)) + square(rise))
    const rate = distance > 0 ? store.crossingSpeed[eid] / distance : 0
    wanted.u[eid] = (landing.u - self.u) * rate
    wanted.v[eid] = (landing.v - self.v) * rate
    wanted.height[eid] = rise * rate
    if (distance <= store.crossingSpeed[eid] * this.frame.dt) return this.land(eid)
    if (store.isVelocityOnly[eid]) {
      // A physics engine may give a body's centre as its position, which is above the floor.
      const { agentHeight, snapRadius } = store.navMesh.ground
      if (self.distanceTo(landing) <= snapRadius / 2 && rise <= agentHeight / 8 && rise >= -agentHeight) this.land(eid)
      else if ((store.patience[eid] -= this.frame.dt) < 0) this.giveUp(eid)
      return
    }
    self.u += wanted.u[eid] * this.frame.dt
    self.v += wanted.v[eid] * this.frame.dt
    self.height += wanted.height[eid] * this.frame.dt
    self.polygon = NO_POLYGON
    place(store, eid, self)
  }

  private giveUp(eid: number): void {
    const { store } = this
    store.crossing[eid] = NO_CROSSING
    forgetPlace(store, eid)
    store.paths.clear(eid)
  }

  private land(eid: number): void {
    const { store, landing } = this
    const { paths } = store
    store.crossing[eid] = NO_CROSSING
    store.wanted.height[eid] = 0
    store.navMesh.settle(landing, store.sheet[eid])
    place(store, eid, landing)
    if (paths.next[eid] < paths.count[eid]) aimAtCorner(store, eid, paths.next[eid] + 1)
    if (store.travel[eid] === Travel.Queued) store.travel[eid] = Travel.Unplanned
  }
}
