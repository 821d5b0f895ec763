import { enablePatches, produceWithPatches, type Draft } from 'immer'
import type { Document } from '../../../engine/index.ts'
import { adjustParams } from '../edits/adjust.ts'
import type { Edit } from '../edits/links.ts'
import { lostShares } from '../edits/shares.ts'
import { isEqual } from '../is-equal.ts'
import { outlineOf } from '../outline.ts'
import { Refusal } from '../refusal.ts'
import { shiftedRoles } from '../roles.ts'
import { applyPatches, replacing } from './apply-patches.ts'
import { redoDiscard, undoDiscard } from './discarded-text.ts'
import { goTo, settle } from './navigation.ts'
import {
  openTree,
  tell,
  treeAt,
  without,
  type Change,
  type Command,
  type Spot,
  type State,
  type Stored,
  type Trees,
} from './state.ts'
import { latestAt, reconcile } from './stored.ts'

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
  (state) => {
    let adjustments: string[] = []
    const next = command(
      label,
      (trees) => {
        const selected = apply(trees[state.path!], state.types)
        adjustments = adjustParams(openTree(state)!, trees[state.path!], state.types)
        return selected && { path: state.path, selected }
      },
      gesture,
    )(state)
    if (next === state) return state
    const [before, after] = [openTree(state)!, openTree(next)!]
    const losses = [
      ...lostShares(before, after, state.types),
      ...shiftedRoles(before, after, state.types),
      ...adjustments,
    ]
    return losses.length > 0 ? tell(`${losses.join(' ')} Undo brings it back.`, true)(next) : next
  }

/** Edits that come back meet the file's changes again, so that no save writes over those unasked. */
function withConflictOf({ discard }: Command, state: State): State {
  if (!discard?.base) return state
  const { path, base } = discard
  const stored = without(state.stored, path)
  if (base.file) stored.set(path, base.file)
  return reconcile({ ...state, stored }, path, latestAt(state, path))
}

/** A tree or a text that came back would take the place of the text that is being typed. */
function checkNotMending(step: Command, { mendings }: State): void {
  const path = (step.typed ? [step.typed.path] : pathsOf(step)).find((each) => mendings.has(each))
  if (path !== undefined) throw new Refusal(`Save or discard your changes to the text of ${path} first.`)
}

export const undo: Change = (state) => {
  const last = state.done.at(-1)
  if (!last) return state
  checkNotMending(last, state)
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
  return tell(`Undone: ${last.label}`)(goTo(undoDiscard(last, withConflictOf(last, next)), last.before))
}

export const redo: Change = (state) => {
  const last = state.undone.at(-1)
  if (!last) return state
  if (!last.typed) checkNotMending(last, state)
  const next = {
    ...state,
    trees: applyPatches(state.trees, last.patches),
    done: [...state.done, last],
    undone: state.undone.slice(0, -1),
  }
  const path = last.discard?.path
  const settled = path === undefined ? next : reconcile(next, path, latestAt(next, path))
  return tell(`Redone: ${last.label}`)(goTo(redoDiscard(last, settled), last.after))
}

/**
 * Drops the commands that touch a tree, and those beyond them that could only be reached through them. `rescue` may
 * give a command in place of one, which must then fit whatever its tree has become.
 */
function keptOf(stack: readonly Command[], path: string, rescue?: (lost: Command) => Command | undefined): Command[] {
  const lost = new Set([path])
  const kept: Command[] = []
  for (const each of stack.toReversed()) {
    const paths = pathsOf(each)
    const fitting = paths.some((touched) => lost.has(touched)) ? rescue?.(each) : each
    if (fitting) kept.push(fitting)
    for (const touched of paths) {
      if (fitting) lost.delete(touched)
      else lost.add(touched)
    }
  }
  return kept.reverse()
}

/**
 * Replaces or removes a tree outside the history, whose patches for it then no longer fit. Edits that were put aside
 * stay, since they are nowhere else. `former` is its file until now.
 */
export function replaceTree(state: State, path: string, document: Document | undefined, former?: Stored): State {
  const next = { ...state, trees: applyPatches(state.trees, [replacing(path, document)]) }
  function rescue(lost: Command): Command | undefined {
    if (!lost.discard) return undefined
    const { path: own, base = own === path ? { file: former } : undefined } = lost.discard
    return { ...lost, patches: [replacing(own, treeAt(next, own))], discard: { path: own, base } }
  }
  return { ...next, done: keptOf(state.done, path, rescue), undone: keptOf(state.undone, path), gesture: undefined }
}
