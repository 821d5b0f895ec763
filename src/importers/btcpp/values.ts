import { fitsI32 } from '../../engine/base/index.ts'
import { isFraction, scalarTypeOf, Spelled } from '../own/literals.ts'
import type { TypeCell } from '../type-cell.ts'

export type Scalar = boolean | number | string

/** The key that a port's value names, if it is not a literal. Early files write `${key}`. */
export function keyNameIn(text: string, port: string): string | undefined {
  const name = text === '=' ? text : /^\$?\{([^{}"']+)\}$/.exec(text.trim())?.[1].trim()
  return name === '=' ? port : name || undefined
}

export const isOn = (text = ''): boolean => /^(true|1)$/i.test(text.trim())

/** NaN unless all of the text spells a finite number. */
export function numberIn(text: string): number {
  const isNumber = /^-?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text)
  return isNumber && Number.isFinite(Number(text)) ? Number(text) : NaN
}

/** The literal as a key of that type would hold it. BehaviorTree.CPP converts freely between text, numbers and booleans. */
export function convert(literal: Scalar, type: TypeCell['type']): Scalar | undefined {
  if (type === 'string') return String(literal)
  const value = typeof literal === 'string' ? new Spelled(literal).value : literal
  if (typeof value === 'string' || type === 'object') return undefined
  const number = Number(value)
  if (type === 'bool') return number === 0 || number === 1 ? number === 1 : undefined
  return type === 'f64' || fitsI32(number) ? number : undefined
}

/** Notes that a key or a param is given this text, which may spell a number or a boolean. */
export function noteLiteral(cell: TypeCell, text: string): void {
  const { value } = new Spelled(text)
  if (typeof value === 'string') cell.require('string')
  else cell.suggest(scalarTypeOf(value)!)
  if (isFraction(value)) cell.allowFractions()
}
