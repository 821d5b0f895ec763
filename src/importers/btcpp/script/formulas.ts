import { MAX_EXPRESSION_LENGTH } from '../../../engine/format/index.ts'
import { isFraction } from '../../own/literals.ts'
import type { KeySketch } from '../../sketch.ts'
import type { Scalar } from '../values.ts'
import { isLiteral, TOO_LONG, Unmapped } from './syntax.ts'

/** A part of one of our expressions. */
export interface Formula {
  type: 'number' | 'bool' | 'string' | 'object'
  text: string
  /** Its loosest operator's place in `BINDING`, if it has one outside parentheses. */
  binding?: number
  hasFractions?: boolean
  /** It reads a number from the game, which may or may not be whole. */
  isUnknown?: boolean
  key?: KeySketch
  opposite?: Formula
}

/** Our expressions have no conditional, and do not count a test as 1 or 0, so what uses one is worked out for each side. */
export interface Choice {
  test: Formula
  sides: readonly [ifTrue: Value, ifFalse: Value]
  size: number
}

export type Plain = Scalar | Formula
export type Value = Plain | Choice
export type Truth = boolean | Formula

const BINDING = [['||'], ['&&'], ['==', '!='], ['<', '<=', '>', '>='], ['+', '-'], ['*', '/']]
const TIGHTEST = BINDING.length
const MOST_SIDES = 64

export const isChoice = (value: Value): value is Choice => !isLiteral(value) && 'sides' in value

export const hasFractions = (value: Plain): boolean =>
  isLiteral(value) ? isFraction(value) : value.hasFractions === true

export const isUnknown = (value: Plain): boolean => !isLiteral(value) && value.isUnknown === true

/** In parentheses if it binds less than `least`. */
export function textOf(value: Plain, least = 0): string {
  if (typeof value === 'string') return `'${value.replace(/['\\]/g, '\\$&').replaceAll('\n', '\\n')}'`
  if (isLiteral(value)) return String(value)
  return (value.binding ?? TIGHTEST) < least ? `(${value.text})` : value.text
}

export function formula(type: Formula['type'], text: string): Formula {
  // Room is left for a negation.
  if (text.length > MAX_EXPRESSION_LENGTH - 3) throw new Unmapped(TOO_LONG)
  return { type, text }
}

export function binary(type: Formula['type'], left: Plain, operator: string, right: Plain): Formula {
  const binding = BINDING.findIndex((operators) => operators.includes(operator))
  return {
    ...formula(type, `${textOf(left, binding)} ${operator} ${textOf(right, binding + 1)}`),
    binding,
    hasFractions: operator === '/' || [left, right].some(hasFractions),
    isUnknown: [left, right].some(isUnknown),
  }
}

export const negative = (value: Formula): Formula => ({
  ...formula('number', `-${textOf(value, TIGHTEST)}`),
  hasFractions: value.hasFractions,
  isUnknown: value.isUnknown,
})

export function equal(left: Plain, right: Plain): Formula {
  const [same, different] = ['==', '!='].map((operator) => binary('bool', left, operator, right))
  same.opposite = different
  different.opposite = same
  return same
}

export const not = (test: Truth): Truth =>
  isLiteral(test) ? !test : (test.opposite ?? { type: 'bool', text: `!${textOf(test, TIGHTEST)}`, opposite: test })

export function and(left: Truth, right: Truth): Truth {
  if (isLiteral(left)) return left && right
  return isLiteral(right) ? right && left : binary('bool', left, '&&', right)
}

export function or(left: Truth, right: Truth): Truth {
  if (isLiteral(left)) return left || right
  return isLiteral(right) ? right || left : binary('bool', left, '||', right)
}

export function choice(test: Truth, ifTrue: Value, ifFalse: Value): Value {
  if (isLiteral(test)) return test ? ifTrue : ifFalse
  if (ifTrue === ifFalse) return ifTrue
  const sides = [ifTrue, ifFalse] as const
  const size = sides.reduce<number>((sum, side) => sum + (isChoice(side) ? side.size : 1), 0)
  if (size > MOST_SIDES) throw new Unmapped(TOO_LONG)
  return { test, sides, size }
}

export const mapSides = (value: Value, map: (side: Plain) => Value): Value =>
  isChoice(value) ? choice(value.test, mapSides(value.sides[0], map), mapSides(value.sides[1], map)) : map(value)

/** Whether the side that is chosen passes a test. */
export function testSides(value: Value, passes: (side: Plain) => Truth): Truth {
  if (!isChoice(value)) return passes(value)
  const [ifTrue, ifFalse] = value.sides.map((side) => testSides(side, passes))
  if (ifTrue === ifFalse) return ifTrue
  if (ifTrue === true) return or(value.test, ifFalse)
  if (ifFalse === true) return or(not(value.test), ifTrue)
  return or(and(value.test, ifTrue), and(not(value.test), ifFalse))
}
