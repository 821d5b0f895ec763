import type { Reporter } from '../../format/reporter.ts'
import { countOf } from '../../base/wording.ts'
import { binary, join, multiply, read, subtract, TermOp, unary, type Term } from '../../program/terms.ts'
import { describe, numberOf, precisionOf, type Expression, type Names } from './expression.ts'

type Apply = (args: readonly Expression[], names: Names, report: Reporter) => Expression | undefined

const ofNumbers =
  (combine: (terms: Term[]) => Term): Apply =>
  (args, _names, report) => {
    const terms = args.map((arg) => numberOf(arg, report))
    return terms.includes(undefined)
      ? undefined
      : { type: 'number', term: combine(terms as Term[]), precision: precisionOf(args) }
  }

const distance: Apply = ([from, to], _names, report) => {
  if ((from.type !== 'vec2' && from.type !== 'vec3') || to.type !== from.type) {
    return report.error(`distance() takes two vec2 keys or two vec3 keys, not ${describe(from)} and ${describe(to)}.`)
  }
  const squares = Array.from({ length: from.key.width }, (_, part) => {
    const difference = subtract(read(from.key.column + part), read(to.key.column + part))
    return multiply(difference, difference)
  })
  return { type: 'number', term: unary(TermOp.Sqrt, join(TermOp.Add, squares)), precision: 32 }
}

const event: Apply = ([name], names, report) =>
  typeof name.literal === 'string'
    ? { type: 'boolean', term: names.event(name.literal) }
    : report.error(`event() takes an event's name in quotes, not ${describe(name)}.`)

export type FunctionName = 'min' | 'max' | 'abs' | 'clamp' | 'distance' | 'event'

const FUNCTIONS: Record<FunctionName, { least: number; most: number; apply: Apply }> = {
  min: { least: 2, most: Infinity, apply: ofNumbers((terms) => join(TermOp.Min, terms)) },
  max: { least: 2, most: Infinity, apply: ofNumbers((terms) => join(TermOp.Max, terms)) },
  abs: { least: 1, most: 1, apply: ofNumbers(([value]) => unary(TermOp.Abs, value)) },
  clamp: {
    least: 3,
    most: 3,
    apply: ofNumbers(([value, low, high]) => binary(TermOp.Min, binary(TermOp.Max, value, low), high)),
  },
  distance: { least: 2, most: 2, apply: distance },
  event: { least: 1, most: 1, apply: event },
}

export const FUNCTION_NAMES: readonly string[] = Object.keys(FUNCTIONS)

export function applyFunction(
  name: FunctionName,
  args: readonly Expression[],
  names: Names,
  report: Reporter,
): Expression | undefined {
  const { least, most, apply } = FUNCTIONS[name]
  if (args.length >= least && args.length <= most) return apply(args, names, report)
  return report.error(
    `${name}() takes ${most > least ? 'at least ' : ''}${countOf(least, 'argument')}, but is given ${args.length}.`,
  )
}
