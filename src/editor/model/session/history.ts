import { enablePatches, produceWithPatches, type Draft } from 'immer'
import type { Document } from '../../../engine/index.ts'
import type { Edit } from '../edits/links.ts'
import { isEqual } from '../is-equal.ts'
import { outlineOf } from '../outline.ts'
import { applyPatches } from './apply-patches.ts'
import { goTo, settle } from './navigation.ts'
import { openTree, tell, type Change, type Command, type Spot, type State, type Trees } from './state.ts'

enablePatches()

const pathsOf = ({ patches }: Command): string[] => [...new Set(patches.map(({ path }) => path[0] as string))]

/** A node whose id was edited stays selected. */
function followRenames(
  selected: readonly string[],
  before: Document | undefined,
  after: Document | undefined,
): readonly string[] {
  if (!before || after?.nodes.length !== before.nodes.length) return selected
  const [old, now] = [outlineOf(before).items, outlineOf(after).items]
  const ids = selected.map((id) => (now.has(id) ? id : after.nodes[old.get(id)!.index].id))
  return isEqual(ids, selected) ? selected : ids
}

/** Makes one command of all that the recipe does to any of the trees. It may return where the user is to go. */
export const command =
  (label: string, recipe: (trees: Draft<Trees>) => Spot | undefined, gesture?: string): Change =>
  (state) => {
    let wanted: Spot | undefined
    const [trees, patches, inverse] = produceWithPatches(state.trees, (draft) => void (wanted = recipe(draft)))
    if (isEqual(trees, state.trees)) return state

    // A notice is about what came before this edit.
    const edited = { ...state, trees, notice: undefined }
    const next = wanted
      ? goTo(edited, wanted)
      : settle(edited, { path: state.path, selected: followRenames(state.selected, openTree(state), openTree(edited)) })
    const joined = gesture !== undefined && gesture === state.gesture ? state.done.at(-1) : undefined
    const made: Command = {
      label,
      patches: [...(joined?.patches ?? []), ...patches],
      inverse: [...inverse, ...(joined?.inverse ?? [])],
      before: joined?.before ?? { path: state.path, selected: state.selected },
      after: { path: next.path, selected: next.selected },
    }
    return { ...next, gesture, done: [...(joined ? state.done.slice(0, -1) : state.done), made], undone: [] }
  }

/** A command on the open tree. */
export const edit =
  (label: string, apply: Edit, gesture?: string): Change =>
  (state) =>
    command(
      label,
      (trees) => {
        const selected = apply(trees[state.path!], state.types)
        return selected && { path: state.path, selected }
      },
      gesture,
    )(state)

export const undo: Change = (state) => {
  const last = state.done.at(-1)
  if (!last) return state
  // The editor never deletes a file, so a new tree stays once it has been saved.
  const inverse = last.inverse.filter(
    ({ op, path }) => op !== 'remove' || path.length > 1 || !state.stored.get(path[0] as string)?.document,
  )
  const next = {
    ...state,
    trees: applyPatches(state.trees, inverse),
    done: state.done.slice(0, -1),
    undone: [...state.undone, last],
  }
  return tell(`Undone: ${last.label}`)(goTo(next, last.before))
}

export const redo: Change = (state) => {
  const last = state.undone.at(-1)
  if (!last) return state
  const next = {
    ...state,
    trees: applyPatches(state.trees, last.patches),
    done: [...state.done, last],
    undone: state.undone.slice(0, -1),
  }
  return tell(`Redone: ${last.label}`)(goTo(next, last.after))
}

/** Drops the commands that touch a tree, and those beyond them that could only be reached through them. */
function keptOf(stack: readonly Command[], path: string): Command[] {
  const lost = new Set([path])
  const kept: Command[] = []
  for (const each of stack.toReversed()) {
    const paths = pathsOf(each)
    if (paths.some((touched) => lost.has(touched))) for (const touched of paths) lost.add(touched)
    else kept.push(each)
  }
  return kept.reverse()
}

/** Replaces or removes a tree outside the history, whose patches for it then no longer fit. */
export function replaceTree(state: State, path: string, document: Document | undefined): State {
  const { [path]: _, ...others } = state.trees
  return {
    ...state,
    trees: document ? { ...state.trees, [path]: document } : others,
    done: keptOf(state.done, path),
    undone: keptOf(state.undone, path),
    gesture: undefined,
  }
}
