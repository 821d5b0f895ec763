import { referencedKey } from '../../engine/compiler/index.ts'
import type { Param } from '../../engine/program/index.ts'
import { isRecord } from '../../engine/base/index.ts'
import type { ScalarType } from '../type-cell.ts'

/** A literal from a format in which all values are text. It becomes a number or a boolean if its param turns out to be one. */
export class Spelled {
  constructor(readonly text: string) {}

  /** Spellings that a number would lose, such as "007" or a 20-digit id, stay text. */
  get value(): boolean | number | string {
    const word = this.text.trim().toLowerCase()
    if (word === 'true' || word === 'false') return word === 'true'
    const isNumber = /^[+-]?((0|[1-9]\d*)(\.\d*)?|\.\d+)(e[+-]?\d+)?$/.test(word)
    return isNumber && Math.abs(Number(word)) <= Number.MAX_SAFE_INTEGER ? Number(word) : this.text
  }
}

export const isFraction = (value: unknown): boolean => typeof value === 'number' && !Number.isInteger(value)

/** Undefined for a list or an object. */
export function scalarTypeOf(value: unknown): ScalarType | undefined {
  if (typeof value === 'boolean') return 'bool'
  if (typeof value === 'number') return 'f64'
  return typeof value === 'string' ? 'string' : undefined
}

export const PARAM_TYPES = {
  bool: 'boolean',
  i32: 'integer',
  f64: 'number',
  string: 'string',
  object: 'object',
} as const

/** The one param that takes all these values as they are, if there is such. */
export function paramFor(values: readonly unknown[]): Param | undefined {
  if (values.length === 0) return { type: 'string' }
  if (values.every(Array.isArray)) {
    const of = paramFor(values.flat())
    return of && { type: 'list', of }
  }
  // An object of just a "key" would be taken for a key's name.
  if (values.every(isRecord))
    return values.some((value) => referencedKey(value) !== undefined) ? undefined : recordFor(values)
  const [type, ...others] = new Set(values.map(scalarTypeOf))
  return type && others.length === 0 ? { type: PARAM_TYPES[type] } : undefined
}

function recordFor(records: readonly Record<string, unknown>[]): Param | undefined {
  const fields: [string, Param][] = []
  for (const name of new Set(records.flatMap((record) => Object.keys(record)))) {
    const values = records.flatMap((record) =>
      Object.hasOwn(record, name) && record[name] !== null ? [record[name]] : [],
    )
    const field = paramFor(values)
    if (!field) return undefined
    fields.push([name, values.length < records.length ? { ...field, optional: true } : field])
  }
  return { type: 'record', fields: Object.fromEntries(fields) }
}
