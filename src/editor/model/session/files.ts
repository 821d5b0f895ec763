import { castDraft } from 'immer'
import { FORMAT_VERSION } from '../../../engine/base/index.ts'
import { fileStemFor } from '../../../engine/format/index.ts'
import type { Document } from '../../../engine/index.ts'
import { nodesRunning } from '../keys/across-trees.ts'
import { typesFrom } from '../node-types.ts'
import { faultOfTreeName } from '../rename.ts'
import { isEqual } from '../is-equal.ts'
import { Refusal } from '../refusal.ts'
import type { TreeFile, WorkspaceContent } from '../workspace.ts'
import { command, replaceTree } from './history.ts'
import { discardText, endMending } from './mending.ts'
import { settle } from './navigation.ts'
import { isDirty, isOnlyInGame, pathsIn, tell, treeAt, without, type Change, type State } from './state.ts'
import { isSameFile, latestAt, readStored, reconcile, remember } from './stored.ts'

/** A file was seen to be like this, or to be gone. */
export function observe(state: State, path: string, seen: TreeFile | undefined): State {
  const known = state.stored.get(path)
  if (isSameFile(seen, known)) return { ...state, conflicts: without(state.conflicts, path) }
  const file = seen && readStored(seen)
  if (state.mendings.has(path)) {
    const disputed = { ...state, conflicts: new Map(state.conflicts).set(path, file) }
    return file?.text === state.mendings.get(path) ? endMending(path)(disputed) : disputed
  }
  const hasWork = isDirty(state, path) || isOnlyInGame(state, path)
  if (hasWork || (file?.document && isEqual(file.document, treeAt(state, path)))) return reconcile(state, path, file)
  const reloaded = remember(replaceTree(state, path, file?.document, known), path, file)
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
  ({ title, files, unopened = [], first, nodes, faults, isOnDisk }: WorkspaceContent, wanted?: string): Change =>
  (state) => {
    const byPath = new Map(files.map((file) => [file.path, file]))
    let next: State = { ...state, title, unopened, faults, isOnDisk, isLoaded: true }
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
    if (state.mendings.has(path)) return discardText(path)(state)
    const file = latestAt(state, path)
    const next = command(`Discard the edits of ${path}`, (trees): undefined => {
      if (file?.document) trees[path] = castDraft(file.document)
      else delete trees[path]
    })(state)
    const base = state.conflicts.has(path) ? { file: state.stored.get(path) } : undefined
    const done = next === state ? next.done : next.done.with(-1, { ...next.done.at(-1)!, discard: { path, base } })
    return settle(remember({ ...next, done, failure: undefined }, path, file))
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
  originals: new Map([...state.originals].filter(([path]) => treeAt(state, path) ?? state.stored.has(path))),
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
