import { allOf, effect, step, StepOp, test } from '../program/flow.ts'
import { isOver, NOW, write } from '../program/terms.ts'
import { amount, builtIn, secondsParam } from './built-in.ts'

export const cooldown = builtIn({
  kind: 'decorator',
  description: 'Fails without running its child for a while after the child ran. Never interrupts it.',
  params: {
    seconds: secondsParam('How long it cools.'),
    after: {
      type: 'enum',
      values: ['success', 'start', 'end'],
      default: 'success',
      literal: true,
      description: 'When cooling begins: as the child succeeds, is entered, or ends in any way.',
    },
  },
  lower({ seconds, after }, node) {
    const began = node.column('f64', -Infinity)
    const isReady = test(isOver(began, amount(seconds)))
    const begin = write(began, NOW)
    const [child] = node.children
    if (after === 'start') return allOf(isReady, effect(begin), child)
    if (after === 'success') return allOf(isReady, child, effect(begin))
    return allOf(isReady, step(StepOp.Ensure, { term: begin, lanes: [child] }))
  },
})
