import { FAILURE, RUNNING, SUCCESS, type Status } from '../base/status.ts'
import { Phase, StepOp } from '../program/flow.ts'
import type { StepTable } from '../program/tables.ts'
import type { Cell } from './blackboard/cell.ts'
import { haltInPass, haltLane, PASS_ENDED } from './halting.ts'
import type { Pool } from './pool.ts'
import { TakeBack } from './take-back.ts'

/** Thrown from a halt that a Hold delays, to the Patient step round the step that asked for the halt. */
const HELD = Object.freeze({ reason: 'A halt is held up, so the node that asked for it must wait.' })

/** A Patient step's column holds this or one of the two outcomes. This means that its step is to decide again. */
const AFRESH = RUNNING

/** The Hold and Patient steps of one pool, for both back ends. Only a tree that has any gets one. */
export class Holds {
  /** What one of the game's decorators or composites last returned. */
  private outcome: Status = RUNNING
  /** Whether such a node's `haltChild` has been delayed in the current tick. */
  private isChildHeld = false
  private readonly steps: StepTable
  private readonly takeBack: TakeBack
  /** The Patient step that `HELD` is for, and a lane whose attempt it must take back, or -1. */
  private patient = -1
  private attempt = -1
  /** Each run of an outermost Patient step has a number. By Hold step: the run in which it last ticked. */
  private readonly tickedIn: Float64Array
  private round = 0
  private depth = 0

  constructor(private readonly pool: Pool) {
    this.steps = pool.tables.steps
    this.takeBack = new TakeBack(pool)
    this.tickedIn = new Float64Array(this.steps.op.length)
  }

  runHold(step: number): Status {
    const { pool, steps } = this
    const body = steps.firstLane[step]
    this.tickedIn[step] = this.round
    if (steps.laneCount[step] === 1) return pool.runner!.tickLane(body)
    if (this.isInBody(step)) {
      const status = pool.runner!.tickLane(body)
      if (status === RUNNING) return status
      this.endBody(step, status)
    }
    if (pool.runner!.tickLane(body + 1) === RUNNING) return RUNNING
    // There is no outcome if a reload has made the running body the exit.
    return (pool.cells[steps.column[step] + 1].value as Status | 0) || SUCCESS
  }

  runPatient(step: number): Status {
    if (this.depth++ === 0) this.round++
    try {
      return this.runAsker(step)
    } finally {
      this.depth--
      this.isChildHeld = false
    }
  }

  /**
   * If the halt is delayed, the node's tick goes on, as it may be about to end. Ticked again later, it would only
   * restart the child.
   */
  haltChild(lane: number): void {
    if (this.isChildHeld) return
    const { lanes } = this.pool.tables
    try {
      haltInPass(this.pool, lane)
    } catch (thrown) {
      if (thrown !== HELD || this.patient !== lanes.owner[this.steps.lane[lanes.owner[lane]]]) throw thrown
      this.isChildHeld = true
    }
  }

  /** Throws out of the tick of a game's node that must wait for a delayed halt, before it runs another child. */
  leaveIfHeld(): void {
    if (!this.isChildHeld) return
    this.isChildHeld = false
    throw HELD
  }

  /** Takes the result of the tick of a game's decorator or composite. If that ends the node, the end is delayed too. */
  noteOutcome(outcome: Status): Status {
    if (outcome === RUNNING && !this.pool.pass.ended) this.leaveIfHeld()
    this.isChildHeld = false
    return (this.outcome = outcome)
  }

  /** Called before each halt within a pass, and throws if a Hold delays it. The arguments are those of `haltLane`. */
  soften(lane: number, aborted: boolean): void {
    const { pool, steps } = this
    const { lanes } = pool.tables
    const asker = aborted ? lanes.owner[lane] : pool.startedIn(lane)
    if (asker < 0 || !(aborted ? this.holds(lane) : this.holdsBelow(asker))) return
    const op: StepOp = steps.op[asker]
    const decider = aborted ? this.deciderOf(asker) : undefined
    const chosen = decider ? steps.firstLane[asker] + decider.value - 1 : -1
    const isPreempted = chosen >= 0 && lanes.preemptor[chosen] === chosen
    let result: Status = AFRESH
    if (op === StepOp.Cutoff) result = FAILURE
    if (op === StepOp.Parallel) result = pool.terms.statusOf(steps.term[asker])
    if (op === StepOp.Call && !aborted) result = this.outcome

    if (!isPreempted) {
      const { call } = pool.pass
      const isOver = aborted ? this.letGo(lane, lane + 1) : this.letGoBelow(asker)
      pool.pass.call = call
      if (isOver) return
    }
    if (decider) decider.value = lane - steps.firstLane[asker] + 1
    for (this.patient = asker; steps.op[this.patient] !== StepOp.Patient;)
      this.patient = lanes.owner[steps.lane[this.patient]]
    this.attempt = isPreempted ? chosen : -1
    pool.cells[steps.column[this.patient]].value = result
    throw HELD
  }

  private runAsker(patient: number): Status {
    const { pool, steps } = this
    const lane = steps.firstLane[patient]
    const asker = this.askerIn(lane)
    const awaited = pool.cells[steps.column[patient]]
    // A hard halt may have ended a wait.
    if (pool.startedIn(lane) < 0) awaited.value = 0
    for (;;) {
      const result = awaited.value as Status | 0
      if (result !== 0) {
        if (!this.letGoBelow(asker)) return RUNNING
        awaited.value = 0
        if (result !== AFRESH) return (this.halt(lane, false), result)
        const decider = this.deciderOf(asker)
        if (decider) decider.value = 0
      }
      if (this.takeBack.serves(asker) && this.holdsBelow(asker)) this.takeBack.note(asker)
      try {
        return pool.runner!.tickLane(lane)
      } catch (thrown) {
        if (thrown !== HELD || this.patient !== patient) throw thrown
      }
      if (this.attempt < 0) continue
      this.halt(this.attempt)
      this.takeBack.restore(asker)
    }
  }

  private isInBody(step: number): boolean {
    return this.steps.laneCount[step] > 1 && this.pool.cells[this.steps.column[step]].value !== Phase.Exit
  }

  private endBody(step: number, outcome: Status): void {
    this.pool.cells[this.steps.column[step]].value = Phase.Exit
    this.pool.cells[this.steps.column[step] + 1].value = outcome
  }

  /** The step that halts, in a Patient step's lane. A Choose step may be inside a While step of the same node. */
  private askerIn(lane: number): number {
    const { steps, lanes } = this.pool.tables
    const step = lanes.firstStep[lane]
    const inner = lanes.firstStep[steps.firstLane[step]]
    const isPrepared = steps.op[step] === StepOp.While && steps.op[inner] === StepOp.Choose
    return isPrepared && steps.node[inner] === steps.node[step] ? inner : step
  }

  private deciderOf(step: number): Cell | undefined {
    const { op, column } = this.steps
    return op[step] === StepOp.Reactive || op[step] === StepOp.Choose ? this.pool.cells[column[step]] : undefined
  }

  /** Whether a soft halt would leave anything of a lane running. */
  private holds(lane: number): boolean {
    const { pool, steps } = this
    const step = pool.startedIn(lane)
    if (step < 0) return false
    if (steps.op[step] !== StepOp.Hold) return this.holdsBelow(step)
    return steps.laneCount[step] > 1 || pool.startedIn(steps.firstLane[step]) >= 0
  }

  private holdsBelow(step: number): boolean {
    const { firstLane, laneCount } = this.steps
    for (let lane = firstLane[step]; lane < firstLane[step] + laneCount[step]; lane++) if (this.holds(lane)) return true
    return false
  }

  private letGoBelow(step: number): boolean {
    const { firstLane, laneCount } = this.steps
    return this.letGo(firstLane[step], firstLane[step] + laneCount[step])
  }

  /**
   * Takes a soft halt of some lanes as far as this pass can, and returns whether it is over. All stops come before any
   * tick.
   */
  private letGo(first: number, end: number): boolean {
    for (let lane = first; lane < end; lane++) this.prune(lane)
    let isOver = true
    for (let lane = first; lane < end; lane++) isOver = this.advance(lane) && isOver
    return isOver
  }

  /** Halts everything in a lane that no Hold protects. */
  private prune(lane: number): void {
    if (!this.holds(lane)) return this.halt(lane)
    const { op, firstLane, laneCount } = this.steps
    const step = this.pool.startedIn(lane)
    const unprotected = laneCount[step] - (op[step] === StepOp.Hold ? 1 : 0)
    for (let index = 0; index < unprotected; index++) this.prune(firstLane[step] + index)
  }

  /** Ticks what is left in a lane. Each step is halted once nothing runs below it. */
  private advance(lane: number): boolean {
    const { pool, steps } = this
    const step = pool.startedIn(lane)
    if (step < 0) return true
    const isHold = steps.op[step] === StepOp.Hold
    const last = steps.firstLane[step] + steps.laneCount[step] - 1
    let isOver = true
    for (let inner = steps.firstLane[step]; inner < (isHold ? last : last + 1); inner++)
      isOver = this.advance(inner) && isOver
    if (isOver && isHold) isOver = this.tickProtected(step, last)
    if (isOver) this.halt(lane)
    return isOver
  }

  private tickProtected(step: number, lane: number): boolean {
    const { pool } = this
    if (this.isInBody(step)) this.endBody(step, FAILURE)
    else if (this.tickedIn[step] === this.round) return false
    this.tickedIn[step] = this.round
    return pool.runner!.tickLane(lane) !== RUNNING
  }

  private halt(lane: number, aborted = true): void {
    haltLane(this.pool, lane, aborted)
    if (this.pool.pass.ended) throw PASS_ENDED
  }
}
