import type { Document, DocumentNode } from '../../../engine/index.ts'
import { referencedKey } from '../../../engine/compiler/key-scope.ts'
import { SWITCHABLE } from '../../../engine/nodes/branches.ts'
import { scopeOf } from '../../model/keys/across-trees.ts'
import { fieldOf } from '../../model/keys/records.ts'
import { builtInName, subtreeOf, treesRunBy, typeOf } from '../../model/node-types.ts'
import { outlineOf, titleOf } from '../../model/outline.ts'
import type { PanelProps } from '../panel-props.ts'
import { blankOf, needsKey, slotFor, valueTypeOf, type Slot } from './fields/slot.ts'

type Slots = Record<string, Slot>

/** A subtree's keys, as the params that map or set them. */
function mappings({ blackboard = {} }: Document): Slots {
  const entries = Object.entries(blackboard).flatMap(([name, key]) => {
    const held = valueTypeOf(key)
    if (!held || name === 'tree') return []
    const slot = slotFor(held, { optional: true, description: textOf(key.description) })
    const scope = scopeOf(key)
    if (scope !== 'agent') return [[name, { ...slot, placeholder: `The ${scope} key "${name}"` }]]
    return [
      [
        name,
        needsKey(slot)
          ? { ...slot, placeholder: 'Its own, empty' }
          : { ...slot, default: key.default ?? blankOf(slot) },
      ],
    ]
  })
  return Object.fromEntries(entries) as Slots
}

/** Nothing checks that a description in a file is text. */
export const textOf = (raw: unknown): string | undefined =>
  typeof raw === 'string' ? raw : (JSON.stringify(raw ?? undefined) as string | undefined)

/** A node's params, narrowed by what its other params and its children say. */
export function slotsOf(node: DocumentNode, { document, documents, types }: PanelProps): Slots {
  const params: Slots = typeOf(types, node)?.params ?? {}
  const { items } = outlineOf(document)
  const itemLabels = node.children?.map((id) => (items.has(id) ? titleOf(items.get(id)!.node) : id))
  const keyName = referencedKey(node.params?.key) ?? node.params?.key
  const key = typeof keyName === 'string' ? valueTypeOf(fieldOf(document.blackboard, keyName)) : undefined
  const narrowed = (name: string, more: object): Slots => ({ [name]: { ...params[name], ...more } })

  switch (builtInName(types, node)) {
    case 'randomSelector':
      return { ...params, ...narrowed('weights', { itemLabels, of: { type: 'number', min: 0, default: 1 } }) }
    case 'utilitySelector':
      return { ...params, ...narrowed('scores', { itemLabels }) }
    case 'switch': {
      const of = key && SWITCHABLE.includes(key.type) && { of: slotFor(key, { literal: true }) }
      return {
        ...params,
        ...narrowed('key', { keys: { types: SWITCHABLE } }),
        ...narrowed('cases', { itemLabels, ...of }),
      }
    }
    case 'set':
      return {
        ...params,
        ...narrowed('value', {
          words: key?.values,
          placeholder: key && `such as ${EXAMPLES[key.type] ?? 'another key'}`,
        }),
      }
    case 'subtree': {
      const values = documents
        .filter((each) => !treesRunBy(each, documents, types).has(document.name))
        .map(({ name }) => name)
      const subtree = documents.find(({ name }) => name === subtreeOf(types, node))
      const tree = narrowed('tree', { type: 'enum', values: [...new Set(values)], placeholder: 'Choose a tree…' })
      return { ...tree, ...(subtree && mappings(subtree)) }
    }
    default:
      return params
  }
}

const EXAMPLES: Record<string, string | undefined> = {
  f32: '2.5',
  f64: '2.5',
  i32: '3',
  bool: 'true',
  enum: "'value'",
  string: "'some text'",
  entity: 'null, or another key',
  object: 'null, or another key',
}
