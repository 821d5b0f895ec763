import { MAX_TREE_DEPTH } from './limits.ts'
import type { CheckedDocument, CheckedNode } from './read-document.ts'
import { quote } from '../base/wording.ts'

export interface LinkedNode extends CheckedNode {
  parent?: LinkedNode
  children: LinkedNode[]
}

export interface LinkedDocument extends CheckedDocument {
  root: LinkedNode | undefined
  /** The nodes that the root reaches, in pre-order. */
  reached: LinkedNode[]
}

function indexById(nodes: readonly CheckedNode[]): Map<string, LinkedNode> {
  const byId = new Map<string, LinkedNode>()
  for (const { node, report } of nodes) {
    const { id } = node
    if (byId.has(id)) report.at('id').error(`Two nodes have the id ${quote(id)}. Rename one.`)
    else byId.set(id, { node, report, children: [] })
  }
  return byId
}

/** The ids from `ancestor` down to `node`, if it is one. */
function lineage(ancestor: LinkedNode, node: LinkedNode): string[] | undefined {
  const ids: string[] = []
  for (let at: LinkedNode | undefined = node; at; at = at.parent) {
    ids.unshift(at.node.id)
    if (at === ancestor) return ids
  }
  return undefined
}

/** Turns ids into links. A faulty link is reported and left out, so what comes back is always a tree. */
export function linkNodes(checked: CheckedDocument): LinkedDocument {
  const byId = indexById(checked.nodes)
  const visited = new Set<LinkedNode>()
  let isTooDeep = false

  function visit(parent: LinkedNode, depth: number): void {
    visited.add(parent)
    for (const [index, id] of (parent.node.children ?? []).entries()) {
      const report = parent.report.at('children', index)
      const child = byId.get(id)
      const cycle = child && visited.has(child) ? lineage(child, parent) : undefined
      if (!child) {
        report.error(`No node has the id ${quote(id)}.${report.suggest(id, byId.keys())}`)
      } else if (cycle) {
        report.error(`The nodes form a cycle: ${[...cycle, id].map(quote).join(' → ')}. Remove one of these links.`)
      } else if (child.parent) {
        const fault =
          child.parent === parent ? 'is listed twice' : `already has the parent ${quote(child.parent.node.id)}`
        report.error(`${quote(id)} ${fault}. Give a copy its own id, or make it a subtree.`)
      } else if (depth === MAX_TREE_DEPTH) {
        isTooDeep = true
        report.error(`The tree is over the limit of ${MAX_TREE_DEPTH} nodes deep.`)
      } else {
        child.parent = parent
        parent.children.push(child)
        visit(child, depth + 1)
      }
    }
  }

  const { document, report } = checked
  const root = byId.get(document.root)
  if (root) visit(root, 1)
  else
    report.at('root').error(`No node has the id ${quote(document.root)}.${report.suggest(document.root, byId.keys())}`)

  if (root && !isTooDeep) {
    for (const node of byId.values()) {
      if (!visited.has(node)) node.report.warning('The root does not reach this node, so it never runs.')
    }
  }
  return { ...checked, root, reached: [...visited] }
}
