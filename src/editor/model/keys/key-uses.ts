import { referencedKey, type BuiltInParam } from '../../../engine/compiler/index.ts'
import { isRecord } from '../../../engine/base/index.ts'
import type { Document, DocumentNode, KeyDeclaration } from '../../../engine/index.ts'
import { fieldOf } from '../records.ts'
import { mapExpressionKeys } from './expression-keys.ts'
import { typeOf, type NodeTypes } from '../node-types.ts'

type MapName = (name: string) => string

function mapFields(
  record: Record<string, unknown>,
  map: (value: unknown, field: string) => unknown,
): Record<string, unknown> {
  const entries = Object.entries(record).map(([field, value]) => [field, map(value, field)] as const)
  return entries.every(([field, value]) => value === record[field]) ? record : Object.fromEntries(entries)
}

/** Gives the very value if no name in it has changed. Without a description, only `{ "key": … }` can be told. */
function mapValue(value: unknown, param: BuiltInParam | undefined, map: MapName): unknown {
  if (typeof value === 'string') {
    if (param?.type === 'key') return map(value)
    return param?.type === 'expression' || param?.type === 'call' ? mapExpressionKeys(value, param.type, map) : value
  }
  if (Array.isArray(value)) {
    const items = value.map((item) => mapValue(item, param?.type === 'list' ? param.of : undefined, map))
    return items.every((item, index) => item === value[index]) ? value : items
  }
  if (!isRecord(value)) return value
  // A record may have a field of its own that is called "key".
  const fields = param?.type === 'record' ? param.fields : undefined
  const name = fields ? undefined : referencedKey(value)
  if (name === undefined) return mapFields(value, (inner, field) => mapValue(inner, fieldOf(fields, field), map))
  const key = map(name)
  return key === name ? value : { key }
}

/** A node's params with each key's name replaced: the very params, if none has changed. */
export function mapKeys(
  node: DocumentNode,
  types: NodeTypes,
  map: (name: string, param: string) => string,
): DocumentNode['params'] {
  if (!node.params) return node.params
  const declared = typeOf(types, node)?.params
  return mapFields(node.params, (value, param) => mapValue(value, fieldOf(declared, param), (name) => map(name, param)))
}

/** One param of one node, however often it names the key. */
export interface KeyUse {
  node: DocumentNode
  param: string
}

/** By the keys' names, whether those are declared or not. */
export function findKeyUses(nodes: readonly DocumentNode[], types: NodeTypes): Map<string, KeyUse[]> {
  const found = new Map<string, KeyUse[]>()
  for (const node of nodes) {
    mapKeys(node, types, (name, param) => {
      const uses = found.get(name) ?? []
      if (uses.at(-1)?.node !== node || uses.at(-1)?.param !== param) uses.push({ node, param })
      found.set(name, uses)
      return name
    })
  }
  return found
}

/** The part of a document's blackboard that these nodes use. */
export function keysUsedBy(
  nodes: readonly DocumentNode[],
  document: Pick<Document, 'blackboard'>,
  types: NodeTypes,
): Record<string, KeyDeclaration> {
  const uses = findKeyUses(nodes, types)
  return Object.fromEntries(Object.entries(document.blackboard ?? {}).filter(([name]) => uses.has(name)))
}
