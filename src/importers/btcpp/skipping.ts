import type { KeySketch } from '../sketch.ts'
import type { Branch, Outcome, Skip, Visit } from './visit.ts'

// There is no SKIPPED status here. A skipped branch gives the result that its parent asks for, and counts the skip in
// a key if the parent must tell it from a real result.

/** An `f64`, so that it cannot overflow where nothing resets it. */
export const counter = (visit: Visit, name: string, description: string): KeySketch =>
  visit.scope.add(name, 'f64', description)

export const skipCounter = (visit: Visit): KeySketch =>
  counter(visit, 'skips', 'Counts skipped branches, for the node above them.')

export const reset = (visit: Visit, key: KeySketch): Branch => visit.set(key, () => '0')

export const increment = (visit: Visit, key: KeySketch): Branch => visit.set(key, () => `${key.name} + 1`)

/** Stands where the original gave SKIPPED. */
export function skipped(visit: Visit, { as, tally }: Skip): Branch {
  if (!tally) return visit.ending(as === 'failure' ? as : 'success')
  return as === 'failure' ? visit.over('forceFailure', increment(visit, tally)) : increment(visit, tally)
}

/** Serves any `skip` with a branch that can only end when it is skipped. If asked, it is entered again next tick. */
export function retrying(visit: Visit, skip: Skip, build: (ending: Skip) => Branch): Branch {
  if (skip.as !== 'running') return build(skip)
  const tally = visit.scope.add('attempt', 'f64', 'How a branch ended: 0 with success, -1 with failure, 1 skipped.')
  const again = skipped(visit, { as: 'failure', tally: skip.tally })
  const unlessSkipped = visit.ifElse(
    () => `${tally.name} == 1`,
    again,
    visit.set(tally, () => '-1'),
  )
  const attempt = visit.over('selector', build({ as: 'failure', tally }), unlessSkipped)
  return visit.over(
    'sequence',
    visit.over('retry', visit.over('sequence', reset(visit, tally), attempt)),
    visit.check(() => `${tally.name} == 0`),
  )
}

export interface Gathering {
  /** What the branch gives when its children are skipped. */
  gives: Outcome
  /** How many of them must be. */
  count: number
  /** They must be skipped within one tick. */
  isReactive?: boolean
}

/** Serves an ending `skip` with a branch that has a result of its own for it. */
export function gathering(visit: Visit, skip: Skip, how: Gathering, build: (inner: Skip) => Branch): Branch {
  const { gives, count, isReactive } = how
  if ((skip.as ?? gives) === gives && (!skip.tally || count === 1)) return build({ ...skip, as: gives })
  const tally = skipCounter(visit)
  const body = build({ as: gives, tally })
  const verdict = visit.ifElse(() => `${tally.name} == ${count}`, skipped(visit, skip), visit.ending(gives))
  const steps = gives === 'success' ? [body, verdict] : [visit.over('selector', body, verdict)]
  return visit.over(isReactive ? 'reactiveSequence' : 'sequence', reset(visit, tally), ...steps)
}

/**
 * Follows a branch with steps that depend on its result, and keeps the result. They do not run when it ends by being
 * skipped, which it cannot if `skip` is undefined.
 */
export function followedBy(
  visit: Visit,
  skip: Skip | undefined,
  build: (inner: Skip | undefined) => Branch,
  stepsAfter: (outcome: Outcome, branch: Branch) => Branch[],
): Branch {
  const as = skip?.as === 'failure' ? 'failure' : 'success'
  const tally = skip && skipCounter(visit)
  const branch = build(tally && { as, tally })
  const [onSuccess, onFailure] = (['success', 'failure'] as const).map((outcome) => {
    const steps = stepsAfter(outcome, branch)
    if (!tally || outcome !== as || (steps.length === 0 && !skip.tally)) return steps
    return [visit.ifElse(() => `${tally.name} == 0`, visit.inTurn(steps), skipped(visit, { tally: skip.tally }))]
  })
  const succeeding = visit.inTurn([...(tally ? [reset(visit, tally)] : []), branch, ...onSuccess])
  if (onFailure.length === 0) return succeeding
  return visit.over('selector', succeeding, visit.over('forceFailure', visit.inTurn(onFailure)))
}
