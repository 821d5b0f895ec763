import type { KeyType } from '../../base/document.ts'
import type { Meaning } from '../../program/columns.ts'
import type { NumberArray } from './cell.ts'
import { nearestI32 } from './limits.ts'

const FAMILIES: Partial<Record<KeyType, KeyType>> = { f32: 'f64', i32: 'f64', vec2: 'vec3' }

const familyOf = ({ type }: Meaning): KeyType | undefined => type && (FAMILIES[type] ?? type)

/** Numbers become other numbers, vectors other vectors, and an enum's words stay the same words. */
export const canCarry = (from: Meaning, to: Meaning): boolean => familyOf(from) === familyOf(to)

/**
 * Copies the first rows of a column into its counterpart in another revision. A number too large for an i32 is clamped.
 * NaN, and a word that the enum has lost, leave the row as it is.
 */
export function carryValues(from: Meaning, source: NumberArray, to: Meaning, target: NumberArray, rows: number): void {
  if (!canCarry(from, to)) return
  const words = from.type === 'enum' ? from.values!.map((word) => to.values!.indexOf(word)) : undefined
  for (let row = 0; row < rows; row++) {
    const value = source[row]
    if (words) {
      if (words[value] >= 0) target[row] = words[value]
    } else if (!Number.isNaN(value)) target[row] = to.type === 'i32' ? nearestI32(value) : value
  }
}

/** Whether `carryValues` would keep every value. Rounding to an f32 counts as keeping, as it happens in play too. */
export function keepsValues(from: Meaning, source: NumberArray, to: Meaning, rows: number): boolean {
  if (!canCarry(from, to)) return false
  for (let row = 0; row < rows; row++) {
    if (from.type === 'enum' && !to.values!.includes(from.values![source[row]])) return false
    if (to.type === 'i32' && nearestI32(source[row]) !== source[row]) return false
  }
  return true
}
