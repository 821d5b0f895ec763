import type { Draft } from 'immer'
import type { Document, Problem } from '../../engine/index.ts'
import type { NodeTypes } from '../model/node-types.ts'

/** What the inspector and the blackboard panel get. */
export interface PanelProps {
  path: string
  document: Document
  /** Every tree of the workspace that could be read, this one included. */
  documents: readonly Document[]
  types: NodeTypes
  problems: readonly Problem[]
  /** What would be wrong with this version of the open tree. */
  check: (document: Document) => Problem[]
  selected: readonly string[]
  /**
   * One command for undo. The recipe may change any of the trees. Consecutive edits with the same `gesture`, such as
   * typing in one field, are undone together.
   */
  edit: (label: string, recipe: (open: Draft<Document>, all: Draft<Document>[]) => void, gesture?: string) => void
  /** Opens a tree by its name, and selects a node of it and brings that into view. */
  reveal: (tree: string, node?: string) => void
}
