import type { BuiltInParam } from '../../engine/compiler/index.ts'
import type { Document, DocumentNode } from '../../engine/index.ts'
import { claimId } from './edits/add.ts'
import { valueTypeOf } from './keys/declarations.ts'
import { builtInName, typeOf, type NodeTypes } from './node-types.ts'

/** The names that nodes of one built-in type have in any tree. Those of one name work together. */
export const namesInUse = (type: string, documents: readonly Document[], types: NodeTypes): string[] => [
  ...new Set(
    documents.flatMap(({ nodes }) =>
      nodes.flatMap((node) =>
        typeof node.params?.name === 'string' && builtInName(types, node) === type ? node.params.name : [],
      ),
    ),
  ),
]

const isRequired = (param: BuiltInParam): boolean => !param.optional && !('default' in param)

function firstValue(param: BuiltInParam, document: Document): unknown {
  // A key that the node would overwrite is the user's to choose.
  if (param.type === 'entity' && !param.write) {
    const keys = Object.entries(document.blackboard ?? {}).filter(([, key]) => valueTypeOf(key)?.type === 'entity')
    return keys.length === 1 ? { key: keys[0][0] } : undefined
  }
  if (param.type !== 'list' || param.of.type !== 'record') return undefined
  const fields = Object.entries(param.of.fields).filter(([, field]) => isRequired(field))
  const entry = fields.map(([name, field]) => [name, field.type === 'enum' ? field.values[0] : undefined])
  return entry.every(([, value]) => value !== undefined) ? [Object.fromEntries(entry)] : undefined
}

/** A new node, with those required params filled in that have an obvious value. Amounts depend on the game. */
export function withFirstValues(
  node: DocumentNode,
  document: Document,
  documents: readonly Document[],
  types: NodeTypes,
): DocumentNode {
  if (builtInName(types, node) === 'semaphore')
    return { ...node, params: { name: claimId('turn', new Set(namesInUse('semaphore', documents, types))) } }
  const params = Object.entries(typeOf(types, node)?.params ?? {})
    .map(([name, param]) => [name, isRequired(param) ? firstValue(param, document) : undefined])
    .filter(([, value]) => value !== undefined)
  return params.length > 0 ? { ...node, params: Object.fromEntries(params) } : node
}
