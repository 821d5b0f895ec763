import type { Column, NamedKind, Variable } from './columns.ts'
import type { EngineCall } from './engine-calls.ts'
import type { Signature } from './signature.ts'
import type { LaneTable, NodeInfo, Place, PrivateKey, StepTable, TermTable } from './tables.ts'
import type { PlainValue } from './values.ts'

/** Raise it whenever the data below, the meaning of a step or a term, or what generated code uses of a pool changes. */
export const PROGRAM_VERSION = 1

/** A compiled tree as plain data, for `linkTree`. It is build output, and its other fields are the engine's to read. */
export interface Program {
  readonly programVersion: number
  readonly name: string
  /** The documents that it was made of, as JSON, by name and its own first. Saves and reloads know a tree by them. */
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
  /** Those of the variables that game code can reach. */
  keys: readonly number[]
  privateKeys: readonly PrivateKey[]
  /** The game's nodes that it calls. */
  signatures: readonly (readonly [name: string, Signature])[]
  /** The names that it took for built-in nodes and functions. One of the game's nodes would have hidden them. */
  builtIns: readonly string[]
  places?: readonly (Place | null)[]
  /** Generated code, which a module can hold and JSON cannot. Without it, the program is interpreted. */
  code?: unknown
}
