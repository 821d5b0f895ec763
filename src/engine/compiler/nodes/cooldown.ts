import { allOf, effect, step, StepOp, test } from '../../program/flow.ts'
import { add, binary, hasCome, NOW, read, TermOp, write } from '../../program/terms.ts'
import { finiteAmount } from './amounts.ts'
import { builtIn, nameParam, secondsParam } from './built-in.ts'

export const cooldown = builtIn({
  kind: 'decorator',
  description: 'After its child has run, fails without running it for a while. Never interrupts the child.',
  params: {
    seconds: secondsParam('How long the cooldown lasts.'),
    after: {
      type: 'enum',
      values: ['success', 'start', 'end'],
      default: 'success',
      literal: true,
      description: 'When the cooldown begins: as the child succeeds, starts, or ends in any way.',
    },
    name: {
      ...nameParam("An agent's cooldowns of one name share a timer, which game code can read or clear."),
      optional: true,
    },
  },
  lower({ seconds, after, name }, node) {
    const until =
      name === undefined ? node.state('until', 'f64', { initial: -Infinity }) : node.columns.withName('cooldown', name)
    const isReady = test(hasCome(read(until)))
    const begin = write(until, binary(TermOp.Max, read(until), add(NOW, finiteAmount(seconds, 'seconds', node))))
    const [child] = node.children
    if (after === 'success') return allOf(isReady, child, effect(begin))
    if (after === 'end') return allOf(isReady, step(StepOp.Ensure, { term: begin, lanes: [child] }))
    return allOf(isReady, effect(begin), child)
  },
})
