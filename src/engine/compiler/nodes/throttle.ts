import { allOf, effect, firstOf, opposite, test, type Flow } from '../../program/flow.ts'
import {
  add,
  binary,
  constant,
  FALSE,
  inTurn,
  less,
  multiply,
  not,
  NOW,
  or,
  RANDOM,
  read,
  subtract,
  TermOp,
  TIME_TOLERANCE,
  TRUE,
  write,
  type Term,
} from '../../program/terms.ts'
import { finiteAmount } from './amounts.ts'
import { builtIn, secondsParam } from './built-in.ts'

export const throttle = builtIn({
  kind: 'decorator',
  description: "Returns its child's last result, without running it again, until the agent's current period ends.",
  params: { seconds: secondsParam("The length of a period. Each agent's periods have their own random offset.") },
  lower({ seconds }, node) {
    const [until, offset, answer] = [
      node.state('until', 'f64', { initial: -Infinity }),
      node.state('offset', 'f32'),
      node.state('answer', 'u8'),
    ]
    const period = finiteAmount(seconds, 'seconds', node)
    const now = add(NOW, constant(TIME_TOLERANCE))
    // Periods lie on a grid, so agents stay spread out even after something has made them all ask at once.
    const remainder = binary(
      TermOp.Remainder,
      add(now, multiply(or(read(offset), write(offset, RANDOM)), period)),
      period,
    )
    // A period of 0 leaves NaN.
    const intoPeriod = typeof seconds === 'number' && seconds > 0 ? remainder : or(remainder, FALSE)
    const keep = (result: Term): Flow =>
      effect(inTurn(write(answer, result), write(until, subtract(add(now, period), intoPeriod))))
    const isFresh = less(now, read(until))
    const ask = allOf(test(not(isFresh)), firstOf(allOf(node.children[0], keep(TRUE)), opposite(keep(FALSE))))
    return firstOf(ask, test(read(answer)))
  },
})
