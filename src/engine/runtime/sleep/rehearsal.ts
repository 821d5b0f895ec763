import { FAILURE, RUNNING, SUCCESS, type Status } from '../../base/status.ts'
import { RANDOM_COLUMN, STATUS_COLUMN } from '../../program/columns.ts'
import { Phase, StepOp } from '../../program/flow.ts'
import { ROOT_LANE } from '../../program/tables.ts'
import type { Pool } from '../pool.ts'
import { RehearsedTerms } from './rehearsed-terms.ts'
import { Wishes } from './wishes.ts'

/** In place of a status: the pass would change something. */
const RESTLESS = 0

type Forecast = Status | typeof RESTLESS

/**
 * Goes through an agent's next pass as the interpreter would, but gives up at the first thing that would change. If there
 * is none, each later pass is the same too, until something in `wishes` changes.
 */
export class Rehearsal {
  readonly wishes: Wishes
  /** The step at which the last rehearsal gave up. */
  culprit = 0
  private readonly terms: RehearsedTerms
  private slot = 0

  constructor(private readonly pool: Pool) {
    this.wishes = new Wishes(pool)
    this.terms = new RehearsedTerms(pool, this.wishes)
  }

  /** Not for use within a pass. Throws what a node's `canSleep` throws. */
  changesNothing(slot: number): boolean {
    const { pool, wishes } = this
    pool.turnTo((this.slot = slot))
    pool.pass.ended = this.terms.isRestless = false
    wishes.clear()
    if (this.runLane(ROOT_LANE) !== pool.cells[STATUS_COLUMN].data[slot] || this.terms.isRestless) return false
    wishes.read(RANDOM_COLUMN)
    return wishes.deadline > wishes.now
  }

  private runLane(lane: number): Forecast {
    const { pool, terms } = this
    const { steps, lanes } = pool.tables
    const started = pool.cells[lanes.started[lane]].data[this.slot]
    const base = lanes.firstStep[lane] - 1
    if (started > 0) this.wishes.read(lanes.started[lane])
    // A loop may come round to the very step that it was resumed at.
    const isLooping = started > 0 && steps.op[base + started] === StepOp.Yield
    let mark = isLooping ? steps.onSuccess[base + started] : started || 1
    this.culprit = base + (started || 1)
    while (mark > 0) {
      const step = (this.culprit = base + mark)
      const status = this.decide(step, mark === started)
      if (status === RESTLESS || terms.isRestless) return this.giveUp()
      this.culprit = step
      if ((status === RUNNING) !== (mark === started)) return this.giveUp()
      if (status === RUNNING) return RUNNING
      mark = status === SUCCESS ? steps.onSuccess[step] : steps.onFailure[step]
    }
    return started > 0 ? this.giveUp() : (-mark as Status)
  }

  private giveUp(): Forecast {
    this.terms.isRestless = true
    return RESTLESS
  }

  /** Evaluates a step's own term, which may come after its lanes have set `culprit` to other steps. */
  private asks(step: number): boolean {
    this.culprit = step
    return this.terms.holds(this.pool.tables.steps.term[step])
  }

  private decide(step: number, isStarted: boolean): Forecast {
    const { steps } = this.pool.tables
    const lane = steps.firstLane[step]
    const op: StepOp = steps.op[step]
    switch (op) {
      case StepOp.Test:
        return this.asks(step) ? SUCCESS : FAILURE
      case StepOp.Until:
        return this.asks(step) ? SUCCESS : RUNNING
      case StepOp.Yield:
        return RUNNING
      case StepOp.Call:
        return isStarted && this.terms.canSleep(steps.call[step]) ? this.runChildren(step) : RESTLESS
      case StepOp.While:
        return this.asks(step) && !this.terms.isRestless ? this.runLane(lane) : FAILURE
      case StepOp.Cutoff: {
        const status = this.runLane(lane)
        return status === RUNNING && this.asks(step) ? FAILURE : status
      }
      case StepOp.Ensure: {
        const status = this.runLane(lane)
        if (status === SUCCESS || status === FAILURE) this.asks(step)
        return status
      }
      case StepOp.Redirect:
        return this.asks(step) || this.terms.isRestless ? RESTLESS : this.runLane(lane)
      case StepOp.Reactive:
        return this.runReactive(step)
      case StepOp.Choose:
        return this.runChoose(step)
      case StepOp.Parallel:
        return isStarted ? this.runParallel(step) : RESTLESS
      case StepOp.Hold:
        return this.runHold(step)
      case StepOp.Patient:
        return this.pool.cells[steps.column[step]].value === 0 ? this.runLane(lane) : RESTLESS
    }
  }

  /** One of the game's nodes that can sleep is taken to tick only its started children. */
  private runChildren(step: number): Forecast {
    const { firstLane, laneCount } = this.pool.tables.steps
    this.wishes.hasTicks = true
    for (let lane = firstLane[step]; lane < firstLane[step] + laneCount[step]; lane++)
      if (this.pool.startedIn(lane) >= 0 && this.runLane(lane) !== RUNNING) return RESTLESS
    return RUNNING
  }

  private runHold(step: number): Forecast {
    const { firstLane, laneCount, column } = this.pool.tables.steps
    const body = firstLane[step]
    if (laneCount[step] === 1) return this.runLane(body)
    return this.runLane(this.pool.cells[column[step]].value === Phase.Exit ? body + 1 : body) === RUNNING
      ? RUNNING
      : RESTLESS
  }

  private unlessTakenOver(step: number, lane: number, status: Forecast): Forecast {
    if (status === RESTLESS) return status
    const { column, firstLane } = this.pool.tables.steps
    this.culprit = step
    return this.pool.cells[column[step]].data[this.slot] === lane - firstLane[step] + 1 ? status : RESTLESS
  }

  private runReactive(step: number): Forecast {
    const { firstLane, laneCount, proceedOn } = this.pool.tables.steps
    for (let lane = firstLane[step]; ; lane++) {
      const status = this.runLane(lane)
      if (status !== proceedOn[step] || lane === firstLane[step] + laneCount[step] - 1)
        return this.unlessTakenOver(step, lane, status)
    }
  }

  private runChoose(step: number): Forecast {
    const { firstLane, term, proceedOn } = this.pool.tables.steps
    for (this.culprit = step; this.terms.isTrue(term[step]) && !this.terms.isRestless; this.culprit = step) {
      const lane = firstLane[step] + (this.terms.values[term[step]] | 0) - 1
      const status = this.runLane(lane)
      if (status === RESTLESS || status !== proceedOn[step]) return this.unlessTakenOver(step, lane, status)
    }
    return (proceedOn[step] as Status | 0) || FAILURE
  }

  private runParallel(step: number): Forecast {
    const { firstLane, laneCount, column, term } = this.pool.tables.steps
    for (let index = 0; index < laneCount[step]; index++) {
      const isFinished = this.pool.cells[column[step] + index].data[this.slot] !== 0
      if (!isFinished && this.runLane(firstLane[step] + index) !== RUNNING) return RESTLESS
    }
    this.culprit = step
    return this.terms.statusOf(term[step])
  }
}
