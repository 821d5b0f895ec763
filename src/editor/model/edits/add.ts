import { castDraft, current, type Draft } from 'immer'
import type { Document, DocumentNode } from '../../../engine/index.ts'
import { flowOf, stepOf, type Point } from '../layout.ts'
import { typeOf, type NodeTypes } from '../node-types.ts'
import { branchOf, topmost, type Item } from '../outline.ts'
import { Refusal } from '../refusal.ts'
import { itemIn, outlineNow, setChildren, takePlace, whyFull, type Edit } from './links.ts'
import type { Shares } from './shares.ts'

/** Where new nodes go. Without a `target` they have no parent. */
export interface Place {
  target?: string
  position?: Point
}

/** `wait`, then `wait2`. The id is added to `taken`. */
export function claimId(wanted: string, taken: Set<string>): string {
  const stem = wanted.replace(/(?<=\D)\d{1,4}$/, '')
  let id = wanted
  for (let number = 2; taken.has(id); number++) id = stem + number
  taken.add(id)
  return id
}

/** Also those that only a faulty link names, which a new node would otherwise complete by chance. */
export const idsIn = ({ nodes }: Document): Set<string> =>
  new Set(nodes.flatMap(({ id, children = [] }) => [id, ...children]))

/** A place among a node's children: after one of them, or else first. */
interface Gap {
  parent: Item
  after: Item | undefined
}

/** Under the target if it has room, and otherwise after it. */
function gapAt(target: Item, count: number, isAimed: boolean, types: NodeTypes): Gap {
  const reason = whyFull(target, count, types)
  // A childless node of an unknown type is most likely a leaf, unless the user has aimed at it.
  const seemsLeaf = !isAimed && target.children.length === 0 && !typeOf(types, target.node)
  const { parent } = target
  if ((reason || seemsLeaf) && parent && !whyFull(parent, count, types)) return { parent, after: target }
  if (reason) throw new Refusal(reason)
  return { parent: target, after: target.children.at(-1) }
}

/** Adds nodes whose ids are free. `tops` are those of them that the others do not list as children. */
export function insertNodes(
  draft: Draft<Document>,
  nodes: readonly DocumentNode[],
  tops: readonly string[],
  gap: Gap | undefined,
  types: NodeTypes,
  shares?: Shares,
): void {
  if (!gap) {
    if (!outlineNow(draft).root) draft.root = tops[0]
    draft.nodes.push(...castDraft(nodes))
    return
  }
  const { parent, after } = gap
  const siblings = parent.node.children ?? []
  setChildren(
    draft,
    parent.index,
    siblings.toSpliced(after ? siblings.indexOf(after.id) + 1 : 0, 0, ...tops),
    types,
    shares,
  )
  // So that the file goes on reading like the tree.
  draft.nodes.splice((after ? branchOf(after).at(-1)! : parent).index + 1, 0, ...castDraft(nodes))
}

export function placeNodes(
  draft: Draft<Document>,
  nodes: readonly DocumentNode[],
  tops: readonly string[],
  { target, position }: Place,
  types: NodeTypes,
  shares?: Shares,
): void {
  const outline = outlineNow(draft)
  const gap =
    target === undefined ? undefined : gapAt(itemIn(outline, target), tops.length, position !== undefined, types)
  const isPinned = position && outline.items.size > 0
  const placed = nodes.map((node) => (isPinned && node.id === tops[0] ? { ...node, position } : node))
  insertNodes(draft, placed, tops, gap, types, shares)
}

/** The template's id gets a number if it is taken. */
export const addNode =
  (template: DocumentNode, place: Place): Edit =>
  (draft, types) => {
    const id = claimId(template.id, idsIn(current(draft)))
    placeNodes(draft, [{ ...template, id }], [id], place, types)
    return [id]
  }

function wrapOne(draft: Draft<Document>, id: string, wrapper: DocumentNode, types: NodeTypes): void {
  const outline = outlineNow(draft)
  const item = itemIn(outline, id)
  const { position } = item.node
  if (position) {
    const step = stepOf(flowOf(outline))
    for (const { node, index } of branchOf(item)) {
      if (node.position) draft.nodes[index].position = { x: node.position.x + step.x, y: node.position.y + step.y }
    }
  }
  takePlace(draft, item, wrapper.id)
  draft.nodes.splice(item.index, 0, castDraft({ ...wrapper, ...(position && { position }) }))
  setChildren(draft, item.index, [id], types)
}

/** Gives each of the nodes a new parent, in its own place. */
export const wrapNodes =
  (ids: readonly string[], template: DocumentNode): Edit =>
  (draft, types) => {
    const taken = idsIn(current(draft))
    return topmost(outlineNow(draft), ids).map(({ id }) => {
      const wrapper = { ...template, id: claimId(template.id, taken) }
      wrapOne(draft, id, wrapper, types)
      return wrapper.id
    })
  }
