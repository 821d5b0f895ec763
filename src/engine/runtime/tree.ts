import type { NodeDefinition } from '../program/definitions/definition.ts'
import type { AnyDocument, Document } from '../base/document.ts'
import type { Problem } from '../base/problem.ts'
import { quote } from '../base/wording.ts'
import { isProgram } from '../program/program.ts'
import type { ResolveAsset } from '../program/values.ts'
import type { Tables } from '../program/tables.ts'
import type { Status } from '../base/status.ts'
import type { Pool } from './pool.ts'

export type BackendName = 'generated' | 'interpreter'

/** A back end at work on one pool. It may hold on to the pool's arrays, and is made anew when they grow. */
export interface Runner {
  /** Ticks the agents in the slots from `first` up to, but not including, `end`. */
  tickAgents(first: number, end: number): void
  /** The same for a stretch of the environment's batch. */
  tickBatch(first: number, end: number): void
  /** Ticks a child of a registered decorator or composite, for the current agent. */
  tickLane(lane: number): Status
}

export type Backend = (pool: Pool) => Runner

/** What a tree was compiled with. Its revisions get the same. */
export interface Kit {
  variant: string | undefined
  nodes: ReadonlyMap<string, NodeDefinition<never>>
  resolveAsset: ResolveAsset | undefined
  backend: BackendName | undefined
  /** All the documents that were given, since a revision may use more of them. */
  library: readonly AnyDocument[]
}

export interface Compiled {
  tables: Tables
  backend: BackendName
  start: Backend
  /** Whether `start` evaluates source text, which shows that this is allowed here. */
  evaluates: boolean
  /** The documents that it was made of, as JSON, by name: its own, and those of the subtrees that it uses. */
  sources: ReadonlyMap<string, string>
  kit: Kit
  /** The assets that it uses, by id and kind. */
  assets: ReadonlyMap<string, unknown>
}

export const COMPILED = Symbol('compiled')

/** A compiled tree. It holds no running state, so any number of agents and worlds can share it. */
export interface Tree<World = object> {
  readonly name: string
  readonly backend: BackendName
  readonly warnings: readonly Problem[]
  /** A `Compiled`. `accepts` is never set: it makes the type checker match a world with the tree's nodes. */
  readonly [COMPILED]: object & { accepts?: (world: World) => void }
}

export const treeOf = (compiled: Compiled, warnings: readonly Problem[]): Tree =>
  Object.freeze({ name: compiled.tables.name, backend: compiled.backend, warnings, [COMPILED]: compiled })

export const isTree = (given: unknown): given is Tree<never> => COMPILED in Object(given)

/** Fresh copies of the documents in a tree's `sources`, by name. */
export const documentsIn = (sources: Iterable<readonly [string, string]>): Map<string, Document> =>
  new Map(Array.from(sources, ([name, text]) => [name, JSON.parse(text) as Document]))

export function compiledOf(tree: Tree<never>): Compiled {
  if (isProgram(tree)) throw new TypeError('Expected a tree, but got a program. Give that to linkTree first.')
  if (!isTree(tree)) throw new TypeError(`Expected a tree from compileTree, but got ${quote(tree)}.`)
  return tree[COMPILED] as Compiled
}
