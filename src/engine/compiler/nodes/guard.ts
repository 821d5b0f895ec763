import { allOf, step, StepOp, test } from '../../program/flow.ts'
import { less, read, write } from '../../program/terms.ts'
import { builtIn } from './built-in.ts'
import { selector } from './ordered.ts'

export const guard = builtIn({
  kind: 'decorator',
  description: 'Runs its child only if an expression is true.',
  params: {
    when: { type: 'expression', result: 'boolean', description: 'The expression to test on entry.' },
    abort: {
      type: 'enum',
      values: ['self', 'none', 'lowerPriority', 'both'],
      default: 'self',
      literal: true,
      description:
        "What it interrupts: its child when false (self), its selector's later children when true (lowerPriority), both or none.",
    },
  },
  lower({ when, abort }, node) {
    let term = when
    if (abort === 'lowerPriority' || abort === 'both') {
      if (node.parent !== selector) {
        const rule = `A guard whose "abort" is "${abort}" must be a direct child of a selector.`
        node.report.at('params', 'abort').error(`${rule} Move it, or use "self" under a reactiveSelector.`)
      }
      const lastAnswer = node.state('lastAnswer', 'u8')
      term = write(lastAnswer, when)
      node.wakeWhen(less(read(lastAnswer), term))
    }
    return abort === 'self' || abort === 'both'
      ? step(StepOp.While, { term, lanes: node.children })
      : allOf(test(term), node.children[0])
  },
})
