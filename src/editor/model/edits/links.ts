import { current, type Draft } from 'immer'
import { countOf, quote } from '../../../engine/base/index.ts'
import type { Document } from '../../../engine/index.ts'
import { mostChildren, type NodeTypes } from '../node-types.ts'
import { ancestorsOf, outlineOf, titleOf, type Item, type Outline } from '../outline.ts'
import { Refusal } from '../refusal.ts'
import { alignList, type Shares } from './shares.ts'

/** Changes the open tree, or throws a `Refusal`. It returns the ids to select, if the selection is to change. */
export type Edit = (draft: Draft<Document>, types: NodeTypes) => readonly string[] | undefined

export const outlineNow = (draft: Draft<Document>): Outline => outlineOf(current(draft))

export const named = ({ node }: Item): string => quote(titleOf(node))

export function itemIn({ items }: Outline, id: string): Item {
  const item = items.get(id)
  if (!item) throw new Refusal(`There is no longer a node ${quote(id)}.`)
  return item
}

/** Why a node cannot take so many more children, if it cannot. */
export function whyFull(parent: Item, count: number, types: NodeTypes): string | undefined {
  const most = mostChildren(types, parent.node)
  if (parent.children.length + count <= most) return undefined
  if (most === 0) return `${named(parent)} is a leaf, so it cannot have children.`
  return `${named(parent)} takes only ${countOf(most, 'child', 'children')}. Put a sequence or a selector under it to run more.`
}

/** Why nodes cannot be moved under a parent, if they cannot. */
export function whyNotLink(parent: Item, children: readonly Item[], types: NodeTypes): string | undefined {
  if (children.includes(parent)) return `${named(parent)} cannot be its own child.`
  const above = ancestorsOf(parent).find((each) => children.includes(each))
  if (above) return `That would make a cycle: ${named(parent)} is already below ${named(above)}.`
  const newcomers = children.filter((child) => child.parent !== parent)
  if (newcomers.length === 0) return `${named(children[0])} is already a child of ${named(parent)}.`
  return whyFull(parent, newcomers.length, types)
}

/** `index` is the parent's among the nodes. */
export function setChildren(
  draft: Draft<Document>,
  index: number,
  children: string[],
  types: NodeTypes,
  brought?: Shares,
): void {
  const order = alignList(draft, index, children, types, brought)
  if (order.length > 0) draft.nodes[index].children = order
  else delete draft.nodes[index].children
}

/** Takes the nodes out of every list of children, so that faulty second links go as well. */
export function unlink(draft: Draft<Document>, ids: readonly string[], types: NodeTypes): void {
  const gone = new Set(ids)
  for (const [index, { children }] of current(draft).nodes.entries()) {
    const kept = children?.filter((id) => !gone.has(id))
    if (kept && kept.length < children!.length) setChildren(draft, index, kept, types)
  }
}

/** Puts a node where another one is: among its parent's children, or as the root. */
export function takePlace(draft: Draft<Document>, item: Item, heir: string): void {
  if (draft.root === item.id) draft.root = heir
  const siblings = item.parent && draft.nodes[item.parent.index].children!
  if (siblings) siblings[siblings.indexOf(item.id)] = heir
}
