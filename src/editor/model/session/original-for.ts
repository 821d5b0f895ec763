import { holdsTree, treeAt, type State } from './state.ts'
import { textOfMovedNodes } from '../text/moved-nodes.ts'

/**
 * The text in which a save makes its changes. It is the file as it was opened, not as it was last saved, so that undoing
 * a deletion brings back the comments too. A tree whose file is broken or gone starts from the last sound text, and a new
 * one from the file that was dropped, or from what it took out of another.
 */
export function originalFor(state: State, path: string): string | undefined {
  const own = state.stored.get(path)
  if (holdsTree(own)) return own.original ?? own.text
  const brought = state.originals.get(path)
  if (brought !== undefined) return brought
  for (const other of state.stored.values()) {
    const left = treeAt(state, other.path)
    const text = left && textOfMovedNodes(state.trees[path], other.original ?? other.text, left)
    if (text !== undefined) return text
  }
  return undefined
}
