import { allOf, effect, test } from '../../program/flow.ts'
import { FALSE, increment, less, read } from '../../program/terms.ts'
import { amount } from './amounts.ts'
import { builtIn } from './built-in.ts'

export const limit = builtIn({
  kind: 'decorator',
  description: "Runs its child a limited number of times in the agent's life, and fails after that.",
  params: {
    times: { type: 'integer', min: 0, max: 0x7fff_ffff, description: 'How many times the child may be entered.' },
  },
  lower({ times }, node) {
    const entries = node.state('entries', 'i32')
    return allOf(
      test(times === 0 ? FALSE : less(read(entries), amount(times, 'times', node))),
      effect(increment(entries)),
      node.children[0],
    )
  },
})
