import type { Patch } from 'immer'
import type { Document, NodeSummary, Problem } from '../../../engine/index.ts'
import { isEqual } from '../is-equal.ts'
import { layOut, type Point } from '../layout.ts'
import { typesFrom, type NodeTypes } from '../node-types.ts'
import { outlineOf } from '../outline.ts'
import type { TreeFile } from '../workspace.ts'

/** The trees as edited, by their files' paths. Patches count from here. */
export type Trees = Readonly<Record<string, Document>>

/** A file as it was last read or written. */
export interface Stored extends TreeFile {
  /** After a save from here: the text that it was made from. */
  original?: string
  /** Undefined if the text cannot be read. */
  document: Document | undefined
  problems: readonly Problem[]
}

/** Whether a file has a tree's text, in which a save can make its changes. */
export const holdsTree = (file: Stored | undefined): file is Stored & { document: Document } =>
  file?.document !== undefined && file.text.trim() !== ''

/** Text in a field that the tree does not have. */
export interface Unapplied {
  text: string
  /** Which field it is, in words. */
  place: string
  reason: string
  /** What the field showed of the tree meanwhile. When that changes, as by an undo, the tree wins. */
  over: string
  /** A save has gone without it. */
  isLeftOut?: boolean
}

/** Where the user is. */
export interface Spot {
  path: string | undefined
  selected: readonly string[]
}

export interface Command {
  label: string
  patches: readonly Patch[]
  inverse: readonly Patch[]
  before: Spot
  after: Spot
  /** If it put a tree's edits aside, which then exist only in `inverse`. */
  discard?: {
    path: string
    /** Once the file has changed outside the editor: the one that the edits were made on. */
    base?: { file: Stored | undefined }
  }
  /** If it put aside the text of a file that cannot be read: that text, and the file that a swap goes back to. */
  typed?: { path: string; text: string; base: Stored | undefined }
}

export interface Notice {
  text: string
  isFault: boolean
}

/** What came of importing some files. */
export interface ImportReport {
  title: string
  /** Of the new trees. None if it failed. */
  paths: readonly string[]
  problems: readonly Problem[]
  stubs?: { fileName: string; text: string }
}

export interface State extends Spot {
  isLoaded: boolean
  title: string
  faults: readonly string[]
  isOnDisk: boolean
  /** Undefined if the game's are not known. */
  nodes: NodeSummary[] | undefined
  types: NodeTypes

  stored: ReadonlyMap<string, Stored>
  unopened: readonly TreeFile[]
  trees: Trees
  /** The unsaved texts of files that cannot be read. */
  mendings: ReadonlyMap<string, string>
  /** What files with unsaved edits have become meanwhile, or undefined if they are gone. */
  conflicts: ReadonlyMap<string, Stored | undefined>
  /** Why the last save failed. */
  failure: string | undefined
  isSaving: boolean
  /** The workspace has been asked something, and is slow to answer. */
  isStalled: boolean
  /** By the fields' ids. */
  unapplied: ReadonlyMap<string, Unapplied>
  /** For each key or enum's value that was renamed, all the names that it has had. */
  renamedNames: readonly (readonly string[])[]
  /** Where a save reaches no disk: for each file that was saved or downloaded, the text that the user has a copy of. */
  kept: ReadonlyMap<string, string | undefined>
  /** For trees without a file that can be read: the last text that could, or that of the file they were copied from. */
  originals: ReadonlyMap<string, string | undefined>
  /** The latest first. */
  imports: readonly ImportReport[]

  done: readonly Command[]
  undone: readonly Command[]
  /** While it lasts, edits join the last command. */
  gesture: string | undefined

  collapsed: ReadonlyMap<string | undefined, ReadonlySet<string>>
  /** The way back from subtrees. */
  trail: readonly Spot[]
  /** A new object asks the canvas to bring this node into view. */
  sought: { id: string } | undefined
  notice: Notice | undefined
}

/** All that happens to the editor is a change of this kind. It may throw a `Refusal`. */
export type Change = (state: State) => State

export const initialState = (): State => ({
  isLoaded: false,
  title: '',
  faults: [],
  isOnDisk: true,
  nodes: undefined,
  types: typesFrom(),
  stored: new Map(),
  unopened: [],
  trees: {},
  mendings: new Map(),
  conflicts: new Map(),
  failure: undefined,
  isSaving: false,
  isStalled: false,
  unapplied: new Map(),
  renamedNames: [],
  kept: new Map(),
  originals: new Map(),
  imports: [],
  done: [],
  undone: [],
  gesture: undefined,
  path: undefined,
  selected: [],
  collapsed: new Map(),
  trail: [],
  sought: undefined,
  notice: undefined,
})

export const treeAt = ({ trees }: State, path: string | undefined): Document | undefined =>
  path !== undefined && Object.hasOwn(trees, path) ? trees[path] : undefined

export const openTree = (state: State): Document | undefined => treeAt(state, state.path)

export const pathsIn = ({ stored, trees, mendings }: State): string[] =>
  [...new Set([...stored.keys(), ...Object.keys(trees), ...mendings.keys()])].sort()

export function isDirty(state: State, path: string | undefined): boolean {
  const tree = treeAt(state, path)
  return tree ? !isEqual(tree, state.stored.get(path!)?.document) : state.mendings.has(path!)
}

export const dirtyPaths = (state: State): string[] =>
  [...Object.keys(state.trees), ...state.mendings.keys()].filter((path) => isDirty(state, path))

/** Whether a tree was saved to no disk, and has not been downloaded since. */
export const isOnlyInGame = ({ isOnDisk, kept, stored }: State, path: string): boolean =>
  !isOnDisk && kept.has(path) && kept.get(path) !== stored.get(path)?.text

/** Whether closing the page would lose anything. */
export const hasWorkToLose = (state: State): boolean =>
  dirtyPaths(state).length > 0 ||
  state.unapplied.size > 0 ||
  [...state.kept.keys()].some((path) => isOnlyInGame(state, path))

export const noteCopy =
  (path: string, text: string | undefined): Change =>
  (state) => ({ ...state, kept: new Map(state.kept).set(path, text) })

const NONE: ReadonlySet<string> = new Set()

export const collapsedIn = ({ collapsed, path }: State): ReadonlySet<string> => collapsed.get(path) ?? NONE

/** Where the open tree's boxes stand. */
export const placesIn = (state: State): ReadonlyMap<string, Point> =>
  layOut(outlineOf(openTree(state)!), collapsedIn(state))

export const tell =
  (text: string, isFault = false): Change =>
  (state) => ({ ...state, notice: { text, isFault } })

export function without<Value>(map: ReadonlyMap<string, Value>, path: string): Map<string, Value> {
  const copy = new Map(map)
  copy.delete(path)
  return copy
}
