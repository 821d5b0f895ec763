import { nameOfRef } from '../../../debug/node-ref.ts'
import type { NodeRef, NodeState, TickRecord } from '../../../debug/reports.ts'

/** A result lasts one tick, which no eye would catch, so it lingers faintly for this many. */
const LINGERING_TICKS = 45

type Status = NodeState['status']

export type ShownStatus = Status | `${Exclude<Status, 'running'>} earlier`

/** How each node stood at the end of `ticks[index]`, by `nameOfRef`. */
export function statusesAt(ticks: readonly TickRecord[], index: number): Map<string, ShownStatus> {
  const statuses = new Map<string, ShownStatus>()
  for (const { nodes } of ticks.slice(Math.max(0, index - LINGERING_TICKS), index))
    for (const node of nodes) if (node.status !== 'running') statuses.set(nameOfRef(node), `${node.status} earlier`)
  // Of several uses of a subtree, the one that runs matters most.
  for (const node of ticks[index].nodes)
    if (statuses.get(nameOfRef(node)) !== 'running') statuses.set(nameOfRef(node), node.status)
  return statuses
}

export const allRunning = (nodes: readonly NodeRef[]): Map<string, ShownStatus> =>
  new Map(nodes.map((node) => [nameOfRef(node), 'running']))
