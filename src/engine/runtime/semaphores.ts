import { Flag, FLAGS_COLUMN, GROUP_COLUMN } from '../program/columns.ts'
import { StepOp } from '../program/flow.ts'
import type { Pool } from './pool.ts'
import type { Runtime } from './runtime.ts'

function countPermits({ tables, cells, count }: Pool): void {
  const { steps, lanes, named } = tables
  for (const column of named.permit.values()) (cells[column].data as Int32Array).fill(0)
  for (const [step, op] of steps.op.entries()) {
    if (op !== StepOp.Ensure || steps.column[step] < 0) continue
    const marks = cells[lanes.started[steps.lane[step]]].data
    const mark = step - lanes.firstStep[steps.lane[step]] + 1
    for (let slot = 0; slot < count; slot++) if (marks[slot] === mark) cells[steps.column[step]].data[slot]++
  }
  for (const [name, column] of named.permit) {
    const inside = cells[named.semaphore.get(name)!].data
    for (let slot = 0; slot < count; slot++) {
      const isHeld = cells[column].data[slot] > 0 && !(cells[FLAGS_COLUMN].data[slot] & Flag.Vacated)
      if (isHeld) inside[cells[GROUP_COLUMN].data[slot]]++
    }
  }
}

export function recountClaims({ roster: { order }, environment: { claimCounts } }: Runtime): void {
  if (claimCounts.size === 0) return
  claimCounts.forEach(({ counts }) => counts.fill(0))
  for (let index = 0; index < order.length; index++) order[index].pool.claims.recount()
}

/**
 * Works out from the started steps which agents are inside each semaphore. A new revision may add, remove or rename
 * semaphores.
 */
export function recountSemaphores(runtime: Runtime): void {
  const { roster, environment } = runtime
  recountClaims(runtime)
  for (const { columns, arrays } of environment.worldColumns.values)
    if (columns[0].role.startsWith('semaphore ')) (arrays[0] as Int32Array).fill(0)
  for (const { pool } of roster.order) countPermits(pool)
}
