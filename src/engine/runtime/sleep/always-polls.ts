import { StepOp } from '../../program/flow.ts'
import { ROOT_LANE, type Tables } from '../../program/tables.ts'
import { TermOp } from '../../program/terms.ts'

/** True if every pass of a tree is sure to call a node that has no `canSleep`. A rehearsal would then be wasted. */
export function alwaysPolls({ steps, lanes, terms, calls }: Tables): boolean {
  const isPolled = (call: number): boolean => !calls[call].definition.canSleep
  const termPolls = (term: number): boolean =>
    term >= 0 && (terms.op[term] === TermOp.Ask ? isPolled(terms.operand[term]) : termPolls(terms.left[term]))

  function stepPolls(step: number): boolean {
    const op: StepOp = steps.op[step]
    if (op === StepOp.Call) return isPolled(steps.call[step])
    if (op === StepOp.Reactive) return lanePolls(steps.firstLane[step])
    return [StepOp.Test, StepOp.While, StepOp.Choose].includes(op) && termPolls(steps.term[step])
  }

  /** A pass begins a lane at its first step, or at one that can stay started. A door lasts for only one pass. */
  function lanePolls(lane: number): boolean {
    const first = lanes.firstStep[lane]
    for (let step = first; step < first + lanes.firstDoor[lane] - 1; step++)
      if ((step === first || steps.op[step] !== StepOp.Test) && !stepPolls(step)) return false
    return true
  }
  return lanePolls(ROOT_LANE)
}
