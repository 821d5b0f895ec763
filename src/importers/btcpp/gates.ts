import { quote } from '../../engine/format/wording.ts'
import type { NodeSketch } from '../sketch.ts'
import { not, type Formula } from './script/operands.ts'
import { readSteps, readTest } from './script/scripts.ts'
import type { Branch, Outcome, Visit } from './visit.ts'

/** Runs a branch if a test holds, and otherwise another. */
export function gate(visit: Visit, test: Formula, recheck: boolean, branch: NodeSketch, otherwise: NodeSketch): Branch {
  if (otherwise.type === 'fail' && !otherwise.isOwn && !otherwise.label && !otherwise.description)
    return visit.make('guard', () => ({ when: test.text(), abort: recheck ? undefined : 'none' }), [branch])
  return visit.make('ifElse', () => ({ when: test.text(), recheck: recheck && undefined }), [branch, otherwise])
}

/** Follows a branch with steps that depend on its result, and keeps the result. */
export function followedBy(visit: Visit, branch: Branch, onSuccess: Branch[], onFailure: Branch[]): Branch {
  const succeeding = visit.inTurn([branch, ...onSuccess])
  if (onFailure.length === 0) return succeeding
  return visit.over('selector', succeeding, visit.over('forceFailure', visit.inTurn(onFailure)))
}

/** Wraps a branch in what its `_skipIf`, `_onSuccess` and like attributes ask for. */
export function withConditions(visit: Visit, inner: Branch): Branch {
  const { attributes, place } = visit.element
  const code = (name: string): string => attributes.get(name)?.trim() ?? ''
  const stepsAfter = (outcome: Outcome): Branch[] =>
    [outcome === 'success' ? '_onSuccess' : '_onFailure', '_post'].flatMap((name) => readSteps(code(name), visit))

  let branch = inner
  const [onSuccess, onFailure] = [stepsAfter('success'), stepsAfter('failure')]
  const stepsIfSkipped = inner.skipped === 'success' ? onSuccess : onFailure
  if (stepsIfSkipped.length > 0) branch = visit.withoutSkip(branch)
  let { skipped } = branch
  branch = followedBy(visit, branch, onSuccess, onFailure)
  if (code('_onHalted')) {
    visit.warn(
      `No node runs on a halt, so ${quote(code('_onHalted'))} goes to a decorator "OnHalted" for you to write.`,
    )
    branch = visit.project.job.own('OnHalted').node([['code', code('_onHalted')]], [branch], place)
  }

  for (const name of ['_while', '_skipIf'].filter(code)) {
    const test = readTest(code(name), visit)
    if (skipped !== visit.skipResult) visit.withoutSkip({ ...branch, skipped })
    skipped = visit.skipResult
    branch = gate(visit, name === '_while' ? test : not(test), name === '_while', branch, visit.ending(skipped))
  }
  // The scripts for a result also run when one of these decides it.
  for (const outcome of ['success', 'failure'] as const) {
    if (!code(`_${outcome}If`)) continue
    const steps = stepsAfter(outcome)
    const ending = visit.inTurn(outcome === 'success' ? steps : [...steps, visit.ending(outcome)])
    branch = gate(visit, not(readTest(code(`_${outcome}If`), visit)), false, branch, ending)
  }
  return Object.assign(branch, { skipped })
}
