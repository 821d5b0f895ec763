import { castDraft, current } from 'immer'
import type { Document, DocumentNode } from '../../../engine/index.ts'
import { setParam } from '../keys/edit-keys.ts'
import { builtInName } from '../node-types.ts'
import { outlineOf } from '../outline.ts'
import { casesForKey } from './cases.ts'
import { itemIn, outlineNow, setChildren, type Edit } from './links.ts'

/** Gives a node another type and params. Its children get back the params that they had in `origin`. */
export const setType =
  (id: string, { type, own, params }: Pick<DocumentNode, 'type' | 'own' | 'params'>, origin: Document): Edit =>
  (draft, types) => {
    const { index, children } = itemIn(outlineNow(draft), id)
    const node = draft.nodes[index]
    node.type = type
    if (own) node.own = own
    else delete node.own
    if (params) node.params = castDraft(params)
    else delete node.params
    for (const child of children) {
      const former = outlineOf(origin).items.get(child.id)?.node.params
      if (former && former !== child.node.params) draft.nodes[child.index].params = castDraft(former)
    }

    const cases = builtInName(types, node) === 'switch' && casesForKey(current(node), current(draft))
    if (cases) setParam(node, 'cases', cases)
    else if (node.children) setChildren(draft, index, current(node.children), types)
    return undefined
  }
