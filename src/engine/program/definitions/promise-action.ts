import { isRecord } from '../../base/json.ts'
import { quote } from '../../base/wording.ts'
import { ABANDON, WAKE, type NodeDefinition, type Waker } from './definition.ts'
import { FAILURE, RUNNING, SUCCESS, type Outcome } from '../../base/status.ts'
import { checkMakerOptions } from './check-definition.ts'
import { action, type Context } from './define.ts'
import { checkFormer, type Former } from './former.ts'
import { isVector, type Param, type Params, type ParamValues } from './params.ts'

export interface PromiseActionOptions<World, P extends Params, Result> extends Former {
  description?: string
  params?: P
  /** Called on entry, with a copy of the params that still holds after an `await`. A halt aborts the signal. */
  start: (world: World, eid: number, params: Readonly<ParamValues<P>>, signal: AbortSignal) => PromiseLike<Result>
  /**
   * Gets the result on the first tick after it arrives, unless the node was halted. This is the safe place to write to
   * the entity. Without `finish`, the result itself must be `SUCCESS`, `FAILURE` or undefined, which means success.
   */
  finish?: (world: World, eid: number, params: ParamValues<P>, result: Result, ctx: Context) => Outcome | void
}

/** The promise of one entry into the node. A later entry has its own job, so a late result is ignored. */
interface Job {
  controller: AbortController
  settled?: PromiseSettledResult<unknown>
  [ABANDON]: () => void
}

function copyParam(param: Param, value: unknown): unknown {
  if (param.type === 'list' && Array.isArray(value)) return Array.from(value, (item) => copyParam(param.of, item))
  if (!isRecord(value)) return value
  if (param.type === 'record') return copyParams(param.fields, value)
  return isVector(param) ? { ...value } : value
}

function copyParams(params: Params, values: Record<string, unknown>): object {
  return Object.freeze(
    Object.fromEntries(Object.entries(params).map(([name, param]) => [name, copyParam(param, values[name])])),
  )
}

/** An action that runs until a promise settles. A rejection is an error of the node, like a throw. */
export function promiseAction<World = object, const P extends Params = {}, Result = Outcome | void>(
  options: PromiseActionOptions<World, P, Result>,
): NodeDefinition<NoInfer<World>, NoInfer<P>, 'action'> {
  checkMakerOptions('promiseAction', options, ['start', 'finish'], [])
  const { description, params: declared = {} as P, start, finish } = options
  function begin(world: World, eid: number, params: ParamValues<P>, ctx: object): Job {
    const controller = new AbortController()
    const job: Job = { controller, [ABANDON]: () => controller.abort() }
    function settle(settled: Job['settled']): void {
      job.settled = settled
      ;(ctx as Waker)[WAKE](eid)
    }
    Promise.resolve(start(world, eid, copyParams(declared, params) as ParamValues<P>, job.controller.signal)).then(
      (value) => settle({ status: 'fulfilled', value }),
      (reason: unknown) => settle({ status: 'rejected', reason }),
    )
    return job
  }
  return action<World, P, { job: 'object' }>({
    ...checkFormer(options, declared),
    description,
    params: declared,
    state: { job: 'object' },
    start(world, eid, params, ctx) {
      ctx.state.job = begin(world, eid, params, ctx)
    },
    canSleep: () => true,
    tick(world, eid, params, ctx) {
      // A rollback can bring back a promise that was aborted since.
      if ((ctx.state.job as Job).controller.signal.aborted) ctx.state.job = begin(world, eid, params, ctx)
      const { settled } = ctx.state.job as Job
      if (!settled) return RUNNING
      if (settled.status === 'rejected') throw settled.reason
      const outcome = finish ? finish(world, eid, params, settled.value as Result, ctx) : settled.value
      if (outcome === undefined) return SUCCESS
      if (outcome === SUCCESS || outcome === FAILURE) return outcome
      throw new TypeError(
        `${finish ? 'finish returned' : 'The promise gave'} ${quote(outcome)}, not SUCCESS, FAILURE or nothing.`,
      )
    },
    stop(_world, _eid, _params, aborted, { state }) {
      const job = state.job as Job | undefined
      state.job = undefined
      if (aborted) job?.controller.abort()
    },
  })
}
