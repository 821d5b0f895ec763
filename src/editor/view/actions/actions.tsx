import { duplicate } from '../../model/edits/clipboard.ts'
import type { Edit } from '../../model/edits/links.ts'
import { disconnect, moveIn, moveOut, reorder, setRoot, tidy } from '../../model/edits/rearrange.ts'
import { deleteBranches, dissolve } from '../../model/edits/remove.ts'
import { branchOf, outlineOf } from '../../model/outline.ts'
import { revert } from '../../model/session/files.ts'
import { edit, redo, undo } from '../../model/session/history.ts'
import {
  goBack,
  reveal,
  select,
  selectedItems,
  selectedSubtree,
  toggleAllCollapsed,
  toggleCollapsed,
} from '../../model/session/navigation.ts'
import { collapsedIn, isDirty, openTree, type Change, type State } from '../../model/session/state.ts'
import { Help } from '../dialogs/help.tsx'
import { askForFiles } from '../importing/import-files.ts'
import type { Action } from './action.ts'
import { pasteFromMenu } from './clipboard.ts'
import { download } from './download.ts'
import { askForTree, askToExtract, findNode, pickNode, pickParent, pickTree, pickWrapper } from './pickers.tsx'

const hasTree = (state: State): boolean => openTree(state) !== undefined
const hasSelection = ({ selected }: State): boolean => selected.length > 0
const hasOne = ({ selected }: State): boolean => selected.length === 1
const hasParent = (state: State): boolean => selectedItems(state).some(({ parent }) => parent)

const applying =
  (change: (state: State) => Change): Action['run'] =>
  ({ session }, state) =>
    session.apply(change(state))

const onSelection = (
  title: string,
  keys: string[],
  make: (ids: readonly string[]) => Edit,
  isEnabled = hasSelection,
): Action => ({
  title,
  keys,
  isEnabled,
  run: applying(({ selected }) => edit(title, make(selected))),
})

const thenFitting =
  (change: Change): Action['run'] =>
  ({ session, canvas }) => {
    session.apply(change)
    canvas.current?.fit()
  }

function selectAll(state: State): Change {
  const collapsed = collapsedIn(state)
  const shown = outlineOf(openTree(state)!).tops.flatMap((top) => branchOf(top, ({ id }) => collapsed.has(id)))
  return select(shown.map(({ id }) => id))
}

const table = {
  save: { title: 'Save', keys: ['Ctrl+S'], reach: 'fields', run: ({ session }) => void session.save() },
  download: {
    title: 'Download',
    keys: [],
    isEnabled: hasTree,
    run: ({ session }, { path }) => download(session, path!),
  },
  revert: {
    title: 'Discard unsaved edits',
    keys: [],
    isEnabled: (state) => isDirty(state, state.path),
    run: applying(({ path }) => revert(path!)),
  },
  newTree: { title: 'New tree…', keys: ['N'], isEnabled: ({ isLoaded }) => isLoaded, run: askForTree },
  import: { title: 'Import…', keys: ['I'], isEnabled: ({ isLoaded }) => isLoaded, run: askForFiles },
  openTree: { title: 'Open a tree…', keys: ['T'], run: pickTree },
  undo: {
    title: 'Undo',
    keys: ['Ctrl+Z'],
    reach: 'editor',
    isEnabled: ({ done }) => done.length > 0,
    run: applying(() => undo),
  },
  redo: {
    title: 'Redo',
    keys: ['Ctrl+Shift+Z', 'Ctrl+Y'],
    reach: 'editor',
    isEnabled: ({ undone }) => undone.length > 0,
    run: applying(() => redo),
  },
  help: { title: 'Shortcuts', keys: ['?'], reach: 'editor', run: ({ show }) => show(<Help />) },

  add: {
    title: 'Add a node…',
    keys: ['A'],
    isEnabled: hasTree,
    run: (shell, { selected }) => pickNode(shell, { target: selected.at(-1) }),
  },
  wrap: {
    title: 'Wrap in…',
    keys: ['W'],
    isEnabled: hasSelection,
    run: (shell, { selected }) => pickWrapper(shell, selected),
  },
  inspect: {
    title: 'Edit in the inspector',
    keys: ['Enter', 'F2'],
    isEnabled: hasSelection,
    run: ({ inspect }) => inspect(),
  },
  cut: { title: 'Cut', keys: ['Ctrl+X'], isEnabled: hasSelection, run: () => document.execCommand('cut') },
  copy: { title: 'Copy', keys: ['Ctrl+C'], isEnabled: hasSelection, run: () => document.execCommand('copy') },
  paste: { title: 'Paste', keys: ['Ctrl+V'], isEnabled: hasTree, run: pasteFromMenu },
  duplicate: onSelection('Duplicate', ['Ctrl+D'], duplicate),
  delete: onSelection('Delete', ['Delete', 'Backspace'], deleteBranches),
  dissolve: onSelection('Delete, keeping children', ['Shift+Delete', 'Shift+Backspace'], dissolve),

  earlier: onSelection('Run earlier', ['Ctrl+Up'], (ids) => reorder(ids, -1), hasParent),
  later: onSelection('Run later', ['Ctrl+Down'], (ids) => reorder(ids, 1), hasParent),
  moveOut: onSelection('Move out of the parent', ['Ctrl+Left'], moveOut, hasParent),
  moveIn: onSelection('Move under the sibling before', ['Ctrl+Right'], moveIn, hasParent),
  moveUnder: { title: 'Move under…', keys: ['M'], isEnabled: hasSelection, run: pickParent },
  disconnect: onSelection('Disconnect', ['X'], disconnect, hasParent),
  setRoot: onSelection(
    'Set as root',
    ['R'],
    ([id]) => setRoot(id),
    (state) => hasOne(state) && state.selected[0] !== openTree(state)!.root,
  ),
  extract: { title: 'Extract as a subtree…', keys: ['E'], isEnabled: hasOne, run: askToExtract },

  openSubtree: {
    title: 'Open the subtree',
    keys: ['O'],
    isEnabled: (state) => selectedSubtree(state) !== undefined,
    run: applying((state) => reveal(selectedSubtree(state)!)),
  },
  back: { title: 'Go back', keys: ['B'], isEnabled: ({ trail }) => trail.length > 0, run: applying(() => goBack) },
  find: { title: 'Find a node…', keys: ['Ctrl+F'], reach: 'editor', isEnabled: hasTree, run: findNode },
  selectAll: { title: 'Select all', keys: ['Ctrl+A'], isEnabled: hasTree, run: applying(selectAll) },
  deselect: { title: 'Select nothing', keys: ['Escape'], isEnabled: hasSelection, run: applying(() => select([])) },
  collapse: {
    title: 'Collapse or expand',
    keys: ['Space'],
    isEnabled: (state) => selectedItems(state).some(({ children }) => children.length > 0),
    run: applying(({ selected }) => toggleCollapsed(selected)),
  },
  collapseAll: {
    title: 'Collapse or expand all',
    keys: ['Shift+Space'],
    isEnabled: hasTree,
    run: thenFitting(toggleAllCollapsed),
  },
  tidy: { title: 'Tidy the layout', keys: ['L'], isEnabled: hasTree, run: thenFitting(edit('Tidy', tidy)) },
  fit: { title: 'Show the whole tree', keys: ['F'], run: ({ canvas }) => canvas.current?.fit() },
  zoomIn: { title: 'Zoom in', keys: ['Plus', '='], run: ({ canvas }) => canvas.current?.zoomBy(1.25) },
  zoomOut: { title: 'Zoom out', keys: ['-'], run: ({ canvas }) => canvas.current?.zoomBy(0.8) },
} satisfies Record<string, Action>

export type ActionName = keyof typeof table

export const ACTIONS: Record<ActionName, Action> = table
