import { quote } from '../../../engine/format/wording.ts'
import type { Document } from '../../../engine/index.ts'
import { scopeOf } from '../keys/across-trees.ts'
import { renameKey } from '../keys/edit-keys.ts'
import { fieldOf } from '../records.ts'
import { Refusal } from '../refusal.ts'
import { command } from './history.ts'
import { dirtyPaths, pathsIn, treeAt, type Change, type State } from './state.ts'

// A new name must reach every file that uses the old one, or none.

/** Files whose trees the editor does not have, and whose text has all of these names, or had when it could be read. */
function unreachablePaths(state: State, names: readonly string[]): string[] {
  function hasNames(text = ''): boolean {
    // Also without quotes, since the fault may be a lost one.
    const words = new Set(text.split(/[\s"':,{}[\]]+/))
    return names.every((name) => words.has(name) || text.includes(JSON.stringify(name)))
  }
  const unsettled = pathsIn(state).filter((path) => {
    if (treeAt(state, path) && !state.conflicts.has(path)) return false
    const texts = [state.conflicts.get(path)?.text, state.stored.get(path)?.text, state.originals.get(path)]
    return texts.some(hasNames)
  })
  return [...unsettled, ...state.unopened.filter(({ text }) => hasNames(text)).map(({ path }) => path)]
}

function faultOfReaching(state: State, path: string, names: readonly string[]): string | undefined {
  const other = unreachablePaths(state, names).find((each) => each !== path)
  if (other === undefined) return undefined
  return state.conflicts.has(other)
    ? `${other} may use ${quote(names[0])} too, and has changed outside the editor. Settle that first.`
    : `${other} may use ${quote(names[0])} too, and cannot be read. Mend it first.`
}

/** Why a new name for a tree or, with `key`, for that key or one of its values could not reach every file. */
export function whyOutOfReach(state: State, path: string, key?: string): string | undefined {
  const tree = treeAt(state, path)
  if (!tree) return undefined
  if (key === undefined) return faultOfReaching(state, path, [tree.name])
  // Only a tree that runs this one can map a key of the agent's.
  return faultOfReaching(state, path, scopeOf(fieldOf(tree.blackboard, key)) === 'agent' ? [key, tree.name] : [key])
}

export const renameKeyAt =
  (path: string, from: string, to: string): Change =>
  (state) => {
    if (!treeAt(state, path)) return state
    const fault = whyOutOfReach(state, path, from)
    if (fault) throw new Refusal(fault)
    const next = command(`Rename ${from} to ${to}`, (trees): undefined => {
      renameKey(from, to, trees[path], Object.values(trees), state.types)
    })(state)
    const isLinked = (names: readonly string[]): boolean => names.includes(from) || names.includes(to)
    const names = [...new Set([from, to, ...state.keyNames.filter(isLinked).flat()])]
    return { ...next, keyNames: [...state.keyNames.filter((each) => !isLinked(each)), names] }
  }

/** An unsaved renaming of a group or shared key, and a file that has come to hold the old name since. */
export interface HalfRenaming {
  from: string
  to: string
  path: string
}

const shares = (document: Document | undefined, name: string): boolean =>
  scopeOf(fieldOf(document?.blackboard, name)) !== 'agent'

export function halfRenamings(state: State): HalfRenaming[] {
  const { keyNames, stored, trees, conflicts } = state
  const dirty = keyNames.length > 0 ? dirtyPaths(state) : []
  const found = new Map<string, HalfRenaming>()
  for (const names of keyNames) {
    for (const edited of dirty) {
      const [before, after] = [stored.get(edited)?.document, trees[edited]]
      const from = names.find((name) => shares(before, name) && !shares(after, name))
      const to = names.find((name) => !shares(before, name) && shares(after, name))
      if (from === undefined || to === undefined || found.has(from)) continue
      const isBehind = (path: string): boolean =>
        shares(stored.get(path)?.document, from) && shares(trees[path], from) && !shares(trees[path], to)
      const path = [...Object.keys(trees).filter(isBehind), ...unreachablePaths(state, [from])].find(
        (each) => !conflicts.has(each),
      )
      if (path !== undefined) found.set(from, { from, to, path })
    }
  }
  return [...found.values()]
}

export const describeHalfRenaming = (state: State, { from, to, path }: HalfRenaming): string =>
  `${quote(from)} has been renamed to ${quote(to)}, but not in ${path}` +
  (treeAt(state, path) ? '.' : ', which cannot be read. Mend it, or undo the renaming.')

/** Takes the new name to the trees that still have the old one. */
export const finishRenaming =
  ({ from, to, path }: HalfRenaming): Change =>
  (state) =>
    command(`Rename ${from} to ${to}`, (trees): undefined => {
      const behind = Object.values(trees).filter((tree) => !shares(tree, to))
      renameKey(from, to, trees[path], behind, state.types)
    })(state)
