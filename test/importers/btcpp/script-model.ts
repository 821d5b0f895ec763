// The values of BehaviorTree.CPP 4.10's scripts, in which true and false are the numbers 1 and 0.

type Value = number | string

/** A key's name, a literal as it is written, or operands with operators between them. */
export type Expression = string | Expression[]

export const codeOf = (expression: Expression, isInner = false): string => {
  if (typeof expression === 'string') return expression
  const code = expression.map((part) => codeOf(part, true)).join(' ')
  return isInner ? `(${code})` : code
}

/** For a script that BehaviorTree.CPP ends with an error. */
export class Thrown extends Error {}

const isNear = (a: number, b: number) => Math.abs(a - b) <= 2 ** -23

function number(value: Value): number {
  if (typeof value !== 'number') throw new Thrown()
  return value
}

function numberIn(value: Value): number {
  const read = { true: 1, false: 0 }[value] ?? Number(value)
  if (Number.isNaN(read)) throw new Thrown()
  return read
}

function compare(left: Value, operator: string, right: Value): boolean {
  const [a, b] = typeof left === typeof right ? [left, right] : [left, right].map(numberIn)
  const isSame = typeof a === 'string' ? a === b : isNear(a, b as number)
  return { '==': isSame, '!=': !isSame, '<': a < b, '<=': a <= b, '>': a > b, '>=': a >= b }[operator]
}

export function evaluate(expression: Expression, keys: Record<string, Value>): Value {
  if (typeof expression === 'string')
    return keys[expression] ?? (expression[0] === "'" ? expression.slice(1, -1) : numberIn(expression))
  if (expression[0] === '!') return Number(!number(evaluate(expression[1], keys)))
  const values = expression.filter((_, at) => at % 2 === 0).map((part) => evaluate(part, keys))
  const operators = expression.filter((_, at) => at % 2 === 1) as string[]
  if (operators[0] === '?') return number(values[0]) ? values[1] : values[2]
  if (/[=<>]/.test(operators[0]))
    return Number(operators.every((operator, at) => compare(values[at], operator, values[at + 1])))
  const [a, b] = values.map(number)
  return { '+': a + b, '-': a - b, '*': a * b, '&&': Number(a !== 0 && b !== 0), '||': Number(a !== 0 || b !== 0) }[
    operators[0]
  ]
}

/** A switch compares text, and then the numbers that it spells. */
export const matches = (value: Value, label: Value) =>
  String(value) === String(label) || isNear(Number(value), Number(label))
