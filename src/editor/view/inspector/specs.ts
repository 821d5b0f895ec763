import type { Document, DocumentNode } from '../../../engine/index.ts'
import { SWITCHABLE } from '../../../engine/compiler/index.ts'
import { valueTypeOf } from '../../model/keys/declarations.ts'
import { freeCase, keyOf } from '../../model/edits/cases.ts'
import { namesInUse } from '../../model/first-values.ts'
import { scopeOf } from '../../model/keys/across-trees.ts'
import { builtInName, possibleSubtrees, subtreeOf, typeOf } from '../../model/node-types.ts'
import { outlineOf, titleOf } from '../../model/outline.ts'
import type { PanelProps } from '../panel-props.ts'
import { blankOf, needsKey, specFor, type Spec } from './fields/spec.ts'
import { textOf } from './text-of.ts'

type Specs = Record<string, Spec>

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

/** A subtree's keys, as the params that map or set them. */
function mappings({ blackboard = {} }: Document): Specs {
  const entries = Object.entries(blackboard).flatMap(([name, key]) => {
    const held = valueTypeOf(key)
    if (!held || name === 'tree') return []
    const spec = specFor(held, { optional: true, description: textOf(key.description) })
    const scope = scopeOf(key)
    if (scope !== 'agent') return [[name, { ...spec, placeholder: `The ${scope} key "${name}"` }]]
    return [
      [
        name,
        needsKey(spec)
          ? { ...spec, placeholder: 'Its own, empty' }
          : { ...spec, default: key.default ?? blankOf(spec) },
      ],
    ]
  })
  return Object.fromEntries(entries) as Specs
}

/** A node's params, narrowed by what its other params and its children say. */
export function specsOf(node: DocumentNode, { document, documents, types }: PanelProps): Specs {
  const params: Specs = typeOf(types, node)?.params ?? {}
  const { items } = outlineOf(document)
  const itemLabels = node.children?.map((id) => (items.has(id) ? titleOf(items.get(id)!.node) : id))
  const key = keyOf(node, document)
  const narrowed = (name: string, more: object): Specs => ({ [name]: { ...params[name], ...more } })

  const type = builtInName(types, node)
  switch (type) {
    case 'semaphore':
    case 'cooldown':
    case 'waitForEvent':
      return { ...params, ...narrowed('name', { suggestions: namesInUse(type, documents, types) }) }
    case 'randomSelector':
      return { ...params, ...narrowed('weights', { itemLabels, of: { type: 'number', min: 0, default: 1 } }) }
    case 'utilitySelector':
      return { ...params, ...narrowed('scores', { itemLabels }) }
    case 'switch': {
      const of = key &&
        SWITCHABLE.includes(key.type) && {
          of: specFor(key, { literal: true }),
          nextItem: (cases: unknown[]) => freeCase('case', cases, key),
        }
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
      const values = possibleSubtrees(document, documents, types).map(({ name }) => name)
      const subtree = documents.find(({ name }) => name === subtreeOf(types, node))
      const tree = narrowed('tree', { type: 'enum', values: [...new Set(values)], placeholder: 'Choose a tree…' })
      return { ...tree, ...(subtree && mappings(subtree)) }
    }
    default:
      return params
  }
}
