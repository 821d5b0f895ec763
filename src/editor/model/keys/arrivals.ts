import type { Document, KeyDeclaration } from '../../../engine/index.ts'
import { isEqual } from '../is-equal.ts'
import { fieldOf } from '../records.ts'
import { scopeOf } from './across-trees.ts'
import { isExpressionName } from './expression-keys.ts'

const kindOf = ({ type }: KeyDeclaration): string => type.toLowerCase().replace(/^f(32|64)$/, 'number')

/** Whether nodes that were made for one key do the same with another. */
const serves = (key: KeyDeclaration, wanted: KeyDeclaration): boolean =>
  scopeOf(key) === scopeOf(wanted) &&
  kindOf(key) === kindOf(wanted) &&
  (wanted.values ?? []).every((value) => key.values?.includes(value))

const OWNERS = { agent: "each agent's", group: "each group's", shared: 'a shared' }

export const describeKey = (key: KeyDeclaration): string =>
  `${OWNERS[scopeOf(key)]} ${key.type}${key.values ? ` of ${key.values.join(', ')}` : ''}`

/** New names for those keys from elsewhere whose own names mean something else in this tree. */
export function namesForArrivals(
  keys: Readonly<Record<string, KeyDeclaration>>,
  document: Document,
  documents: readonly Document[],
): Map<string, string> {
  const names = new Map<string, string>()
  for (const [name, key] of Object.entries(keys)) {
    const rival = fieldOf(document.blackboard, name)
    if (!rival || serves(rival, key)) continue
    const isFree = (other: string): boolean => {
      if (Object.hasOwn(keys, other) || [...names.values()].includes(other)) return false
      const own = fieldOf(document.blackboard, other)
      // An equal one is from an earlier paste. Another tree's shared key would become one with this.
      return own ? isEqual(own, key) : documents.every((each) => scopeOf(fieldOf(each.blackboard, other)) === 'agent')
    }
    const stem = isExpressionName(name) ? name : 'key'
    let number = 2
    while (!isFree(stem + number)) number++
    names.set(name, stem + number)
  }
  return names
}
