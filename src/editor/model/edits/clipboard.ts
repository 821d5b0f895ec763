import { castDraft, current, type Draft } from 'immer'
import { FORMAT_VERSION } from '../../../engine/base/index.ts'
import type { Document, DocumentNode, KeyDeclaration } from '../../../engine/index.ts'
import { keysUsedBy, mapKeys } from '../keys/key-uses.ts'
import type { NodeTypes } from '../node-types.ts'
import { branchOf, outlineOf, topmost, type Item } from '../outline.ts'
import { fieldOf, withField } from '../records.ts'
import { Refusal } from '../refusal.ts'
import { withRemarksFrom } from '../text/read-remarks.ts'
import { readText } from '../text/read-text.ts'
import { asNewcomer } from '../text/remarks.ts'
import { writeText } from '../text/write-text.ts'
import { claimId, idsIn, insertNodes, placeNodes, type Place } from './add.ts'
import { itemIn, outlineNow, whyFull, type Edit } from './links.ts'
import { shareOf, type Share } from './shares.ts'

/** Marks a node that stands in for a copied branch's parent, only to hold that branch's share. */
const HOLDER = 'holdsCopy'

/** What the text of a tree file has to paste. */
export interface Clipping {
  tops: { item: Item; share: Share | undefined }[]
  keys: Record<string, KeyDeclaration>
}

/** Without positions, so that the copy falls in line wherever it goes. */
function copyBranches(
  tops: readonly Item[],
  rename: (id: string) => string,
): { nodes: DocumentNode[]; tops: string[] } {
  const items = tops.flatMap((top) => branchOf(top))
  const ids = new Map(items.map((item) => [item, rename(item.id)]))
  const nodes = items.map((item) => {
    const { position: _, children: __, ...rest } = item.node
    const children = item.children.map((child) => ids.get(child)!)
    return asNewcomer({ ...rest, id: ids.get(item)!, ...(children.length > 0 && { children }) })
  })
  return { nodes, tops: tops.map((top) => ids.get(top)!) }
}

/** The branches with their comments and shares, and the keys that they use, as the text of a tree file. */
export function copyText(document: Document, ids: readonly string[], types: NodeTypes): string {
  const taken = idsIn(document)
  const nodes = topmost(outlineOf(document), ids).flatMap((top) => {
    const branch = copyBranches([top], (id) => id).nodes
    const share = shareOf(top, types)
    if (!share) return branch
    const [id, { type }] = [claimId(`${top.id}Parent`, taken), top.parent!.node]
    return [{ id, type, params: { [share.param]: [share.value] }, children: [top.id], [HOLDER]: true }, ...branch]
  })
  const blackboard = keysUsedBy(nodes, document, types)
  return writeText({ version: FORMAT_VERSION, name: document.name, root: nodes[0].id, blackboard, nodes }, undefined)
}

export function readClipping(text: string, types: NodeTypes): Clipping {
  const read = readText({ path: 'clipboard', text }).document
  if (!read?.nodes.length) throw new Refusal('The clipboard holds no nodes.')
  const document = withRemarksFrom(text, read)
  const items = outlineOf(document).tops.flatMap((top) =>
    HOLDER in top.node && top.children.length > 0 ? top.children : top,
  )
  return {
    tops: items.map((item) => ({ item, share: shareOf(item, types) })),
    keys: keysUsedBy(document.nodes, document, types),
  }
}

/** Adds the nodes, and declares those of their keys that the tree lacks. `names` has the keys that get new ones. */
export const paste =
  (clipping: Clipping, names: ReadonlyMap<string, string>, place: Place): Edit =>
  (draft, types) => {
    const renamed = (node: DocumentNode): DocumentNode =>
      node.params ? { ...node, params: mapKeys(node, types, (name) => names.get(name) ?? name) } : node
    const taken = idsIn(current(draft))
    const items = clipping.tops.map(({ item }) => item)
    const { nodes, tops } = copyBranches(items, (id) => claimId(id, taken))
    const shares = items.map((item, index) => {
      const parent = item.parent && { ...item.parent, node: renamed(item.parent.node) }
      return [tops[index], shareOf({ ...item, parent }, types)] as const
    })
    placeNodes(draft, nodes.map(renamed), tops, place, types, new Map(shares))

    // The parent is among the users, since a score may read keys.
    const outline = outlineNow(draft)
    const pasted = tops.map((id) => itemIn(outline, id))
    const users = [...pasted.flatMap((top) => branchOf(top)), ...(pasted[0].parent ? [pasted[0].parent] : [])]
    const keys = Object.entries(clipping.keys).map(([name, key]) => [names.get(name) ?? name, asNewcomer(key)])
    const used = keysUsedBy(
      users.map(({ node }) => node),
      { blackboard: Object.fromEntries(keys) },
      types,
    )
    for (const [name, key] of Object.entries(used)) {
      const { blackboard } = current(draft)
      if (!fieldOf(blackboard, name)) draft.blackboard = castDraft(withField(blackboard, name, key))
    }
    return tops
  }

function duplicateOne(draft: Draft<Document>, id: string, types: NodeTypes): string {
  const item = itemIn(outlineNow(draft), id)
  const { parent } = item
  const reason = parent && whyFull(parent, 1, types)
  if (reason) throw new Refusal(reason)
  const taken = idsIn(current(draft))
  const { nodes, tops } = copyBranches([item], (old) => claimId(old, taken))
  insertNodes(draft, nodes, tops, parent && { parent, after: item }, types, new Map([[tops[0], shareOf(item, types)]]))
  return tops[0]
}

/** Each copy comes after its original. */
export const duplicate =
  (ids: readonly string[]): Edit =>
  (draft, types) =>
    topmost(outlineNow(draft), ids).map(({ id }) => duplicateOne(draft, id, types))
