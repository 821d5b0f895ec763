import { quote } from '../../../engine/base/index.ts'
import { subtreeOf } from '../node-types.ts'
import { ancestorsOf, outlineOf, topmost, type Item } from '../outline.ts'
import { Refusal } from '../refusal.ts'
import { collapsedIn, openTree, pathsIn, type Change, type Spot, type State } from './state.ts'

export function selectedItems(state: State): Item[] {
  const document = openTree(state)
  return document ? state.selected.flatMap((id) => outlineOf(document).items.get(id) ?? []) : []
}

const withCollapsed = (state: State, ids: Iterable<string>): State => ({
  ...state,
  collapsed: new Map(state.collapsed).set(state.path, new Set(ids)),
})

/** Goes to what is left of a spot, and opens the branches that hide its nodes. */
export function settle(state: State, { path, selected }: Spot = state): State {
  const paths = pathsIn(state)
  const next = { ...state, ...(paths.includes(path!) ? { path, selected } : { path: paths.at(0), selected: [] }) }
  const items = selectedItems(next)
  if (items.length < next.selected.length) next.selected = items.map(({ id }) => id)
  const collapsed = collapsedIn(next)
  const hiding = new Set(items.flatMap(ancestorsOf).flatMap(({ id }) => (collapsed.has(id) ? id : [])))
  return hiding.size === 0
    ? next
    : withCollapsed(
        next,
        [...collapsed].filter((id) => !hiding.has(id)),
      )
}

/** Also brings the last of the nodes into view. */
export function goTo(state: State, spot: Spot): State {
  const next = settle(state, spot)
  const id = next.selected.at(-1)
  return { ...next, sought: id === undefined ? undefined : { id }, gesture: undefined }
}

export const select =
  (selected: readonly string[]): Change =>
  (state) => ({ ...state, selected, gesture: undefined })

export const seek =
  (selected: readonly string[]): Change =>
  (state) =>
    goTo(state, { path: state.path, selected })

export const openFile =
  (path: string): Change =>
  (state) =>
    path === state.path || !pathsIn(state).includes(path)
      ? state
      : goTo({ ...state, trail: [] }, { path, selected: [] })

export const reveal =
  (tree: string, node?: string): Change =>
  (state) => {
    const path =
      openTree(state)?.name === tree
        ? state.path
        : Object.keys(state.trees).find((each) => state.trees[each].name === tree)
    if (path === undefined) throw new Refusal(`No tree here is named ${quote(tree)}.`)
    const others = state.trail.filter((spot) => spot.path !== path)
    const trail = path === state.path ? state.trail : [...others, { path: state.path, selected: state.selected }]
    return goTo({ ...state, trail }, { path, selected: node === undefined ? [] : [node] })
  }

export function selectedSubtree(state: State): string | undefined {
  const item = selectedItems(state).at(-1)
  return item && subtreeOf(state.types, item.node)
}

export const goBack: Change = (state) =>
  goTo({ ...state, trail: state.trail.slice(0, -1) }, state.trail.at(-1) ?? state)

/** Closes the branches or, if all are closed, opens them. */
export const toggleCollapsed =
  (ids: readonly string[]): Change =>
  (state) => {
    const outline = outlineOf(openTree(state)!)
    const parents = topmost(outline, ids).flatMap(({ id, children }) => (children.length > 0 ? id : []))
    const collapsed = collapsedIn(state)
    if (parents.length === 0) return state
    const next = { ...state, sought: { id: parents[0] } }
    if (parents.every((id) => collapsed.has(id)))
      return withCollapsed(
        next,
        [...collapsed].filter((id) => !parents.includes(id)),
      )
    const shown = selectedItems(state).filter((item) => !ancestorsOf(item).some(({ id }) => parents.includes(id)))
    return withCollapsed({ ...next, selected: shown.map(({ id }) => id) }, [...collapsed, ...parents])
  }

/** Opens every branch or, if none is closed, closes all below the tops. */
export const toggleAllCollapsed: Change = (state) => {
  const parents = [...outlineOf(openTree(state)!).items.values()].filter(({ children }) => children.length > 0)
  if (parents.some(({ id }) => collapsedIn(state).has(id))) return withCollapsed(state, [])
  return withCollapsed(
    { ...state, selected: [] },
    parents.flatMap(({ id, parent }) => (parent ? id : [])),
  )
}

export type Step = 'parent' | 'child' | 'previous' | 'next'

/** Sideways it goes on to cousins, and from top to top. */
function neighbour(state: State, from: Item, step: Step): Item | undefined {
  if (step === 'parent') return from.parent
  if (step === 'child') return from.children.at(0)
  const collapsed = collapsedIn(state)
  let level = outlineOf(openTree(state)!).tops
  while (level.length > 0 && !level.includes(from))
    level = level.flatMap(({ id, children }) => (collapsed.has(id) ? [] : children))
  return level[level.indexOf(from) + (step === 'next' ? 1 : -1)]
}

export const walk =
  (step: Step, isExtending = false): Change =>
  (state) => {
    const from = selectedItems(state).at(-1)
    const to = from ? neighbour(state, from, step) : outlineOf(openTree(state)!).tops.at(0)
    if (!to) return state
    return seek([...(isExtending ? state.selected.filter((id) => id !== to.id) : []), to.id])(state)
  }
