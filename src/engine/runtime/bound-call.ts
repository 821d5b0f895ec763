import type { NodeDefinition } from '../program/definitions/definition.ts'
import { StepOp } from '../program/flow.ts'
import { LeafContext, ParentContext } from './context.ts'
import { liveParams, liveState } from './live-record.ts'
import { withRestart } from './object-state.ts'
import type { Pool } from './pool.ts'

/** A call with the arguments that it gets in one pool. */
export interface BoundCall extends Pick<NodeDefinition, 'start' | 'run' | 'stop'> {
  readonly isAction: boolean
  readonly params: never
  readonly ctx: never
}

export function bindCalls(pool: Pool): BoundCall[] {
  const { steps, calls } = pool.tables
  const stepOfCall = new Map<number, number>()
  for (const [step, op] of steps.op.entries()) if (op === StepOp.Call) stepOfCall.set(steps.call[step], step)
  const accessTo = pool.accessTo.bind(pool)

  return calls.map(({ definition, params, state }, call) => {
    const { kind, start, run, stop } = definition as NodeDefinition
    const fields = liveState(definition.state, state, accessTo)
    const isLeaf = kind !== 'decorator' && kind !== 'composite'
    return withRestart(pool, calls[call], {
      isAction: kind === 'action',
      start,
      run,
      stop,
      params: liveParams(definition.params, params, accessTo) as never,
      ctx: (isLeaf ? new LeafContext(pool, fields) : new ParentContext(pool, fields, stepOfCall.get(call)!)) as never,
    })
  })
}
