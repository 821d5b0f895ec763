import { freeze } from 'immer'
import { isEqual } from '../is-equal.ts'
import { withRemarksFrom } from '../text/read-remarks.ts'
import { readText } from '../text/read-text.ts'
import type { TreeFile } from '../workspace.ts'
import { holdsTree, treeAt, without, type State, type Stored } from './state.ts'

export function readStored(file: TreeFile): Stored {
  const { document, problems } = readText(file)
  const { path, text, migrated } = file
  return { path, text, migrated, problems, document: document && freeze(withRemarksFrom(text, document), true) }
}

/** Takes note of what a file holds. Of the edited tree, only the comments follow it. */
export function remember(state: State, path: string, file: Stored | undefined): State {
  const [known, tree] = [state.stored.get(path), treeAt(state, path)]
  const stored = without(state.stored, path)
  const next = { ...state, stored: file ? stored.set(path, file) : stored, conflicts: without(state.conflicts, path) }
  if (holdsTree(file))
    return tree ? { ...next, trees: { ...state.trees, [path]: freeze(withRemarksFrom(file.text, tree), true) } } : next
  return holdsTree(known)
    ? { ...next, originals: new Map(state.originals).set(path, known.original ?? known.text) }
    : next
}

export const isSameFile = (a: TreeFile | undefined, b: TreeFile | undefined): boolean =>
  a?.text === b?.text && a?.migrated === b?.migrated

/** For a tree that is to stay as it is: takes note of what its file has become, or else of a conflict. */
export function reconcile(state: State, path: string, file: Stored | undefined): State {
  const known = state.stored.get(path)
  if (isSameFile(file, known)) return { ...state, conflicts: without(state.conflicts, path) }
  const theirs = file?.document
  // No conflict if only comments or layout have changed, which a save keeps, or only the game's names for its nodes.
  const isHarmless = theirs && (isEqual(theirs, known?.document) || file.text === known?.text)
  return isHarmless || isEqual(theirs, treeAt(state, path))
    ? remember(state, path, file)
    : { ...state, conflicts: new Map(state.conflicts).set(path, file) }
}

/** The file as it was last seen. */
export const latestAt = ({ conflicts, stored }: State, path: string): Stored | undefined =>
  conflicts.has(path) ? conflicts.get(path) : stored.get(path)
