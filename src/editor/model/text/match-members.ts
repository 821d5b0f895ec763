import { isRecord } from '../../../engine/base/index.ts'
import type { Document, DocumentNode } from '../../../engine/index.ts'
import { isEqual } from '../is-equal.ts'

/** For each of today's members, the index of the one that it was. */
export type Matches = (number | undefined)[]

/** Facts about a member, each with how much it says if another member shares it. */
type Traits = [fact: unknown, weight: number][]

/** Pairs equal names, and then, likest first, those that are gone with those that are new: they were renamed. */
function matchNames(
  before: readonly string[],
  after: readonly string[],
  traits: { before: (index: number) => Traits; after: (index: number) => Traits },
  least: number,
): Matches {
  const indices = new Map(before.map((name, index) => [name, index]))
  const matches = after.map((name) => indices.get(name))
  const kept = new Set(matches)
  const gone = new Map([...before.keys()].filter((at) => !kept.has(at)).map((at) => [at, traits.before(at)]))
  const added = new Map([...after.keys()].filter((at) => matches[at] === undefined).map((at) => [at, traits.after(at)]))
  const likeness = (a: Traits, b: Traits): number =>
    a.reduce((sum, [fact, weight], at) => (fact !== undefined && fact === b[at][0] ? sum + weight : sum), 0)

  const most = [...added.values()].reduce((best, own) => Math.max(best, likeness(own, own)), 0)
  for (let needed = most; needed >= least; needed--) {
    for (const [at, own] of added) {
      for (const [index, other] of gone) {
        if (likeness(own, other) < needed) continue
        matches[at] = index
        added.delete(at)
        gone.delete(index)
        break
      }
    }
  }
  return matches
}

function nodeTraits({ root, nodes }: Document, other: readonly DocumentNode[]): (index: number) => Traits {
  const shared = new Set(other.map(({ id }) => id))
  const parents = new Map(nodes.flatMap(({ id, children = [] }) => children.map((child) => [child, id])))
  // A new node is added at the end of the list, so only a place before an old node tells anything.
  const followers: (string | undefined)[] = []
  for (let at = nodes.length - 2; at >= 0; at--)
    followers[at] = shared.has(nodes[at + 1].id) ? nodes[at + 1].id : followers[at + 1]
  const content = (value: object = {}): string | undefined =>
    Object.keys(value).length > 0 ? JSON.stringify(value) : undefined
  return (index) => {
    const { id, type, label, params, children, position } = nodes[index]
    return [
      [type, 3],
      [followers[index], 2],
      [id === root || parents.get(id), 1],
      [label, 2],
      [content(params), 1],
      [content(children), 2],
      [content(position), 1],
      [JSON.stringify([type, label, params, position, children?.length]), 2],
    ]
  }
}

/** A document does not say which id was changed into which, so a node is known by its type and two more signs or so. */
export const matchNodes = (before: Document, after: Document): Matches =>
  matchNames(
    before.nodes.map(({ id }) => id),
    after.nodes.map(({ id }) => id),
    { before: nodeTraits(before, after.nodes), after: nodeTraits(after, before.nodes) },
    5,
  )

/** A field under a new name is known by its value, and a blackboard key also by its type. */
export function matchFields(before: readonly [string, unknown][], after: readonly [string, unknown][]): Matches {
  const traitsOf = ([, value]: [string, unknown]): Traits => [
    [JSON.stringify(value), 1],
    [isRecord(value) ? value.type : undefined, 1],
  ]
  return matchNames(
    before.map(([name]) => name),
    after.map(([name]) => name),
    { before: (index) => traitsOf(before[index]), after: (index) => traitsOf(after[index]) },
    1,
  )
}

/** An item has stayed, or moved, or else was changed in its place. */
export function matchItems(before: readonly unknown[], after: readonly unknown[]): Matches {
  const free = new Set(before.keys())
  const take = (index: number | undefined): number | undefined => (free.delete(index!) ? index : undefined)
  return after
    .map((item, at) => (isEqual(item, before[at]) ? take(at) : undefined))
    .map((match, at) => match ?? take([...free].find((index) => isEqual(before[index], after[at]))))
    .map((match, at) => match ?? take(at))
}
