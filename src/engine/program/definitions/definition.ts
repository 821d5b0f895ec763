import type { Status } from '../../base/status.ts'
import type { Former } from './former.ts'
import type { Params, State } from './params.ts'

export type NodeKind = 'action' | 'condition' | 'service' | 'decorator' | 'composite'

export interface ChildCount {
  min: number
  max: number
}

/** What every node, built in or not, says about itself. */
export interface NodeDescription<P = Params, Kind = NodeKind> {
  readonly kind: Kind
  readonly description: string
  readonly children: ChildCount
  readonly params: P
}

export const CHILD_COUNTS: Record<NodeKind, ChildCount> = {
  action: { min: 0, max: 0 },
  condition: { min: 0, max: 0 },
  service: { min: 0, max: 0 },
  decorator: { min: 1, max: 1 },
  composite: { min: 0, max: Infinity },
}

/** A node that the game registers, made by `action`, `condition` or another node maker. Its fields are internal. */
export interface NodeDefinition<World = object, P extends Params = Params, Kind = NodeKind>
  extends NodeDescription<P, Kind>, Readonly<Required<Former>> {
  readonly state: State
  readonly start: ((world: World, eid: number, params: never, ctx: never) => void) | undefined
  /** A condition's `test`, or another node's `tick`. */
  readonly run: (world: World, eid: number, params: never, ctx: never) => Status | boolean
  readonly stop: ((world: World, eid: number, params: never, aborted: boolean, ctx: never) => void) | undefined
  readonly canSleep: ((world: World, eid: number, params: never, ctx: never) => boolean) | undefined
}

export type NodeDefinitions = Readonly<Record<string, NodeDefinition<never>>>

/** The world that satisfies every node of a set. */
export type WorldOf<Nodes extends NodeDefinitions> = [keyof Nodes] extends [never]
  ? object
  : Nodes[keyof Nodes]['run'] extends (world: infer World, ...rest: never[]) => unknown
    ? World
    : never

/**
 * Marks a definition that takes entities by index, both its agent and those in its params, even if ids have versions.
 */
export const BY_INDEX = Symbol('byIndex')

/** For nodes that use entities only to index arrays. */
export function byIndex<Nodes extends NodeDefinitions>(nodes: Nodes): Nodes {
  const marked = Object.entries(nodes).map(([name, node]) => [name, Object.freeze({ ...node, [BY_INDEX]: true })])
  return Object.fromEntries(marked) as Nodes
}

/** The method of an object in `ctx.state` that is called when its agent is dropped without a `stop`. */
export const ABANDON = Symbol('abandon')

/** The method of a `ctx` that wakes an agent of its world, also after the call. */
export const WAKE = Symbol('wake')

/** The field of a `canSleep`'s `ctx` that a node clears if, for now, no value of its keys would make a difference. */
export const MINDS_KEYS = Symbol('mindsKeys')

export interface Waker {
  [WAKE](eid: number): void
}
