import { allOf, beforeEachTick, effect } from '../../program/flow.ts'
import { and, FALSE, inTurn, isOver, NOW, or, read, TRUE, write } from '../../program/terms.ts'
import { amount } from './amounts.ts'
import { builtIn, secondsParam } from './built-in.ts'

export const service = builtIn({
  kind: 'decorator',
  description: "Calls one of the game's services on entry, and again at an interval while its child runs.",
  params: {
    run: { type: 'call', description: 'The service, with any arguments: `scan(target, 10)`.' },
    seconds: secondsParam('The time from one call to the next.'),
  },
  lower({ run, seconds }, node) {
    const last = node.state('last', 'f64')
    const isNew = node.state('isNew', 'u8')
    const whenDue = and(
      or(read(isNew), isOver(last, amount(seconds, 'seconds', node))),
      inTurn(write(isNew, FALSE), write(last, NOW), run),
    )
    return allOf(effect(write(isNew, TRUE)), beforeEachTick(whenDue, node.children[0]))
  },
})
