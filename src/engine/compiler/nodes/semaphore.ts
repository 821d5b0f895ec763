import { dropClaim, hasRoomAt, takeClaim } from '../../program/claim-calls.ts'
import type { Variable } from '../../program/columns.ts'
import { allOf, effect, step, StepOp, test, type Flow } from '../../program/flow.ts'
import {
  and,
  atLeast,
  constant,
  equal,
  FALSE,
  increment,
  inTurn,
  less,
  or,
  read,
  readEntity,
} from '../../program/terms.ts'
import { amount } from './amounts.ts'
import { builtIn, nameParam, type Amount, type Lowering } from './built-in.ts'

function forTarget(name: string, target: Variable, permits: Amount, node: Lowering): Flow {
  const { names } = node
  const claimed = node.entityState('claimed')
  const victim = readEntity(claimed.column)
  const isSameTarget = and(atLeast(victim, FALSE), equal(victim, readEntity(target.column)))
  const inside = step(StepOp.Ensure, { term: names.invoke(dropClaim, { name, claimed }), lanes: node.children })
  return allOf(
    test(
      permits === 0
        ? FALSE
        : inTurn(amount(permits, 'permits', node), names.invoke(hasRoomAt, { name, target, permits })),
    ),
    effect(names.invoke(takeClaim, { name, target, claimed })),
    step(StepOp.While, { term: isSameTarget, lanes: [inside] }),
  )
}

export const semaphore = builtIn({
  kind: 'decorator',
  description: 'Limits how many agents run its child at once, per group or per target. Fails if no permit is free.',
  params: {
    name: nameParam('Semaphores of one name share their permits, across all trees.'),
    permits: { type: 'integer', min: 0, default: 1, description: 'How many agents may run the child at once.' },
    target: {
      type: 'entity',
      optional: true,
      description: 'If given, permits are counted for each target entity, across all groups.',
    },
  },
  lower({ name, permits, target }, node) {
    if (target !== undefined) return forTarget(name, target as Variable, permits, node)
    const inside = node.columns.withName('semaphore', name)
    // An agent counts once, or its permit for a running branch would keep it out of a better branch.
    const held = node.columns.withName('permit', name)
    return allOf(
      test(permits === 0 ? FALSE : or(read(held), less(read(inside), amount(permits, 'permits', node)))),
      effect(and(equal(increment(held), constant(1)), increment(inside))),
      step(StepOp.Ensure, { term: or(increment(held, -1), increment(inside, -1)), lanes: node.children, column: held }),
    )
  },
})
