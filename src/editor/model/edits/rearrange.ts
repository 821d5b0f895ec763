import { current } from 'immer'
import type { Point } from '../layout.ts'
import { ancestorsOf, topmost, type Item } from '../outline.ts'
import { Refusal } from '../refusal.ts'
import { itemIn, named, outlineNow, setChildren, unlink, whyNotLink, type Edit } from './links.ts'
import { shareOf } from './shares.ts'

/** The nodes become the parent's last children, or come after the child `after`. */
export const reparent =
  (ids: readonly string[], parentId: string, after?: string): Edit =>
  (draft, types) => {
    const outline = outlineNow(draft)
    const parent = itemIn(outline, parentId)
    const items = topmost(outline, ids)
    const reason = whyNotLink(parent, items, types)
    if (reason) throw new Refusal(reason)

    const moved = items.filter((item) => item.parent !== parent).map(({ id }) => id)
    unlink(draft, moved, types)
    const siblings = current(draft).nodes[parent.index].children ?? []
    const index = after === undefined ? siblings.length : siblings.indexOf(after) + 1
    const shares = new Map(items.map((item) => [item.id, shareOf(item, types)]))
    setChildren(draft, parent.index, siblings.toSpliced(index, 0, ...moved), types, shares)
    if (moved.includes(draft.root)) draft.root = (ancestorsOf(parent).at(-1) ?? parent).id
    return ids
  }

function commonParent(items: readonly Item[]): Item {
  const { parent } = items[0]
  if (!parent) throw new Refusal(`${named(items[0])} has no parent.`)
  if (items.some((item) => item.parent !== parent)) throw new Refusal('Select nodes that have the same parent.')
  return parent
}

/** One place earlier (-1) or later (1) among their siblings. */
export const reorder =
  (ids: readonly string[], step: -1 | 1): Edit =>
  (draft, types) => {
    const items = topmost(outlineNow(draft), ids)
    const parent = commonParent(items)
    const order = [...parent.node.children!]
    for (const item of step < 0 ? items : items.toReversed()) {
      const from = order.indexOf(item.id)
      if (order[from + step] === undefined)
        throw new Refusal(`${named(item)} is already ${step < 0 ? 'first' : 'last'}.`)
      order.splice(from + step, 0, ...order.splice(from, 1))
    }
    setChildren(draft, parent.index, order, types)
    return ids
  }

/** Out of their parent, to come after it. */
export const moveOut =
  (ids: readonly string[]): Edit =>
  (draft, types) => {
    const parent = commonParent(topmost(outlineNow(draft), ids))
    return reparent(ids, commonParent([parent]).id, parent.id)(draft, types)
  }

/** Under the sibling before them. */
export const moveIn =
  (ids: readonly string[]): Edit =>
  (draft, types) => {
    const items = topmost(outlineNow(draft), ids)
    const { children } = commonParent(items)
    const before = children[children.indexOf(items[0]) - 1] as Item | undefined
    if (!before) throw new Refusal(`${named(items[0])} has no sibling before it to move under.`)
    return reparent(ids, before.id)(draft, types)
  }

export const disconnect =
  (ids: readonly string[]): Edit =>
  (draft, types) => {
    const items = topmost(outlineNow(draft), ids)
    if (items.every(({ parent }) => !parent)) throw new Refusal(`${named(items[0])} has no parent.`)
    unlink(
      draft,
      items.map(({ id }) => id),
      types,
    )
    return ids
  }

export const setRoot =
  (id: string): Edit =>
  (draft, types) => {
    unlink(draft, [id], types)
    draft.root = id
    return [id]
  }

export const moveBoxes =
  (positions: ReadonlyMap<string, Point>): Edit =>
  (draft) => {
    const outline = outlineNow(draft)
    for (const [id, { x, y }] of positions) {
      draft.nodes[itemIn(outline, id).index].position = { x: Math.round(x), y: Math.round(y) }
    }
    return undefined
  }

/** Without positions the tree is laid out by itself, and stays tidy as it grows. */
export const tidy: Edit = (draft) => {
  for (const [index, node] of current(draft).nodes.entries()) if (node.position) delete draft.nodes[index].position
  return undefined
}

/** Drops the links that the canvas cannot show. */
export const repairLinks: Edit = (draft, types) => {
  for (const { node, index, children } of outlineNow(draft).items.values()) {
    const sound = children.map(({ id }) => id)
    if (sound.length < (node.children?.length ?? 0)) setChildren(draft, index, sound, types)
  }
  return undefined
}
