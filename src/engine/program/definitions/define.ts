import type { Status } from '../../base/status.ts'
import { checkDeclarations, checkedChildCount, checkMakerOptions } from './check-definition.ts'
import { CHILD_COUNTS, type ChildCount, type NodeDefinition, type NodeKind } from './definition.ts'
import { checkFormer, type Former } from './former.ts'
import type { Params, ParamValues, State, StateValues } from './params.ts'

/**
 * The `ctx` of a node's functions. Like `params`, it is reused from agent to agent, so it is valid only during the
 * call.
 */
export interface Context<S extends State = {}> {
  /** Seconds since this agent's last tick. */
  readonly dt: number
  /** Simulation time in seconds, this tick's `dt` included. */
  readonly now: number
  /** This agent's values of the node's `state` fields. */
  readonly state: StateValues<S>
  /** A number in [0, 1) from this agent's own seeded generator. */
  readonly random: () => number
}

/** The `ctx` of a decorator's or a composite's `tick`. Children count from 0. */
export interface ParentContext<S extends State = {}> extends Context<S> {
  readonly childCount: number
  tickChild(index: number): Status
  haltChild(index: number): void
  isChildStarted(index: number): boolean
}

/** The `ctx` of `canSleep`. Its functions return true, so that they can be joined with `&&`. */
export interface SleepContext<S extends State = {}> extends Pick<Context<S>, 'now' | 'state'> {
  /** Wakes the agent no later than the first tick whose `now` has reached this time, in seconds. */
  readonly wakeAt: (time: number) => true
  /** Wakes the agent when an array's entry, or an object's field, has changed. */
  readonly wakeOnChange: {
    (array: ArrayLike<unknown>, index: number): true
    <Source extends object>(object: Source, field: keyof Source & string): true
  }
}

interface Sleeping<World, P extends Params, S extends State> {
  /**
   * Return true to let the agent sleep. That promises that further calls of the node would do nothing, and give the
   * same answer or `RUNNING`, until one of the node's keys changes, `wake` is called, or a `ctx.wakeAt` or
   * `ctx.wakeOnChange` fires. It must have no side effects.
   */
  canSleep?: (world: World, eid: number, params: ParamValues<P>, ctx: SleepContext<S>) => boolean
}

export interface Declarations<P, S> extends Former {
  description?: string
  params?: P
  state?: S
}

export interface ConditionOptions<World, P extends Params, S extends State>
  extends Declarations<P, S>, Sleeping<World, P, S> {
  /** Must have no side effects: the engine may call it any number of times in a tick. */
  test: (world: World, eid: number, params: ParamValues<P>, ctx: Context<S>) => boolean
}

export interface ActionOptions<World, P extends Params, S extends State, TickContext = Context<S>>
  extends Declarations<P, S>, Sleeping<World, P, S> {
  start?: (world: World, eid: number, params: ParamValues<P>, ctx: Context<S>) => void
  tick: (world: World, eid: number, params: ParamValues<P>, ctx: TickContext) => Status
  /** Called exactly once for each start: `aborted` is false if the node finished, true if it was halted. */
  stop?: (world: World, eid: number, params: ParamValues<P>, aborted: boolean, ctx: Context<S>) => void
}

export interface ServiceOptions<World, P extends Params, S extends State> extends Declarations<P, S> {
  run: (world: World, eid: number, params: ParamValues<P>, ctx: Context<S>) => void
}

export type DecoratorOptions<World, P extends Params, S extends State> = ActionOptions<World, P, S, ParentContext<S>>

export interface CompositeOptions<World, P extends Params, S extends State> extends DecoratorOptions<World, P, S> {
  /** How many children it takes: an exact count or a range. Any number by default. */
  children?: number | Partial<ChildCount>
}

const TICK_FUNCTIONS = ['tick', 'start', 'stop', 'canSleep']

function define<World, P extends Params, Kind extends NodeKind>(
  kind: Kind,
  options: Declarations<P, State> & Partial<Pick<NodeDefinition<World>, 'start' | 'stop' | 'canSleep'>>,
  run: NodeDefinition<World>['run'],
  children: ChildCount = CHILD_COUNTS[kind],
): NodeDefinition<World, P, Kind> {
  const { description = '', params = {} as P, state = {}, start, stop, canSleep } = options
  checkDeclarations(params, state)
  return Object.freeze({
    kind,
    description,
    children,
    params,
    state,
    start,
    run,
    stop,
    canSleep,
    ...checkFormer(options, params),
  })
}

/** A leaf that does something, perhaps over many ticks. */
export function action<World = object, const P extends Params = {}, const S extends State = {}>(
  options: ActionOptions<World, P, S>,
): NodeDefinition<NoInfer<World>, NoInfer<P>, 'action'> {
  checkMakerOptions('action', options, TICK_FUNCTIONS, ['state'])
  return define('action', options, options.tick)
}

/** A leaf that answers at once. Expressions can call it too, with its params as arguments in their declared order. */
export function condition<World = object, const P extends Params = {}, const S extends State = {}>(
  options: ConditionOptions<World, P, S>,
): NodeDefinition<NoInfer<World>, NoInfer<P>, 'condition'> {
  checkMakerOptions('condition', options, ['test', 'canSleep'], ['state'])
  return define('condition', options, options.test)
}

/**
 * A function for `service` nodes to call at an interval. Used as a leaf, it runs and succeeds, without pre-empting a
 * running action.
 */
export function service<World = object, const P extends Params = {}, const S extends State = {}>(
  options: ServiceOptions<World, P, S>,
): NodeDefinition<NoInfer<World>, NoInfer<P>, 'service'> {
  checkMakerOptions('service', options, ['run'], ['state'])
  const { run } = options
  return define('service', options, (world: World, eid, params, ctx) => {
    run(world, eid, params, ctx)
    return true
  })
}

/** A node with one child, which it runs through `ctx.tickChild(0)`. */
export function decorator<World = object, const P extends Params = {}, const S extends State = {}>(
  options: DecoratorOptions<World, P, S>,
): NodeDefinition<NoInfer<World>, NoInfer<P>, 'decorator'> {
  checkMakerOptions('decorator', options, TICK_FUNCTIONS, ['state'])
  return define('decorator', options, options.tick)
}

/**
 * A node that runs its children through `ctx.tickChild`. Children that are still started are halted before its `stop`.
 */
export function composite<World = object, const P extends Params = {}, const S extends State = {}>(
  options: CompositeOptions<World, P, S>,
): NodeDefinition<NoInfer<World>, NoInfer<P>, 'composite'> {
  checkMakerOptions('composite', options, TICK_FUNCTIONS, ['state', 'children'])
  return define('composite', options, options.tick, checkedChildCount(options.children))
}
