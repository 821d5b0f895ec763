import { percentile } from '../src/cli/bench/percentile.ts'

export { percentile }

export const median = (values: readonly number[]): number => percentile(values, 0.5)

export const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value) / values.length

/** The mean of the middle half. Like the median it ignores outliers, but it sees through a browser's coarse clock. */
export function middleMean(values: readonly number[]): number {
  const quarter = values.length >> 2
  return mean(values.toSorted((a, b) => a - b).slice(quarter, values.length - quarter))
}
