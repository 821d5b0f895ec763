import type { Reporter } from '../format/reporter.ts'
import { quote } from '../format/wording.ts'
import { StepOp } from '../program/flow.ts'
import { ROOT_LANE, type Tables } from '../program/tables.ts'
import { TermOp } from '../program/terms.ts'
import { FAILURE, SUCCESS } from '../status.ts'

// These look at the steps rather than at node types, so they hold for every node without knowing any.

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
    if (op === StepOp.Ensure || op === StepOp.Redirect) return outcomesOfLane(first)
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

/** The step of an action that a lane starts without having asked anything. */
function unconditionalAction({ steps, lanes, calls }: Tables, top: number): number | undefined {
  for (let lane = top, mark = 1; mark > 0;) {
    const step = lanes.firstStep[lane] + mark - 1
    const op: StepOp = steps.op[step]
    if (op === StepOp.Call) return calls[steps.call[step]].definition.kind === 'action' ? step : undefined
    if (op === StepOp.Test && steps.onSuccess[step] === steps.onFailure[step]) mark = steps.onSuccess[step]
    else if (op === StepOp.While || op === StepOp.Choose || steps.laneCount[step] === 0) return undefined
    else [lane, mark] = [steps.firstLane[step], 1]
  }
  return undefined
}

export function warnOfDoubtfulFlow(tables: Tables, reporters: readonly Reporter[]): void {
  const { steps, lanes, nodes } = tables
  const reached = reachableNodes(tables)
  for (const [node, parent] of nodes.parent.entries()) {
    if (reached.has(node) || !reached.has(parent)) continue
    const reason = 'what comes before it never ends, or never in the way that leads here'
    reporters[node].warning(`This branch can never run: under ${quote(nodes.info[parent].id)}, ${reason}.`)
  }

  for (const [lane, owner] of lanes.owner.entries()) {
    const action =
      lanes.preemptor[lane] === lane && steps.op[owner] === StepOp.Reactive
        ? unconditionalAction(tables, lane)
        : undefined
    if (action === undefined) continue
    reporters[steps.node[action]].warning(
      `No condition comes before this action, so it starts on every tick on which ${quote(nodes.info[steps.node[owner]].id)} ` +
        'runs a later child, and halts that child. Put a condition or a guard before it, or set "preempt" to "afterTick".',
    )
  }
}
