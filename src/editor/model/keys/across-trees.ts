import { KEY_SCOPES, type KeyScope } from '../../../engine/format/document.ts'
import { findWord } from '../../../engine/format/scalars.ts'
import type { Document, KeyDeclaration } from '../../../engine/index.ts'
import { subtreeOf, type NodeTypes } from '../node-types.ts'
import { fieldOf } from './records.ts'

export const scopeOf = (key: KeyDeclaration | undefined): KeyScope => findWord(key?.scope, KEY_SCOPES) ?? 'agent'

/** The trees that mean the same key by this name: its own, and for a group or shared key all that declare it so. */
export function treesSharing<Tree extends Document>(name: string, document: Tree, documents: readonly Tree[]): Tree[] {
  const scope = scopeOf(fieldOf(document.blackboard, name))
  if (scope === 'agent') return [document]
  const others = documents.filter((other) => other !== document && scopeOf(fieldOf(other.blackboard, name)) === scope)
  return [document, ...others]
}

export interface Place<Tree extends Document> {
  document: Tree
  node: Tree['nodes'][number]
}

export const nodesRunning = <Tree extends Document>(
  tree: string,
  documents: readonly Tree[],
  types: NodeTypes,
): Place<Tree>[] =>
  documents.flatMap((document) =>
    document.nodes.filter((node) => subtreeOf(types, node) === tree).map((node) => ({ document, node })),
  )

/** The subtree nodes that map or set a key of this tree. */
export const nodesMapping = <Tree extends Document>(
  name: string,
  tree: string,
  documents: readonly Tree[],
  types: NodeTypes,
): Place<Tree>[] =>
  name === 'tree' ? [] : nodesRunning(tree, documents, types).filter(({ node }) => Object.hasOwn(node.params!, name))

/** Each subtree node that runs as part of a tree, at any depth, with the tree that it names. */
function subtreesBelow(document: Document, documents: readonly Document[], types: NodeTypes): Place<Document>[] {
  const found: Place<Document>[] = []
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
