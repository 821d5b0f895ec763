import { findWord } from '../../engine/format/index.ts'
import { describeNodes, type Document, type DocumentNode, type NodeSummary } from '../../engine/index.ts'

export type NodeTypes = ReadonlyMap<string, NodeSummary>

/** What a box looks like. */
export type Look = NodeSummary['kind'] | 'subtree' | 'unknown'

/** The fields that say what a node is. */
export type Typed = Pick<DocumentNode, 'type' | 'own'>

export const typesFrom = (nodes = describeNodes()): NodeTypes => new Map(nodes.map((each) => [each.type, each]))

/** A game's node hides only one spelling of a built-in name, so these are needed even if the types lack them. */
const BUILT_INS = typesFrom()
const BUILT_IN_NAMES = [...BUILT_INS.keys()]

/** As the compiler finds it: the game's by its exact name, or else a built-in one in any letter case. */
export function typeOf(types: NodeTypes, { type, own }: Typed): NodeSummary | undefined {
  const exact = types.get(type)
  if (exact && !exact.isBuiltIn) return exact
  return own ? undefined : (exact ?? BUILT_INS.get(findWord(type, BUILT_IN_NAMES) ?? ''))
}

/** How a file names a type. A built-in one avoids a spelling that a node of the game's takes, or will once it is written. */
export function typedAs(
  { type, isBuiltIn }: Pick<NodeSummary, 'type' | 'isBuiltIn'>,
  documents: readonly Document[],
): Typed {
  if (!isBuiltIn) return findWord(type, BUILT_IN_NAMES) ? { type, own: true } : { type }
  const isTaken = documents.some(({ nodes }) => nodes.some((node) => node.own && node.type === type))
  return { type: isTaken ? type[0].toUpperCase() + type.slice(1) : type }
}

export function builtInName(types: NodeTypes, node: Typed): string | undefined {
  const found = typeOf(types, node)
  return found?.isBuiltIn ? found.type : undefined
}

export const lookOf = (types: NodeTypes, node: Typed): Look =>
  builtInName(types, node) === 'subtree' ? 'subtree' : (typeOf(types, node)?.kind ?? 'unknown')

/** A type that is not known may take any number. */
export const mostChildren = (types: NodeTypes, node: Typed): number => typeOf(types, node)?.children.max ?? Infinity

/** The name of the tree that a `subtree` node runs. */
export function subtreeOf(types: NodeTypes, node: DocumentNode): string | undefined {
  return typeof node.params?.tree === 'string' && builtInName(types, node) === 'subtree' ? node.params.tree : undefined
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

/** The trees that one could run without a cycle. */
export const possibleSubtrees = ({ name }: Document, documents: readonly Document[], types: NodeTypes): Document[] =>
  documents.filter((each) => !treesRunBy(each, documents, types).has(name))
