import { readBoolean, readNumber, readWord } from '../scalars.ts'
import { quote } from '../../base/wording.ts'
import { isAmong, type Field } from './field.ts'
import type { Parameters } from './parameters.ts'

/** Takes the parameters that it knows out of `given`. The others stay, for the compiler to refuse by name. */
type ConvertParams = (given: Parameters) => Record<string, Converted | undefined>

export interface Converted {
  value: unknown
  from: Field
}

export interface BuiltIn {
  type: string
  /** The type for a node without children, if that is another. */
  leafType?: string
  convert?: ConvertParams
}

export function take(given: Parameters, ...names: string[]): Field | undefined {
  const found = [...given].filter(([name]) => isAmong(name, names))
  for (const [name] of found) given.delete(name)
  found[1]?.[1].report.error(`${quote(found[0][0])} and ${quote(found[1][0])} mean the same. Remove one.`)
  return found[0]?.[1].value == null ? undefined : found[0][1]
}

const kept = (from: Field | undefined): Converted | undefined => from && { from, value: from.plain() }

const number = (from: Field | undefined): Converted | undefined =>
  from && { from, value: readNumber(from.value, {}, from.report) }

const timer =
  (...names: string[]): ConvertParams =>
  (given) => ({ seconds: number(take(given, 'seconds', 'duration', 'time', ...names)) })

function loopCount(given: Parameters, ...names: string[]): Converted | undefined {
  const forever = take(given, 'repeatForever', 'forever', 'infinite')
  const count = number(take(given, 'count', 'times', ...names))
  if (forever && readBoolean(forever.value, forever.report)) {
    count?.from.leaveOver()
    return undefined
  }
  if (count?.value === 0 && !forever) {
    count.from.report.error('A count of 0 means "for ever" in some projects and "never" in others. For ever is -1.')
  }
  return count?.value === -1 ? undefined : count
}

// A number is refused, as it would be an enum's ordinal, and projects order the two words differently.
function policy(from: Field | undefined): Converted | undefined {
  const word = from && readWord(from.value, ['RequireOne', 'RequireAll'], from.report)
  return word && { from, value: word === 'RequireOne' ? 'one' : 'all' }
}

const parallel: ConvertParams = (given) => {
  const hasOwnPolicy = [...given.keys()].some((name) => isAmong(name, ['successPolicy']))
  const success = policy(take(given, 'successPolicy', 'policy'))
  const failure = policy(take(given, 'failurePolicy', 'failPolicy'))
  // A single policy says what success takes, and the node fails once that is out of reach.
  const implied = !hasOwnPolicy && success?.value === 'one' ? { ...success, value: 'all' } : undefined
  return { success, failure: failure ?? implied }
}

const wait: ConvertParams = (given) => ({
  ...timer('waitTime', 'waitSeconds', 'minTime', 'minDuration')(given),
  upTo: number(take(given, 'upTo', 'maxTime', 'maxDuration')),
})

const repeat: ConvertParams = (given) => ({ times: loopCount(given, 'repeatCount', 'repeatTimes', 'loopCount') })

const retry: ConvertParams = (given) => ({ attempts: loopCount(given, 'attempts', 'maxAttempts') })

const limit: ConvertParams = (given) => ({ times: number(take(given, 'times', 'count', 'limit', 'maxCount')) })

const subtree: ConvertParams = (given) => ({ tree: kept(take(given, 'tree', 'treeName', 'subtreeName')) })

// Spelt out rather than taken from today's nodes, so that a new built-in never changes what an old file means.
const BUILT_INS: readonly [names: string[], BuiltIn][] = [
  [['Selector', 'Fallback'], { type: 'selector' }],
  [['Sequence', 'Sequencer', 'Root'], { type: 'sequence' }],
  [['ReactiveSelector'], { type: 'reactiveSelector' }],
  [['ReactiveSequence'], { type: 'reactiveSequence' }],
  [['RandomSelector'], { type: 'randomSelector' }],
  [['RandomSequence'], { type: 'shuffledSequence' }],
  [['Parallel'], { type: 'parallel', convert: parallel }],
  [['Inverter', 'Invert'], { type: 'invert' }],
  [['Succeeder', 'AlwaysSucceed', 'ForceSuccess', 'ReturnSuccess'], { type: 'forceSuccess', leafType: 'succeed' }],
  [['Failer', 'AlwaysFail', 'ForceFailure', 'ReturnFailure'], { type: 'forceFailure', leafType: 'fail' }],
  [['Repeater', 'Repeat'], { type: 'repeat', convert: repeat }],
  [['Retry', 'UntilSuccess', 'RepeatUntilSuccess'], { type: 'retry', convert: retry }],
  [['UntilFail', 'UntilFailure', 'RepeatUntilFail', 'RepeatUntilFailure'], { type: 'repeatUntilFailure' }],
  [['Limiter', 'Limit'], { type: 'limit', convert: limit }],
  [['Cooldown'], { type: 'cooldown', convert: timer('cooldown', 'cooldownTime', 'cooldownDuration') }],
  [['Timeout', 'TimeLimit'], { type: 'timeout', convert: timer('timeout', 'timeLimit') }],
  [['Delay'], { type: 'delay', leafType: 'wait', convert: timer('delay', 'delayTime') }],
  [['Wait'], { type: 'wait', convert: wait }],
  [['Subtree'], { type: 'subtree', convert: subtree }],
]

/** Takes `Selector`, `SelectorNode`, or the class's full name: `Game.AI.SelectorNode, Assembly-CSharp`. */
export function findBuiltIn(className: string): BuiltIn | undefined {
  const name = className.split(',')[0].split('.').at(-1)!.replace(/node$/i, '')
  return BUILT_INS.find(([names]) => isAmong(name, names))?.[1]
}
