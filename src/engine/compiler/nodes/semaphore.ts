import { allOf, effect, step, StepOp, test } from '../../program/flow.ts'
import { and, constant, equal, FALSE, increment, less, or, read } from '../../program/terms.ts'
import { amount } from './amounts.ts'
import { builtIn, nameParam } from './built-in.ts'

export const semaphore = builtIn({
  kind: 'decorator',
  description: "Runs its child if few enough of the agent's group are inside, and otherwise fails.",
  params: {
    name: nameParam('Semaphores of one name count together, in all trees.'),
    permits: { type: 'integer', min: 0, default: 1, description: 'How many agents may be inside at once.' },
  },
  lower({ name, permits }, node) {
    const inside = node.columns.withName('semaphore', name)
    // An agent counts once, or its permit for a running branch would keep it out of a better one.
    const held = node.columns.withName('permit', name)
    return allOf(
      test(permits === 0 ? FALSE : or(read(held), less(read(inside), amount(permits, 'permits', node)))),
      effect(and(equal(increment(held), constant(1)), increment(inside))),
      step(StepOp.Ensure, { term: or(increment(held, -1), increment(inside, -1)), lanes: node.children, column: held }),
    )
  },
})
