import { validateTree, type Document, type NodeSummary, type Problem } from '../../engine/index.ts'
import { treesRunBy, type NodeTypes } from './node-types.ts'
import { outlineOf } from './outline.ts'
import { standIns } from './stand-ins.ts'

/** Makes a function that finds the problems of a tree and of the subtrees that it runs, errors first. */
export function checker(
  summaries: NodeSummary[] | undefined,
  types: NodeTypes,
): (document: Document, others: readonly Document[]) => Problem[] {
  const nodes = standIns(summaries)
  return (document, others) => {
    if (document.root === '' && !outlineOf(document).root) {
      const message =
        document.nodes.length === 0
          ? 'The tree is empty. Add a node.'
          : 'The tree has no root. Select a node and choose "Set as root".'
      return [{ severity: 'error', message, tree: document.name }]
    }
    const used = treesRunBy(document, others, types)
    return validateTree(document, { nodes, subtrees: others })
      .filter(({ tree }) => tree === undefined || used.has(tree))
      .sort((a, b) => a.severity.localeCompare(b.severity))
  }
}
