import { js, type Code } from './code.ts'

/** What generated code reports to a profiler, at the cost of a store or two for each step. */
export interface Probe {
  /** Its one entry is the step that is running, or `BETWEEN_STEPS`. */
  current: Int32Array
  /** By step. */
  visits: Float64Array
}

export const BETWEEN_STEPS = -1

export const emitWhereabouts = (step: number): Code => js`probe.current[0] = ${step};`

export const emitVisit = (step: number): Code => js`${emitWhereabouts(step)} probe.visits[${step}]++;`
