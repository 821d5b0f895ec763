import {
  CHILD_COUNTS,
  type ChildCount,
  type NodeDescription,
  type NodeKind,
} from '../../program/definitions/definition.ts'
import type { Param } from '../../program/definitions/params.ts'
import type { Expression, Names } from '../expressions/expression.ts'
import type { Reporter } from '../../format/reporter.ts'
import type { ColumnList, Meaning, Storage, Variable } from '../../program/columns.ts'
import type { Flow } from '../../program/flow.ts'
import type { NodeInfo } from '../../program/tables.ts'
import type { Term } from '../../program/terms.ts'

interface Described {
  description?: string
  optional?: boolean
}

/** Built-in nodes have further kinds of param, which the compiler itself gives a meaning. */
export type BuiltInParam =
  | Param
  | (Described & { type: 'expression'; result: 'boolean' | 'number' | 'any' })
  /** The name of a key of any type. */
  | (Described & { type: 'key' })
  /** A call of a registered service. */
  | (Described & { type: 'call' })
  /** A number, a word or a boolean, which the node checks. */
  | (Described & { type: 'scalar' })
  | (Described & { type: 'list'; of: BuiltInParam; default?: readonly unknown[] })

export type BuiltInParams = Readonly<Record<string, BuiltInParam>>

export type Amount = number | Variable

interface CheckedByType {
  expression: Term
  call: Term
  key: Variable
  scalar: unknown
  string: string
  boolean: boolean
}

type Checked<P> = P extends { type: 'expression'; result: 'any' }
  ? Expression
  : P extends { type: keyof CheckedByType }
    ? CheckedByType[P['type']]
    : P extends { type: 'list'; of: infer Item }
      ? Checked<Item>[]
      : P extends { type: 'enum'; values: readonly (infer Word)[] }
        ? Word
        : (P extends { literal: true } ? number : Amount) | (P extends { or: readonly (infer Word)[] } ? Word : never)

type CheckedParams<P> = {
  [Name in keyof P]: Checked<P[Name]> | (P[Name] extends { optional: true } ? undefined : never)
}

/** What a built-in node has to work with while it is lowered. */
export interface Lowering {
  readonly info: NodeInfo
  readonly children: readonly Flow[]
  readonly parent: NodeDescription<unknown> | undefined
  /** For each child that observes, the term that says when to go back to it. */
  readonly wakers: readonly (Term | undefined)[]
  readonly columns: ColumnList
  readonly names: Names
  readonly report: Reporter
  /** Adds a column that the node keeps for each agent. A reload or a load carries it over by its role. */
  state(role: string, storage: Storage, options?: Pick<Meaning, 'child' | 'points'> & { initial?: number }): number
  /** The same for an entity. */
  entityState(role: string): Variable
  /** Makes this node an observer in its parent's `wakers`. */
  wakeWhen(term: Term): void
}

export interface BuiltIn<P = BuiltInParams, Kind = NodeKind> extends NodeDescription<P, Kind> {
  /** @internal Or the builder's types, which users see, would lead to the whole compiler. */
  lower(params: never, node: Lowering): Flow
}

export function builtIn<Kind extends NodeKind, const P extends BuiltInParams = {}>(options: {
  kind: Kind
  description: string
  children?: ChildCount
  params?: P
  lower: (params: CheckedParams<P>, node: Lowering) => Flow
}): BuiltIn<P, Kind> {
  return { children: CHILD_COUNTS[options.kind], params: {} as P, ...options }
}

export const AT_LEAST_ONE: ChildCount = { min: 1, max: Infinity }

export const secondsParam = (description: string) => ({ type: 'number', min: 0, description }) as const

export const nameParam = (description: string) => ({ type: 'string', literal: true, description }) as const
