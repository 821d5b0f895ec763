import { current, type Draft } from 'immer'
import { quote } from '../../../engine/base/index.ts'
import type { Document, DocumentNode } from '../../../engine/index.ts'
import { isEqual } from '../is-equal.ts'
import { builtInName, type NodeTypes } from '../node-types.ts'
import { outlineOf, titleOf, type Item } from '../outline.ts'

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

/** A child keeps its share wherever it goes among its siblings, and one that arrives keeps what it brings. */
export function alignList(
  parent: Draft<DocumentNode>,
  children: readonly string[],
  types: NodeTypes,
  brought?: Shares,
): void {
  const { param, filler } = CHILD_LISTS.get(builtInName(types, parent)) ?? {}
  if (!param) return
  const list = current(parent).params?.[param] ?? undefined
  const held: unknown[] = Array.isArray(list) ? list : []
  function broughtBy(id: string): unknown {
    const share = brought?.get(id)
    // No two children can have one case.
    return share?.param !== param || (param === 'cases' && held.includes(share!.value)) ? undefined : share!.value
  }
  if (list === undefined ? children.every((id) => broughtBy(id) === undefined) : !Array.isArray(list)) return

  const before = new Map(parent.children?.map((id, index) => [id, index] as const).reverse())
  const spare = held.slice(parent.children?.length ?? 0)
  const items = children.map((id) => (before.has(id) ? held[before.get(id)!] : (broughtBy(id) ?? spare.shift())))
  // A switch's last child needs no case: it serves any other value.
  if (param === 'cases' && items.at(-1) === undefined) items.pop()
  parent.params = { ...parent.params, [param]: [...items.map((item) => item ?? filler), ...spare] }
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
