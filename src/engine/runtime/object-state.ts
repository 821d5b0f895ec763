import { ABANDON } from '../program/definitions/definition.ts'
import type { NumberArray } from './blackboard/cell.ts'
import type { Call } from '../program/tables.ts'
import type { BoundCall } from './bound-call.ts'
import { PASS_ENDED } from './halting.ts'
import type { Pool } from './pool.ts'
import type { Roster } from './roster.ts'

// Objects in `ctx.state` are the one kind of running state that a save cannot hold.

/** The value of a running node's object fields after a load, until the node has been started again. */
export const NOT_SAVED = Object.freeze({ reason: 'A save holds no objects.' })

export const objectColumnsOf = ({ state }: Call): number[] =>
  Object.values(state).flatMap(({ type, column }) => (type === 'object' ? [column] : []))

/** Makes a call that has lost its objects run its `start` again before its next tick. It gets no `stop` until then. */
export function withRestart(pool: Pool, call: Call, bound: BoundCall): BoundCall {
  const cells = objectColumnsOf(call).map((column) => pool.cells[column])
  const { isAction, start, run, stop, canSleep, params, ctx } = bound
  if (cells.length === 0) return bound

  function takeNotice(): boolean {
    let isLost = false
    for (let at = 0; at < cells.length; at++) {
      const objects = cells[at].data as unknown[]
      if (objects[pool.slot.index] !== NOT_SAVED) continue
      objects[pool.slot.index] = undefined
      isLost = true
    }
    return isLost
  }
  return {
    isAction,
    start,
    run(world, eid) {
      // A reload may have taken its `start` away since the load.
      if (takeNotice()) start?.(world, eid, params, ctx)
      if (pool.pass.ended) throw PASS_ENDED
      return run(world, eid, params, ctx)
    },
    stop(world, eid, _params, aborted) {
      if (!takeNotice()) stop?.(world, eid, params, aborted, ctx)
    },
    canSleep,
    params,
    ctx,
  }
}

export const objectsIn = (pool: Pool, dataOf: (column: number) => NumberArray, count: number): unknown[] =>
  pool.objectState.flatMap((column) => (dataOf(column) as unknown[]).slice(0, count).filter(Boolean))

/**
 * Tells the objects in `ctx.state` that their agents are about to be dropped, except the objects that a snapshot has
 * `kept`.
 */
export function abandonObjects({ order }: Roster, kept?: ReadonlySet<unknown>): void {
  const objects = order.flatMap(({ pool }) => objectsIn(pool, (column) => pool.cells[column].data, pool.count))
  for (const object of objects) if (!kept?.has(object)) (object as { [ABANDON]?: () => void })[ABANDON]?.()
}
