import { SUBTREE } from '../../../engine/compiler/catalog.ts'
import { findWord } from '../../../engine/format/scalars.ts'
import type { DocumentNode, NodeSummary } from '../../../engine/index.ts'

export type NodeTypes = ReadonlyMap<string, NodeSummary>

/** As the compiler finds it: the letter case of a built-in node's name makes no difference. */
export function summaryOf(type: string, types: NodeTypes): NodeSummary | undefined {
  if (types.has(type)) return types.get(type)
  const builtIns = [...types.values()].filter(({ isBuiltIn }) => isBuiltIn).map((summary) => summary.type)
  return types.get(findWord(type, builtIns) ?? type)
}

export function isBuiltIn(node: DocumentNode, type: string, types: NodeTypes): boolean {
  const summary = summaryOf(node.type, types)
  return summary?.type === type && summary.isBuiltIn
}

/** The name of the tree that a node runs, if it is a subtree node. */
export function treeRunBy(node: DocumentNode, types: NodeTypes): string | undefined {
  const tree = node.params?.tree
  return typeof tree === 'string' && isBuiltIn(node, SUBTREE, types) ? tree : undefined
}
