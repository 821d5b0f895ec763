import { map, test } from '../../program/flow.ts'
import { FALSE, TRUE } from '../../program/terms.ts'
import { FAILURE, SUCCESS, type Outcome } from '../../base/status.ts'
import { builtIn, type BuiltIn } from './built-in.ts'

const remap = (success: Outcome, failure: Outcome, description: string): BuiltIn<{}, 'decorator'> =>
  builtIn({ kind: 'decorator', description, lower: (_, node) => map(node.children[0], success, failure) })

export const invert = remap(FAILURE, SUCCESS, "Swaps its child's success and failure.")
export const forceSuccess = remap(SUCCESS, SUCCESS, 'Succeeds however its child ends.')
export const forceFailure = remap(FAILURE, FAILURE, 'Fails however its child ends.')

export const succeed = builtIn({ kind: 'condition', description: 'Succeeds at once.', lower: () => test(TRUE) })
export const fail = builtIn({ kind: 'condition', description: 'Fails at once.', lower: () => test(FALSE) })
