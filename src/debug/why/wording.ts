import { quote } from '../../engine/base/index.ts'

export const showNumber = (value: number): string => String(Number(value.toPrecision(6)))

export const showSeconds = (seconds: number): string =>
  `${seconds < 10 ? Number(seconds.toPrecision(2)) : Math.round(seconds)} s`

export function showValue(value: unknown): string {
  if (value === undefined) return 'empty'
  if (typeof value === 'number') return showNumber(value)
  if (typeof value === 'object')
    return `(${Object.values(value as Record<string, number>)
      .map(showNumber)
      .join(', ')})`
  return quote(value)
}

const AND_LIST = new Intl.ListFormat('en-GB')

/** `a, b and c` */
export const allOf = (words: readonly string[]): string => AND_LIST.format(words)

/** `health is 100 and canSee(player) is false` */
export const showValues = (values: Record<string, unknown>): string =>
  allOf(Object.entries(values).map(([name, value]) => `${name} is ${showValue(value)}`))

/** The same in parentheses, with a leading space, unless there are none. */
export const aside = (values: Record<string, unknown>): string =>
  Object.keys(values).length > 0 ? ` (${showValues(values)})` : ''
