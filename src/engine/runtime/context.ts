import type { Cell } from './blackboard/cell.ts'
import { quote } from '../base/wording.ts'
import { CLAIMS, type Claimant } from '../program/claim-calls.ts'
import { WAKE, type Waker } from '../program/definitions/definition.ts'
import { LOG, type LogEntry, type Logger } from '../program/engine-calls.ts'
import type { Status } from '../base/status.ts'
import type { Clock, Environment } from './environment.ts'
import { haltInPass, PASS_ENDED } from './halting.ts'
import type { Pool } from './pool.ts'
import type { Dice } from './random.ts'

/** The `ctx` of one call in one pool. */
export class LeafContext implements Logger, Waker {
  readonly #environment: Environment
  readonly #clock: Clock
  readonly #dice: Dice
  readonly [CLAIMS]: Claimant

  constructor(
    pool: Pool,
    readonly state: object,
  ) {
    this.#environment = pool.environment
    this.#clock = pool.environment.clock
    this.#dice = pool.dice
    this[CLAIMS] = pool.claims
  }

  get dt(): number {
    return this.#clock.dt
  }

  get now(): number {
    return this.#clock.now
  }

  [LOG](entry: LogEntry): void {
    this.#environment.onLog(entry)
  }

  [WAKE](eid: number): void {
    this.#environment.wake(eid)
  }

  // A field, so that it can be destructured.
  readonly random = (): number => this.#dice.roll().value
}

// A separate function, to keep the methods that V8 should inline small.
function refuseChild(index: number, count: number): never {
  throw new RangeError(`There is no child ${quote(index)}: the node has ${count}, counted from 0.`)
}

export class ParentContext extends LeafContext {
  readonly childCount: number
  readonly #pool: Pool
  readonly #call: number
  readonly #firstLane: number
  /** The node is started while this holds its mark. */
  readonly #started: Cell
  readonly #mark: number

  constructor(pool: Pool, state: object, step: number) {
    super(pool, state)
    const { steps, lanes } = pool.tables
    const lane = steps.lane[step]
    this.#started = pool.cells[lanes.started[lane]]
    this.#mark = step - lanes.firstStep[lane] + 1
    this.childCount = steps.laneCount[step]
    this.#pool = pool
    this.#call = steps.call[step]
    this.#firstLane = steps.firstLane[step]
  }

  tickChild(index: number): Status {
    const lane = this.#laneToChange(index)
    this.#pool.holds?.leaveIfHeld()
    const status = this.#pool.runner!.tickLane(lane)
    this.#pool.pass.call = this.#call
    return status
  }

  haltChild(index: number): void {
    const lane = this.#laneToChange(index)
    if (this.#pool.holds) this.#pool.holds.haltChild(lane)
    else haltInPass(this.#pool, lane)
  }

  isChildStarted(index: number): boolean {
    return this.#pool.startedIn(this.#lane(index)) >= 0
  }

  #lane(index: number): number {
    if (!Number.isInteger(index) || index < 0 || index >= this.childCount) refuseChild(index, this.childCount)
    return this.#firstLane + index
  }

  /** Throws unless the node is started: a child that started under a stopped node would never get its own stop. */
  #laneToChange(index: number): number {
    const pool = this.#pool
    const lane = this.#lane(index)
    if (pool.pass.ended && pool.isInPass) throw PASS_ENDED
    if (this.#started.data[pool.slot.index] !== this.#mark)
      throw new Error('A node can run its children only from its tick.')
    return lane
  }
}
