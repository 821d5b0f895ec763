import type { Path } from '../../base/document.ts'
import { setField } from '../../base/json.ts'
import { LEFTOVERS } from '../migration.ts'
import { isAmong, type Field, type Leftovers } from './field.ts'

/**
 * The fields that version 0 does not define, to be kept as they are. One whose name version 1 has a use for goes to the
 * leftovers, unless it is text for people.
 */
export function otherFields(
  others: readonly Field[],
  { reserved, texts }: { reserved: readonly string[]; texts: readonly string[] },
  leftovers: Leftovers,
): Record<string, unknown> {
  const fields: Record<string, unknown> = {}
  for (const field of others) {
    const isText = texts.includes(field.name) && typeof field.value === 'string'
    if (!isText && isAmong(field.name, [...reserved, ...texts, LEFTOVERS])) field.leaveOver()
    else setField(fields, field.name, field.value)
  }
  if (leftovers.size === 0) return fields
  return { ...fields, [LEFTOVERS]: Object.fromEntries(Array.from(leftovers, ([name, { value }]) => [name, value])) }
}

/** Where the value stood that is at this path in the leftovers. */
export function locateLeftover(leftovers: Leftovers, [name, ...rest]: Path): Path {
  const field = leftovers.get(name as string)
  return field ? [...field.path, ...rest] : []
}
