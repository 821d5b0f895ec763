import type { LogEntry } from '../program/engine-calls.ts'
import type { WorldBindings } from './blackboard/bindings.ts'
import type { Generations } from './blackboard/entities.ts'
import type { EntityIds } from './blackboard/entity-ids.ts'
import type { WorldColumns } from './blackboard/world-columns.ts'
import { quote } from '../base/wording.ts'
import type { Outcome } from '../base/status.ts'
import type { ClaimCounts } from './claims.ts'
import type { Faults } from './faults.ts'

export function checkDt(dt: number): void {
  if (Number.isFinite(dt) && dt >= 0) return
  throw new RangeError(`dt must be a finite number of seconds, 0 or more, not ${quote(dt)}.`)
}

export class Clock {
  // Not whole numbers at first, so that V8 stores them as doubles from the start and never has to deoptimise.
  now = 0.5
  /** What `now` was before the system's latest tick. */
  before = 0.5
  systemDt = 0.5
  /** The current agent's `dt`, which is more than the system's if it has skipped ticks. */
  dt = 0.5

  constructor() {
    this.now = this.before = this.systemDt = this.dt = 0
  }

  advance(dt: number): void {
    this.before = this.now
    this.now += dt
    this.systemDt = this.dt = dt
  }
}

export const LARGEST_BATCH = 256

/** Agents of one pool that the schedule has picked, each with its `dt`. It lasts only until they have ticked. */
export class Batch {
  readonly slots = new Int32Array(LARGEST_BATCH)
  readonly dts = new Float64Array(LARGEST_BATCH)
}

/** What all the pools of one world share. */
export interface Environment {
  readonly world: object
  readonly clock: Clock
  readonly batch: Batch
  readonly ids: EntityIds
  readonly generations: Generations
  readonly worldColumns: WorldColumns
  readonly bindings: WorldBindings
  readonly faults: Faults
  /** By the name of a semaphore that has a target. */
  readonly claimCounts: Map<string, ClaimCounts>
  readonly sleep: boolean | 'eager'
  readonly wake: (id: number) => void
  readonly onFinish: ((eid: number, status: Outcome) => void) | undefined
  readonly onLog: (entry: LogEntry) => void
}
