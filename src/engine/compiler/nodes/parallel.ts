import { countOf } from '../../base/wording.ts'
import { step, StepOp } from '../../program/flow.ts'
import { and, atLeast, constant, equal, join, or, read, TermOp, type Term } from '../../program/terms.ts'
import { FAILURE, RUNNING, SUCCESS, type Outcome } from '../../base/status.ts'
import { builtIn } from './built-in.ts'
import { lowerChildless } from './ordered.ts'

const COUNT = { type: 'integer', min: 1, or: ['all', 'one'], literal: true } as const

export const parallel = builtIn({
  kind: 'composite',
  description: 'Ticks all its unfinished children, then ends if enough have succeeded or failed.',
  params: {
    success: { ...COUNT, default: 'all', description: 'How many children must succeed.' },
    failure: { ...COUNT, default: 'one', description: 'How many children must fail.' },
  },
  lower(params, node) {
    const lanes = node.children
    const [enoughSuccesses, enoughFailures] = (['success', 'failure'] as const).map((name) => {
      const count = params[name]
      if (typeof count === 'number' && count > lanes.length) {
        const children = countOf(lanes.length, 'child', 'children')
        node.report.at('params', name).error(`"${name}" is ${count}, but the node has only ${children}.`)
      }
      return constant(count === 'all' ? lanes.length : count === 'one' ? 1 : count)
    })
    if (lanes.length === 0) return lowerChildless(SUCCESS, node)

    const outcomes = lanes.map((_, child) => node.state('outcome', 'u8', { child }))
    const count = (outcome: Outcome): Term =>
      join(
        TermOp.Add,
        outcomes.map((column) => equal(read(column), constant(outcome))),
      )
    const status = or(
      and(atLeast(count(SUCCESS), enoughSuccesses), constant(SUCCESS)),
      and(or(atLeast(count(FAILURE), enoughFailures), join(TermOp.And, outcomes.map(read))), constant(FAILURE)),
      constant(RUNNING),
    )
    return step(StepOp.Parallel, { lanes, column: outcomes[0], term: status })
  },
})
