import { nameOfRef } from '../../../debug/node-ref.ts'
import type { CrowdReport, NodeCrowd } from '../../../debug/reports.ts'

export interface NodeFigures extends NodeCrowd {
  /** Of the agents that could be in it, from 0 to 1. */
  share: number
}

/** By `nameOfRef`. */
export function figuresOf({ trees, nodes }: CrowdReport): Map<string, NodeFigures> {
  const populations = new Map<string, number>()
  for (const { name, agents, subtrees } of trees)
    for (const tree of new Set([name, ...subtrees])) populations.set(tree, (populations.get(tree) ?? 0) + agents)
  return new Map(
    nodes.map((node) => [
      nameOfRef(node),
      { ...node, share: Math.min(1, node.agents / (populations.get(node.tree) || 1)) },
    ]),
  )
}
