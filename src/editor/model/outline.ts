import type { Document, DocumentNode } from '../../engine/index.ts'

export interface Item {
  id: string
  node: DocumentNode
  /** In the document's `nodes`. */
  index: number
  parent: Item | undefined
  children: Item[]
  isReached: boolean
}

/** A document as a forest. Faulty links are left out, so walks always end. */
export interface Outline {
  /** In reading order: each top, then its branch. */
  items: ReadonlyMap<string, Item>
  root: Item | undefined
  /** The root, then the nodes without a parent. */
  tops: Item[]
  /** Whether a link had to be left out. */
  isBroken: boolean
}

/** An item and all below it, in reading order. It does not go into items that `isClosed`. */
export function branchOf(top: Item, isClosed?: (item: Item) => boolean): Item[] {
  const found: Item[] = []
  const pending = [top]
  for (let item = pending.pop(); item; item = pending.pop()) {
    found.push(item)
    if (!isClosed?.(item)) pending.push(...item.children.toReversed())
  }
  return found
}

/** Nearest first. */
export function ancestorsOf(item: Item): Item[] {
  const found: Item[] = []
  for (let above = item.parent; above; above = above.parent) found.push(above)
  return found
}

/** Those of the ids that are not in the branch of another of them, in reading order. */
export function topmost({ items }: Outline, ids: readonly string[]): Item[] {
  const chosen = new Set(ids)
  return [...items.values()].filter(
    (item) => chosen.has(item.id) && !ancestorsOf(item).some(({ id }) => chosen.has(id)),
  )
}

export const titleOf = ({ id, label }: DocumentNode): string => label || id

function build({ nodes, root: rootId }: Document): Outline {
  const byId = new Map<string, Item>()
  for (const [index, node] of nodes.entries()) {
    byId.set(node.id, { id: node.id, node, index, parent: undefined, children: [], isReached: false })
  }
  const root = byId.get(rootId)
  const listed = new Set(nodes.flatMap((node) => node.children ?? []))
  const all = [...byId.values()]
  const items = new Map<string, Item>()
  const tops: Item[] = []
  let isBroken = false

  // The root, the nodes without a parent, and then any that are left: those are on cycles that nothing leads into.
  for (const top of [...(root ? [root] : []), ...all.filter(({ id }) => !listed.has(id)), ...all]) {
    if (items.has(top.id)) continue
    tops.push(top)
    const pending = [top]
    for (let item = pending.pop(); item; item = pending.pop()) {
      items.set(item.id, item)
      item.isReached = top === root
      for (const id of item.node.children ?? []) {
        const child = byId.get(id)
        if (!child || child.parent || items.has(id)) isBroken = true
        else {
          child.parent = item
          item.children.push(child)
        }
      }
      pending.push(...item.children.toReversed())
    }
  }
  return { items, root, tops, isBroken }
}

const outlines = new WeakMap<Document, Outline>()

export function outlineOf(document: Document): Outline {
  if (!outlines.has(document)) outlines.set(document, build(document))
  return outlines.get(document)!
}
