import type { Draft } from 'immer'
import { referencedKey } from '../../../engine/compiler/index.ts'
import { quote } from '../../../engine/base/index.ts'
import type { Document, DocumentNode } from '../../../engine/index.ts'
import { builtInName, subtreeOf, typeOf, type NodeTypes } from '../node-types.ts'
import { fieldOf } from '../records.ts'
import { Refusal } from '../refusal.ts'
import { nodesMapping, treesSharing } from './across-trees.ts'
import { withFields } from './declarations.ts'
import { declareKey, setParam } from './edit-keys.ts'
import { asText, mapComparedTexts } from './expression-keys.ts'
import { findKeyUses } from './key-uses.ts'

type Doc = Draft<Document>

/** A key and all that are shared with it or mapped to it, since those must keep the same values. */
function linkedKeys(name: string, document: Doc, documents: readonly Doc[], types: NodeTypes): [Doc, string][] {
  const found: [Doc, string][] = [[document, name]]
  const { values } = document.blackboard![name]
  function add(tree: Doc | undefined, key: string | undefined): void {
    if (!tree || key === undefined || found.some(([one, other]) => one === tree && other === key)) return
    if (JSON.stringify(fieldOf(tree.blackboard, key)?.values) === JSON.stringify(values)) found.push([tree, key])
  }
  for (const [tree, key] of found) {
    for (const other of treesSharing(key, tree, documents)) add(other, key)
    for (const user of nodesMapping(key, tree.name, documents, types))
      add(user.document, referencedKey(user.node.params![key]))
    for (const { node, param } of findKeyUses(tree.nodes, types).get(key) ?? [])
      add(
        documents.find((each) => each.name === subtreeOf(types, node)),
        param,
      )
  }
  return found
}

function renameInNode(node: DocumentNode, key: string, from: string, to: string, types: NodeTypes): void {
  const type = builtInName(types, node)
  const isAbout = (referencedKey(node.params?.key) ?? node.params?.key) === key
  for (const [name, param] of Object.entries(typeOf(types, node)?.params ?? {})) {
    const rename = (value: unknown): unknown => {
      if (typeof value !== 'string') return value
      const { type: kind } = param.type === 'list' ? param.of : param
      if (type === 'switch' && name === 'cases') return isAbout && value === from ? to : value
      if (kind !== 'expression' && kind !== 'call') return value
      const isStored = type === 'set' && isAbout && [asText(from), JSON.stringify(from)].includes(value.trim())
      return isStored ? asText(to) : mapComparedTexts(value, key, from, to)
    }
    const value = fieldOf(node.params, name)
    const next = Array.isArray(value) ? value.map(rename) : rename(value)
    if (JSON.stringify(next) !== JSON.stringify(value)) setParam(node, name, next)
  }
}

/** Renames one of an enum's values: in its default, comparisons with the key, `set`, `switch` and subtree nodes. */
export function renameValue(
  name: string,
  from: string,
  to: string,
  document: Doc,
  documents: readonly Doc[],
  types: NodeTypes,
): void {
  if (!fieldOf(document.blackboard, name)?.values) throw new Refusal(`There is no longer an enum named ${quote(name)}.`)
  const renamed = (value: unknown): unknown => (value === from ? to : value)
  for (const [tree, key] of linkedKeys(name, document, documents, types)) {
    const declared = tree.blackboard![key]
    declareKey(
      key,
      withFields(declared, { values: declared.values!.map(renamed), default: renamed(declared.default) }),
      tree,
    )
    for (const node of tree.nodes) renameInNode(node, key, from, to, types)
    for (const { node } of nodesMapping(key, tree.name, documents, types))
      if (node.params![key] === from) setParam(node, key, to)
  }
}
