import { current, type Draft } from 'immer'
import { quote } from '../../../engine/base/index.ts'
import type { Document } from '../../../engine/index.ts'
import { isEqual } from '../is-equal.ts'
import { builtInName, type NodeTypes } from '../node-types.ts'
import { outlineOf, titleOf, type Item } from '../outline.ts'
import { alignCases, keyOf } from './cases.ts'

/** A child's item in a list of its parent's: its weight, score or case. */
export interface Share {
  param: string
  value: unknown
}

/** The shares that children bring to a new parent, by their ids. */
export type Shares = ReadonlyMap<string, Share | undefined>

/** The built-in params that hold an item for each child, with the item that a new child gets. */
const CHILD_LISTS = new Map<string | undefined, { param: string; filler: unknown }>([
  ['randomSelector', { param: 'weights', filler: 1 }],
  ['utilitySelector', { param: 'scores', filler: 1 }],
  ['switch', { param: 'cases', filler: '' }],
])

/** Undefined if it is no more than what any new child gets. */
export function shareOf({ id, parent }: Item, types: NodeTypes): Share | undefined {
  const { param, filler } = CHILD_LISTS.get(parent && builtInName(types, parent.node)) ?? {}
  const list = param && parent!.node.params?.[param]
  const value: unknown = Array.isArray(list) ? list[parent!.node.children!.indexOf(id)] : undefined
  return value === undefined || value === filler ? undefined : { param: param!, value }
}

/**
 * A child keeps its share wherever it goes among its siblings, and one that arrives keeps what it brings. Returns the
 * children, which a switch may need in another order.
 */
export function alignList(
  draft: Draft<Document>,
  index: number,
  children: string[],
  types: NodeTypes,
  brought?: Shares,
): string[] {
  const { param, filler } = CHILD_LISTS.get(builtInName(types, draft.nodes[index])) ?? {}
  if (!param) return children
  const document = current(draft)
  const parent = document.nodes[index]
  const given = parent.params?.[param] ?? undefined
  const broughtBy = (id: string): unknown => (brought?.get(id)?.param === param ? brought.get(id)!.value : undefined)
  // Weights may be left out, and cases wait for a key.
  const isNeeded = param === 'scores' || (param === 'cases' && keyOf(parent, document) !== undefined)
  const isWanted = isNeeded || children.some((id) => broughtBy(id) !== undefined)
  if (given === undefined ? !isWanted : !Array.isArray(given)) return children

  const held = (given ?? []) as unknown[]
  const before = parent.children ?? []
  const spare = held.slice(before.length)
  const itemOf = (id: string): unknown =>
    (before.includes(id) ? held[before.indexOf(id)] : (broughtBy(id) ?? spare.shift())) ?? filler
  const aligned =
    param === 'cases'
      ? alignCases(parent, held, children, broughtBy, document)
      : { children, list: [...children.map(itemOf), ...spare] }
  draft.nodes[index].params = { ...draft.nodes[index].params, [param]: aligned.list }
  return aligned.children
}

export const describeShare = ({ node }: Item, { param, value }: Share): string =>
  `${quote(titleOf(node))} had the ${param.slice(0, -1)} ${quote(value)}, for which there is no place here.`

/** Words for each node that has left its parent, and could not take its share along. */
export function lostShares(before: Document, after: Document, types: NodeTypes): string[] {
  const { items } = outlineOf(after)
  return [...outlineOf(before).items.values()].flatMap((was) => {
    const [item, parent] = [items.get(was.id), was.parent && items.get(was.parent.id)]
    // A parent with as many children as before has given the share to the one that took the node's place.
    if (!item || !parent || item.parent === parent || parent.children.length >= was.parent!.children.length) return []
    const share = shareOf(was, types)
    return share && !isEqual(share, shareOf(item, types)) ? describeShare(item, share) : []
  })
}
