import { quote } from '../../engine/base/index.ts'

/** The largest speed, size or coordinate allowed. The product of two still fits a 32-bit float. */
export const MOST_AMOUNT = 1e15

/** For an amount that may be Infinity. */
export function checkRange(name: string, value: number): void {
  if (typeof value !== 'number' || !(value >= 0))
    throw new RangeError(`"${name}" must be a number, 0 or more, not ${quote(value)}.`)
}

export function checkAmount(name: string, value: number): void {
  checkRange(name, value)
  if (value > MOST_AMOUNT)
    throw new RangeError(`"${name}" must be at most ${MOST_AMOUNT.toExponential()}, not ${value}.`)
}

/** Takes 0 and 1 too, which is how a game's own arrays hold a flag. */
export function checkFlag(name: string, value: unknown): void {
  if (typeof value !== 'boolean' && value !== 0 && value !== 1)
    throw new TypeError(`"${name}" must be true or false, not ${quote(value)}.`)
}
