import { refuseAnswer, refuseStatus } from './behavior-error.ts'
import { haltInPass, PASS_ENDED } from './halting.ts'
import type { Pool } from './pool.ts'
import type { Backend, Runner } from './tree.ts'

/** All that generated code gets of the runtime, beside its pool. */
export const SUPPORT = { haltInPass, refuseStatus, refuseAnswer, PASS_ENDED }

export type Factory = (pool: Pool, support: typeof SUPPORT & { probe?: object }) => Runner

/** For code that was generated ahead of time. */
export const builtBackend =
  (factory: Factory): Backend =>
  (pool) =>
    factory(pool, SUPPORT)
