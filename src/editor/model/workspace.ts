import type { NodeSummary } from '../../engine/index.ts'

export interface TreeFile {
  /** From the workspace's folder, with forward slashes. */
  path: string
  text: string
  /** If it uses former names of the game's nodes: its JSON with today's, which only the game's code can work out. */
  migrated?: string
}

export interface WorkspaceContent {
  /** The folder's name, to show. */
  title: string
  files: TreeFile[]
  /** Files in another encoding, with enough of their text to look for a name in. */
  unopened?: TreeFile[]
  /** The file to open first. */
  first?: string
  /** The game's nodes and the built-in ones. Undefined if the game's are not known. */
  nodes?: NodeSummary[]
  /** What could not be read, in words for the user. */
  faults: string[]
  /** False where a save only reaches the running game, so the user must download a file to keep it. */
  isOnDisk: boolean
}

export interface FileToSave {
  path: string
  text: string
  /** What the file must still hold. Undefined expects no file. */
  expected: string | undefined
}

/** On a conflict nothing was written, and `text` is what the file at `path` holds instead, if it exists. */
export type SaveResult = { isSaved: true } | { isSaved: false; path: string; text: string | undefined }

/** Where the editor's files live. Its promises reject with messages fit to show. A `signal` ends the wait. */
export interface Workspace {
  load(signal: AbortSignal): Promise<WorkspaceContent>
  /** Writes all the files, or none. */
  save(files: readonly FileToSave[], signal: AbortSignal): Promise<SaveResult>
  /** Hears that `load` may now give something else. Returns a function that ends that. */
  onChange(listener: () => void): () => void
}
