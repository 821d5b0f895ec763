import type { FunctionName } from '../../../../engine/compiler/index.ts'
import { AXES } from '../../../../engine/base/index.ts'
import type { Document } from '../../../../engine/index.ts'
import { valueTypeOf } from '../../../model/keys/declarations.ts'
import { asText, isExpressionName } from '../../../model/keys/expression-keys.ts'
import type { NodeTypes } from '../../../model/node-types.ts'
import { fieldOf } from '../../../model/records.ts'
import type { GameAids } from '../../game-aids.ts'
import { type Spec } from './spec.ts'

export interface Completion {
  /** What is matched against the text so far. */
  name: string
  label: string
  note: string
  /** What goes before and after the caret. */
  insert: readonly [string, string?]
}

const FUNCTION_PARAMS: Record<FunctionName, string[]> = {
  min: ['a', 'b'],
  max: ['a', 'b'],
  abs: ['a'],
  clamp: ['a', 'low', 'high'],
  distance: ['from', 'to'],
  event: ["'name'"],
}

const OPERATORS = {
  '<': 'is less than',
  '>': 'is more than',
  '<=': 'is at most',
  '>=': 'is at least',
  '==': 'is',
  '!=': 'is not',
  '&&': 'and',
  '||': 'or',
  '+': 'plus',
  '-': 'minus',
  '*': 'times',
  '/': 'divided by',
}

const WORD = String.raw`[\w$\u0080-\uffff]*`
const CLOSED_TEXT = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/gs
const AFTER_VALUE = /[\w$\u0080-\uffff)'"](\s*)$/
const MEMBER = new RegExp(String.raw`(${WORD})\.$`)
const IN_CALL = new RegExp(String.raw`(${WORD})\(((?:[^(),]*,)*)\s*$`)
const COMPARED = new RegExp(String.raw`(${WORD})\s*[=!]==?\s*$`)

const plain = (name: string, note: string, text = name): Completion => ({ name, label: text, note, insert: [text] })

const quoted = (word: string): Completion => plain(word, 'value', asText(word))

const call = (name: string, params: readonly string[], note: string): Completion => ({
  name,
  label: `${name}(${params.join(', ')})`,
  note,
  insert: params.length > 0 ? [`${name}(`, ')'] : [`${name}()`],
})

/** What an expression can refer to. */
interface Setting {
  document: Document
  types: NodeTypes
  suggestions: GameAids['suggestions']
}

/** The values for the argument that begins here, in a call of one of the game's nodes. */
function argumentValues(lead: string, { types, suggestions }: Setting): readonly (string | number)[] {
  const [, callee = '', earlier = ''] = IN_CALL.exec(lead.replaceAll(CLOSED_TEXT, '_')) ?? []
  const [name, param] = Object.entries(types.get(callee)?.params ?? {})[earlier.split(',').length - 1] ?? []
  return param?.type === 'enum' ? param.values : ((param && fieldOf(suggestions, name)) ?? [])
}

function candidates(lead: string, isQuoted: boolean, spec: Spec, setting: Setting): Completion[] {
  const { document, types } = setting
  const keyIn = (pattern: RegExp): ReturnType<typeof valueTypeOf> =>
    valueTypeOf(fieldOf(document.blackboard, pattern.exec(lead)?.[1] ?? ''))
  const values = (lead.trim() === '' ? spec.words : keyIn(COMPARED)?.values) ?? argumentValues(lead, setting)
  const words = values.map((value) => (typeof value === 'string' ? quoted(value) : plain(String(value), 'value')))
  if (isQuoted) return words
  if (lead.endsWith('.')) {
    const type = keyIn(MEMBER)?.type
    return AXES.slice(0, type === 'vec3' ? 3 : type === 'vec2' ? 2 : 0).map((axis) => plain(axis, 'number'))
  }
  const gap = AFTER_VALUE.exec(lead)?.[1]
  // Named in words, so that typing "and" finds &&.
  if (gap)
    return Object.entries(OPERATORS).map(([sign, name]) => ({ name, label: sign, note: name, insert: [`${sign} `] }))
  if (gap !== undefined) return []
  const ofKind = (kind: string): Completion[] =>
    [...types.values()]
      .filter((each) => each.kind === kind && !each.isBuiltIn && isExpressionName(each.type))
      .map(({ type, params }) => call(type, Object.keys(params), kind))
  if (spec.type === 'call' && !lead.includes('(')) return ofKind('service')
  return [
    ...words,
    ...Object.entries(document.blackboard ?? {})
      .filter(([name]) => isExpressionName(name))
      .map(([name, key]) => plain(name, `${valueTypeOf(key)?.type ?? ''} key`)),
    ...ofKind('condition'),
    ...Object.entries(FUNCTION_PARAMS)
      .filter(([name]) => types.get(name)?.isBuiltIn !== false)
      .map(([name, params]) => call(name, params, 'function')),
    ...['true', 'false'].map((word) => plain(word, 'value')),
  ]
}

/** What could stand at the caret, in place of the text from `start` to `end`. */
export function complete(
  text: string,
  caret: number,
  spec: Spec,
  setting: Setting,
): { start: number; end: number; options: Completion[] } {
  const before = text.slice(0, caret)
  const quoteAt = before.replaceAll(CLOSED_TEXT, (closed) => ' '.repeat(closed.length)).search(/['"]/)
  const isQuoted = quoteAt >= 0
  const start = isQuoted ? quoteAt : before.search(`${WORD}$`)
  const end = caret + new RegExp(`^${WORD}${isQuoted ? `['"]?` : ''}`).exec(text.slice(caret))![0].length
  const begun = before.slice(start + Number(isQuoted)).toLowerCase()
  const all = /^\d/.test(text.slice(start)) ? [] : candidates(text.slice(0, start), isQuoted, spec, setting)
  const rank = ({ name }: Completion): number => name.toLowerCase().indexOf(begun)
  const options = [
    ...all.filter((each) => rank(each) === 0),
    ...all.filter((each) => begun.length > 1 && rank(each) > 0),
  ]
  // Once a name is whole, Enter must not turn it into a longer one.
  return { start, end, options: options.some(({ insert }) => insert[0] === text.slice(start, end)) ? [] : options }
}
