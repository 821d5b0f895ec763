import { quote } from '../../../engine/format/wording.ts'
import { KeySketch, type NodeSketch } from '../../sketch.ts'
import type { ScalarType } from '../../type-cell.ts'
import { followedBy, gate } from '../gates.ts'
import { equality, type Formula, type Operand } from '../script/operands.ts'
import { readTest, testOr } from '../script/scripts.ts'
import { convert, isOn } from '../values.ts'
import type { Branch, Outcome, Visit } from '../visit.ts'
import { ONE, type Rule, type Rules } from './rule.ts'
import { timed } from './timed.ts'

const OPPOSITE = { success: 'failure', failure: 'success' } as const

const forcing = (type: string, outcome: Outcome): Rule => ({
  children: ONE,
  translate(visit) {
    const child = visit.child(0, undefined)
    return { ...visit.over(type, child), skipped: child.skipped && outcome }
  },
})

/** SKIPPED ended a loop, as only one of the results does. */
function loopOver(visit: Visit, type: string, params: Branch['params'], ends: Outcome): Branch {
  const child = visit.child(0, visit.setting.onSkip ?? ends)
  return child.skipped === ends
    ? { ...visit.make(type, params, [child]), skipped: ends }
    : visit.make(type, params, [visit.withoutSkip(child)])
}

const loop = (type: string, port: string, param: string, ends: Outcome): Rule => ({
  children: ONE,
  required: [port],
  translate(visit) {
    const given = visit.port(port)
    const isKey = given instanceof KeySketch
    const count = isKey ? undefined : (convert(given, 'i32') as number | undefined)
    if (isKey ? !given.cell.require('i32') : count === undefined) return `${quote(port)} is no whole number`
    const endless = isKey ? ' A count of -1 from a key no longer means endless.' : ''
    if (isKey || count! > 1 || count === -1)
      visit.warn(`A ${type} runs its child once a tick, where ${quote(visit.type)} went on within the tick.${endless}`)
    const value = (): unknown => (isKey ? { key: given.name } : count === -1 ? undefined : Math.max(count!, 0))
    return loopOver(visit, type, () => ({ [param]: value() }), ends)
  },
})

/** Runs the child if a test holds, and otherwise gives the status in a port. */
function checking(visit: Visit, port: string, recheck: boolean, test: () => Formula): Branch | string {
  const status = visit.ports.get(port)?.trim().toLowerCase() || 'failure'
  if (status !== 'success' && status !== 'failure' && status !== 'skipped' && status !== 'running')
    return `${quote(port)} names no status`
  const when = test()
  const child = visit.child(0, status === 'skipped' ? visit.skipResult : visit.setting.onSkip, recheck)
  if (status === 'running') {
    const waiting = visit.over(
      'retry',
      visit.make('check', () => ({ when: when.text() })),
    )
    return { ...visit.over(recheck ? 'reactiveSequence' : 'sequence', waiting, child), skipped: child.skipped }
  }
  const outcome = status === 'skipped' ? visit.skipResult : status
  return {
    ...gate(visit, when, recheck, child, visit.ending(outcome)),
    skipped: status === 'skipped' ? outcome : child.skipped,
  }
}

const blackboardCheck = (type: ScalarType): Rule => ({
  children: ONE,
  optional: ['value_A', 'value_B', 'return_on_mismatch'],
  translate(visit) {
    const ports = ['value_A', 'value_B']
    if (!ports.every((port) => visit.ports.has(port))) return 'it lacks "value_A" or "value_B"'
    const [left, right] = ports.map((port): Operand => {
      const value = visit.port(port)
      if (!(value instanceof KeySketch)) return convert(value, type) ?? value
      value.cell.suggest(type)
      return value
    })
    const code = ports.map((port) => visit.ports.get(port) ?? '').join(' == ')
    return checking(visit, 'return_on_mismatch', true, () => testOr(code, visit, () => equality(left, right)))
  },
})

function passing(visit: Visit, type: string, port: string): Branch | string {
  return timed(visit, port, (seconds) => {
    const child = visit.child(0, visit.setting.onSkip, type === 'timeout')
    return { ...visit.make(type, seconds, [child]), skipped: child.skipped }
  })
}

const canFail = ({ type, isOwn, children = [] }: NodeSketch): boolean =>
  isOwn || (type === 'sequence' ? children.some(canFail) : !['set', 'succeed', 'wait', 'forceSuccess'].includes(type))

const retry = loop('retry', 'num_attempts', 'attempts', 'success')

export const DECORATORS: Rules = {
  Inverter: {
    children: ONE,
    translate(visit) {
      const { onSkip } = visit.setting
      const child = visit.child(0, onSkip && OPPOSITE[onSkip])
      return { ...visit.over('invert', child), skipped: child.skipped && OPPOSITE[child.skipped] }
    },
  },
  ForceSuccess: forcing('forceSuccess', 'success'),
  ForceFailure: forcing('forceFailure', 'failure'),
  Repeat: loop('repeat', 'num_cycles', 'times', 'failure'),
  RetryUntilSuccessful: retry,
  // Its spelling in version 3 for a long time.
  RetryUntilSuccesful: retry,
  KeepRunningUntilFailure: { children: ONE, translate: (visit) => visit.over('repeat', visit.child(0, 'success')) },
  Delay: { children: ONE, required: ['delay_msec'], translate: (visit) => passing(visit, 'delay', 'delay_msec') },
  Timeout: {
    children: ONE,
    required: ['msec'],
    translate(visit) {
      const given = visit.port('msec')
      if (given instanceof KeySketch)
        visit.warn('A time of 0 from a key now ends this at once, where it meant no limit.')
      else if (Number(given) === 0) {
        const child = visit.child(0, visit.setting.onSkip)
        return { ...visit.over('sequence', child), skipped: child.skipped }
      }
      return passing(visit, 'timeout', 'msec')
    },
  },
  RunOnce: {
    children: ONE,
    optional: ['then_skip'],
    translate(visit) {
      const given = visit.port('then_skip')
      if (given instanceof KeySketch) return '"then_skip" comes from a key'
      const skipped = isOn(given || 'true') ? visit.skipResult : undefined
      const key = visit.scope.add('once', 'i32', 'How the child of a RunOnce ended: 0 not yet, 1 success, 2 failure.')
      const [succeeded, failed] = ['1', '2'].map((value) => [visit.set(key, () => value)])
      const child = visit.withoutSkip(visit.child(0, visit.skipResult))
      // A step that can never run would get a warning from every validation.
      const first = followedBy(visit, child, succeeded, canFail(child) ? failed : [])
      const again = skipped ? visit.ending(skipped) : visit.make('check', () => ({ when: `${key.name} == 1` }))
      return { ...gate(visit, equality(key, 0), false, first, again), skipped }
    },
  },
  Precondition: {
    children: ONE,
    required: ['if'],
    optional: ['else'],
    translate: (visit) => checking(visit, 'else', false, () => readTest(visit.ports.get('if')!, visit)),
  },
  BlackboardCheckInt: blackboardCheck('f64'),
  BlackboardCheckDouble: blackboardCheck('f64'),
  BlackboardCheckString: blackboardCheck('string'),
  BlackboardCheckBool: blackboardCheck('bool'),
}
