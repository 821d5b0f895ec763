import type { ColumnList } from '../../program/columns.ts'
import { beforeEachTick, step, StepOp, type Flow } from '../../program/flow.ts'
import { FALSE, inTurn, join, read, TermOp, write } from '../../program/terms.ts'
import { builtIn, nameParam } from './built-in.ts'

/** Makes each pass begin by taking in the events that were sent, in place of those of the pass before. */
export function receiveEvents(root: Flow, columns: ColumnList): Flow {
  const deliveries = Array.from(columns.named.pendingEvent, ([name, pending]) => {
    const sent = columns.withName('sentEvent', name)
    return inTurn(write(pending, read(sent)), write(sent, FALSE))
  })
  return deliveries.length === 0 ? root : beforeEachTick(join(TermOp.Then, deliveries), root)
}

export const waitForEvent = builtIn({
  kind: 'action',
  description: 'Runs until an event is pending, then succeeds.',
  params: { name: nameParam('The name under which game code sends it.') },
  lower: ({ name }, node) => step(StepOp.Until, { term: node.names.event(name) }),
})
