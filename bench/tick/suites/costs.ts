import { runWithGc } from '../../processes.ts'
import { median } from '../../statistics.ts'
import type { Suite } from '../../suite.ts'
import { AGENTS } from '../contest.ts'

export const costs: Suite = ({ rounds, smoke }) => {
  const script = new URL('../costs-process.js', import.meta.url)
  const runs = Array.from({ length: rounds }, () => runWithGc<Record<string, number>>(script, smoke ? 200 : AGENTS))
  const figureOf = (name: string): number => median(runs.map((run) => run[name]))
  return {
    table: Object.fromEntries(Object.keys(runs[0]).map((name) => [name, { Figure: figureOf(name) }])),
    targets: [
      { name: '11 nodes: columns for each slot', figure: figureOf('Columns for each slot, B'), unit: ' B', atMost: 64 },
    ],
  }
}
