import { allOf, effect, Phase, step, StepOp } from '../../program/flow.ts'
import { constant, write } from '../../program/terms.ts'
import { builtIn } from './built-in.ts'
import { childColumn } from './choice.ts'

export const uninterruptible = builtIn({
  kind: 'decorator',
  description: 'Lets its child finish when the tree would halt it. The branch that would replace it waits.',
  lower: (_, node) => step(StepOp.Hold, { lanes: node.children }),
})

export const windDown = builtIn({
  kind: 'composite',
  description:
    'Runs its first child. When that ends or is halted, runs the second to its end. Returns the result of the first.',
  children: { min: 2, max: 2 },
  lower(_, node) {
    const [phase] = [childColumn(node, 'phase'), node.state('result', 'u8')]
    return allOf(effect(write(phase, constant(Phase.Body))), step(StepOp.Hold, { lanes: node.children, column: phase }))
  },
})
