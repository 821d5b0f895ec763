import type { CrowdReport, NodeCrowd } from '../../../debug/reports.ts'
import { keyOf } from './node-key.ts'

export interface NodeFigures extends NodeCrowd {
  /** Of the agents that could be in it, from 0 to 1. */
  share: number
}

/** By `keyOf`. */
export function figuresOf({ trees, nodes }: CrowdReport): Map<string, NodeFigures> {
  const populations = new Map<string, number>()
  for (const { name, agents, subtrees } of trees)
    for (const tree of new Set([name, ...subtrees])) populations.set(tree, (populations.get(tree) ?? 0) + agents)
  return new Map(
    nodes.map((node) => [
      keyOf(node),
      { ...node, share: Math.min(1, node.agents / (populations.get(node.tree) || 1)) },
    ]),
  )
}
