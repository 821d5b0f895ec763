import { countOf } from '../../base/wording.ts'
import { storageForCount } from '../../program/columns.ts'
import { allOf, effect, firstOf, opposite, step, StepOp, test, type Flow, type StepFlow } from '../../program/flow.ts'
import { FALSE, TermOp, type Term } from '../../program/terms.ts'
import type { Lowering } from './built-in.ts'

// What the composites that pick their children by a term have in common.

/** A column that numbers the node's running child from 1, with 0 for none. */
export const childColumn = (node: Lowering, role: string): number =>
  node.state(role, storageForCount(node.children.length), { points: 'atRunning' })

export function choose(node: Lowering, term: Term, fields: Partial<StepFlow> = {}): Flow {
  return step(StepOp.Choose, {
    term,
    lanes: node.children,
    ...fields,
    column: fields.column ?? childColumn(node, 'decider'),
  })
}

/** The same flow, but it evaluates a term whenever it fails. */
export const onFailure = (flow: Flow, term: Term): Flow => firstOf(flow, opposite(effect(term)))

/** Marks a child that a literal 0 rules out, so that the search for dead branches finds it. */
export const unlessZero = (term: Term, flow: Flow): Flow =>
  term.op === TermOp.Constant && term.value <= 0 ? allOf(test(FALSE), flow) : flow

export function checkOneForEachChild(name: string, list: readonly unknown[], node: Lowering): void {
  if (list.length === node.children.length) return
  const counts = `${countOf(list.length, 'entry', 'entries')} for ${countOf(node.children.length, 'child', 'children')}`
  node.report.at('params', name).error(`"${name}" has ${counts}. Give one for each child, in order.`)
}
