import { refuseAnswer, refuseStatus } from './behavior-error.ts'
import { haltInPass, PASS_ENDED } from './halting.ts'
import type { Pool } from './pool.ts'
import type { Backend, Runner } from './tree.ts'

/** All that generated code gets of the runtime, beside its pool. */
export const SUPPORT = { haltInPass, refuseStatus, refuseAnswer, PASS_ENDED }

export type Factory = (
  pool: Pool,
  support: typeof SUPPORT & { probe?: object; hold?: (column: number) => object },
) => Runner

/**
 * For code that was generated ahead of time. V8 treats a closure's variables as constants only while its function has no
 * other closure, so a pool keeps its runner when the columns grow. The code reads each column through a holder's
 * prototype: V8 takes that for a constant too, and optimises again when it is replaced.
 */
export function builtBackend(factory: Factory): Backend {
  const made = new WeakMap<Pool, { runner: Runner; holders: Map<number, object> }>()
  return (pool) => {
    if (!made.has(pool)) {
      const holders = new Map<number, object>()
      const hold = (column: number): object => holders.set(column, {}).get(column)!
      made.set(pool, { runner: factory(pool, { ...SUPPORT, hold }), holders })
    }
    const { runner, holders } = made.get(pool)!
    for (const [column, holder] of holders) Object.setPrototypeOf(holder, { data: pool.cells[column].data })
    return runner
  }
}
