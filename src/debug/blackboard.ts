import { checkedValue, findKey, type ColumnStore } from '../engine/runtime/index.ts'
import { countOf, quote } from '../engine/base/index.ts'
import type { Variable } from '../engine/program/index.ts'
import type { KeyReport } from './reports.ts'

// All of these are about the store's current agent.

/** Reads nothing inside the object, which may be large, or have getters. */
function describeObject(value: unknown): string | undefined {
  if (value === undefined || value === null) return undefined
  if (Array.isArray(value)) return `a list of ${countOf(value.length, 'item')}`
  const name = typeof value === 'object' && (Object.getPrototypeOf(value) as object | null)?.constructor?.name
  return name && name !== 'Object' ? `an instance of ${name}` : quote(value)
}

export function plainValue(store: ColumnStore, key: Variable): unknown {
  const value = store.read(key)
  return key.type === 'object' ? describeObject(value) : value
}

export const plainBlackboard = (store: ColumnStore): Record<string, unknown> =>
  Object.fromEntries(Array.from(store.tables.keys, ([name, key]) => [name, plainValue(store, key)]))

export const keyReports = (store: ColumnStore): KeyReport[] =>
  Array.from(store.tables.keys.values(), (key) => ({
    name: key.name,
    type: key.type,
    scope: key.scope as KeyReport['scope'],
    ...(key.type === 'enum' && { values: [...key.values] }),
    value: plainValue(store, key),
  }))

/** A key of any scope. JSON has no undefined, so null empties an entity key too. */
export function writeKey(store: ColumnStore, name: string, value: unknown): void {
  const key = store.tables.keys.get(name) ?? findKey(store.tables, name, 'agent')
  store.accessTo(key).value = checkedValue(
    key,
    key.type === 'entity' ? (value ?? undefined) : value,
    store.environment.ids,
  )
  store.sleepers.wake(store.slot.index)
}
