import type { Reporter } from '../../format/reporter.ts'
import { quote } from '../../base/wording.ts'
import { binary, constant, TermOp, TRUE, unary, type Term } from '../../program/terms.ts'
import {
  describe,
  isText,
  literalExpression,
  memberOf,
  numberOf,
  precisionOf,
  truthOf,
  type Expression,
  type Names,
} from './expression.ts'
import { areSame } from '../../program/engine-calls.ts'

type Operands = (left: Expression, right: Expression, names: Names, report: Reporter) => (Term | undefined)[]

const numbers: Operands = (left, right, _names, report) => [numberOf(left, report), numberOf(right, report)]
const truths: Operands = (left, right, names, report) => [truthOf(left, names, report), truthOf(right, names, report)]

const comparables: Operands = (left, right, names, report) => {
  const types = [left.type, right.type]
  if (types.every((type) => type === 'object') || (types.includes('string') && isText(left) && isText(right))) {
    return [names.invoke(areSame, { left: left.key ?? left.literal, right: right.key ?? right.literal }), TRUE]
  }
  if (left.type === 'enum') return [left.term, memberOf(left.key, right, report)]
  if (right.type === 'enum') return [memberOf(right.key, left, report), right.term]
  if (left.type === right.type && 'term' in left && 'term' in right) return [left.term, right.term]
  const name = (left.key ?? right.key)?.name ?? 'target'
  const hint = types.includes('null')
    ? ` Write ${quote(name)} to ask whether it holds something, or ${quote(`!${name}`)}.`
    : ''
  return [report.error(`${describe(left)} cannot be compared with ${describe(right)}.${hint}`)]
}

const BINARY = new Map<string, [op: TermOp, operands: Operands, result: 'number' | 'boolean']>([
  ['+', [TermOp.Add, numbers, 'number']],
  ['-', [TermOp.Subtract, numbers, 'number']],
  ['*', [TermOp.Multiply, numbers, 'number']],
  ['/', [TermOp.Divide, numbers, 'number']],
  ['%', [TermOp.Remainder, numbers, 'number']],
  ['<', [TermOp.Less, numbers, 'boolean']],
  ['<=', [TermOp.LessOrEqual, numbers, 'boolean']],
  ['>', [TermOp.Greater, numbers, 'boolean']],
  ['>=', [TermOp.GreaterOrEqual, numbers, 'boolean']],
  ['==', [TermOp.Equal, comparables, 'boolean']],
  ['===', [TermOp.Equal, comparables, 'boolean']],
  ['!=', [TermOp.NotEqual, comparables, 'boolean']],
  ['!==', [TermOp.NotEqual, comparables, 'boolean']],
  ['&&', [TermOp.And, truths, 'boolean']],
  ['||', [TermOp.Or, truths, 'boolean']],
])

function refuseOperator(operator: string, report: Reporter): undefined {
  const doubled = operator + operator
  const hint = BINARY.has(doubled) ? ` Did you mean ${quote(doubled)}?` : ''
  return report.error(`Expressions have no operator ${quote(operator)}.${hint}`)
}

// An f32 that was given 0.7 holds a little less, so the value that it is compared with is rounded in the same way. The
// f32 side is rounded too, as it may be the result of arithmetic, or bound to an array of greater precision.

const isF32Literal = ({ op, value }: Term): boolean => op === TermOp.Constant && Math.fround(value) === value

const isExact = (key: Term, literal: Term): boolean => key.op === TermOp.Read && isF32Literal(literal)

const asF32 = (term: Term): Term =>
  term.op === TermOp.Constant && Number.isFinite(Math.fround(term.value))
    ? constant(Math.fround(term.value))
    : unary(TermOp.Fround, term)

export function applyBinary(
  operator: string,
  left: Expression,
  right: Expression,
  names: Names,
  report: Reporter,
): Expression | undefined {
  const rule = BINARY.get(operator)
  if (!rule) return refuseOperator(operator, report)
  const [op, operands, type] = rule
  const [a, b] = operands(left, right, names, report)
  if (!a || !b) return undefined
  if (type === 'number') return { type, term: binary(op, a, b), precision: precisionOf([left, right]) }
  const isRough = [left, right].some((side) => precisionOf([side]) === 32) && !isExact(a, b) && !isExact(b, a)
  return { type, term: isRough ? binary(op, asF32(a), asF32(b)) : binary(op, a, b) }
}

export function applyUnary(
  operator: string,
  operand: Expression,
  names: Names,
  report: Reporter,
): Expression | undefined {
  if (operator === '!') {
    const term = truthOf(operand, names, report)
    return term && { type: 'boolean', term: unary(TermOp.Not, term) }
  }
  if (operator !== '-' && operator !== '+') return refuseOperator(operator, report)
  const term = numberOf(operand, report)
  if (!term || operator === '+') return term && operand
  if (typeof operand.literal === 'number') return literalExpression(-operand.literal)
  return { type: 'number', term: unary(TermOp.Negate, term), precision: precisionOf([operand]) }
}
