import { ProblemList, treesUsedBy } from '../engine/format/index.ts'
import { validateTree } from '../engine/live/index.ts'
import { action, composite, condition, decorator, service, type NodeDefinition } from '../engine/program/index.ts'
import { SUCCESS, type Status } from '../engine/base/index.ts'
import type { Drawn } from './documents.ts'
import { problemAt } from './findings.ts'
import type { OwnNode } from './own/own-node.ts'

function definitionOf(node: OwnNode): NodeDefinition {
  const params = node.declaredParams()
  if (node.kind === 'condition') return condition({ params, test: () => true })
  if (node.kind === 'service') return service({ params, run() {} })
  return { action, composite, decorator }[node.kind]({ params, tick: (): Status => SUCCESS })
}

/** Compiles the trees against their stubs, and reports a fault, such as a cycle, at its place in the imported file. */
export function checkTrees(drawn: readonly Drawn[], ownNodes: readonly OwnNode[]): void {
  const definitions = new Map(ownNodes.map((node) => [node.name, definitionOf(node)]))
  const called = ownNodes.filter(({ isCalled }) => isCalled).map(({ name }) => name)
  const byName = new Map(drawn.map((each) => [each.document.name, each]))
  const problems = new ProblemList()
  for (const tree of drawn) {
    const used = new Set([tree.document])
    for (const user of used) for (const name of treesUsedBy(user)) used.add(byName.get(name)?.document ?? user)
    // Each check goes through all the nodes that it is given, so a big project's are not handed to every tree.
    const names = [...called, ...[...used].flatMap(({ nodes }) => nodes.map(({ type }) => type))]
    const nodes = Object.fromEntries(
      names.flatMap((name) => (definitions.has(name) ? [[name, definitions.get(name)!]] : [])),
    )
    for (const fault of validateTree(tree.document, { nodes, subtrees: [...used] })) {
      if (fault.severity !== 'error') continue
      const { places, place } = byName.get(fault.tree ?? '') ?? tree
      problems.add(problemAt(places.get(fault.node ?? '') ?? place, 'error', fault.message))
    }
    // The users of a faulty tree would only repeat its faults.
    problems.throwIfFailed()
  }
}
