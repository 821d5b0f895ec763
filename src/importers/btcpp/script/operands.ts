import { quote } from '../../../engine/format/wording.ts'
import { isFraction, scalarTypeOf } from '../../own/literals.ts'
import { KeySketch } from '../../sketch.ts'
import { isNumeric } from '../../type-cell.ts'
import { convert, type Scalar } from '../values.ts'
import type { Visit } from '../visit.ts'
import { Unmapped } from './syntax.ts'

/** A part of an expression. Its text waits for the keys' types, and has parentheses if it binds less than `least`. */
export interface Formula {
  type: 'f64' | 'bool'
  text: (least?: number) => string
  hasFractions?: boolean
  opposite?: Formula
}

export type Operand = Formula | KeySketch | Scalar

const BINDING = [['||'], ['&&'], ['==', '!='], ['<', '<=', '>', '>='], ['+', '-'], ['*', '/']]
const TIGHTEST = BINDING.length

const isLiteral = (operand: Operand): operand is Scalar => typeof operand !== 'object'

export const spell = (value: Scalar): string =>
  typeof value === 'string' ? `'${value.replace(/['\\]/g, '\\$&').replaceAll('\n', '\\n')}'` : String(value)

function textOf(operand: Operand, least?: number): string {
  if (isLiteral(operand)) return spell(operand)
  return operand instanceof KeySketch ? operand.name : operand.text(least)
}

export const isNameable = ({ name }: KeySketch): boolean =>
  /^(?!(null|this|true|false)$)@?[\p{L}_][\p{L}\d_]*$/u.test(name)

function checkName(operand: Operand): void {
  if (operand instanceof KeySketch && !isNameable(operand))
    throw new Unmapped(`an expression cannot name the key ${quote(operand.name)}`)
}

export function binary(type: Formula['type'], left: Operand, operator: string, right: Operand): Formula {
  const binding = BINDING.findIndex((operators) => operators.includes(operator))
  for (const side of [left, right]) checkName(side)
  const text = (least = 0): string => {
    const inner = `${textOf(left, binding)} ${operator} ${textOf(right, binding + 1)}`
    return binding < least ? `(${inner})` : inner
  }
  return { type, text, hasFractions: operator === '/' || [left, right].some(hasFractions) }
}

const hasFractions = (operand: Operand): boolean =>
  isLiteral(operand) ? isFraction(operand) : 'text' in operand && operand.hasFractions === true

export const not = (test: Formula): Formula =>
  test.opposite ?? { type: 'bool', text: () => `!${test.text(TIGHTEST)}`, opposite: test }

export function asNumber(operand: Operand): Operand {
  if (typeof operand === 'string') throw new Unmapped('it joins or orders text')
  if (isLiteral(operand)) return Number(operand)
  if (operand instanceof KeySketch ? operand.cell.require('f64') : operand.type === 'f64') return operand
  throw new Unmapped(
    `it calculates with ${operand instanceof KeySketch ? quote(operand.name) : 'a test'}, which is no number`,
  )
}

export function negative(operand: Operand): Operand {
  const number = asNumber(operand)
  if (isLiteral(number)) return -Number(number)
  return { type: 'f64', text: () => `-${textOf(number, TIGHTEST)}`, hasFractions: hasFractions(number) }
}

export function asTest(operand: Operand, visit: Visit): Formula {
  if (isLiteral(operand)) return { type: 'bool', text: () => String(convert(operand, 'bool') ?? Boolean(operand)) }
  const nonZero = binary('bool', operand, '!=', 0)
  if (!(operand instanceof KeySketch)) return operand.type === 'bool' ? operand : nonZero
  const { cell } = operand
  visit.project.later.guesses.push(() => cell.type === 'object' && cell.suggest('bool'))
  const spellsTrue = binary('bool', binary('bool', operand, '==', 'true'), '||', binary('bool', operand, '==', '1'))
  const text = (least?: number): string =>
    cell.type === 'bool' ? operand.name : (cell.type === 'string' ? spellsTrue : nonZero).text(least)
  return { type: 'bool', text }
}

/** Makes a key fit a value that it is given or compared with. Gives the value in the key's type. */
function matchKey(key: KeySketch, other: Operand): Operand {
  const { cell } = key
  if (isLiteral(other)) {
    const value = cell.require(scalarTypeOf(other)!) ? other : convert(other, cell.type)
    if (value !== undefined) return value
  } else if (!(other instanceof KeySketch)) {
    if (cell.require(other.type)) return other
  } else if (cell.join(other.cell) || [cell, other.cell].every((each) => isNumeric(each.type) && each.require('f64')))
    return other
  throw new Unmapped(`${quote(key.name)} has another type elsewhere`)
}

export function equality(left: Operand, right: Operand): Formula {
  if (right instanceof KeySketch && !(left instanceof KeySketch)) return equality(right, left)
  if (isLiteral(left) && isLiteral(right)) {
    const isSame = left === (typeof right === typeof left ? right : convert(right, scalarTypeOf(left)!))
    return { type: 'bool', text: () => String(isSame) }
  }
  const sides = left instanceof KeySketch ? [left, matchKey(left, right)] : [left, right]
  const types = sides.map((side) => (isLiteral(side) ? scalarTypeOf(side) : 'type' in side && side.type))
  if (!(left instanceof KeySketch) && types[0] !== types[1]) throw new Unmapped('it compares values of two types')
  const [same, different] = ['==', '!='].map((operator) => binary('bool', sides[0], operator, sides[1]))
  same.opposite = different
  different.opposite = same
  return same
}

export function assignedText(key: KeySketch, operand: Operand): () => string {
  checkName(operand)
  const value = matchKey(key, operand)
  if (hasFractions(value) && !key.cell.allowFractions()) throw new Unmapped(`${quote(key.name)} must be a whole number`)
  return () => textOf(value)
}
