import { quote } from '../../../engine/base/index.ts'
import { isAskedOnEntry, isGiven } from '../skip-facts.ts'
import { gathering } from '../skipping.ts'
import { isOn } from '../values.ts'
import type { Branch, Outcome, Skip, Visit } from '../visit.ts'
import { descendants } from '../xml.ts'
import { canRun } from './can-run.ts'
import type { Rule, Rules } from './rule.ts'

/** A skipped child lets a control go on, and a control whose children are all skipped is skipped too. */
function ordered(type: string, goOn: Outcome, ifHaltable?: string): Rule {
  const isReactive = type.startsWith('reactive')
  const params = type === 'reactiveSelector' ? { preempt: 'afterTick' } : undefined
  return {
    children: [type === 'memorySequence' ? 1 : 0, Infinity],
    translate(visit) {
      const { childCount: count, skip } = visit
      if (count === 0) visit.warn(`${quote(visit.type)} has no children, so it gives ${goOn}.`)
      if (ifHaltable && count > 1) visit.ifHaltable(() => visit.warn(ifHaltable))
      const build = (inner: Skip): Branch => visit.make(type, params, visit.children(inner, isReactive))
      if (!visit.facts.passesSkip) return build({ as: goOn })
      return count === 1 ? build(skip) : gathering(visit, skip, { gives: goOn, count, isReactive }, build)
    },
  }
}

/** BehaviorTree.CPP forgets to reset the first child before it asks again, which only some nodes notice. */
function warnOfStaleAnswer(visit: Visit, recheck: boolean): void {
  const [first] = visit.element.children
  const isAffected =
    canRun(first, visit.project) ||
    isAskedOnEntry(first) ||
    isGiven(first, '_while') ||
    descendants(first).some((each) => visit.factsOf(each).canSkip)
  if (isAffected && recheck)
    visit.warn(
      'The first child is asked afresh on every tick, and halts the branch while it runs. BehaviorTree.CPP can keep ' +
        'its old answer, and leaves the branch started.',
    )
  else if (isAffected && visit.childCount === 2)
    visit.warn('After a failure the first child is asked afresh. BehaviorTree.CPP can keep its old answer for ever.')
  if (visit.factsOf(first).canSkip)
    visit.warn('If the first child is skipped, that counts as failure. BehaviorTree.CPP throws an error.')
}

/** `ifElse` takes an expression, so the result of any other first child goes through a key. */
function conditional(recheck: boolean): Rule {
  return {
    children: [2, 3],
    translate(visit) {
      warnOfStaleAnswer(visit, recheck)
      const test = visit.child(0, { as: 'failure' })
      const branches = visit.element.children.slice(1).map((_, at) => visit.child(at + 1, visit.skip, recheck))
      const series = recheck ? 'reactiveSequence' : 'sequence'
      if (branches.length === 1) return visit.over(series, test, branches[0])
      const options = { recheck: recheck && undefined }
      const { params } = test
      if (test.type === 'check' && !test.isOwn && !test.label && !test.description && typeof params === 'function')
        return visit.make('ifElse', () => ({ ...params(), ...options }), branches)
      const key = visit.scope.add(
        'answer',
        'bool',
        `Whether the first child of ${recheck ? 'a WhileDoElse' : 'an IfThenElse'} succeeded.`,
      )
      const [yes, no] = ['true', 'false'].map((value) => visit.set(key, () => value))
      return visit.over(
        series,
        visit.over('selector', visit.over('sequence', test, yes), no),
        visit.make('ifElse', () => ({ when: key.name, ...options }), branches),
      )
    },
  }
}

const NO_PAUSE = 'This no longer pauses between its children, so nothing can interrupt it there.'
const KEEPS_PLACE = 'This keeps its place when it is halted. In some releases of version 3 it began again.'

export const CONTROLS: Rules = {
  Sequence: ordered('sequence', 'success'),
  Fallback: ordered('selector', 'failure'),
  AsyncSequence: ordered('sequence', 'success', NO_PAUSE),
  AsyncFallback: ordered('selector', 'failure', NO_PAUSE),
  ReactiveSequence: ordered('reactiveSequence', 'success'),
  ReactiveFallback: ordered('reactiveSelector', 'failure'),
  SequenceWithMemory: ordered('memorySequence', 'success', NO_PAUSE),
  SequenceStar: ordered('memorySequence', 'success', KEEPS_PLACE),
  IfThenElse: conditional(false),
  WhileDoElse: conditional(true),
  TryCatch: {
    children: [2, Infinity],
    optional: ['catch_on_halt'],
    translate(visit) {
      const onHalt = visit.port('catch_on_halt')
      if (typeof onHalt !== 'string' || isOn(onHalt)) return 'no node here runs a child on a halt'
      const count = visit.childCount - 1
      return gathering(visit, visit.skip, { gives: 'success', count }, (inner) => {
        const steps = Array.from({ length: count }, (_, at) => visit.child(at, inner))
        return visit.over('selector', visit.inTurn(steps), visit.over('forceFailure', visit.child(count, {})))
      })
    },
  },
}
