import type { Code } from './code.ts'
import type { Module } from './module.ts'

/** The places in generated code at which a probe can add its own. */
export const enum ProbeSite {
  /** A Call step is entered, before any pre-emption and before its `start`. */
  Start,
  /** A step is about to run, whether entered or resumed. */
  Visit,
  /** A Yield step is resumed, and about to jump. */
  Loop,
  /** A child has returned to a step that runs its lanes apart. */
  Return,
  /** An agent's pass is over. There is no step. */
  End,
}

/** Has generated code report to a profiler or a debugger. */
export interface Probe {
  /** What the added code knows as `probe`. */
  state: object
  emit(site: ProbeSite, step: number, module: Module): Code | false
}
