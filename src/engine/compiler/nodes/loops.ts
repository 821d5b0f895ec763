import { AGAIN, allOf, effect, firstOf, loop, map, opposite, test, type Flow } from '../../program/flow.ts'
import { atLeast, constant, increment, write, type Term } from '../../program/terms.ts'
import { SUCCESS } from '../../base/status.ts'
import { amount } from './amounts.ts'
import { builtIn, type Amount, type Lowering } from './built-in.ts'

const COUNT = { type: 'integer', min: 0, max: 0x7fff_ffff, optional: true } as const

const countOf = (count: Amount | undefined, param: string, node: Lowering): Term | undefined =>
  count === undefined ? undefined : amount(count, param, node)

function whileSucceeding(body: Flow, times: Term | undefined, node: Lowering): Flow {
  if (times === undefined) return loop(allOf(body, AGAIN))
  const runs = node.state('runs', 'i32')
  return firstOf(
    test(atLeast(constant(0), times)),
    allOf(effect(write(runs, constant(0))), loop(allOf(body, firstOf(test(atLeast(increment(runs), times)), AGAIN)))),
  )
}

export const repeat = builtIn({
  kind: 'decorator',
  description: 'Runs its child again after each success, at most once a tick. A failure ends it.',
  params: { times: { ...COUNT, description: 'How many successes make it succeed. No limit by default.' } },
  lower: ({ times }, node) => whileSucceeding(node.children[0], countOf(times, 'times', node), node),
})

export const repeatUntilFailure = builtIn({
  kind: 'decorator',
  description: 'Runs its child again after each success, at most once a tick, and succeeds when the child fails.',
  lower: (_, node) => map(whileSucceeding(node.children[0], undefined, node), SUCCESS, SUCCESS),
})

export const retry = builtIn({
  kind: 'decorator',
  description: 'Runs its child again after each failure, at most once a tick. A success ends it.',
  params: { attempts: { ...COUNT, description: 'How many failures make it fail. No limit by default.' } },
  lower: ({ attempts }, node) =>
    opposite(whileSucceeding(opposite(node.children[0]), countOf(attempts, 'attempts', node), node)),
})
