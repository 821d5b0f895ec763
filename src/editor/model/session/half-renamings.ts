import type { Draft } from 'immer'
import { quote } from '../../../engine/base/index.ts'
import type { Document } from '../../../engine/index.ts'
import { nodesMapping, nodesRunning, scopeOf, treesSharing } from '../keys/across-trees.ts'
import { renameKey } from '../keys/edit-keys.ts'
import { renameValue } from '../keys/enum-values.ts'
import { fieldOf, withRenamedField } from '../records.ts'
import { command } from './history.ts'
import { unreachablePaths } from './renamings.ts'
import { dirtyPaths, treeAt, type Change, type State, type Trees } from './state.ts'

/** An unsaved renaming, and a file that has come to hold the old name since. */
export interface HalfRenaming {
  from: string
  to: string
  path: string
  finish: (trees: Draft<Trees>) => void
}

/** Finds those of one kind, from what an edited tree's file holds and what the tree has become. */
type Finder = (state: State, before: Document, after: Document) => HalfRenaming[]

/** The old and the new name of each thing that was renamed, given which names a tree has. */
function renamed(
  { renamedNames }: State,
  before: Document,
  after: Document,
  has: (tree: Document, name: string) => boolean,
): { from: string; to: string }[] {
  return renamedNames.flatMap((names) => {
    const from = names.find((name) => has(before, name) && !has(after, name))
    const to = names.find((name) => !has(before, name) && has(after, name))
    return from === undefined || to === undefined ? [] : { from, to }
  })
}

/** The trees for which this holds in their files too, so that it is no edit of the user's. */
const pathsStill = ({ trees, stored }: State, holds: (tree: Document) => boolean): string[] =>
  Object.keys(trees).filter((path) => holds(stored.get(path)?.document ?? trees[path]) && holds(trees[path]))

const declares = (tree: Document, name: string): boolean => fieldOf(tree.blackboard, name) !== undefined
const shares = (tree: Document, name: string): boolean => scopeOf(fieldOf(tree.blackboard, name)) !== 'agent'

const ofSharedKeys: Finder = (state, before, after) =>
  renamed(state, before, after, shares).flatMap(({ from, to }) => {
    const behind = pathsStill(state, (tree) => shares(tree, from) && !shares(tree, to))
    return [...behind, ...unreachablePaths(state, [from])].map((path) => ({
      from,
      to,
      path,
      finish(trees) {
        const lacking = Object.values(trees).filter((tree) => !shares(tree, to))
        renameKey(from, to, trees[path], lacking, state.types)
      },
    }))
  })

const ofMappedKeys: Finder = (state, before, after) =>
  renamed(state, before, after, declares).flatMap(({ from, to }) =>
    pathsStill(state, (tree) => nodesMapping(from, after.name, [tree], state.types).length > 0).map((path) => ({
      from,
      to,
      path,
      finish(trees) {
        for (const { node } of nodesMapping(from, after.name, Object.values(trees), state.types))
          node.params = withRenamedField(node.params, from, to)
      },
    })),
  )

const ofSharedValues: Finder = (state, before, after) =>
  Object.keys(after.blackboard ?? {}).flatMap((key) => {
    const has = (tree: Document, value: string): boolean => !!fieldOf(tree.blackboard, key)?.values?.includes(value)
    const isSharing = (tree: Document): boolean => treesSharing(key, after, [tree]).includes(tree)
    return renamed(state, before, after, has).flatMap(({ from, to }) =>
      pathsStill(state, (tree) => isSharing(tree) && has(tree, from) && !has(tree, to)).map((path) => ({
        from,
        to,
        path,
        finish: (trees) => renameValue(key, from, to, trees[path], Object.values(trees), state.types),
      })),
    )
  })

const ofTreeName: Finder = (state, { name: from }, { name: to }) => {
  if (from === to || Object.values(state.trees).some(({ name }) => name === from)) return []
  return pathsStill(state, (tree) => nodesRunning(from, [tree], state.types).length > 0).map((path) => ({
    from,
    to,
    path,
    finish(trees) {
      for (const { node } of nodesRunning(from, Object.values(trees), state.types)) node.params!.tree = to
    },
  }))
}

/** One for each old name. A file in conflict is left until that is settled. */
export function halfRenamings(state: State): HalfRenaming[] {
  const found = dirtyPaths(state).flatMap((path) => {
    const before = state.stored.get(path)?.document
    if (!before || !treeAt(state, path)) return []
    return [ofTreeName, ofSharedKeys, ofMappedKeys, ofSharedValues].flatMap((find) =>
      find(state, before, state.trees[path]),
    )
  })
  const open = found.filter(({ path }) => !state.conflicts.has(path))
  return open.filter((half) => half === open.find(({ from }) => from === half.from))
}

export const describeHalfRenaming = (state: State, { from, to, path }: HalfRenaming): string =>
  `${quote(from)} has been renamed to ${quote(to)}, but not in ${path}` +
  (treeAt(state, path) ? '.' : ', which cannot be read. Mend it, or undo the renaming.')

/** Takes the new name to the trees that still have the old one. */
export const finishRenaming = ({ from, to, finish }: HalfRenaming): Change =>
  command(`Rename ${from} to ${to}`, (trees): undefined => {
    finish(trees)
  })
