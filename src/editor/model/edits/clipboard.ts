import { castDraft, current, type Draft } from 'immer'
import { FORMAT_VERSION } from '../../../engine/format/document.ts'
import { stringifyTree, type Document, type DocumentNode } from '../../../engine/index.ts'
import { keysUsedBy } from '../keys/key-uses.ts'
import type { NodeTypes } from '../node-types.ts'
import { branchOf, outlineOf, topmost, type Item } from '../outline.ts'
import { fieldOf, withField } from '../records.ts'
import { Refusal } from '../refusal.ts'
import { readText } from '../text/read-text.ts'
import { claimId, idsIn, insertNodes, placeNodes, type Place } from './add.ts'
import { itemIn, outlineNow, whyFull, type Edit } from './links.ts'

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
    return { ...rest, id: ids.get(item)!, ...(children.length > 0 && { children }) }
  })
  return { nodes, tops: tops.map((top) => ids.get(top)!) }
}

/** The branches and the keys that they use, as the text of a tree file. */
export function copyText(document: Document, ids: readonly string[], types: NodeTypes): string {
  const { nodes, tops } = copyBranches(topmost(outlineOf(document), ids), (id) => id)
  const blackboard = keysUsedBy(nodes, document, types)
  return stringifyTree({ version: FORMAT_VERSION, name: document.name, root: tops[0], blackboard, nodes })
}

/** Adds the nodes in the text of a tree file, and declares those of their keys that the tree lacks. */
export const paste =
  (text: string, place: Place): Edit =>
  (draft, types) => {
    const { document } = readText({ path: 'clipboard', text })
    if (!document?.nodes.length) throw new Refusal('The clipboard holds no nodes.')
    const taken = idsIn(current(draft))
    const { nodes, tops } = copyBranches(outlineOf(document).tops, (id) => claimId(id, taken))
    placeNodes(draft, nodes, tops, place, types)
    for (const [name, key] of Object.entries(keysUsedBy(nodes, document, types))) {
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
  insertNodes(draft, nodes, tops, parent && { parent, after: item }, types)
  return tops[0]
}

/** Each copy comes after its original. */
export const duplicate =
  (ids: readonly string[]): Edit =>
  (draft, types) =>
    topmost(outlineNow(draft), ids).map(({ id }) => duplicateOne(draft, id, types))
