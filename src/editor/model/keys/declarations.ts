import { KEY_TYPES, type KeyType, type ValueType } from '../../../engine/base/index.ts'
import { findWord, readKeyValue, ProblemList, Reporter } from '../../../engine/format/index.ts'
import type { KeyDeclaration } from '../../../engine/index.ts'
import { remarksOf, withRemarks } from '../text/remarks.ts'

/** What a new enum holds until it is given values of its own. */
export const FIRST_VALUES: readonly string[] = ['first', 'second']

/** An undefined value removes the field. */
export function withFields(
  key: KeyDeclaration,
  fields: Partial<Record<keyof KeyDeclaration, unknown>>,
): KeyDeclaration {
  const entries = Object.entries({ ...key, ...fields }).filter(([, value]) => value !== undefined)
  return withRemarks(Object.fromEntries(entries) as unknown as KeyDeclaration, remarksOf(key))
}

/** A declaration with another type, and with only what that type can take. */
export function retyped(key: KeyDeclaration, type: KeyType): KeyDeclaration {
  const values = type === 'enum' ? (key.values ?? FIRST_VALUES) : undefined
  const fits = readKeyValue(key.default, { type, values: values ?? [] }, new Reporter(new ProblemList(), {}))
  return withFields(key, { type, values, default: fits && key.default, sync: type === 'object' ? undefined : key.sync })
}

/** Undefined for a declaration that has no known type. A file may hold anything in its place. */
export function valueTypeOf(key: KeyDeclaration | undefined): ValueType | undefined {
  const type = findWord(key?.type, KEY_TYPES)
  return type && { type, values: type === 'enum' && Array.isArray(key!.values) ? key!.values.map(String) : [] }
}
