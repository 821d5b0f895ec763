import { AGAIN, allOf, effect, firstOf, loop, map, opposite, test, type Flow } from '../program/flow.ts'
import { atLeast, constant, increment, write } from '../program/terms.ts'
import { SUCCESS } from '../status.ts'
import { amount, builtIn, type Amount, type Lowering } from './built-in.ts'

const COUNT = { type: 'integer', min: 0, max: 0x7fff_ffff, optional: true } as const

function whileSucceeding(body: Flow, times: Amount | undefined, node: Lowering): Flow {
  if (times === undefined) return loop(allOf(body, AGAIN))
  const runs = node.state('runs', 'i32')
  return firstOf(
    test(atLeast(constant(0), amount(times))),
    allOf(
      effect(write(runs, constant(0))),
      loop(allOf(body, firstOf(test(atLeast(increment(runs), amount(times))), AGAIN))),
    ),
  )
}

export const repeat = builtIn({
  kind: 'decorator',
  description: 'Runs its child again after each success, at most once a tick. A failure ends it.',
  params: { times: { ...COUNT, description: 'Successes until it succeeds. Without it there is no end.' } },
  lower: ({ times }, node) => whileSucceeding(node.children[0], times, node),
})

export const repeatUntilFailure = builtIn({
  kind: 'decorator',
  description: 'Runs its child again after each success, at most once a tick, and succeeds when the child fails.',
  lower: (_, node) => map(whileSucceeding(node.children[0], undefined, node), SUCCESS, SUCCESS),
})

export const retry = builtIn({
  kind: 'decorator',
  description: 'Runs its child again after each failure, at most once a tick. A success ends it.',
  params: { attempts: { ...COUNT, description: 'Failures until it fails. Without it there is no end.' } },
  lower: ({ attempts }, node) => opposite(whileSucceeding(opposite(node.children[0]), attempts, node)),
})
