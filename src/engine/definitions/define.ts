import { KEY_TYPES } from '../format/document.ts'
import { isRecord } from '../format/json.ts'
import { listOf, quote, suggestion } from '../format/wording.ts'
import type { Status } from '../status.ts'
import { CHILD_COUNTS, type ChildCount, type NodeDefinition, type NodeKind } from './definition.ts'
import { checkFormer, type Former } from './former.ts'
import type { Param, Params, ParamValues, State, StateValues } from './params.ts'

/** Like `params`, this is reused from agent to agent, so it holds only during the call. */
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

/** What a decorator's or a composite's `tick` gets. Children count from 0. */
export interface ParentContext<S extends State = {}> extends Context<S> {
  readonly childCount: number
  tickChild(index: number): Status
  haltChild(index: number): void
  isChildStarted(index: number): boolean
}

export interface Declarations<P, S> extends Former {
  description?: string
  params?: P
  state?: S
}

export interface ConditionOptions<World, P extends Params, S extends State> extends Declarations<P, S> {
  /** Must have no effects: the engine may ask any number of times in a tick. */
  test: (world: World, eid: number, params: ParamValues<P>, ctx: Context<S>) => boolean
}

export interface ActionOptions<World, P extends Params, S extends State, TickContext = Context<S>> extends Declarations<
  P,
  S
> {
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
  /** An exact count or a range. Any number by default. */
  children?: number | Partial<ChildCount>
}

const PARAM_TYPES = [
  'number',
  'integer',
  'boolean',
  'enum',
  'vec2',
  'vec3',
  'entity',
  'string',
  'object',
  'asset',
  'list',
  'record',
]
const STATE_TYPES: readonly string[] = [...KEY_TYPES.filter((type) => type !== 'enum'), 'child']

function checkType(what: string, type: unknown, known: readonly string[]): void {
  if (known.includes(type as string)) return
  const mend = suggestion(String(type), known) || ` Use ${listOf(known.map(quote))}.`
  throw new TypeError(`${what} has the unknown type ${quote(type)}.${mend}`)
}

function checkParam(name: string, param: Param): void {
  const what = `The param ${quote(name)}`
  if (!isRecord(param)) throw new TypeError(`${what} must be an object such as { type: 'number' }.`)
  checkType(what, param.type, PARAM_TYPES)
  if (param.type === 'enum' && !Array.isArray(param.values)) throw new TypeError(`${what} needs a list of "values".`)
  if (param.type === 'list') checkParam(`${name}.of`, param.of)
  if (param.type === 'record') for (const [field, inner] of Object.entries(param.fields)) checkParam(field, inner)
}

/** A function under another name, such as `halt` for `stop`, would never be called, and nothing would show it. */
export function checkFunctions(maker: string, options: object, [needed, ...optional]: readonly string[]): void {
  const given = options as Record<string, unknown> | undefined
  if (typeof given?.[needed] !== 'function') throw new TypeError(`${maker}() needs a ${needed} function.`)
  const known = [needed, ...optional]
  const stray = Object.keys(given).find((name) => typeof given[name] === 'function' && !known.includes(name))
  if (stray !== undefined)
    throw new TypeError(`${maker}() would never call ${quote(stray)}.${suggestion(stray, known)}`)
}

const TICK_FUNCTIONS = ['tick', 'start', 'stop']

function define<World, P extends Params, Kind extends NodeKind>(
  kind: Kind,
  options: Declarations<P, State> & Partial<Pick<NodeDefinition<World>, 'start' | 'stop'>>,
  run: NodeDefinition<World>['run'],
  children: ChildCount = CHILD_COUNTS[kind],
): NodeDefinition<World, P, Kind> {
  const { description = '', params = {} as P, state = {}, start, stop } = options
  for (const [name, param] of Object.entries(params)) checkParam(name, param)
  for (const [name, type] of Object.entries(state)) checkType(`The state field ${quote(name)}`, type, STATE_TYPES)
  return Object.freeze({
    kind,
    description,
    children,
    params,
    state,
    start,
    run,
    stop,
    ...checkFormer(options, params),
  })
}

/** A leaf that does something, perhaps over many ticks. */
export function action<World = object, const P extends Params = {}, const S extends State = {}>(
  options: ActionOptions<World, P, S>,
): NodeDefinition<NoInfer<World>, NoInfer<P>, 'action'> {
  checkFunctions('action', options, TICK_FUNCTIONS)
  return define('action', options, options.tick)
}

/** A leaf that answers at once. Expressions can call it too, with its params as arguments in their declared order. */
export function condition<World = object, const P extends Params = {}, const S extends State = {}>(
  options: ConditionOptions<World, P, S>,
): NodeDefinition<NoInfer<World>, NoInfer<P>, 'condition'> {
  checkFunctions('condition', options, ['test'])
  return define('condition', options, options.test)
}

/** A function for `service` nodes to call at an interval. As a leaf it runs and succeeds, and pre-empts nothing. */
export function service<World = object, const P extends Params = {}, const S extends State = {}>(
  options: ServiceOptions<World, P, S>,
): NodeDefinition<NoInfer<World>, NoInfer<P>, 'service'> {
  checkFunctions('service', options, ['run'])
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
  checkFunctions('decorator', options, TICK_FUNCTIONS)
  return define('decorator', options, options.tick)
}

/** A node that runs its children through `ctx.tickChild`. Those still started are halted before its `stop`. */
export function composite<World = object, const P extends Params = {}, const S extends State = {}>(
  options: CompositeOptions<World, P, S>,
): NodeDefinition<NoInfer<World>, NoInfer<P>, 'composite'> {
  checkFunctions('composite', options, TICK_FUNCTIONS)
  const { children } = options
  const count = typeof children === 'number' ? { min: children, max: children } : children
  return define('composite', options, options.tick, { ...CHILD_COUNTS.composite, ...count })
}
