import type { ComponentType } from 'react'
import type { Document } from '../../engine/index.ts'

/** What the user is looking at. */
export interface Focus {
  /** The open tree, with its unsaved edits. */
  document: Document | undefined
  isDirty: boolean
  /** Every tree of the workspace that could be read. */
  documents: readonly Document[]
  selected: readonly string[]
  /** Opens a tree by its name, and selects a node of it and brings that into view. */
  reveal: (tree: string, node?: string) => void
  showTab: (title: string) => void
}

/** How the debugger adds to the editor, which knows nothing of it. */
export interface Extension {
  /** At the right end of the top bar. */
  Toolbar: ComponentType<Focus>
  /** The last child of each node's box, which is positioned and has the class `box`. */
  NodeMarks: ComponentType<{ tree: string; node: string }>
  /** Beside the editor's own tabs in the side panel. */
  tabs: readonly { title: string; Panel: ComponentType<Focus> }[]
  /** Below the canvas. */
  Footer: ComponentType<Focus>
}
