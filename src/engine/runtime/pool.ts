import { NO_ENTITY } from '../format/read-key.ts'
import { STATUS_COLUMN } from '../program/columns.ts'
import { ROOT_LANE } from '../program/tables.ts'
import { FAILURE } from '../status.ts'
import { bindCalls, type BoundCall } from './bound-call.ts'
import { ColumnStore } from './column-store.ts'
import type { Environment } from './environment.ts'
import { haltLane, PASS_ENDED } from './halting.ts'
import { TermEvaluator } from './term-evaluator.ts'
import type { Compiled, Runner } from './tree.ts'

/** The state of the pass that one agent is making through its tree. */
export class Pass {
  /** The call that is under way, to blame if it throws. */
  call = 0
  /** The agent was removed or has failed, so no more of its nodes may run. */
  ended = false
}

/** The agents of one tree in one world, with what it takes to tick and halt them. */
export class Pool extends ColumnStore {
  readonly pass = new Pass()
  readonly terms = new TermEvaluator(this)
  readonly calls: readonly BoundCall[] = bindCalls(this)
  runner: Runner | undefined
  private runnerCapacity = 0

  constructor(
    private readonly compiled: Compiled,
    environment: Environment,
  ) {
    super(compiled.tables, environment)
  }

  tick(): void {
    if (this.count === 0) return
    if (this.runnerCapacity !== this.capacity) {
      this.runner = this.compiled.start(this)
      this.runnerCapacity = this.capacity
    }
    // The try stands outside the loop over agents, where it costs nothing.
    for (let first = 0; first < this.count; first = this.slot.index + 1) {
      this.pass.ended = false
      try {
        return this.runner!.tickAgents(first, this.count)
      } catch (thrown) {
        this.endPass(thrown)
      }
    }
  }

  /** Halts any agent, even in the middle of another's pass or halt. */
  halt(slot: number): void {
    const { index: outerSlot } = this.slot
    const { index: outerEntity } = this.entity
    const { ended } = this.pass
    this.slot.index = slot
    this.entity.index = this.entities[slot]
    haltLane(this, ROOT_LANE)
    this.slot.index = outerSlot
    this.entity.index = outerEntity
    // Whoever was current may have been removed by one of those stops.
    this.pass.ended = ended || outerSlot === slot || this.entities[outerSlot] === NO_ENTITY
  }

  private endPass(thrown: unknown): void {
    const { faults } = this.environment
    if (thrown !== PASS_ENDED) faults.record(this.tables, this.pass.call, this.entity.index, thrown)
    haltLane(this, ROOT_LANE)
    this.cells[STATUS_COLUMN].data[this.slot.index] = FAILURE
    faults.deliver()
  }
}
