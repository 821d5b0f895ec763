import { validateTree, type Document, type NodeSummary, type Problem } from '../../engine/index.ts'
import { subtreeOf, treesRunBy, type NodeTypes } from './node-types.ts'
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

/** By the nodes' ids. A subtree node gets the errors of the trees that it runs. */
export function problemsByNode(
  problems: readonly Problem[],
  document: Document,
  documents: readonly Document[],
  types: NodeTypes,
): Map<string, Problem[]> {
  const found = new Map<string, Problem[]>()
  const note = (id: string, problem: Problem): void => void found.set(id, [...(found.get(id) ?? []), problem])
  for (const problem of problems)
    if (problem.tree === document.name && problem.node !== undefined) note(problem.node, problem)

  const inner = problems.filter(({ tree, severity }) => tree !== document.name && severity === 'error')
  for (const node of inner.length > 0 ? document.nodes : []) {
    const subtree = documents.find(({ name }) => name === subtreeOf(types, node))
    const names = subtree && treesRunBy(subtree, documents, types)
    for (const problem of inner)
      if (names?.has(problem.tree!)) note(node.id, { ...problem, message: `In ${problem.tree}: ${problem.message}` })
  }
  return found
}
