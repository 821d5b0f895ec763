import { applyPatches, replacing } from './apply-patches.ts'
import { treeAt, without, type Command, type State, type Stored } from './state.ts'
import { isSameFile, latestAt, reconcile, remember } from './stored.ts'

// Undo and redo swap a discarded text and its file's tree. Each comes back with the file that it was made on, so that no
// save writes over later changes unasked.

function basedOn(state: State, path: string, base: Stored | undefined): State {
  const latest = latestAt(state, path)
  const [stored, conflicts] = [without(state.stored, path), without(state.conflicts, path)]
  if (base) stored.set(path, base)
  if (!isSameFile(latest, base)) conflicts.set(path, latest)
  return { ...state, stored, conflicts }
}

/** For a state whose last undone command is `step`. That command keeps the tree meanwhile. */
export function undoDiscard(step: Command, state: State): State {
  if (!step.typed) return state
  const { path, text, base } = step.typed
  const typed = { path, text, base: state.stored.get(path) }
  return {
    ...basedOn(state, path, base),
    trees: applyPatches(state.trees, [replacing(path, undefined)]),
    mendings: new Map(state.mendings).set(path, text),
    undone: state.undone.with(-1, { ...step, typed, patches: [replacing(path, treeAt(state, path))] }),
  }
}

/** For a state whose last command is `step`. That command keeps the text, with all that has been typed since. */
export function redoDiscard(step: Command, state: State): State {
  if (!step.typed) return state
  const { path, base } = step.typed
  const latest = latestAt(state, path)
  const typed = { path, text: state.mendings.get(path)!, base: state.stored.get(path) }
  const next = {
    ...basedOn(state, path, base),
    mendings: without(state.mendings, path),
    // Without patches, it outlasts any change of the file.
    done: state.done.with(-1, { ...step, typed, patches: [] }),
  }
  if (treeAt(next, path)) return reconcile(next, path, latest)
  return remember({ ...next, trees: applyPatches(next.trees, [replacing(path, latest?.document)]) }, path, latest)
}
