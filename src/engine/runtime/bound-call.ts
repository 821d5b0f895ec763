import type { Status } from '../base/status.ts'
import type { Variable } from '../program/columns.ts'
import { BY_INDEX, type NodeDefinition } from '../program/definitions/definition.ts'
import { StepOp } from '../program/flow.ts'
import type { Access } from './blackboard/access.ts'
import { callById } from './call-by-id.ts'
import { LeafContext, ParentContext } from './context.ts'
import { liveParams, liveState } from './live-record.ts'
import { withRestart } from './object-state.ts'
import type { Pool } from './pool.ts'

/** A call with the arguments that it gets in one pool. */
export interface BoundCall extends Pick<NodeDefinition, 'start' | 'run' | 'stop' | 'canSleep'> {
  readonly isAction: boolean
  readonly params: never
  readonly ctx: never
}

export function bindCalls(pool: Pool): BoundCall[] {
  const { steps, calls } = pool.tables
  const stepOfCall = new Map<number, number>()
  for (const [step, op] of steps.op.entries()) if (op === StepOp.Call) stepOfCall.set(steps.call[step], step)
  const { holds } = pool

  return calls.map(({ definition, params, state }, call) => {
    const { kind, start, run, stop, canSleep } = definition as NodeDefinition
    const takesIds = pool.environment.ids.versionBits > 0 && !(BY_INDEX in definition)
    const accessTo = (variable: Variable): Access =>
      (!takesIds && pool.accessTo(variable).byIndex) || pool.accessTo(variable)
    const fields = liveState(definition.state, state, accessTo)
    const isLeaf = kind !== 'decorator' && kind !== 'composite'
    const tick = takesIds ? callById(pool, run) : run
    return withRestart(pool, calls[call], {
      isAction: kind === 'action',
      start: takesIds ? callById(pool, start) : start,
      run: isLeaf || !holds ? tick : (...args) => holds.noteOutcome(tick(...args) as Status),
      stop: takesIds ? callById(pool, stop) : stop,
      canSleep: takesIds ? callById(pool, canSleep) : canSleep,
      params: liveParams(definition.params, params, accessTo) as never,
      ctx: (isLeaf ? new LeafContext(pool, fields) : new ParentContext(pool, fields, stepOfCall.get(call)!)) as never,
    })
  })
}
