import type { NodeDefinition } from '../../program/definitions/definition.ts'
import { fitsI32, NO_ENTITY } from '../../base/value-types.ts'
import type { Reporter } from '../../format/reporter.ts'
import { quote } from '../../base/wording.ts'
import type { Variable } from '../../program/columns.ts'
import { atLeast, constant, inTurn, read, readEntity, TermOp, unary, write, type Term } from '../../program/terms.ts'
import { copyReference, isFilled } from '../../program/engine-calls.ts'
import { storeNumber, storeVector } from './store.ts'

/** What the names in one node's params mean. Each lookup reports a name that it does not know. */
export interface Names {
  key(name: string, report: Reporter): Variable | undefined
  /** A call of a registered node of that kind, or of a function. */
  call(
    name: string,
    args: readonly Expression[],
    kind: 'condition' | 'service',
    report: Reporter,
  ): Expression | undefined
  asset(id: string, kind: string | undefined, report: Reporter): unknown
  /** Whether the event is pending. */
  event(name: string): Term
  /** A call of one of the engine's own definitions, with params that are checked already. */
  invoke(definition: NodeDefinition<never>, params: Record<string, unknown>): Term
  /** Holds a number for a moment, while it is checked. */
  scratch(): Variable
}

/**
 * A checked expression, or a part of one. `key` is set where it is just a key, and `literal` where just a literal.
 * `precision` is the greatest among the keys that a number is worked out from, if there are any.
 */
export type Expression =
  | { type: 'number' | 'boolean'; term: Term; key?: Variable; literal?: number | boolean; precision?: 32 | 64 }
  | { type: 'enum' | 'entity'; term: Term; key: Variable; literal?: undefined }
  | { type: 'vec2' | 'vec3' | 'string' | 'object'; key: Variable; literal?: undefined }
  | { type: 'null'; key?: undefined; literal?: undefined }
  | { type: 'text'; key?: undefined; literal: string }

const TYPE_NAMES: Record<Expression['type'], string> = {
  number: 'a number',
  boolean: 'true or false',
  enum: 'an enum',
  entity: 'an entity',
  vec2: 'a vec2',
  vec3: 'a vec3',
  text: 'text',
  null: 'null',
  string: 'a string',
  object: 'an object',
}

export function describe({ type, key, literal }: Expression): string {
  if (key) return `${quote(key.name)} (${TYPE_NAMES[type]})`
  return literal === undefined ? TYPE_NAMES[type] : quote(literal)
}

export function literalExpression(literal: number | boolean | string): Expression {
  if (typeof literal === 'string') return { type: 'text', literal }
  return { type: typeof literal === 'number' ? 'number' : 'boolean', term: constant(Number(literal)), literal }
}

export function keyExpression(key: Variable): Expression {
  switch (key.type) {
    case 'vec2':
    case 'vec3':
    case 'string':
    case 'object':
      return { type: key.type, key }
    case 'entity':
      return { type: 'entity', term: readEntity(key.column), key }
    case 'enum':
      return { type: 'enum', term: read(key.column), key }
    case 'bool':
      // A bound array may hold any number for true.
      return { type: 'boolean', term: unary(TermOp.Not, unary(TermOp.Not, read(key.column))), key }
    default:
      return { type: 'number', term: read(key.column), key, precision: key.type === 'f32' ? 32 : 64 }
  }
}

export function precisionOf(operands: readonly Expression[]): 32 | 64 | undefined {
  const has = (bits: number): boolean => operands.some((each) => each.type === 'number' && each.precision === bits)
  return has(64) ? 64 : has(32) ? 32 : undefined
}

/** An entity, a string and an object count as true unless they are empty. */
export function truthOf(expression: Expression, names: Names, report: Reporter): Term | undefined {
  if (expression.type === 'boolean') return expression.term
  if (expression.type === 'entity') return atLeast(expression.term, constant(NO_ENTITY + 1))
  if (expression.type === 'string' || expression.type === 'object')
    return names.invoke(isFilled, { value: expression.key })
  const hint = expression.type === 'number' ? ' Compare it with something, as in "count > 0".' : ''
  return report.error(`Expected true or false, but found ${describe(expression)}.${hint}`)
}

export function numberOf(expression: Expression, report: Reporter): Term | undefined {
  return expression.type === 'number'
    ? expression.term
    : report.error(`Expected a number, but found ${describe(expression)}.`)
}

/** The expression as a value of an enum key. */
export function memberOf(key: Variable, expression: Expression, report: Reporter): Term | undefined {
  if (expression.type === 'text') {
    const index = key.values.indexOf(expression.literal)
    if (index >= 0) return constant(index)
    const suggestion = report.suggest(expression.literal, key.values)
    return report.error(`${quote(key.name)} has no value ${quote(expression.literal)}.${suggestion}`)
  }
  if (expression.type === 'enum' && JSON.stringify(expression.key.values) === JSON.stringify(key.values)) {
    return expression.term
  }
  return report.error(`Expected one of the values of ${quote(key.name)}, but found ${describe(expression)}.`)
}

export const isText = ({ type }: Expression): boolean => type === 'text' || type === 'string' || type === 'enum'

/** A term that stores the expression in a key. */
export function assignment(key: Variable, expression: Expression, names: Names, report: Reporter): Term | undefined {
  const { type } = keyExpression(key)
  const store = (term: Term | undefined): Term | undefined => term && write(key.column, term)
  if (type === 'enum') return store(memberOf(key, expression, report))
  if (type === 'number') {
    if (key.type === 'i32' && typeof expression.literal === 'number' && !fitsI32(Math.trunc(expression.literal)))
      report.warning(`${quote(key.name)} is an i32, and cannot hold ${expression.literal}. Declare it as f64.`)
    const value = numberOf(expression, report)
    return value && storeNumber(key, value, names)
  }
  if (type === 'boolean') return store(truthOf(expression, names, report))
  if (type === 'entity' && expression.type === 'null') return store(constant(NO_ENTITY))
  if (type === 'string' ? isText(expression) : type === 'object' && [type, 'null'].includes(expression.type)) {
    return names.invoke(copyReference, { into: key, from: expression.key ?? expression.literal })
  }
  if (expression.type !== type) {
    return report.error(`${quote(key.name)} holds ${TYPE_NAMES[type]}, and cannot take ${describe(expression)}.`)
  }
  const from = expression.key!
  if (type !== 'entity') return storeVector(key, from, names)
  return inTurn(write(key.column, read(from.column)), write(key.column + 1, read(from.column + 1)))
}
