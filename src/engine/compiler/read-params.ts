import { describeRange, describeType } from '../base/value-types.ts'
import { literalVector } from '../base/vectors.ts'
import type { NumberParam } from '../program/definitions/params.ts'
import { compileExpression, compileServiceCall } from './expressions/compile-expression.ts'
import {
  keyExpression,
  literalExpression,
  numberOf,
  truthOf,
  type Expression,
  type Names,
} from './expressions/expression.ts'
import type { KeyType } from '../base/document.ts'
import { isRecord, setField } from '../base/json.ts'
import type { Reporter } from '../format/reporter.ts'
import * as scalars from '../format/scalars.ts'
import { listOf, quote } from '../base/wording.ts'
import type { BuiltInParam, BuiltInParams } from './nodes/built-in.ts'
import { Variable } from '../program/columns.ts'
import { referencedKey } from './key-scope.ts'

/** Stands for a node's params where any are to be accepted and none read, as by a scripted leaf. */
export const ANY_PARAMS = Object.freeze({})

/** The same for a node whose definition is not available. The keys that it names must still exist. */
export const UNKNOWN_PARAMS = Object.freeze({})

export const takesAnyParams = (params: object): boolean => params === ANY_PARAMS || params === UNKNOWN_PARAMS

export const KEY_TYPES_FOR: Partial<Record<BuiltInParam['type'], readonly KeyType[]>> = {
  number: ['f32', 'f64', 'i32'],
  integer: ['i32'],
  boolean: ['bool'],
  enum: ['enum'],
  string: ['string', 'enum'],
  object: ['object'],
  entity: ['entity'],
  vec2: ['vec2'],
  vec3: ['vec3'],
  point: ['vec3', 'vec2'],
}

export const isWritten = (param: BuiltInParam): boolean => 'write' in param && param.write === true

export const acceptsKey = (param: BuiltInParam): boolean =>
  param.type in KEY_TYPES_FOR && !('literal' in param && param.literal)

function fitKey(param: BuiltInParam, key: Variable, report: Reporter): Variable | undefined {
  if (!acceptsKey(param)) return report.error(`${quote(report.name)} cannot come from a key. Write its value here.`)
  const types = KEY_TYPES_FOR[param.type]!
  if (!types.includes(key.type)) {
    return report.error(
      `${quote(report.name)} needs a key of type ${listOf(types)}, but ${quote(key.name)} is ${describeType(key)}.`,
    )
  }
  if (param.type !== 'enum') return key
  const unknown = key.values.find((value) => !param.values.includes(value))
  if (unknown !== undefined)
    return report.error(`${quote(key.name)} can hold ${quote(unknown)}, which ${quote(report.name)} does not take.`)
  const missing = isWritten(param) ? param.values.find((value) => !key.values.includes(value)) : undefined
  return missing === undefined
    ? key
    : report.error(`${quote(key.name)} cannot hold ${quote(missing)}. Add that to its "values".`)
}

function readAmount(param: NumberParam, raw: unknown, report: Reporter): number | string | undefined {
  const words = param.or ?? []
  const range = { whole: param.type === 'integer', min: param.min, max: param.max }
  const expected = listOf([...words.map(quote), describeRange(range)])
  return scalars.findWord(raw, words) ?? scalars.readNumber(raw, range, report, expected)
}

function readExpression(raw: unknown, names: Names, report: Reporter): Expression | undefined {
  if (typeof raw === 'string') return compileExpression(raw, names, report)
  if (typeof raw === 'boolean' || Number.isFinite(raw)) return literalExpression(raw as boolean | number)
  const name = referencedKey(raw)
  if (name === undefined)
    return scalars.refuse(
      raw,
      'an expression, such as health < 30',
      report,
      'an expression in quotes, such as "health < 30"',
    )
  const key = names.key(name, report)
  return key && keyExpression(key)
}

function readLiteral(param: BuiltInParam, raw: unknown, names: Names, report: Reporter): unknown {
  switch (param.type) {
    case 'number':
    case 'integer':
      return readAmount(param, raw, report)
    case 'boolean':
      return scalars.readBoolean(raw, report)
    case 'string':
      return scalars.readText(raw, report)
    case 'enum':
      return scalars.readWord(raw, param.values, report)
    case 'vec2':
    case 'vec3':
    case 'point': {
      const parts = scalars.readVector(raw, scalars.AXIS_COUNTS[param.type], report)
      if (param.type === 'point' && parts) parts[2] ??= NaN
      return parts && literalVector(parts)
    }
    case 'scalar':
      return typeof raw === 'object' ? scalars.refuse(raw, 'a number, a word, true or false', report) : raw
    case 'asset':
      if (typeof raw === 'string') return names.asset(raw, param.kind, report)
      return scalars.refuse(raw, "an asset's id", report, "an asset's id in quotes")
    case 'list': {
      if (!Array.isArray(raw)) return scalars.refuse(raw, 'a list', report)
      const items = raw.map((item, index) => readParam(param.of, item, names, report.at(index)))
      return items.includes(undefined) ? undefined : items
    }
    case 'record':
      return isRecord(raw) ? readParams(param.fields, raw, names, report) : scalars.refuse(raw, 'an object', report)
    default:
      return scalars.refuse(raw, 'a key', report, 'a key, written { "key": "name" }')
  }
}

function readParam(param: BuiltInParam, raw: unknown, names: Names, report: Reporter): unknown {
  if (param.type === 'expression') {
    const expression = readExpression(raw, names, report)
    if (!expression || param.result === 'any') return expression
    return param.result === 'boolean' ? truthOf(expression, names, report) : numberOf(expression, report)
  }
  if (param.type === 'call') {
    const text = scalars.readText(raw, report)
    const call = text === undefined ? undefined : compileServiceCall(text, names, report)
    return call && truthOf(call, names, report)
  }
  if (param.type === 'key') {
    const name = referencedKey(raw) ?? scalars.readText(raw, report)
    return name === undefined ? undefined : names.key(name, report)
  }
  if (raw instanceof Variable) return fitKey(param, raw, report)
  const name = param.type === 'record' ? undefined : referencedKey(raw)
  if (name !== undefined) {
    const key = names.key(name, report)
    return key && fitKey(param, key, report)
  }
  if (isWritten(param)) return scalars.refuse(raw, 'a key to write to, as { "key": "name" }', report)
  return readLiteral(param, raw, names, report)
}

function checkKeysIn(values: object, names: Names, report: Reporter): void {
  for (const [field, value] of Object.entries(values) as [string, unknown][]) {
    const place = report.at(Array.isArray(values) ? Number(field) : field)
    const name = referencedKey(value)
    if (name !== undefined) names.key(name, place)
    else if (typeof value === 'object' && value !== null) checkKeysIn(value, names, place)
  }
}

/** Checks params against their description and fills in defaults. Undefined if a value is faulty. */
export function readParams(
  params: BuiltInParams,
  given: Readonly<Record<string, unknown>>,
  names: Names,
  report: Reporter,
): Record<string, unknown> | undefined {
  const values: Record<string, unknown> = {}
  if (params === UNKNOWN_PARAMS) checkKeysIn(given, names, report)
  if (takesAnyParams(params)) return values
  const known = Object.keys(params)
  for (const name of Object.keys(given)) {
    if (Object.hasOwn(params, name)) continue
    const mend = known.length === 0 ? ' This node takes none.' : report.suggest(name, known)
    report.at(name).error(`There is no param ${quote(name)}.${mend}`)
  }
  let isWhole = true
  for (const [name, param] of Object.entries(params)) {
    const raw =
      (Object.hasOwn(given, name) ? given[name] : undefined) ?? ('default' in param ? param.default : undefined)
    const isOmitted = raw === undefined && param.optional === true
    const value = isOmitted ? undefined : readParam(param, raw, names, report.at(name))
    isWhole &&= isOmitted || value !== undefined
    setField(values, name, value)
  }
  return isWhole ? values : undefined
}
