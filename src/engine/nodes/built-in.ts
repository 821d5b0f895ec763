import { CHILD_COUNTS, type NodeDescription, type NodeKind } from '../definitions/definition.ts'
import type { Param } from '../definitions/params.ts'
import type { Expression } from '../expressions/expression.ts'
import type { Reporter } from '../format/reporter.ts'
import { Variable, type Storage } from '../program/columns.ts'
import type { Flow } from '../program/flow.ts'
import { constant, read, type Term } from '../program/terms.ts'

/** Built-in nodes have two more kinds of param: an expression, and the name of a key of any type. */
export type BuiltInParam =
  | Param
  | { type: 'expression'; result: 'boolean' | 'any'; description: string; optional?: undefined }
  | { type: 'key'; description: string; optional?: undefined }

export type BuiltInParams = Readonly<Record<string, BuiltInParam>>

export type Amount = number | Variable

type Checked<P> = P extends { type: 'expression'; result: 'boolean' }
  ? Term
  : P extends { type: 'expression' }
    ? Expression
    : P extends { type: 'key' }
      ? Variable
      : P extends { type: 'enum'; values: readonly (infer Word)[] }
        ? Word
        : (P extends { literal: true } ? number : Amount) | (P extends { or: readonly (infer Word)[] } ? Word : never)

type CheckedParams<P> = {
  [Name in keyof P]: Checked<P[Name]> | (P[Name] extends { optional: true } ? undefined : never)
}

/** What a built-in node has to work with while it is lowered. */
export interface Lowering {
  readonly children: readonly Flow[]
  readonly parent: NodeDescription<unknown> | undefined
  /** For each child that observes, the term that says when to go back to it. */
  readonly wakers: readonly (Term | undefined)[]
  readonly report: Reporter
  /** Declares a per-agent column. */
  column(storage: Storage, initial?: number): number
  /** Makes this node an observer in its parent's `wakers`. */
  wakeWhen(term: Term): void
}

export interface BuiltIn extends NodeDescription<BuiltInParams> {
  lower(params: never, node: Lowering): Flow
}

export function builtIn<const P extends BuiltInParams = {}>(options: {
  kind: NodeKind
  description: string
  params?: P
  lower: (params: CheckedParams<P>, node: Lowering) => Flow
}): BuiltIn {
  return { children: CHILD_COUNTS[options.kind], params: {}, ...options }
}

export const amount = (value: Amount): Term => (value instanceof Variable ? read(value.column) : constant(value))

export const secondsParam = (description: string) => ({ type: 'number', min: 0, description }) as const
