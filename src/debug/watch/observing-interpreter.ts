import { Flag, StepOp } from '../../engine/program/index.ts'
import { Interpreter } from '../../engine/runtime/index.ts'
import { FAILURE, RUNNING, SUCCESS, type Outcome, type Status } from '../../engine/base/index.ts'
import type { Shape } from '../shape.ts'
import { ENTRY } from './events.ts'
import type { PoolWatch } from './pool-watch.ts'

/** The interpreter, telling of each node that a jump leaves or enters. */
export class ObservingInterpreter extends Interpreter {
  private readonly shape: Shape
  /** The innermost step that is under way, or -1, and how it has ended, or 0. */
  private step = -1
  private outcome: Outcome | 0 = 0
  private slot = -1
  private isHeard = false

  constructor(private readonly watch: PoolWatch) {
    super(watch.pool)
    this.shape = watch.shape
  }

  override tickLane(lane: number): Status {
    try {
      return super.tickLane(lane)
    } catch (thrown) {
      // The game's own composite may catch it and go on.
      this.abandon(this.slot)
      throw thrown
    }
  }

  /**
   * An agent's pass is cut short. The engine halts the steps that are marked as started, but a condition never is,
   * and an action no longer is while it stops. The nodes that such a step was in are halted here.
   */
  abandon(slot: number): void {
    const { step, outcome, shape, watch } = this
    if (step < 0 || slot !== this.slot) return
    this.step = -1
    const lane = this.steps.lane[step]
    if (this.started[lane][slot] !== 0) return
    const exit = outcome === 0 ? undefined : shape.exits[step][outcome]
    if (exit) watch.tell(exit.node, exit.outcome)
    watch.tellHalts(exit ? shape.parent[exit.node] : shape.nodeOfStep[step], lane)
  }

  protected override tickAgent(slot: number): void {
    if (this.flags[slot] & Flag.Idle) return
    this.slot = slot
    this.isHeard = this.watch.beginPass(slot)
    try {
      super.tickAgent(slot)
    } catch (thrown) {
      this.abandon(slot)
      throw thrown
    }
  }

  protected override runLane(lane: number, slot: number, from: number): Status {
    const { steps, watch, step: outer } = this
    const { nodeOfStep, exits, parent, above } = this.shape
    const started = this.started[lane]
    const base = this.lanes.firstStep[lane] - 1
    let mark = from || started[slot] || 1
    // The lowest node that is started.
    let open = started[slot] === 0 ? above[lane] : nodeOfStep[base + mark]
    let status: Status = RUNNING
    while (mark > 0) {
      const step = base + mark
      if (nodeOfStep[step] !== open) this.enter(nodeOfStep[step], open)
      open = nodeOfStep[step]
      this.step = step
      this.outcome = 0
      const op: StepOp = steps.op[step]
      if (op === StepOp.Call) status = this.runCall(step, slot, started, mark)
      else if (op === StepOp.Test) status = this.pool.terms.isTrue(steps.term[step]) ? SUCCESS : FAILURE
      else status = this.runOther(step, slot, started, mark)
      if (status === RUNNING) break
      for (let exit = exits[step][status]; exit; exit = exit.next) {
        if (this.isHeard) watch.tell(exit.node, exit.outcome)
        open = parent[exit.node]
      }
      mark = status === SUCCESS ? steps.onSuccess[step] : steps.onFailure[step]
    }
    this.step = outer
    this.outcome = 0
    return status === RUNNING ? status : (-mark as Status)
  }

  protected override finish(step: number, outcome: Outcome): void {
    this.step = step
    this.outcome = outcome
    super.finish(step, outcome)
  }

  private enter(node: number, open: number): void {
    const parent = this.shape.parent[node]
    if (parent > open) this.enter(parent, open)
    this.watch.tally?.enter(this.pool.entity.index, node)
    if (this.isHeard) this.watch.tell(node, ENTRY)
  }
}
