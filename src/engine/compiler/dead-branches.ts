import type { Reporter } from '../format/reporter.ts'
import { quote } from '../base/wording.ts'
import { StepOp } from '../program/flow.ts'
import { ROOT_LANE, type Tables } from '../program/tables.ts'
import { TermOp } from '../program/terms.ts'
import { FAILURE, SUCCESS } from '../base/status.ts'

// This looks at the steps rather than at node types, so it holds for every node without knowing any.

/** A set of outcomes. The two statuses are different bits. */
const EITHER = SUCCESS | FAILURE

/** A term's value, where it follows from literals alone. */
function fixedValue({ terms }: Tables, term: number): number | undefined {
  const isConstant = (row: number): boolean => terms.op[row] === TermOp.Constant
  const [left, right] = [terms.left[term], terms.right[term]]
  if (terms.op[term] === TermOp.GreaterOrEqual && isConstant(left) && isConstant(right)) {
    return Number(terms.constant[left] >= terms.constant[right])
  }
  return isConstant(term) ? terms.constant[term] : undefined
}

/** The nodes that hold a step which some run could get to. */
function reachableNodes(tables: Tables): Set<number> {
  const { steps, lanes, nodes } = tables
  const reached = new Set<number>()

  function outcomesOfStep(step: number): number {
    const op: StepOp = steps.op[step]
    const fixed = steps.term[step] < 0 ? undefined : fixedValue(tables, steps.term[step])
    const first = steps.firstLane[step]
    if (op === StepOp.Test) return fixed === undefined ? EITHER : fixed ? SUCCESS : FAILURE
    if (op === StepOp.Until || op === StepOp.Yield) return SUCCESS
    if (op === StepOp.While && fixed === 0) return FAILURE
    if (op === StepOp.While || op === StepOp.Cutoff) return outcomesOfLane(first) | (fixed ? 0 : FAILURE)
    if (op === StepOp.Hold && steps.laneCount[step] > 1) outcomesOfLane(first + 1)
    if ([StepOp.Ensure, StepOp.Redirect, StepOp.Hold, StepOp.Patient].includes(op)) return outcomesOfLane(first)
    let outcomes = 0
    for (let lane = first; lane < first + steps.laneCount[step]; lane++) {
      const ofLane = outcomesOfLane(lane)
      outcomes = (outcomes & ~steps.proceedOn[step]) | ofLane
      if (op === StepOp.Reactive && !(ofLane & steps.proceedOn[step])) break
    }
    return op === StepOp.Reactive ? outcomes : EITHER
  }

  function outcomesOfLane(lane: number): number {
    let outcomes = 0
    const marks = new Set([1])
    for (const mark of marks) {
      const step = lanes.firstStep[lane] + mark - 1
      for (let node = steps.node[step]; node >= 0 && !reached.has(node); node = nodes.parent[node]) reached.add(node)
      const possible = outcomesOfStep(step)
      for (const target of [possible & SUCCESS && steps.onSuccess[step], possible & FAILURE && steps.onFailure[step]]) {
        if (target > 0) marks.add(target)
        else outcomes |= -target
      }
    }
    return outcomes
  }

  outcomesOfLane(ROOT_LANE)
  return reached
}

export function warnOfDeadBranches(tables: Tables, reporters: readonly Reporter[]): void {
  const { nodes } = tables
  const reached = reachableNodes(tables)
  for (const [node, parent] of nodes.parent.entries()) {
    if (reached.has(node) || !reached.has(parent)) continue
    reporters[node].warning(
      `This branch can never run: no outcome of what comes before it under ${quote(nodes.info[parent].id)} leads here.`,
    )
  }
}
