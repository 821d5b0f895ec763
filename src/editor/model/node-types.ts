import { findWord } from '../../engine/format/scalars.ts'
import type { Document, DocumentNode, NodeSummary } from '../../engine/index.ts'

export type NodeTypes = ReadonlyMap<string, NodeSummary>

/** What a box looks like. */
export type Look = NodeSummary['kind'] | 'subtree' | 'unknown'

/** As the compiler finds it: the letter case of a built-in name makes no difference. */
export function typeOf(types: NodeTypes, name: string): NodeSummary | undefined {
  if (types.has(name)) return types.get(name)
  const found = types.get(findWord(name, [...types.keys()]) ?? name)
  return found?.isBuiltIn ? found : undefined
}

export function builtInName(types: NodeTypes, name: string): string | undefined {
  const found = typeOf(types, name)
  return found?.isBuiltIn ? found.type : undefined
}

export const lookOf = (types: NodeTypes, name: string): Look =>
  builtInName(types, name) === 'subtree' ? 'subtree' : (typeOf(types, name)?.kind ?? 'unknown')

/** A type that is not known may take any number. */
export const mostChildren = (types: NodeTypes, name: string): number => typeOf(types, name)?.children.max ?? Infinity

/** The name of the tree that a `subtree` node runs. */
export function subtreeOf(types: NodeTypes, { type, params }: DocumentNode): string | undefined {
  return typeof params?.tree === 'string' && builtInName(types, type) === 'subtree' ? params.tree : undefined
}

/** A tree's name, and those of all the trees that it runs, however indirectly. */
export function treesRunBy(document: Document, documents: readonly Document[], types: NodeTypes): Set<string> {
  const names = new Set([document.name])
  for (const name of names) {
    const { nodes = [] } = (name === document.name ? document : documents.find((each) => each.name === name)) ?? {}
    for (const node of nodes) names.add(subtreeOf(types, node) ?? name)
  }
  return names
}
