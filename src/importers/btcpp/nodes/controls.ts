import { quote } from '../../../engine/format/wording.ts'
import { KINDS } from '../models.ts'
import { typeOf, type Branch, type Outcome, type Visit } from '../visit.ts'
import type { Element } from '../xml.ts'
import { SOME, type Rule, type Rules } from './rule.ts'

/** A skipped child lets a control go on, and a control whose children are all skipped is skipped too. */
function ordered(type: string, goOn: Outcome, ifHaltable?: string): Rule {
  return {
    children: [type === 'memorySequence' ? 1 : 0, Infinity],
    translate(visit) {
      if (visit.childCount === 0) visit.warn(`${quote(visit.type)} has no children, so it gives ${goOn}.`)
      if (ifHaltable && visit.setting.isHaltable && visit.childCount > 1) visit.warn(ifHaltable)
      const children = visit.children(goOn, type.startsWith('reactive'))
      const params = type === 'reactiveSelector' ? { preempt: 'afterTick' } : undefined
      const isSkippable = children.length > 0 && children.every(({ skipped }) => skipped)
      return { ...visit.make(type, params, children), skipped: isSkippable ? goOn : undefined }
    },
  }
}

/** Negative counts go back from the number of children: -1 is all. */
function countIn(visit: Visit, ports: readonly string[], fallback: number): number | undefined {
  const text = ports.map((port) => visit.ports.get(port)?.trim()).find(Boolean)
  const given = text === undefined ? fallback : Number(text)
  const count = given < 0 ? visit.childCount + given + 1 : given
  return Number.isInteger(count) && count >= 1 ? count : undefined
}

function parallel(visit: Visit, success: number, failure: number): Branch {
  const needsAll = success === visit.childCount
  const children = visit.children(needsAll ? 'success' : 'failure', true)
  const word = (count: number): string | number => (count === visit.childCount ? 'all' : count === 1 ? 'one' : count)
  const params = { success: word(success), failure: word(failure) }
  if (!needsAll)
    return visit.make(
      'parallel',
      params,
      children.map((child) => visit.withoutSkip(child)),
    )
  return {
    ...visit.make('parallel', params, children),
    skipped: children.every(({ skipped }) => skipped) ? 'success' : undefined,
  }
}

const NO_COUNT = 'its counts must be whole numbers that its children can reach'
const SUCCESS_PORTS = ['success_count', 'success_threshold', 'threshold']
const FAILURE_PORTS = ['failure_count', 'failure_threshold']

const INSTANT = /^(Script(Condition)?|Always\w+|SetBlackboard|(Reactive)?(Sequence|Fallback)|Inverter|Force\w+)$/

function canRun(element: Element, visit: Visit): boolean {
  const type = typeOf(element)
  const kind = KINDS.get(element.tag) ?? visit.project.models.nodes.get(type)?.kind
  return kind !== 'condition' && (!INSTANT.test(type) || element.children.some((child) => canRun(child, visit)))
}

/** `ifElse` takes an expression, so the result of any other first child goes through a key. */
function conditional(recheck: boolean): Rule {
  return {
    children: [2, 3],
    translate(visit) {
      if (recheck && canRun(visit.element.children[0], visit))
        visit.warn('If the first child gives RUNNING, that now halts the branch that runs.')
      const test = visit.withoutSkip(visit.child(0, 'failure'))
      const branches = visit.element.children
        .slice(1)
        .map((_, at) => visit.child(at + 1, visit.setting.onSkip, recheck))
      const skipped = visit.skipOfAny(branches)
      const series = recheck ? 'reactiveSequence' : 'sequence'
      if (branches.length === 1) return { ...visit.over(series, test, branches[0]), skipped }
      const options = { recheck: recheck && undefined }
      const { params } = test
      if (test.type === 'check' && !test.isOwn && !test.label && !test.description && typeof params === 'function')
        return { ...visit.make('ifElse', () => ({ ...params(), ...options }), branches), skipped }
      const key = visit.scope.add(
        'answer',
        'bool',
        `Whether the first child of ${recheck ? 'a WhileDoElse' : 'an IfThenElse'} succeeded.`,
      )
      const ask = visit.over(
        'selector',
        visit.over(
          'sequence',
          test,
          visit.set(key, () => 'true'),
        ),
        visit.set(key, () => 'false'),
      )
      return {
        ...visit.over(
          series,
          ask,
          visit.make('ifElse', () => ({ when: key.name, ...options }), branches),
        ),
        skipped,
      }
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
  Parallel: {
    children: SOME,
    optional: [...SUCCESS_PORTS, ...FAILURE_PORTS],
    translate(visit) {
      const success = countIn(visit, SUCCESS_PORTS, -1)
      const failure = countIn(visit, FAILURE_PORTS, visit.ports.has('threshold') ? -1 : 1)
      if (!success || !failure || success > visit.childCount) return NO_COUNT
      if (visit.childCount > 1)
        visit.warn('A parallel ticks all its children before it decides, where "Parallel" decided after each one.')
      // It also fails as soon as success is out of reach.
      return parallel(visit, success, Math.min(failure, visit.childCount - success + 1))
    },
  },
  ParallelAll: {
    children: SOME,
    optional: ['max_failures'],
    translate(visit) {
      const failure = countIn(visit, ['max_failures'], 1)
      if (!failure || failure > visit.childCount) return NO_COUNT
      if (failure > 1) visit.warn('This now ends as soon as its success is certain, and halts the other children.')
      return parallel(visit, visit.childCount - failure + 1, visit.childCount)
    },
  },
  TryCatch: {
    children: [2, Infinity],
    translate(visit) {
      const children = visit.children('success')
      const recovery = visit.over('forceFailure', children.pop()!)
      const skipped = children.every((child) => child.skipped) ? 'success' : undefined
      return { ...visit.over('selector', visit.inTurn(children), recovery), skipped }
    },
  },
}
