import { allOf, effect, step, StepOp, type Flow } from '../program/flow.ts'
import { isOver, NOW, write } from '../program/terms.ts'
import { amount, builtIn, secondsParam, type Amount, type Lowering } from './built-in.ts'

/** Notes the time of entry, then goes to a step whose term says whether the span is over. */
function timed(op: StepOp, seconds: Amount, node: Lowering, lanes?: readonly Flow[]): Flow {
  const began = node.column('f64')
  return allOf(effect(write(began, NOW)), step(op, { term: isOver(began, amount(seconds)), lanes }))
}

export const wait = builtIn({
  kind: 'action',
  description: 'Runs for a while, then succeeds.',
  params: { seconds: secondsParam('How long to wait.') },
  lower: ({ seconds }, node) => timed(StepOp.Until, seconds, node),
})

export const delay = builtIn({
  kind: 'decorator',
  description: 'Waits, then runs its child.',
  params: { seconds: secondsParam('How long to wait.') },
  lower: ({ seconds }, node) => allOf(timed(StepOp.Until, seconds, node), node.children[0]),
})

export const timeout = builtIn({
  kind: 'decorator',
  description: 'Halts its child and fails if the child runs for too long.',
  params: { seconds: secondsParam('How long the child may run.') },
  lower: ({ seconds }, node) => timed(StepOp.Cutoff, seconds, node, node.children),
})
