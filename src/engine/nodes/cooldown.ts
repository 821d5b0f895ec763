import { allOf, effect, step, StepOp, test, type Flow } from '../program/flow.ts'
import { add, hasCome, NOW, read, write } from '../program/terms.ts'
import { SUCCESS } from '../status.ts'
import { amount, builtIn, nameParam, secondsParam } from './built-in.ts'

/** Whether the first thing that a flow does is to ask a guard, whose refusal is then the flow's own. */
function opensWithGuard(flow: Flow): boolean {
  if (flow.kind === 'step') return flow.isGuard ?? (flow.lanes?.length === 1 && opensWithGuard(flow.lanes[0]))
  if (flow.kind === 'chain') return flow.proceedOn === SUCCESS && opensWithGuard(flow.parts[0])
  return opensWithGuard(flow.body)
}

export const cooldown = builtIn({
  kind: 'decorator',
  description: 'Fails without running its child for a while after the child ran. Never interrupts it.',
  params: {
    seconds: secondsParam('How long it cools.'),
    after: {
      type: 'enum',
      values: ['success', 'start', 'end'],
      default: 'success',
      literal: true,
      description: 'When cooling begins: as the child succeeds, is entered, or ends in any way.',
    },
    name: {
      ...nameParam("An agent's cooldowns of one name cool together, and game code can read or clear them."),
      optional: true,
    },
  },
  lower({ seconds, after, name }, node) {
    const until = name === undefined ? node.columns.add('f64', -Infinity) : node.columns.withName('cooldown', name)
    const isReady = test(hasCome(read(until)))
    const begin = write(until, add(NOW, amount(seconds)))
    const [child] = node.children
    if (after === 'success') return allOf(isReady, child, effect(begin))
    if (after === 'end') return allOf(isReady, step(StepOp.Ensure, { term: begin, lanes: [child] }))
    if (opensWithGuard(child)) {
      node.report.warning('It begins to cool even when the guard below it refuses. Put the guard above the cooldown.')
    }
    return allOf(isReady, effect(begin), child)
  },
})
