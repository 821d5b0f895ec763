import { createBodyGrid, type BodyGrid } from '../space/body-grid.ts'
import { createKinship, type Kinship } from './kinship.ts'
import type { NavigationStore } from './store.ts'
import { turnToBearing, Turning } from './turning.ts'

/** Each navigator looks about this often a second, and the grid is sorted as often. */
export const LOOKS_PER_SECOND = 10

/** The floats of one navigator in `bodies`: all that others read of it most, in half a cache line. */
export const enum Body {
  U,
  V,
  Height,
  Radius,
  /** In the last frame. */
  VelocityU,
  VelocityV,
  /** The move that it means to make in this one, and then what its contacts leave of that. */
  StepU,
  StepV,
  Size,
}

/** How much of a frame a navigator needs. */
export const enum Work {
  /** It has made its step already. */
  None,
  /** It is among others, but far from any edge, corner or goal. */
  Contacts,
  All,
}

export const enum Touch {
  Moved = 1,
  /** By one who is not going its way. */
  Opposed = 2,
  /** By one whom it cannot move. */
  Barred = 4,
}

/** A list of entity ids. */
class Roll {
  readonly ids: Int32Array
  count = 0

  constructor(capacity: number) {
    this.ids = new Int32Array(capacity)
  }

  add(eid: number): void {
    this.ids[this.count++] = eid
  }
}

/** What the stages of a frame hand on to each other. It all follows from the store, so none of it is saved. */
export class Frame {
  /** By ascending id. */
  navigators: Int32Array = new Int32Array(0)
  // Fields, since V8 boxes the floats that cross a call.
  dt = NaN
  perSecond = NaN
  /** Differs from one frame to the next. */
  number = 0
  /** It is the turn to look of those whose quirks are among the `quirksDue` from `firstQuirk` on, which counts two rounds. */
  firstQuirk = 0
  quirksDue = 0
  /** A new round of looks begins. */
  isNewRound = false
  readonly grid: BodyGrid
  /** One for all stages, since V8 builds a closure's arrays into its code only if there is just one of it. */
  readonly kinship: Kinship
  private readonly turning = new Turning()
  // By entity id.
  readonly bodies: Float32Array
  readonly work: Uint8Array
  readonly touch: Uint8Array
  /** Those with `Work.All`, those who began the frame with `Work.Contacts`, and the others who are to look about. */
  readonly active: Roll
  readonly jostling: Roll
  readonly lookers: Roll

  constructor(private readonly store: NavigationStore) {
    const { capacity, sortedU, sortedV, radius } = store
    this.grid = createBodyGrid({ u: sortedU, v: sortedV, radius })
    this.bodies = new Float32Array(capacity * Body.Size)
    this.kinship = createKinship(store, this.bodies)
    this.work = new Uint8Array(capacity)
    this.touch = new Uint8Array(capacity)
    ;[this.active, this.jostling, this.lookers] = [0, 1, 2].map(() => new Roll(capacity))
  }

  setLength(dt: number): void {
    this.dt = this.turning.dt = dt
    this.perSecond = dt > 0 ? 1 / dt : 0
  }

  begin(): void {
    const { counters } = this.store
    const before = counters.looks
    const after = before + Math.min(1, this.dt * LOOKS_PER_SECOND)
    this.firstQuirk = (before * 256) & 0x1ff
    this.quirksDue = ((after * 256) | 0) - ((before * 256) | 0)
    this.isNewRound = (after | 0) !== (before | 0)
    counters.looks = after % 256
    counters.frames = (counters.frames + 1) & 0xff
    this.number = (this.number + 1) & 0x3fffffff
    this.active.count = this.jostling.count = this.lookers.count = 0
  }

  /** Turns its heading towards its bearing, as far as one frame allows. */
  readonly turn = (eid: number): void => turnToBearing(this.store, eid, this.turning)

  /** Has a navigator go through all the stages that are left. One who has coasted takes that step back. */
  activate(eid: number): void {
    const { store, bodies, work } = this
    if (work[eid] === Work.All) return
    if (work[eid] === Work.None) {
      store.position.u[eid] = store.placed.u[eid] = bodies[eid * Body.Size + Body.U]
      store.position.v[eid] = store.placed.v[eid] = bodies[eid * Body.Size + Body.V]
    }
    store.coast[eid] = 0
    work[eid] = Work.All
    this.active.add(eid)
  }
}
