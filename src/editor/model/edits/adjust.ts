import { current, type Draft } from 'immer'
import { countOf, quote } from '../../../engine/base/index.ts'
import { findWord } from '../../../engine/format/index.ts'
import type { Document } from '../../../engine/index.ts'
import { setParam } from '../keys/edit-keys.ts'
import { builtInName, type NodeTypes } from '../node-types.ts'
import { outlineOf, titleOf, type Item } from '../outline.ts'

/** A param that does not suit its node's place or children, and the nearest value that would. */
interface Misfit {
  param: string
  value: unknown
  reason: string
}

function misfitsOf({ node, parent, children, isReached }: Item, types: NodeTypes): Misfit[] {
  const type = builtInName(types, node)
  if (type === 'parallel') {
    const reason = `has ${countOf(children.length, 'child', 'children')}`
    return ['success', 'failure']
      .filter((param) => Number(node.params?.[param]) > children.length)
      .map((param) => ({ param, value: children.length || undefined, reason }))
  }
  const abort = type === 'guard' && findWord(node.params?.abort, ['lowerPriority', 'both'])
  // One with no parent may be on its way to another selector.
  if (!abort || (parent ? builtInName(types, parent.node) === 'selector' : !isReached)) return []
  return [{ param: 'abort', value: abort === 'both' ? 'self' : 'none', reason: 'is not directly under a selector' }]
}

/** Changes the params that an edit of the tree's shape has made wrong, and says so. Earlier faults are the user's. */
export function adjustParams(before: Document, draft: Draft<Document>, types: NodeTypes): string[] {
  const old = outlineOf(before).items
  return [...outlineOf(current(draft)).items.values()].flatMap((item) =>
    misfitsOf(item, types).flatMap(({ param, value, reason }) => {
      const was = old.get(item.id)
      if (was && misfitsOf(was, types).some((each) => each.param === param)) return []
      setParam(draft.nodes[item.index], param, value)
      const change = `from ${quote(item.node.params![param])} to ${value === undefined ? 'the default' : quote(value)}`
      return `${quote(titleOf(item.node))} ${reason}, so its ${quote(param)} went ${change}.`
    }),
  )
}
