import type { KeySketch } from '../../sketch.ts'
import { counter, increment, reset, skipCounter, skipped } from '../skipping.ts'
import type { Branch, Outcome, Visit } from '../visit.ts'
import { canGive } from './can-give.ts'
import { SOME, type Rules } from './rule.ts'

export const SUCCESS_PORTS = ['success_count', 'success_threshold', 'threshold']
const FAILURE_PORTS = ['failure_count', 'failure_threshold']
const NO_COUNT = 'its counts must be whole numbers that its children can reach'
/** Each takes a level of the tree. */
const MOST_STAGES = 30

function givenCount(visit: Visit, ports: readonly string[], fallback: number): number {
  const text = ports.map((port) => visit.ports.get(port)?.trim()).find(Boolean)
  return text === undefined ? fallback : Number(text)
}

/** Negative counts go back from the number of children: -1 is all. */
function countOf(visit: Visit, given: number): number | undefined {
  const count = given < 0 ? visit.childCount + given + 1 : given
  return Number.isInteger(count) && count >= 1 ? count : undefined
}

/**
 * "Parallel" decides after each child, and ours after the last. So a guard keeps the later children from being ticked,
 * and each is in a parallel around the earlier ones, which are thus halted first.
 */
function staged(visit: Visit, children: Branch[], isOpen: () => string, stage: (lanes: Branch[]) => Branch): Branch {
  const lanes = children.map((child, at) =>
    at === 0 ? child : visit.make('guard', () => ({ when: isOpen() }), [child]),
  )
  const innermost = Math.max(2, lanes.length - MOST_STAGES)
  if (innermost > 2) visit.warn(`When this ends, its first ${innermost} children may be halted in another order.`)
  return lanes.slice(innermost).reduce((inner, lane) => stage([inner, lane]), stage(lanes.slice(0, innermost)))
}

/** For a parallel without skips, which the first child to give that result decides. */
function decidedBy(visit: Visit, outcome: Outcome): Branch {
  const params = outcome === 'success' ? { success: 'one', failure: 'all' } : undefined
  const children = visit.children({}, true)
  if (children.length === 1) return visit.make('parallel', params, children)
  const key = visit.scope.add('decided', 'bool', 'Whether a child has decided the result of a Parallel.')
  const note = (): Branch => visit.set(key, () => 'true')
  const noted = children.map((child, at) => {
    if (at === children.length - 1 || !canGive(child, outcome)) return child
    return outcome === 'success'
      ? visit.over('sequence', child, note())
      : visit.over('selector', child, visit.over('forceFailure', note()))
  })
  const stages = staged(
    visit,
    noted,
    () => `!${key.name}`,
    (lanes) => visit.make('parallel', params, lanes),
  )
  return visit.over(
    'sequence',
    visit.set(key, () => 'false'),
    stages,
  )
}

interface Counts {
  successes: string
  failures: string
  /** Within this tick. Undefined if no child can be skipped. */
  skips: string | undefined
}

interface Verdict {
  isOpen: (counts: Counts) => string
  hasSucceeded: (counts: Counts) => string
  isStaged: boolean
}

const sum = (...terms: (string | undefined)[]): string => terms.filter(Boolean).join(' + ')

/** Counts the children's results in keys. A skipped child has not ended, and is asked again on the next tick. */
function counting(visit: Visit, { isOpen, hasSucceeded, isStaged }: Verdict): Branch {
  const { skip, childCount, facts } = visit
  const successes = counter(visit, 'successes', 'How many children of a parallel have succeeded.')
  const failures = counter(visit, 'failures', 'How many children of a parallel have failed.')
  const tally: KeySketch | undefined = visit.hasSkippableChild ? skipCounter(visit) : undefined
  const counts = (): Counts => ({ successes: successes.name, failures: failures.name, skips: tally?.name })
  const isSkipped = (): string => `${tally!.name} == ${childCount}`
  const goesOn = (): string => {
    if (!facts.passesSkip) return isOpen(counts())
    return skip.as === 'running' ? `${isOpen(counts())} || ${isSkipped()}` : `${isOpen(counts())} && !(${isSkipped()})`
  }

  const lanes = visit.children({ as: 'running', tally }, true).map((child) => {
    const lane = canGive(child, 'success') ? visit.over('sequence', child, increment(visit, successes)) : child
    return canGive(child, 'failure') ? visit.over('selector', lane, increment(visit, failures)) : lane
  })
  // It fails when the result is decided, which halts the children.
  const stage = (some: Branch[]): Branch =>
    visit.make('parallel', {}, [...some, visit.over('repeat', visit.check(goesOn))])
  let body = isStaged ? staged(visit, lanes, goesOn, stage) : stage(lanes)
  let result = visit.check(() => hasSucceeded(counts()))
  if (facts.passesSkip && skip.as !== 'running') result = visit.ifElse(isSkipped, skipped(visit, skip), result)
  else if (facts.passesSkip && skip.tally) {
    const report = visit.ifElse(isSkipped, increment(visit, skip.tally), visit.ending('success'))
    body = visit.over('parallel', body, visit.over('repeat', report))
  }
  if (tally) body = visit.over('reactiveSequence', reset(visit, tally), body)
  return visit.over('sequence', reset(visit, successes), reset(visit, failures), visit.over('selector', body, result))
}

export const PARALLELS: Rules = {
  Parallel: {
    children: SOME,
    optional: [...SUCCESS_PORTS, ...FAILURE_PORTS],
    canStayStarted: true,
    translate(visit) {
      const { childCount } = visit
      const given = givenCount(visit, SUCCESS_PORTS, -1)
      const success = countOf(visit, given)
      const most = countOf(visit, givenCount(visit, FAILURE_PORTS, visit.ports.has('threshold') ? -1 : 1))
      if (!success || !most || success > childCount) return NO_COUNT
      // It also fails as soon as success is out of reach.
      const failure = Math.min(most, childCount - success + 1)
      if (!visit.hasSkippableChild && [success, failure].includes(childCount))
        return decidedBy(visit, success === childCount ? 'failure' : 'success')
      // Only a count from the end takes skipped children for successes.
      const won = ({ successes, skips }: Counts): string => sum(successes, given < 0 ? skips : undefined)
      return counting(visit, {
        isOpen: (counts) => `${won(counts)} < ${success} && ${counts.failures} < ${failure}`,
        hasSucceeded: (counts) => `${won(counts)} >= ${success}`,
        isStaged: true,
      })
    },
  },
  ParallelAll: {
    children: SOME,
    optional: ['max_failures'],
    canStayStarted: true,
    translate(visit) {
      const failure = countOf(visit, givenCount(visit, ['max_failures'], 1))
      if (!failure || failure > visit.childCount) return NO_COUNT
      if (failure === 1 && !visit.hasSkippableChild)
        return visit.make('parallel', { success: 'all', failure: 'all' }, visit.children({}, true))
      return counting(visit, {
        isOpen: ({ successes, failures, skips }) => `${sum(successes, failures, skips)} < ${visit.childCount}`,
        hasSucceeded: ({ failures }) => `${failures} < ${failure}`,
        isStaged: false,
      })
    },
  },
}
