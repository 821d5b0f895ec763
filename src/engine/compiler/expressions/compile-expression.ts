import { MAX_EXPRESSION_LENGTH } from '../../format/limits.ts'
import type { Reporter } from '../../format/reporter.ts'
import { AXES } from '../../base/vectors.ts'
import { listOf, quote } from '../../base/wording.ts'
import { read } from '../../program/terms.ts'
import { describe, keyExpression, literalExpression, type Expression, type Names } from './expression.ts'
import { applyBinary, applyUnary } from './operators.ts'
import { parseSyntax, type Syntax, type SyntaxOf } from './syntax.ts'

function member(
  { object, property }: SyntaxOf<'MemberExpression'>,
  names: Names,
  report: Reporter,
): Expression | undefined {
  const vector = check(object, names, report)
  if (!vector) return undefined
  if (vector.type !== 'vec2' && vector.type !== 'vec3') return report.error(`${describe(vector)} has no fields.`)
  const axes: readonly unknown[] = AXES.slice(0, vector.key.width)
  const part = axes.indexOf(property)
  if (part >= 0) return { type: 'number', term: read(vector.key.column + part), precision: 32 }
  return report.error(
    `${describe(vector)} can be followed only by ${listOf(axes.map((axis) => `.${axis as string}`))}.`,
  )
}

function call(
  { callee, arguments: given }: SyntaxOf<'CallExpression'>,
  kind: 'condition' | 'service',
  names: Names,
  report: Reporter,
): Expression | undefined {
  if (callee.type !== 'Identifier') return report.error('Only a registered condition can be called, by its plain name.')
  const args = given.map((arg) => check(arg, names, report))
  if (args.some((arg) => arg?.type === 'null')) return report.error('null cannot be an argument.')
  return args.includes(undefined) ? undefined : names.call(callee.name, args as Expression[], kind, report)
}

function check(syntax: Syntax, names: Names, report: Reporter): Expression | undefined {
  switch (syntax.type) {
    case 'Literal': {
      const { value } = syntax
      if (value === null) return { type: 'null' }
      return value === Infinity ? report.error(`Expressions cannot hold ${syntax.raw}.`) : literalExpression(value)
    }
    case 'Identifier': {
      const key = names.key(syntax.name, report)
      return key && keyExpression(key)
    }
    case 'UnaryExpression': {
      const operand = check(syntax.argument, names, report)
      return operand && applyUnary(syntax.operator, operand, names, report)
    }
    case 'BinaryExpression': {
      const left = check(syntax.left, names, report)
      const right = check(syntax.right, names, report)
      return left && right && applyBinary(syntax.operator, left, right, names, report)
    }
    case 'MemberExpression':
      return member(syntax, names, report)
    case 'CallExpression':
      return call(syntax, 'condition', names, report)
    case 'Compound':
      if (syntax.body.length === 0) return report.error('The expression is empty.')
      return report.error('An operator is missing between two values. Write && for "and", || for "or" and ! for "not".')
    default:
      return report.error('Expressions hold only numbers, text, keys, calls, comparisons, arithmetic and && || !.')
  }
}

function parse(
  text: string,
  report: Reporter,
  interpret: (syntax: Syntax) => Expression | undefined,
): Expression | undefined {
  if (text.length > MAX_EXPRESSION_LENGTH) {
    return report.error(`The expression has ${text.length} characters, over the limit of ${MAX_EXPRESSION_LENGTH}.`)
  }
  try {
    return interpret(parseSyntax(text))
  } catch (error) {
    if (error instanceof RangeError) return report.error('The expression is nested too deeply.')
    const hint = /[^=!<>]=[^=]/.test(text) ? ' To compare, write ==.' : ''
    return report.error(`${quote(text)} is not an expression: ${(error as Error).message}.${hint}`)
  }
}

export function compileExpression(text: string, names: Names, report: Reporter): Expression | undefined {
  return parse(text, report, (syntax) => check(syntax, names, report))
}

/** Takes `name` or `name(arguments)`. */
export function compileServiceCall(text: string, names: Names, report: Reporter): Expression | undefined {
  return parse(text, report, (syntax) => {
    if (syntax.type === 'Identifier') return names.call(syntax.name, [], 'service', report)
    if (syntax.type === 'CallExpression') return call(syntax, 'service', names, report)
    return report.error(`${quote(report.name)} must be a service's name, with any arguments in parentheses.`)
  })
}
