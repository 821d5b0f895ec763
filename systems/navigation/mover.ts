import { hasArrived, place, Travel, type NavigationStore } from '../../components/navigation.ts'
import { MOST_CORNERS } from '../../src/navigation/path-finder.ts'
import { Separation } from '../../src/navigation/separation.ts'
import { Spot } from '../../src/navigation/spot.ts'

/** Radians a second. */
const TURN_RATE = 10
/** The share of an overlap that is undone in a second, were it to stay as it is. */
const PUSH_RATE = 20
/** Metres a second. */
const FASTEST_PUSH = 5

/** Takes one frame's step for an agent. */
export class Mover {
  readonly separation: Separation
  /** A field, so that it is not boxed for each agent. */
  dt = NaN
  private readonly step = new Spot()
  private readonly push = new Spot()

  constructor(private readonly store: NavigationStore) {
    this.separation = new Separation(store.position, store.radius, store.navMesh.locator.storeyHeight)
  }

  move(eid: number, self: Spot): void {
    const { store, step } = this
    step.u = step.v = 0
    if (store.travel[eid] === Travel.Steered) {
      step.u = store.velocityU[eid] * this.dt
      step.v = store.velocityV[eid] * this.dt
    } else if (store.nextCorner[eid] < store.cornerCount[eid] && !hasArrived(store, eid)) {
      this.stepAlongPath(eid, self)
    }
    if (step.u !== 0 || step.v !== 0) this.turn(eid)
    if (store.isPushable[eid]) this.addPush(eid)
    if (step.u === 0 && step.v === 0) return
    step.u += self.u
    step.v += self.v
    store.navMesh.surface.slide(self, step)
    place(store, eid, self)
  }

  private stepAlongPath(eid: number, self: Spot): void {
    const { store, step } = this
    const corner = eid * MOST_CORNERS + store.nextCorner[eid]
    step.u = store.corners.u[corner] - self.u
    step.v = store.corners.v[corner] - self.v
    const distance = Math.sqrt(step.u ** 2 + step.v ** 2)
    const stride = store.speed[eid] > 0 ? store.speed[eid] * this.dt : 0
    const share = distance > stride ? stride / distance : 1
    step.u *= share
    step.v *= share
    if (share === 1) store.nextCorner[eid]++
  }

  private turn(eid: number): void {
    const { heading } = this.store
    const wanted = Math.atan2(this.step.v, this.step.u)
    const turns = (wanted - heading[eid]) / (2 * Math.PI)
    const remaining = (turns - Math.round(turns)) * 2 * Math.PI
    const most = TURN_RATE * this.dt
    heading[eid] = wanted - remaining + Math.max(-most, Math.min(most, remaining))
  }

  private addPush(eid: number): void {
    const { push, step, dt } = this
    this.separation.pushOn(eid, push)
    if (push.u === 0 && push.v === 0) return
    // Each of two agents gives way by at most half.
    const share = Math.min(0.5, PUSH_RATE * dt, (FASTEST_PUSH * dt) / Math.sqrt(push.u ** 2 + push.v ** 2))
    // A walker also sidesteps, always to the same hand, or two who meet head-on would push at each other for good.
    const sidestep = step.u * push.u + step.v * push.v < 0 ? 0.5 : 0
    step.u += (push.u - push.v * sidestep) * share
    step.v += (push.v + push.u * sidestep) * share
  }
}
