import { I32_RANGE, describeRange } from '../../base/value-types.ts'
import { quote } from '../../base/wording.ts'

/** The numbers that an array can store without changing them. NaN is outside all limits. */
export interface Limits {
  readonly least: number
  readonly most: number
  readonly isWhole: boolean
}

const whole = (least: number, most: number): Limits => ({ least, most, isWhole: true })

const FLOATS: Limits = { least: -Infinity, most: Infinity, isWhole: false }

/** By the name of the kind of array. */
const LIMITS = new Map([
  ['Array', FLOATS],
  ['Float64Array', FLOATS],
  ['Float32Array', FLOATS],
  ['Int32Array', whole(I32_RANGE.min, I32_RANGE.max)],
  ['Uint32Array', whole(0, 0xffffffff)],
  ['Int16Array', whole(-0x8000, 0x7fff)],
  ['Uint16Array', whole(0, 0xffff)],
  ['Int8Array', whole(-0x80, 0x7f)],
  ['Uint8Array', whole(0, 0xff)],
  // The game has chosen to have it clamp and round.
  ['Uint8ClampedArray', FLOATS],
])

export const kindOf = (data: object): string =>
  Array.isArray(data) ? 'Array' : (data as Uint8Array)[Symbol.toStringTag]

export const isKnownKind = (data: object): boolean => LIMITS.has(kindOf(data))

export const limitsOf = (data: object): Limits => LIMITS.get(kindOf(data))!

/** The limits of an i32 key that lives in this array. A Float32Array skips whole numbers beyond 2²⁴. */
export function i32LimitsOf(data: object): Limits {
  const { least, most } = kindOf(data) === 'Float32Array' ? whole(-(1 << 24), 1 << 24) : limitsOf(data)
  return whole(Math.max(least, I32_RANGE.min), Math.min(most, I32_RANGE.max))
}

export const isWithin = ({ least, most, isWhole }: Limits, value: number): boolean =>
  value >= least && value <= most && (!isWhole || Math.trunc(value) === value)

export function refuseNumber(name: string, value: unknown, limits: Limits, data: object): never {
  const takes = describeRange({ whole: true, min: limits.least, max: limits.most })
  const isFraction = typeof value === 'number' && Math.abs(value % 1) > 0
  const reason = limits.isWhole ? ` In its ${kindOf(data)} it takes ${takes}.` : ''
  const mend = isFraction ? ' To drop fractions, declare the key as i32.' : ''
  throw new RangeError(`${quote(name)} cannot hold ${quote(value)}.${reason}${mend}`)
}

/** The nearest i32, for where a value cannot be refused. NaN gives 0. */
export const nearestI32 = (value: number): number => Math.min(Math.max(value, I32_RANGE.min), I32_RANGE.max) | 0
