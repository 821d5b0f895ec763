import { step, StepOp, type Flow } from '../program/flow.ts'
import { TermOp, TRUE } from '../program/terms.ts'

function mayHalt(flow: Flow): boolean {
  if (flow.kind !== 'step') return false
  const { op, term, lanes = [] } = flow
  // A While step that only evaluates its term on each tick counts as one with the step inside it, whose choice the term
  // may prepare.
  if (op === StepOp.While && term!.op === TermOp.Then && term!.right === TRUE) return mayHalt(lanes[0])
  return lanes.length > 0 && op !== StepOp.Ensure && op !== StepOp.Hold
}

/** Whether one of a node's own steps is a Hold. */
export const isHold = (flow: Flow): boolean =>
  flow.kind === 'chain' ? flow.parts.some(isHold) : flow.kind === 'step' && flow.op === StepOp.Hold

/**
 * For a node with a Hold step somewhere below it: puts the step of its own that halts children, if it has one, inside a
 * Patient step. `addColumn` gives that one's column.
 */
export function withPatience(flow: Flow, addColumn: () => number): Flow {
  if (flow.kind === 'chain') return { ...flow, parts: flow.parts.map((part) => withPatience(part, addColumn)) }
  if (flow.kind === 'map' || flow.kind === 'loop') return { ...flow, body: withPatience(flow.body, addColumn) }
  return mayHalt(flow) ? step(StepOp.Patient, { lanes: [flow], column: addColumn() }) : flow
}
