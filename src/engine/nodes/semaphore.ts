import { allOf, effect, step, StepOp, test } from '../program/flow.ts'
import { increment, less, read } from '../program/terms.ts'
import { amount, builtIn, nameParam } from './built-in.ts'

export const semaphore = builtIn({
  kind: 'decorator',
  description: "Runs its child if few enough of the agent's group are inside, and otherwise fails.",
  params: {
    name: nameParam('Semaphores of one name count together, in all trees.'),
    permits: { type: 'integer', min: 0, default: 1, description: 'How many agents may be inside at once.' },
  },
  lower({ name, permits }, node) {
    const inside = node.columns.withName('semaphore', name)
    return allOf(
      test(less(read(inside), amount(permits))),
      effect(increment(inside)),
      step(StepOp.Ensure, { term: increment(inside, -1), lanes: node.children }),
    )
  },
})
