import type { NodeDefinition } from './definitions/definition.ts'
import type { KeyType } from '../base/document.ts'
import type { Column, NamedColumns, Variable } from './columns.ts'

// A compiled tree: immutable, and shared by all agents in all worlds. -1 in an index column means none.

/** A node of a tree, for display. Ticking never reads these. */
export interface NodeInfo {
  readonly id: string
  readonly type: string
  readonly label: string | undefined
  /** The name of the tree or subtree whose file holds the node. */
  readonly tree: string
  /** 0 for the root. */
  readonly depth: number
}

/** Nodes in pre-order, with subtrees inlined. */
export interface NodeTable {
  parent: Int32Array
  info: readonly NodeInfo[]
  isComposite: readonly boolean[]
  /** The lane in which each node begins. */
  lane: Int32Array
  /** The mark of the door to each node's start. 0 if it has none, or begins its lane and so needs none. */
  door: Int32Array
}

/** A lane's steps are contiguous. Within its lane a step is identified by its mark, which counts from 1. */
export interface LaneTable {
  firstStep: Int32Array
  length: Int32Array
  /** The steps from this mark on are doors. */
  firstDoor: Int32Array
  /** The column that holds the mark of the lane's started step, or 0. */
  started: Int32Array
  /** The step that runs the lane. */
  owner: Int32Array
  /** The nearest lane, this or an enclosing one, whose running rival must be halted before an action starts here. */
  preemptor: Int32Array
}

/** See `StepOp` for what each kind of step makes of these. */
export interface StepTable {
  op: Uint8Array
  node: Int32Array
  lane: Int32Array
  /** Where to go next: a mark in the same lane, or the negated status with which the lane ends. */
  onSuccess: Int32Array
  onFailure: Int32Array
  term: Int32Array
  call: Int32Array
  column: Int32Array
  firstLane: Int32Array
  laneCount: Int32Array
  proceedOn: Uint8Array
}

export interface TermTable {
  op: Uint8Array
  left: Int32Array
  right: Int32Array
  /** The column or the call. */
  operand: Int32Array
  constant: Float64Array
}

/** One use of a registered node. */
export interface Call {
  node: number
  /** The name under which the game registered it. */
  type: string
  definition: NodeDefinition<never>
  /** Checked literals, with a `Variable` wherever the blackboard supplies the value. */
  params: Readonly<Record<string, unknown>>
  state: Readonly<Record<string, Variable>>
}

/** A subtree's key that the `subtree` node neither maps nor gives a value, so that it begins with its default. */
export interface PrivateKey {
  name: string
  type: KeyType
  /** The subtree's name. */
  tree: string
  /** The id of the node that uses the subtree. */
  use: string
}

/** Where a node is in its source file. */
export type Place = readonly [file: string, line: number, column: number]

export interface Tables {
  name: string
  nodes: NodeTable
  lanes: LaneTable
  steps: StepTable
  terms: TermTable
  calls: readonly Call[]
  columns: readonly Column[]
  named: NamedColumns
  /** The keys that game code can reach: the tree's own, and its subtrees' group and shared ones. */
  keys: ReadonlyMap<string, Variable>
  /** The columns of those keys. */
  keyColumns: ReadonlySet<number>
  privateKeys: readonly PrivateKey[]
  /** By node, if the program was built from files. */
  places?: readonly (Place | null)[] | undefined
}

export const ROOT_LANE = 0
