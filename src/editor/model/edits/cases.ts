import { quote, type ValueType } from '../../../engine/base/index.ts'
import { referencedKey, SWITCHABLE } from '../../../engine/compiler/index.ts'
import { ProblemList, readKeyValue, Reporter } from '../../../engine/format/index.ts'
import type { Document, DocumentNode } from '../../../engine/index.ts'
import { valueTypeOf } from '../keys/declarations.ts'
import { titleOf } from '../outline.ts'
import { fieldOf } from '../records.ts'
import { Refusal } from '../refusal.ts'

// Each child of a switch has a case, but for the last, which may serve any other value.

/** The type of the key that a `set` or a `switch` names. */
export function keyOf({ params }: DocumentNode, { blackboard }: Document): ValueType | undefined {
  const name = referencedKey(params?.key) ?? params?.key
  return typeof name === 'string' ? valueTypeOf(fieldOf(blackboard, name)) : undefined
}

const valueOf = (raw: unknown, key: ValueType | undefined): unknown =>
  key ? readKeyValue(raw, key, new Reporter(new ProblemList(), {}))?.[0] : raw

/** Whether the key can hold it, and no other child has it. */
function isFree(raw: unknown, taken: readonly unknown[], key: ValueType | undefined): boolean {
  const value = raw === undefined ? undefined : valueOf(raw, key)
  return value !== undefined && !taken.some((each) => each !== undefined && valueOf(each, key) === value)
}

/** Undefined if every value of the key is taken. */
export function freeCase(id: string, taken: readonly unknown[], key: ValueType): unknown {
  const counted = Array.from({ length: taken.length + 1 }, (_, count) =>
    key.type === 'i32' ? count : id + (count || ''),
  )
  const values: readonly unknown[] = key.type === 'enum' ? key.values : key.type === 'bool' ? [true, false] : counted
  return values.find((each) => isFree(each, taken, key))
}

/**
 * A switch's children and cases, after children have come, gone or moved. A newcomer keeps the case that it brings if
 * that is free. Else it serves any other value if it is last, and otherwise gets a free case.
 */
export function alignCases(
  node: DocumentNode,
  held: readonly unknown[],
  wanted: readonly string[],
  broughtBy: (id: string) => unknown,
  document: Document,
): { children: string[]; list: unknown[] } {
  const found = keyOf(node, document)
  const key = found && SWITCHABLE.includes(found.type) ? found : undefined
  const before = node.children ?? []
  const stayers = wanted.filter((id) => before.includes(id))
  let other = held.length === before.length - 1 && wanted.includes(before.at(-1)!) ? before.at(-1) : undefined
  if (other !== undefined && stayers.at(-1) !== other) {
    const title = titleOf(document.nodes.find(({ id }) => id === other) ?? { id: other, type: '' })
    throw new Refusal(`${quote(title)} serves any other value, so it stays last. Give it a case to move it.`)
  }

  const spare = held.slice(before.length)
  const cases = new Map(stayers.map((id) => [id, held[before.indexOf(id)]]))
  const taken = (): unknown[] => [...cases.values(), ...spare]
  for (const id of wanted)
    if (!cases.has(id)) cases.set(id, isFree(broughtBy(id), taken(), key) ? broughtBy(id) : spare.shift())
  if (cases.get(wanted.at(-1)!) === undefined) other ??= wanted.at(-1)
  for (const id of wanted) {
    if (id === other || cases.get(id) !== undefined) continue
    const value = key ? freeCase(id, taken(), key) : ''
    if (value !== undefined) cases.set(id, value)
    else if (other === undefined) other = id
    else if (before.includes(id) || wanted.length < before.length) cases.set(id, '')
    else throw new Refusal(`${quote(titleOf(node))} has a child for every value of its key, and one for any other.`)
  }
  const cased = wanted.filter((id) => id !== other)
  return {
    children: other === undefined ? cased : [...cased, other],
    list: [...cased.map((id) => cases.get(id)), ...spare],
  }
}

/** The cases for a switch whose key has just been chosen: those that still fit, and free ones for the rest. */
export function casesForKey(node: DocumentNode, document: Document): unknown[] | undefined {
  const key = keyOf(node, document)
  if (!key || !SWITCHABLE.includes(key.type)) return undefined
  const { children = [], params } = node
  const held: unknown[] = Array.isArray(params?.cases) ? params.cases : []
  const count = held.length > 0 ? Math.max(held.length, children.length - 1) : children.length
  const cases = Array.from({ length: count }, (_, at) =>
    isFree(held[at], held.slice(0, at), key) ? held[at] : undefined,
  )
  for (const at of cases.keys()) cases[at] ??= freeCase(children[at] ?? 'case', cases, key)
  if (count === children.length && cases.at(-1) === undefined) cases.pop()
  return cases.map((each, at) => each ?? held[at] ?? '')
}
