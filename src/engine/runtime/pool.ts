import { Flag, FLAGS_COLUMN, RANDOM_COLUMN, STATUS_COLUMN } from '../program/columns.ts'
import { StepOp } from '../program/flow.ts'
import { ROOT_LANE } from '../program/tables.ts'
import { FAILURE, type Outcome } from '../base/status.ts'
import { bindCalls, type BoundCall } from './bound-call.ts'
import { Claims } from './claims.ts'
import { ColumnStore } from './column-store.ts'
import type { Environment } from './environment.ts'
import { haltLane, PASS_ENDED } from './halting.ts'
import { Holds } from './holds.ts'
import { objectColumnsOf } from './object-state.ts'
import type { PoolObserver } from './observers.ts'
import { Dice } from './random.ts'
import { Rounds } from './sleep/rounds.ts'
import { TermEvaluator } from './term-evaluator.ts'
import type { Backend, Compiled, Runner } from './tree.ts'

/** The state of the pass that one agent is making through its tree. */
export class Pass {
  /** The call that is under way, to blame if it throws. */
  call = 0
  /** The agent was halted from outside its tree, or has failed, so no more of its nodes may run. */
  ended = false
  failed = false
}

/** The agents of one tree in one world, with what it takes to tick and halt them. */
export class Pool extends ColumnStore {
  readonly pass = new Pass()
  readonly dice = new Dice(this.cells[RANDOM_COLUMN])
  readonly terms = new TermEvaluator(this)
  /** The columns of the objects in its nodes' `ctx.state`. */
  readonly objectState = this.tables.calls.flatMap(objectColumnsOf)
  readonly holds: Holds | undefined = this.tables.steps.op.includes(StepOp.Hold) ? new Holds(this) : undefined
  readonly claims: Claims = new Claims(this)
  calls: readonly BoundCall[] = bindCalls(this)
  readonly rounds: Rounds = new Rounds(this)
  runner: Runner | undefined
  /** Called for each halt that comes from outside a pass. */
  onHalt: ((slot: number) => void) | undefined
  observer: PoolObserver | undefined
  /** If ids have versions: the id of the agent for which a node was last called. */
  lastCalled = 0
  /** While `halt` has made some agent current, the slot of the agent whose pass it interrupts. Otherwise -1. */
  private interrupted = -1
  private backend: Backend

  constructor(
    readonly compiled: Compiled,
    environment: Environment,
  ) {
    super(compiled.tables, environment)
    this.backend = compiled.start
  }

  /** Between ticks, any back end can take over from another, as all running state is in the columns. */
  switchBackend(backend: Backend): void {
    this.backend = backend
    this.runnerCapacity = 0
  }

  get isInPass(): boolean {
    return this.interrupted < 0
  }

  override halt(slot: number, lane = ROOT_LANE, isKept?: readonly boolean[]): void {
    this.onHalt?.(slot)
    this.sleepers.wake(slot)
    const outer = this.interrupted
    if (this.isInPass) this.interrupted = this.slot.index
    if (slot === this.interrupted) this.pass.ended = true
    // The clock's `dt` may belong to another agent, whose leaf is the caller.
    const { clock } = this.environment
    const { dt } = clock
    clock.dt = clock.systemDt
    this.visit(slot, () => (this.observer ? this.observer.interrupt(lane, isKept) : haltLane(this, lane)))
    clock.dt = dt
    this.interrupted = outer
  }

  /** One of the current agent's calls has thrown. */
  fail(call: number, cause: unknown): void {
    // The call may have removed its entity, and spawned another with the same index.
    const id = (this.entities[this.slot.index] < 0 && this.lastCalled) || this.environment.ids.idOf(this.entity.index)
    this.environment.faults.record(this.tables, call, id, cause)
    this.cells[STATUS_COLUMN].data[this.slot.index] = FAILURE
    if (this.isInPass) this.pass.ended = this.pass.failed = true
  }

  /** The current agent's root has ended. */
  finish(): void {
    const flags = this.cells[FLAGS_COLUMN].data
    const slot = this.slot.index
    if ((flags[slot] & (Flag.RunsOnce | Flag.Vacated)) !== Flag.RunsOnce) return
    flags[slot] |= Flag.Finished
    this.announceFinish(this.entity.index, this.cells[STATUS_COLUMN].data[slot] as Outcome)
  }

  /** Ticks the slots from `first` up to `end` or, with `isBatch`, that range of the environment's batch. */
  tick(isBatch: boolean, first: number, end: number): void {
    if (this.runnerCapacity !== this.capacity) {
      this.runner = this.backend(this)
      this.runnerCapacity = this.capacity
    }
    // The try stands outside the loop over agents, where it costs nothing.
    for (; first < end; first++) {
      this.pass.ended = this.pass.failed = false
      try {
        return isBatch ? this.runner!.tickBatch(first, end) : this.runner!.tickAgents(first, end)
      } catch (thrown) {
        this.endPass(thrown)
        first = isBatch ? this.environment.batch.slots.indexOf(this.slot.index, first) : this.slot.index
      }
    }
  }

  private announceFinish(eid: number, status: Outcome): void {
    const { faults, ids, onFinish } = this.environment
    faults.guard(() => onFinish?.(ids.idOf(eid), status))
    // The callback may have halted this agent, but its pass is over anyway, and the next agent's must not be cut.
    this.pass.ended = false
  }

  private endPass(thrown: unknown): void {
    if (thrown !== PASS_ENDED) this.fail(this.pass.call, thrown)
    haltLane(this, ROOT_LANE)
    if (this.pass.failed) this.finish()
    this.environment.faults.deliver()
  }
}
