import { expect } from 'vitest'

export const countsOf = (values) =>
  values.reduce((counts, value) => ({ ...counts, [value]: (counts[value] ?? 0) + 1 }), {})

/** The actions that started in one tick of a trace: `'AB'`. */
export const startsOf = ({ events }) =>
  events.flatMap((event) => (event.startsWith('start ') ? [event.slice(6)] : [])).join('')

/** Matches a count within four standard deviations. */
export const near = (expected) => expect.toSatisfy((count) => Math.abs(count - expected) < 4 * Math.sqrt(expected))
