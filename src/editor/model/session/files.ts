import { castDraft, freeze } from 'immer'
import { FORMAT_VERSION } from '../../../engine/format/document.ts'
import { fileStemFor } from '../../../engine/format/file-name.ts'
import type { Document } from '../../../engine/index.ts'
import { nodesRunning } from '../keys/across-trees.ts'
import { typesFrom } from '../node-types.ts'
import { faultOfTreeName } from '../rename.ts'
import { isEqual } from '../is-equal.ts'
import { Refusal } from '../refusal.ts'
import { readText } from '../text/read-text.ts'
import type { TreeFile, WorkspaceContent } from '../workspace.ts'
import { command, replaceTree } from './history.ts'
import { settle } from './navigation.ts'
import { isDirty, pathsIn, tell, treeAt, without, type Change, type State } from './state.ts'

/** Takes note of what a file holds, and leaves the edited tree alone. */
function remember(state: State, path: string, file: TreeFile | undefined): State {
  const stored = without(state.stored, path)
  if (file) stored.set(path, { ...file, document: undefined, ...freeze(readText(file), true) })
  return { ...state, stored, conflicts: without(state.conflicts, path) }
}

/** A file was seen to be like this, or to be gone. */
export function observe(state: State, path: string, file: TreeFile | undefined): State {
  const known = state.stored.get(path)
  if (file?.text === known?.text && file?.migrated === known?.migrated)
    return { ...state, conflicts: without(state.conflicts, path) }
  const next = remember(state, path, file)
  const theirs = next.stored.get(path)?.document
  if (theirs && isEqual(theirs, treeAt(state, path))) return next
  // No conflict if only comments or layout have changed, which a save keeps, or only the game's names for its nodes.
  const isHarmless = theirs && (isEqual(theirs, known?.document) || file!.text === known?.text)
  if (isDirty(state, path) && isHarmless) return next
  if (isDirty(state, path)) return { ...state, conflicts: new Map(state.conflicts).set(path, file) }
  const reloaded = replaceTree(next, path, theirs)
  return path === state.path
    ? tell(`${path} was ${file ? 'changed' : 'deleted'} outside the editor.`)(reloaded)
    : reloaded
}

/** The first tree that is no other's subtree: the kind that agents run. */
function mainPath(state: State): string | undefined {
  const documents = pathsIn(state).flatMap((path) => treeAt(state, path) ?? [])
  return pathsIn(state).find((path) => {
    const tree = treeAt(state, path)
    return !tree || nodesRunning(tree.name, documents, state.types).length === 0
  })
}

export const receive =
  ({ title, files, first, nodes, faults, isOnDisk }: WorkspaceContent, wanted?: string): Change =>
  (state) => {
    const byPath = new Map(files.map((file) => [file.path, file]))
    let next: State = { ...state, title, faults, isOnDisk, isLoaded: true }
    if (!isEqual(nodes, state.nodes)) next = { ...next, nodes, types: typesFrom(nodes) }
    for (const path of new Set([...byPath.keys(), ...pathsIn(state)])) next = observe(next, path, byPath.get(path))
    return settle(
      next,
      state.isLoaded ? state : { path: byPath.has(wanted!) ? wanted : (first ?? mainPath(next)), selected: [] },
    )
  }

/** The next save writes over what the file has become. */
export const keepMine =
  (path: string): Change =>
  (state) =>
    remember(state, path, state.conflicts.get(path))

/** Back to what the file holds, as a command, so that undo brings the edits back. */
export const revert =
  (path: string): Change =>
  (state) => {
    const next = state.conflicts.has(path) ? keepMine(path)(state) : state
    const document = next.stored.get(path)?.document
    return command(`Discard the edits of ${path}`, (trees) => {
      if (document) trees[path] = castDraft(document)
      else delete trees[path]
      return undefined
    })({ ...next, failures: without(next.failures, path) })
  }

export const emptyTree = (name: string): Document => ({ version: FORMAT_VERSION, name, root: '', nodes: [] })

/** Beside the open file. */
export const pathFor = ({ path = '' }: State, name: string, suffix = ''): string =>
  `${path.slice(0, path.lastIndexOf('/') + 1)}${fileStemFor(name)}${suffix}.tree.json`

/** The paths for new trees, or a `Refusal`. */
export function pathsForNew(state: State, documents: readonly Document[]): string[] {
  // Some file systems ignore letter case.
  const takenPaths = new Set(pathsIn(state).map((path) => path.toLowerCase()))
  return documents.map(({ name }, index) => {
    const path = pathFor(state, name)
    const fault = faultOfTreeName(name, [...Object.values(state.trees), ...documents.slice(0, index)])
    if (fault) throw new Refusal(fault)
    if (takenPaths.has(path.toLowerCase())) throw new Refusal(`There is a file ${path} already.`)
    takenPaths.add(path.toLowerCase())
    return path
  })
}

/** Before new trees are made, which may take the paths of an import that was undone. */
export const forgetUndoneImports = (state: State): State => ({
  ...state,
  originals: new Map([...state.originals].filter(([path]) => treeAt(state, path))),
  imports: state.imports.filter((report) => report.paths.some((path) => treeAt(state, path))),
})

/** Adds unsaved trees as one command, and opens the first. */
export const addTrees =
  (label: string, documents: readonly Document[], freePaths?: readonly string[]): Change =>
  (state) => {
    const paths = freePaths ?? pathsForNew(state, documents)
    return command(label, (trees) => {
      for (const [index, path] of paths.entries()) trees[path] = castDraft(documents[index])
      return { path: paths[0], selected: [] }
    })({ ...forgetUndoneImports(state), trail: [] })
  }
