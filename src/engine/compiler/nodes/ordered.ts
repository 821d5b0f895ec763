import { chain, step, StepOp, test, type Flow } from '../../program/flow.ts'
import { FALSE, TRUE } from '../../program/terms.ts'
import { FAILURE, SUCCESS, type Outcome } from '../../base/status.ts'
import { builtIn, type Lowering } from './built-in.ts'

export function lowerChildless(outcome: Outcome, { report }: Lowering): Flow {
  report.warning(`It has no children, so it always ${outcome === SUCCESS ? 'succeeds' : 'fails'}.`)
  return test(outcome === SUCCESS ? TRUE : FALSE)
}

export const sequence = builtIn({
  kind: 'composite',
  description: 'Runs its children in order while they succeed, resuming at the running one.',
  lower: (_, node) => (node.children.length > 0 ? chain(SUCCESS, node.children) : lowerChildless(SUCCESS, node)),
})

export const selector = builtIn({
  kind: 'composite',
  description: 'Tries its children in order while they fail, resuming at the running one.',
  lower(_, node) {
    if (node.children.length === 0) return lowerChildless(FAILURE, node)
    const choices = chain(FAILURE, node.children)
    return node.wakers.some(Boolean) ? step(StepOp.Redirect, { lanes: [choices], wakers: node.wakers }) : choices
  },
})
