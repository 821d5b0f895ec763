// What `stringifyTree` and the editor's writer must agree on. The first rewrites a whole file in one layout, while the
// second keeps every byte that an edit did not touch, so the rest of their work differs.
import type { Path } from '../base/document.ts'
import { quote } from '../base/wording.ts'
import { DOCUMENT_FIELDS, KEY_FIELDS, NODE_FIELDS } from './read-document.ts'

/** The params that say most about a node, so a reader wants them first. */
const LEADING_PARAMS = ['tree', 'when', 'run', 'key', 'name', 'target', 'scores', 'seconds']

/** The fields that come first in the object at this path of a document. */
export function leadingFieldsAt(path: Path): readonly string[] {
  if (path.length === 0) return DOCUMENT_FIELDS
  if (path[0] === 'blackboard' && path.length <= 2) return path.length === 1 ? [] : KEY_FIELDS
  return path[0] === 'nodes' && path.length === 2 ? NODE_FIELDS : LEADING_PARAMS
}

/** The leading fields in their usual order, and then the others sorted, so that equal data gives equal text. */
export function fieldsOf(record: object, path: Path): [string, unknown][] {
  const leading = leadingFieldsAt(path)
  const rank = (name: string): number => (leading.includes(name) ? leading.indexOf(name) : leading.length)
  return Object.entries(record)
    .filter(([, value]) => value !== undefined)
    .sort(([a], [b]) => rank(a) - rank(b) || (a < b ? -1 : 1))
}

/** Refuses what `JSON.stringify` would drop or turn into null. */
export function scalarText(value: unknown): string {
  const isJson = value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)
  if (!isJson) throw new TypeError(`A tree file cannot hold ${quote(value)}.`)
  return JSON.stringify(value)
}
