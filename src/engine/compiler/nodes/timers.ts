import { allOf, effect, step, StepOp, type Flow } from '../../program/flow.ts'
import { add, isOver, multiply, NOW, or, RANDOM, read, subtract, write, type Term } from '../../program/terms.ts'
import { amount, finiteAmount } from './amounts.ts'
import { builtIn, secondsParam, type Lowering } from './built-in.ts'

/** Notes the time of entry, then goes to a step whose term says whether the span is over. */
function timed(op: StepOp, seconds: Term, node: Lowering, lanes?: readonly Flow[]): Flow {
  const began = node.state('began', 'f64')
  return allOf(effect(write(began, NOW)), step(op, { term: isOver(began, seconds), lanes }))
}

export const wait = builtIn({
  kind: 'action',
  description: 'Runs for a while, then succeeds.',
  params: {
    seconds: secondsParam('How long to wait.'),
    upTo: { ...secondsParam('If given, each entry waits a random time between `seconds` and this.'), optional: true },
  },
  lower({ seconds, upTo }, node) {
    if (upTo === undefined) return timed(StepOp.Until, amount(seconds, 'seconds', node), node)
    if (typeof upTo === 'number' && typeof seconds === 'number' && upTo < seconds) {
      node.report.at('params', 'upTo').error(`"upTo" is ${upTo}, but must be at least "seconds", which is ${seconds}.`)
    }
    const drawn = node.state('drawn', 'f64')
    const [least, most] = [finiteAmount(seconds, 'seconds', node), finiteAmount(upTo, 'upTo', node)]
    const draw = add(least, multiply(RANDOM, subtract(most, least)))
    // An agent that was already waiting when a reload added `upTo` has drawn nothing.
    const span = or(read(drawn), least)
    return allOf(effect(write(drawn, draw)), timed(StepOp.Until, span, node))
  },
})

export const delay = builtIn({
  kind: 'decorator',
  description: 'Waits, then runs its child.',
  params: { seconds: secondsParam('How long to wait.') },
  lower: ({ seconds }, node) => allOf(timed(StepOp.Until, amount(seconds, 'seconds', node), node), node.children[0]),
})

export const timeout = builtIn({
  kind: 'decorator',
  description: 'Halts its child and fails if the child runs for too long.',
  params: { seconds: secondsParam('How long the child may run.') },
  lower: ({ seconds }, node) => timed(StepOp.Cutoff, amount(seconds, 'seconds', node), node, node.children),
})
