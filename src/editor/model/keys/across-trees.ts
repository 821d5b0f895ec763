import { KEY_SCOPES, type KeyScope } from '../../../engine/base/index.ts'
import { findWord } from '../../../engine/format/index.ts'
import type { Document, KeyDeclaration } from '../../../engine/index.ts'
import { subtreeOf, type NodeTypes } from '../node-types.ts'
import { fieldOf } from '../records.ts'

export const scopeOf = (key: KeyDeclaration | undefined): KeyScope => findWord(key?.scope, KEY_SCOPES) ?? 'agent'

/** The trees that mean the same key by this name: its own, and for a group or shared key all that declare it so. */
export function treesSharing<Doc extends Document>(name: string, document: Doc, documents: readonly Doc[]): Doc[] {
  const scope = scopeOf(fieldOf(document.blackboard, name))
  if (scope === 'agent') return [document]
  const others = documents.filter((other) => other !== document && scopeOf(fieldOf(other.blackboard, name)) === scope)
  return [document, ...others]
}

export interface NodeIn<Doc extends Document> {
  document: Doc
  node: Doc['nodes'][number]
}

export const nodesRunning = <Doc extends Document>(
  tree: string,
  documents: readonly Doc[],
  types: NodeTypes,
): NodeIn<Doc>[] =>
  documents.flatMap((document) =>
    document.nodes.filter((node) => subtreeOf(types, node) === tree).map((node) => ({ document, node })),
  )

/** The subtree nodes that map or set a key of this tree. */
export const nodesMapping = <Doc extends Document>(
  name: string,
  tree: string,
  documents: readonly Doc[],
  types: NodeTypes,
): NodeIn<Doc>[] =>
  name === 'tree' ? [] : nodesRunning(tree, documents, types).filter(({ node }) => Object.hasOwn(node.params!, name))

/** Each subtree node that runs as part of a tree, at any depth, with the tree that it names. */
function subtreesBelow(document: Document, documents: readonly Document[], types: NodeTypes): NodeIn<Document>[] {
  const found: NodeIn<Document>[] = []
  const reached = new Set([document])
  for (const { nodes } of reached) {
    for (const node of nodes) {
      const name = subtreeOf(types, node)
      const subtree = documents.find((each) => each.name === name)
      if (!subtree) continue
      found.push({ document: subtree, node })
      reached.add(subtree)
    }
  }
  return found
}

/** A subtree that brings a group or shared key of this name into a tree, because no param maps it. */
export const subtreeBringing = (
  name: string,
  document: Document,
  documents: readonly Document[],
  types: NodeTypes,
): Document | undefined =>
  subtreesBelow(document, documents, types).find(
    ({ document: subtree, node }) =>
      scopeOf(fieldOf(subtree.blackboard, name)) !== 'agent' && !Object.hasOwn(node.params!, name),
  )?.document
