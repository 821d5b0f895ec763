import type { Draft } from 'immer'
import { quote } from '../../../engine/base/index.ts'
import { scopeOf } from '../keys/across-trees.ts'
import { renameKey } from '../keys/edit-keys.ts'
import { renameValue } from '../keys/enum-values.ts'
import type { NodeTypes } from '../node-types.ts'
import { fieldOf } from '../records.ts'
import { Refusal } from '../refusal.ts'
import { command } from './history.ts'
import { pathsIn, treeAt, type Change, type State, type Trees } from './state.ts'

// A new name must reach every file that uses the old one, or none.

/** Files whose trees the editor does not have, and whose text has all of these names, or had when it could be read. */
export function unreachablePaths(state: State, names: readonly string[]): string[] {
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

/** A command that renames a key or one of its values, and takes note of both names. */
const renaming =
  (
    path: string,
    key: string,
    from: string,
    to: string,
    recipe: (trees: Draft<Trees>, types: NodeTypes) => void,
  ): Change =>
  (state) => {
    if (!treeAt(state, path)) return state
    const fault = whyOutOfReach(state, path, key)
    if (fault) throw new Refusal(fault)
    const next = command(`Rename ${from} to ${to}`, (trees): undefined => {
      recipe(trees, state.types)
    })(state)
    const isLinked = (names: readonly string[]): boolean => names.includes(from) || names.includes(to)
    const names = [...new Set([from, to, ...state.renamedNames.filter(isLinked).flat()])]
    return { ...next, renamedNames: [...state.renamedNames.filter((each) => !isLinked(each)), names] }
  }

export const renameKeyAt = (path: string, from: string, to: string): Change =>
  renaming(path, from, from, to, (trees, types) => renameKey(from, to, trees[path], Object.values(trees), types))

export const renameValueAt = (path: string, key: string, from: string, to: string): Change =>
  renaming(path, key, from, to, (trees, types) => renameValue(key, from, to, trees[path], Object.values(trees), types))
