import type { NumberArray } from './blackboard/cell.ts'
import { Flag, FLAGS_COLUMN, STATUS_COLUMN } from '../program/columns.ts'
import { StepOp } from '../program/flow.ts'
import { ROOT_LANE, type LaneTable, type StepTable } from '../program/tables.ts'
import { FAILURE, isStatus, RUNNING, SUCCESS, type Outcome, type Status } from '../base/status.ts'
import { refuseStatus } from './behavior-error.ts'
import { haltInPass, PASS_ENDED, preempt, takeOver } from './halting.ts'
import type { Pool } from './pool.ts'
import type { Backend, Runner } from './tree.ts'

/** Walks the tables. This is the reference for what each kind of step does; the generator mirrors it. */
export class Interpreter implements Runner {
  protected readonly steps: StepTable
  protected readonly lanes: LaneTable
  protected readonly started: readonly NumberArray[]
  protected readonly flags: NumberArray
  private readonly statuses: NumberArray

  constructor(protected readonly pool: Pool) {
    this.steps = pool.tables.steps
    this.lanes = pool.tables.lanes
    this.started = Array.from(this.lanes.started, (column) => pool.cells[column].data)
    this.flags = pool.cells[FLAGS_COLUMN].data
    this.statuses = pool.cells[STATUS_COLUMN].data
  }

  tickAgents(first: number, end: number): void {
    for (let slot = first; slot < end; slot++) this.tickAgent(slot)
  }

  tickBatch(first: number, end: number): void {
    const { clock, batch } = this.pool.environment
    for (let index = first; index < end; index++) {
      clock.dt = batch.dts[index]
      this.tickAgent(batch.slots[index])
    }
  }

  tickLane(lane: number): Status {
    return this.runLane(lane, this.pool.slot.index, 0)
  }

  protected tickAgent(slot: number): void {
    if (this.flags[slot] & Flag.Idle) return
    this.pool.turnTo(slot)
    const status = (this.statuses[slot] = this.runLane(ROOT_LANE, slot, 0))
    if (status !== RUNNING) this.pool.finish()
  }

  /** Goes from the given mark, or else from the started step, or else from the first. */
  protected runLane(lane: number, slot: number, from: number): Status {
    const { steps } = this
    const started = this.started[lane]
    const base = this.lanes.firstStep[lane] - 1
    let mark = from || started[slot] || 1
    while (mark > 0) {
      const step = base + mark
      const op: StepOp = steps.op[step]
      let status: Status
      if (op === StepOp.Call) status = this.runCall(step, slot, started, mark)
      else if (op === StepOp.Test) status = this.pool.terms.isTrue(steps.term[step]) ? SUCCESS : FAILURE
      else status = this.runOther(step, slot, started, mark)
      if (status === RUNNING) return RUNNING
      mark = status === SUCCESS ? steps.onSuccess[step] : steps.onFailure[step]
    }
    return -mark as Status
  }

  protected runCall(step: number, slot: number, started: NumberArray, mark: number): Status {
    const { pool } = this
    const { pass } = pool
    const call = this.steps.call[step]
    const { isAction, start, run, params, ctx } = pool.calls[call]
    pass.call = call
    if (started[slot] !== mark) {
      if (isAction) preempt(pool, this.steps.lane[step])
      started[slot] = mark
      start?.(pool.environment.world, pool.entity.index, params, ctx)
      if (pass.ended) throw PASS_ENDED
    }
    const status = run(pool.environment.world, pool.entity.index, params, ctx)
    if (pass.ended) throw PASS_ENDED
    if (status === RUNNING) return status
    if (!isStatus(status)) refuseStatus(status)
    this.finish(step, status)
    return status
  }

  protected runOther(step: number, slot: number, started: NumberArray, mark: number): Status {
    const isEntering = started[slot] !== mark
    started[slot] = mark
    const status = this.decide(step, slot, isEntering)
    if (status !== RUNNING) this.finish(step, status)
    return status
  }

  protected finish(step: number, _outcome: Outcome): void {
    haltInPass(this.pool, this.steps.lane[step], false)
  }

  private decide(step: number, slot: number, isEntering: boolean): Status {
    const { terms } = this.pool
    const term = this.steps.term[step]
    const lane = this.steps.firstLane[step]
    switch (this.steps.op[step] as Exclude<StepOp, StepOp.Call | StepOp.Test>) {
      case StepOp.Until:
        return terms.isTrue(term) ? SUCCESS : RUNNING
      case StepOp.Yield:
        return isEntering ? RUNNING : SUCCESS
      case StepOp.While:
        return terms.isTrue(term) ? this.runLane(lane, slot, 0) : FAILURE
      case StepOp.Cutoff: {
        const status = this.runLane(lane, slot, 0)
        return status === RUNNING && terms.isTrue(term) ? FAILURE : status
      }
      case StepOp.Ensure:
        return this.runLane(lane, slot, 0)
      case StepOp.Redirect: {
        const from = terms.isTrue(term) ? terms.values[term] | 0 : 0
        if (from > 0) haltInPass(this.pool, lane)
        return this.runLane(lane, slot, from)
      }
      case StepOp.Reactive:
        return this.runReactive(step, slot)
      case StepOp.Choose:
        return this.runChoose(step, slot)
      case StepOp.Parallel:
        return this.runParallel(step, slot, isEntering)
      case StepOp.Hold:
        return this.pool.holds!.runHold(step)
      case StepOp.Patient:
        return this.pool.holds!.runPatient(step)
    }
  }

  private runReactive(step: number, slot: number): Status {
    const { steps } = this
    const first = steps.firstLane[step]
    const last = first + steps.laneCount[step] - 1
    for (let lane = first; ; lane++) {
      const status = this.runLane(lane, slot, 0)
      if (status === steps.proceedOn[step] && lane < last) continue
      takeOver(this.pool, lane)
      return status
    }
  }

  private runChoose(step: number, slot: number): Status {
    const { steps, pool } = this
    const proceedOn = steps.proceedOn[step]
    while (pool.terms.isTrue(steps.term[step])) {
      const lane = steps.firstLane[step] + (pool.terms.values[steps.term[step]] | 0) - 1
      if (proceedOn === 0) takeOver(pool, lane)
      const status = this.runLane(lane, slot, 0)
      if (status === proceedOn) continue
      takeOver(pool, lane)
      return status
    }
    return (proceedOn as Status | 0) || FAILURE
  }

  private runParallel(step: number, slot: number, isEntering: boolean): Status {
    const { steps, pool } = this
    const outcomes = steps.column[step]
    for (let index = 0; isEntering && index < steps.laneCount[step]; index++)
      pool.cells[outcomes + index].data[slot] = 0
    for (let index = 0; index < steps.laneCount[step]; index++) {
      if (pool.cells[outcomes + index].data[slot] !== 0) continue
      const status = this.runLane(steps.firstLane[step] + index, slot, 0)
      if (status !== RUNNING) pool.cells[outcomes + index].data[slot] = status
    }
    return pool.terms.statusOf(steps.term[step])
  }
}

export const interpreterBackend: Backend = (pool) => new Interpreter(pool)
