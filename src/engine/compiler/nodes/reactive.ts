import { step, StepOp } from '../../program/flow.ts'
import { FAILURE, SUCCESS, type Outcome } from '../../base/status.ts'
import { builtIn } from './built-in.ts'
import { childColumn } from './choice.ts'
import { lowerChildless } from './ordered.ts'

const reactive = (proceedOn: Outcome, preempt: 'beforeStart' | 'afterTick', description: string) =>
  builtIn({
    kind: 'composite',
    description,
    params: {
      preempt: {
        type: 'enum',
        values: ['beforeStart', 'afterTick'],
        default: preempt,
        literal: true,
        description:
          'When a later, running child is halted: before an earlier child starts an action, or after that child has ticked.',
      },
    },
    lower(params, node) {
      const lanes = node.children
      if (lanes.length === 0) return lowerChildless(proceedOn, node)
      const column = childColumn(node, 'decider')
      return step(StepOp.Reactive, { lanes, proceedOn, column, preempts: params.preempt === 'beforeStart' })
    },
  })

export const reactiveSequence = reactive(
  SUCCESS,
  'afterTick',
  'A sequence that begins at its first child on every tick.',
)
export const reactiveSelector = reactive(
  FAILURE,
  'beforeStart',
  'A selector that begins at its first child on every tick.',
)
