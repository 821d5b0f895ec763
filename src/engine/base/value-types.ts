import type { KeyScope, KeyType } from './document.ts'

export interface ValueType {
  type: KeyType
  /** An enum's names; empty for the other types. */
  values: readonly string[]
}

/** What a column starts with. */
export type Stored = number | string | undefined

/** A checked blackboard declaration. */
export interface Key extends ValueType {
  scope: KeyScope
  /** The starting value, one part for each of the key's columns. */
  initial: readonly Stored[]
  /** Whether replication sends it to clients. */
  sync?: boolean
}

export const sameType = (a: ValueType, b: ValueType): boolean => describeType(a) === describeType(b)

export const describeType = ({ type, values }: ValueType): string =>
  type === 'enum' ? `enum ${JSON.stringify(values)}` : type

export const NO_ENTITY = -1

export const I32_RANGE = { whole: true, min: -0x8000_0000, max: 0x7fff_ffff }

export const fitsI32 = (value: number): boolean =>
  Number.isInteger(value) && value >= I32_RANGE.min && value <= I32_RANGE.max

/** An entity takes two columns: its id, and the generation of that id when it was stored. */
export function blankValue(type: KeyType): Stored[] {
  if (type === 'string') return ['']
  if (type === 'object') return [undefined]
  if (type === 'entity') return [NO_ENTITY, 0]
  return type === 'vec3' ? [0, 0, 0] : type === 'vec2' ? [0, 0] : [0]
}

/** How many values `blankValue` gives. */
export const widthOf = (type: KeyType): number => (type === 'vec3' ? 3 : type === 'vec2' || type === 'entity' ? 2 : 1)

/** A whole number from 0 up to this fits every key and every array. */
export const FITS_ALL = 0x7f

export interface NumberRange {
  whole?: boolean
  min?: number
  max?: number
}

export function describeRange({ whole, min, max }: NumberRange): string {
  const kind = whole ? 'a whole number' : 'a number'
  if (min !== undefined && max !== undefined) return `${kind} from ${min} to ${max}`
  if (min !== undefined) return `${kind} of at least ${min}`
  return max === undefined ? kind : `${kind} of at most ${max}`
}
