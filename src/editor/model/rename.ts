import type { Draft } from 'immer'
import { quote } from '../../engine/base/index.ts'
import type { Document } from '../../engine/index.ts'
import { nodesRunning } from './keys/across-trees.ts'
import type { NodeTypes } from './node-types.ts'

export function faultOfId(id: string, { nodes }: Document): string | undefined {
  if (id === '') return 'A node needs an id.'
  return nodes.some((node) => node.id === id) ? `There is a node with the id ${quote(id)} already.` : undefined
}

export function renameNode(from: string, to: string, document: Draft<Document>): void {
  if (document.root === from) document.root = to
  for (const node of document.nodes) {
    if (node.id === from) node.id = to
    if (node.children?.includes(from)) node.children = node.children.map((id) => (id === from ? to : id))
  }
}

export function faultOfTreeName(name: string, documents: readonly Document[]): string | undefined {
  if (name.trim() === '') return 'A tree needs a name.'
  return documents.some((each) => each.name === name) ? `There is a tree named ${quote(name)} already.` : undefined
}

export function renameTree(
  to: string,
  document: Draft<Document>,
  documents: readonly Draft<Document>[],
  types: NodeTypes,
): void {
  const from = document.name
  document.name = to
  // If two trees had the name, what used it now means the other.
  if (documents.some(({ name }) => name === from)) return
  for (const { node } of nodesRunning(from, documents, types)) node.params!.tree = to
}
