import { quote } from '../../engine/base/index.ts'
import { readSteps, readTest } from './script/scripts.ts'
import { isGiven } from './skip-facts.ts'
import { followedBy, skipped } from './skipping.ts'
import type { Branch, Outcome, Skip, Visit } from './visit.ts'

/** Runs a branch if an expression holds, and otherwise another. */
export function gate(visit: Visit, when: () => string, recheck: boolean, branch: Branch, otherwise: Branch): Branch {
  if (otherwise.type === 'fail' && !otherwise.isOwn && !otherwise.label && !otherwise.description)
    return visit.make('guard', () => ({ when: when(), abort: recheck ? undefined : 'none' }), [branch])
  return visit.make('ifElse', () => ({ when: when(), recheck: recheck && undefined }), [branch, otherwise])
}

/** Wraps a node in what its `_skipIf`, `_onSuccess` and like attributes ask for. `skip` must be one that ends it. */
export function withConditions(visit: Visit, skip: Skip, build: (skip: Skip) => Branch): Branch {
  const { element, facts } = visit
  const code = (name: string): string => element.attributes.get(name)?.trim() ?? ''
  const stepsAfter = (outcome: Outcome): Branch[] =>
    [outcome === 'success' ? '_onSuccess' : '_onFailure', '_post'].flatMap((name) => readSteps(code(name), visit))

  let branch = isGiven(element, '_onSuccess', '_onFailure', '_post')
    ? followedBy(
        visit,
        facts.passesSkip || facts.skipsByPort ? skip : undefined,
        (inner) => build(inner ?? skip),
        stepsAfter,
      )
    : build(skip)
  if (code('_onHalted')) {
    visit.warn(
      `No node runs on a halt, so ${quote(code('_onHalted'))} goes to a decorator "OnHalted" for you to write.`,
    )
    branch = visit.project.job.own('OnHalted').node([['code', code('_onHalted')]], [branch], element.place)
  }

  if (code('_while')) branch = gate(visit, readTest(code('_while'), visit).holds, true, branch, skipped(visit, skip))
  if (code('_skipIf')) branch = gate(visit, readTest(code('_skipIf'), visit).fails, false, branch, skipped(visit, skip))
  // The scripts for a result also run when one of these decides it.
  for (const outcome of ['success', 'failure'] as const) {
    if (!code(`_${outcome}If`)) continue
    const steps = stepsAfter(outcome)
    const ending = visit.inTurn(outcome === 'success' ? steps : [...steps, visit.ending(outcome)])
    branch = gate(visit, readTest(code(`_${outcome}If`), visit).fails, false, branch, ending)
  }
  return branch
}
