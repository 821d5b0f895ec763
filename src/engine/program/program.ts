import type { Column, NamedKind, Variable } from './columns.ts'
import type { EngineCall } from './engine-calls.ts'
import type { Signature } from './signature.ts'
import type { LaneTable, NodeInfo, Place, PrivateKey, StepTable, TermTable } from './tables.ts'
import type { PlainValue } from './values.ts'

/**
 * Raise this whenever the data below, the meaning of a step or a term, or what generated code uses of a pool changes.
 */
export const PROGRAM_VERSION = 1

/** A compiled tree as plain data, for `linkTree`. It is build output, and its other fields are internal. */
export interface Program {
  readonly programVersion: number
  readonly name: string
  /**
   * The documents that it was compiled from, as JSON, by name, with its own first. Saves and reloads identify a tree by
   * them.
   */
  readonly sources: readonly (readonly [name: string, text: string])[]
}

export const isProgram = (given: unknown): given is Program => 'programVersion' in Object(given)

export type PlainTable<Name extends string> = Record<Name, readonly number[]>

export interface PlainCall {
  node: number
  /** The name of one of the game's nodes, unless `engine` names the callee. */
  type: string
  engine?: EngineCall
  params: PlainValue
  state: PlainValue
}

/** All of a program. `Tables` says what the tables mean. */
export interface ProgramData extends Program {
  info: readonly NodeInfo[]
  isComposite: readonly boolean[]
  nodes: PlainTable<'parent' | 'lane' | 'door'>
  lanes: PlainTable<keyof LaneTable>
  steps: PlainTable<keyof StepTable>
  terms: PlainTable<Exclude<keyof TermTable, 'constant'>>
  constants: readonly PlainValue[]
  calls: readonly PlainCall[]
  columns: readonly (Omit<Column, 'initial'> & { initial: PlainValue })[]
  named: Record<NamedKind, readonly (readonly [name: string, column: number])[]>
  variables: readonly Readonly<ConstructorParameters<typeof Variable>>[]
  /** The indexes of the variables that game code can reach. */
  keys: readonly number[]
  privateKeys: readonly PrivateKey[]
  /** The game's nodes that it calls. */
  signatures: readonly (readonly [name: string, Signature])[]
  /**
   * The names that were compiled as built-in nodes and functions. A game's node of such a name would have hidden the
   * built-in.
   */
  builtIns: readonly string[]
  places?: readonly (Place | null)[]
  /** Generated code, which a module can hold and JSON cannot. Without it, the program is interpreted. */
  code?: unknown
}
