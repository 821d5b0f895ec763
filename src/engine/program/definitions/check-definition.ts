import { KEY_TYPES } from '../../base/document.ts'
import { isRecord } from '../../base/json.ts'
import { checkFields, checkOptions } from '../../base/options.ts'
import { listOf, quote, suggestion } from '../../base/wording.ts'
import { CHILD_COUNTS, type ChildCount, type NodeDefinitions } from './definition.ts'
import type { Param, Params, State } from './params.ts'

// Checks the options that the game gives to `action`, `condition` and the other node makers.

const COMMON_OPTIONS = ['description', 'params', 'formerNames', 'formerParams', 'formerArguments']
const COMMON_FIELDS = ['type', 'description', 'default', 'optional', 'write', 'literal']

/** For each type of param, the fields that it has beside the common ones. */
const PARAM_FIELDS: Record<Param['type'], readonly string[]> = {
  number: ['min', 'max', 'or'],
  integer: ['min', 'max', 'or'],
  boolean: [],
  enum: ['values'],
  vec2: [],
  vec3: [],
  point: [],
  entity: [],
  string: [],
  object: [],
  asset: ['kind'],
  list: ['of'],
  record: ['fields'],
}

const STATE_TYPES: readonly string[] = [...KEY_TYPES.filter((type) => type !== 'enum'), 'child']

function checkType(what: string, type: unknown, known: readonly string[]): void {
  if (known.includes(type as string)) return
  const mend = suggestion(String(type), known) || ` Use ${listOf(known.map(quote))}.`
  throw new TypeError(`${what} has the unknown type ${quote(type)}.${mend}`)
}

function checkParam(name: string, param: Param): void {
  const what = `The param ${quote(name)}`
  if (!isRecord(param)) throw new TypeError(`${what} must be an object such as { type: 'number' }.`)
  checkType(what, param.type, Object.keys(PARAM_FIELDS))
  checkFields(what, param, [...COMMON_FIELDS, ...PARAM_FIELDS[param.type]])
  if (param.type === 'number' || param.type === 'integer') {
    const { min = -Infinity, max = Infinity } = param
    if (!(min <= max)) throw new RangeError(`${what} allows no number from ${quote(min)} to ${quote(max)}.`)
  }
  if (param.type === 'enum' && !Array.isArray(param.values)) throw new TypeError(`${what} needs a list of "values".`)
  if (param.type === 'list') checkParam(`${name}.of`, param.of)
  if (param.type !== 'record') return
  if (!isRecord(param.fields)) throw new TypeError(`${what} needs "fields": an object with a param for each.`)
  for (const [field, inner] of Object.entries(param.fields)) checkParam(field, inner)
}

export function checkDeclarations(params: Params, state: State): void {
  for (const [name, param] of Object.entries(params)) checkParam(name, param)
  for (const [name, type] of Object.entries(state)) checkType(`The state field ${quote(name)}`, type, STATE_TYPES)
}

/** The first of `functions` is required. `further` are the maker's other options, beside those that all makers have. */
export function checkMakerOptions(
  maker: string,
  options: object,
  functions: readonly string[],
  further: readonly string[],
): void {
  const given = options as Record<string, unknown> | undefined
  if (typeof given?.[functions[0]] !== 'function') throw new TypeError(`${maker}() needs a ${functions[0]} function.`)
  const stray = Object.keys(given).find((name) => typeof given[name] === 'function' && !functions.includes(name))
  if (stray !== undefined)
    throw new TypeError(`${maker}() would never call ${quote(stray)}.${suggestion(stray, functions)}`)
  checkOptions(`${maker}()`, given, [...functions, ...further, ...COMMON_OPTIONS])
}

export function checkedChildCount(children: number | Partial<ChildCount> = {}): ChildCount {
  const range = typeof children === 'number' ? { min: children, max: children } : children
  checkFields('"children"', range, ['min', 'max'])
  const { min = CHILD_COUNTS.composite.min, max = CHILD_COUNTS.composite.max } = range
  if (Number.isInteger(min) && min >= 0 && (Number.isInteger(max) || max === Infinity) && min <= max)
    return { min, max }
  throw new RangeError(`"children" must be a count or a range of counts, not ${quote(min)} to ${quote(max)}.`)
}

export function checkMade(nodes: NodeDefinitions): void {
  for (const [name, definition] of Object.entries(nodes)) {
    if (isRecord(definition) && typeof definition.run === 'function') continue
    throw new TypeError(`The node ${quote(name)} must be made by action(), condition() or their like.`)
  }
}
