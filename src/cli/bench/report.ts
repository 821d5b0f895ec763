import type { NodeKind } from '../../engine/program/index.ts'
import { countOf } from '../../engine/base/index.ts'
import { alignColumns, printable } from '../output.ts'
import type { NodeCost } from './profile.ts'

export interface Report {
  tree: string
  agents: number
  ticks: number
  standIns: Record<string, NodeKind>
  nanosecondsPerAgent: number
  tickMs: { p50: number; p99: number }
  /** After the last tick. */
  awake: { agents: number; keptBy: { id: string; tree: string; agents: number }[] }
  memory: { bytesPerAgent: number; usedBytes: number; spareBytes: number; sleepBytes: number }
  nodes: NodeCost[]
}

const NODES_SHOWN = 10

const rounded = (value: number): string => value.toLocaleString('en', { maximumSignificantDigits: 3 })
const size = (bytes: number): string => (bytes < 1e6 ? `${rounded(bytes / 1e3)} kB` : `${rounded(bytes / 1e6)} MB`)

const firstOf = (names: readonly string[]): string =>
  names.slice(0, NODES_SHOWN).join(', ') +
  (names.length > NODES_SHOWN ? `, and ${names.length - NODES_SHOWN} more` : '')

export function formatReport(report: Report): string {
  const { tree, agents, ticks, standIns, nanosecondsPerAgent, tickMs, awake, memory, nodes } = report
  const nameOf = (node: Pick<NodeCost, 'id' | 'tree'>): string =>
    printable(node.tree === tree ? node.id : `${node.tree}/${node.id}`)
  const reached = nodes.filter((node) => node.visitsPerTick > 0)
  const unreached = [...new Set(nodes.filter((node) => !node.isReached).map(nameOf))]
  const standInRows = [...new Set(Object.values(standIns))].sort().map((kind) => [
    `Stand-in ${kind}s`,
    printable(
      Object.keys(standIns)
        .filter((name) => standIns[name] === kind)
        .join(', '),
    ),
  ])
  const keepers = awake.keptBy.map((node) => `${nameOf(node)} (${node.agents.toLocaleString('en')})`)
  const summary = [
    ['Cost', `${rounded(nanosecondsPerAgent)} ns for each agent`],
    ['Tick', `${rounded(tickMs.p50)} ms, and ${rounded(tickMs.p99)} ms at p99`],
    ['Awake', countOf(awake.agents, 'agent') + (keepers.length > 0 ? `, kept so by ${firstOf(keepers)}` : '')],
    [
      'Memory',
      `${memory.bytesPerAgent} B for each agent: ${size(memory.usedBytes)}, and ${size(memory.spareBytes)} spare` +
        (memory.sleepBytes > 0 ? `; ${size(memory.sleepBytes)} for sleep` : ''),
    ],
    ...standInRows,
    ...(unreached.length > 0 ? [['Not reached', firstOf(unreached)]] : []),
  ]
  const costliest = reached
    .slice(0, NODES_SHOWN)
    .map((node) => [
      nameOf(node),
      printable(node.type),
      `${Math.round(node.share * 100)}%`,
      rounded(node.visitsPerTick),
    ])
  return [
    `${printable(tree)}: ${countOf(agents, 'agent')}, ${countOf(ticks, 'tick')}`,
    alignColumns(summary),
    alignColumns([['node', 'type', 'time', 'visits a tick'], ...costliest]),
  ].join('\n\n')
}
