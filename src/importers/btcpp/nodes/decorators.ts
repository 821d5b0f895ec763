import { I32_RANGE, quote } from '../../../engine/base/index.ts'
import { KeySketch } from '../../sketch.ts'
import type { ScalarType } from '../../type-cell.ts'
import { gate } from '../gates.ts'
import { noteTest } from '../script/clues.ts'
import { isNameable } from '../script/expressions.ts'
import { readTest, testOr, type Test } from '../script/scripts.ts'
import { operation, type Script } from '../script/syntax.ts'
import { followedBy, gathering, retrying, skipped } from '../skipping.ts'
import { convert } from '../values.ts'
import type { Branch, Outcome, Skip, Visit } from '../visit.ts'
import { canGive } from './can-give.ts'
import { canRun } from './can-run.ts'
import { ONE, type Rule, type Rules } from './rule.ts'
import { timed } from './timed.ts'

const OPPOSITE = { success: 'failure', failure: 'success', running: 'running' } as const

/** For a node that stays started while its child does, and otherwise gives a fixed result for the child's skip. */
const giving = (visit: Visit, gives: Outcome, build: (inner: Skip) => Branch): Branch =>
  visit.skip.as === 'running' ? build(visit.skip) : gathering(visit, visit.skip, { gives, count: 1 }, build)

const forcing = (type: string, outcome: Outcome): Rule => ({
  children: ONE,
  canStayStarted: true,
  translate: (visit) => giving(visit, outcome, (inner) => visit.over(type, visit.child(0, inner))),
})

/** A loop resets a child that is skipped, and keeps its own count. */
const loopOver = (visit: Visit, type: string, params: Branch['params'], ends: Outcome): Branch =>
  giving(visit, ends, (inner) => visit.make(type, params, [retrying(visit, inner, (ending) => visit.child(0, ending))]))

/** A count of -1 means no end, so a key's count goes through a second key, which then holds the largest. */
function loopByKey(visit: Visit, given: KeySketch, make: (count: KeySketch) => Branch): Branch {
  const count = visit.scope.add(`${given.name.replace('@', '')}_count`, 'i32', 'The same, with no end in place of -1.')
  const update = visit.ifElse(
    () => `${given.name} == -1`,
    visit.set(count, () => String(I32_RANGE.max)),
    visit.set(count, () => `max(${given.name}, 0)`),
  )
  return visit.over('reactiveSequence', update, make(count))
}

const loop = (type: string, port: string, param: string, ends: Outcome): Rule => ({
  children: ONE,
  required: [port],
  canStayStarted: true,
  translate(visit) {
    const given = visit.port(port)
    const isKey = given instanceof KeySketch
    const count = isKey ? undefined : (convert(given, 'i32') as number | undefined)
    if (isKey && !isNameable(given)) return `an expression cannot name the key ${quote(given.name)}`
    if (isKey ? !given.cell.require('i32') : count === undefined) return `${quote(port)} is no whole number`
    if (isKey || count! > 1 || count === -1)
      visit.warn(`A ${type} runs its child once a tick, where ${quote(visit.type)} went on within the tick.`)
    if (isKey)
      return loopByKey(visit, given, (key) => loopOver(visit, type, () => ({ [param]: { key: key.name } }), ends))
    return loopOver(visit, type, { [param]: count === -1 ? undefined : Math.max(count!, 0) }, ends)
  },
})

/** Runs the child if a test holds, and otherwise gives the status in a port. */
function checking(visit: Visit, port: string, recheck: boolean, read: () => Test): Branch | string {
  const status = visit.ports.get(port)?.trim().toLowerCase() || 'failure'
  if (status !== 'success' && status !== 'failure' && status !== 'skipped' && status !== 'running')
    return `${quote(port)} names no status`
  const { holds } = read()
  const child = visit.child(0, visit.skip, recheck)
  if (status === 'running')
    return visit.over(recheck ? 'reactiveSequence' : 'sequence', visit.over('retry', visit.check(holds)), child)
  return gate(visit, holds, recheck, child, status === 'skipped' ? skipped(visit, visit.skip) : visit.ending(status))
}

function precondition(visit: Visit): Branch | string {
  const warn = (): void =>
    visit.warn('"if" is asked on every entry. After a halt or a skipped child, BehaviorTree.CPP let the next one pass.')
  return checking(visit, 'else', false, () => {
    if (visit.hasSkippableChild) warn()
    else if (canRun(visit.element.children[0], visit.project)) visit.ifHaltable(warn)
    return readTest(visit.ports.get('if')!, visit)
  })
}

const blackboardCheck = (type: ScalarType, isWhole = false): Rule => ({
  children: ONE,
  optional: ['value_A', 'value_B', 'return_on_mismatch'],
  translate(visit) {
    const ports = ['value_A', 'value_B']
    if (!ports.every((port) => visit.ports.has(port))) return 'it lacks "value_A" or "value_B"'
    const sides = ports.map((port): Script => {
      const value = visit.port(port)
      if (!(value instanceof KeySketch)) return convert(value, type) ?? value
      value.cell.suggest(type)
      if (isWhole) visit.project.contents.noteWhole(value)
      return value
    })
    const test = operation('==', ...sides)
    noteTest(test, visit.project)
    const code = ports.map((port) => visit.ports.get(port) ?? '').join(' == ')
    return checking(visit, 'return_on_mismatch', true, () => testOr(code, visit, () => test))
  },
})

function timeout(visit: Visit): Branch | string {
  const given = visit.port('msec')
  if (typeof given === 'string' && Number(given) === 0) return visit.over('sequence', visit.child(0, visit.skip))
  return timed(visit, 'msec', true, (seconds) => {
    visit.warn(
      "This runs on the simulation's time, from its entry, and ticks its child in the tick in which that is up. " +
        "BehaviorTree.CPP's timer halted the child between ticks.",
    )
    return visit.make('timeout', seconds, [visit.child(0, visit.skip, true)])
  })
}

function delay(visit: Visit): Branch | string {
  return timed(visit, 'delay_msec', false, (seconds) => {
    visit.warn(
      "This runs on the simulation's time, and starts its child in the tick in which that is up. " +
        "BehaviorTree.CPP's timer woke the tree for a further tick.",
    )
    return visit.make('delay', seconds, [visit.child(0, visit.skip)])
  })
}

function runOnce(visit: Visit): Branch | string {
  if (visit.port('then_skip') instanceof KeySketch) return '"then_skip" comes from a key'
  const { skip, ownSkip, facts } = visit
  const key = visit.scope.add('once', 'i32', 'How the child of a RunOnce ended: 0 not yet, 1 success, 2 failure.')
  const first = followedBy(
    visit,
    facts.passesSkip && skip.as !== 'running' ? skip : undefined,
    (inner) => visit.child(0, inner ?? skip),
    (outcome, child) => (canGive(child, outcome) ? [visit.set(key, () => (outcome === 'success' ? '1' : '2'))] : []),
  )
  const again = facts.skipsByPort ? skipped(visit, ownSkip) : visit.check(() => `${key.name} == 1`)
  return gate(visit, () => `${key.name} == 0`, false, first, again)
}

const retry = loop('retry', 'num_attempts', 'attempts', 'success')

export const DECORATORS: Rules = {
  Inverter: {
    children: ONE,
    canStayStarted: true,
    translate(visit) {
      const { as, tally } = visit.skip
      return visit.over('invert', visit.child(0, { as: as && OPPOSITE[as], tally }))
    },
  },
  ForceSuccess: forcing('forceSuccess', 'success'),
  ForceFailure: forcing('forceFailure', 'failure'),
  Repeat: loop('repeat', 'num_cycles', 'times', 'failure'),
  RetryUntilSuccessful: retry,
  // Its spelling in version 3 for a long time.
  RetryUntilSuccesful: retry,
  KeepRunningUntilFailure: {
    children: ONE,
    translate(visit) {
      const { keepsState } = visit.factsOf(visit.element.children[0])
      return visit.over('repeat', visit.child(0, { as: keepsState ? 'running' : 'success' }))
    },
  },
  Delay: { children: ONE, required: ['delay_msec'], canStayStarted: true, translate: delay },
  Timeout: { children: ONE, required: ['msec'], translate: timeout },
  RunOnce: { children: ONE, optional: ['then_skip'], canStayStarted: true, translate: runOnce },
  Precondition: { children: ONE, required: ['if'], optional: ['else'], translate: precondition },
  BlackboardCheckInt: blackboardCheck('f64', true),
  BlackboardCheckDouble: blackboardCheck('f64'),
  BlackboardCheckString: blackboardCheck('string'),
  BlackboardCheckBool: blackboardCheck('bool'),
}
