import { current, type Draft } from 'immer'
import type { Document } from '../../../engine/index.ts'
import type { NodeTypes } from '../node-types.ts'
import { branchOf, topmost, type Item } from '../outline.ts'
import { Refusal } from '../refusal.ts'
import { itemIn, named, outlineNow, setChildren, takePlace, unlink, whyFull, type Edit } from './links.ts'
import { shareOf } from './shares.ts'

function erase(draft: Draft<Document>, items: readonly Item[], types: NodeTypes): void {
  const ids = items.map(({ id }) => id)
  const indices = new Set(items.map(({ index }) => index))
  unlink(draft, ids, types)
  draft.nodes = draft.nodes.filter((_, index) => !indices.has(index))
  if (ids.includes(draft.root)) draft.root = ''
}

/** The selection goes to a neighbour, so that the keyboard keeps its place. */
export const deleteBranches =
  (ids: readonly string[]): Edit =>
  (draft, types) => {
    const tops = topmost(outlineNow(draft), ids)
    const siblings = tops[0].parent?.children ?? []
    const stays = (item: Item): boolean => !tops.includes(item)
    const heir = siblings.slice(siblings.indexOf(tops[0])).find(stays) ?? siblings.findLast(stays) ?? tops[0].parent
    erase(
      draft,
      tops.flatMap((top) => branchOf(top)),
      types,
    )
    return heir ? [heir.id] : []
  }

function dissolveOne(draft: Draft<Document>, id: string, types: NodeTypes): string[] {
  const item = itemIn(outlineNow(draft), id)
  const children = item.children.map((child) => child.id)
  const [first, ...others] = children
  if (others.length > 0 && item.parent && whyFull(item.parent, others.length, types)) {
    throw new Refusal(`${named(item.parent)} has no room for the ${children.length} children of ${named(item)}.`)
  }
  if (children.length > 0) takePlace(draft, item, first)
  if (others.length > 0 && item.parent) {
    const shares = new Map(item.children.map((child) => [child.id, shareOf(child, types)]))
    const siblings = current(draft).nodes[item.parent.index].children!
    setChildren(draft, item.parent.index, siblings.toSpliced(siblings.indexOf(first) + 1, 0, ...others), types, shares)
  }
  erase(draft, [item], types)
  return children
}

/** Deletes only the nodes themselves. Their children move up into their places. */
export const dissolve =
  (ids: readonly string[]): Edit =>
  (draft, types) =>
    ids.flatMap((id) => dissolveOne(draft, id, types))
