import { execFileSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { percentile } from '../../statistics.ts'
import type { Suite } from '../../suite.ts'
import { AGENTS } from '../contest.ts'

export const costs: Suite = ({ rounds, smoke }) => {
  const args = [
    '--expose-gc',
    fileURLToPath(new URL('../costs-process.js', import.meta.url)),
    String(smoke ? 200 : AGENTS),
  ]
  const runs = Array.from(
    { length: rounds },
    () => JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' })) as Record<string, number>,
  )
  const median = (name: string): number =>
    percentile(
      runs.map((run) => run[name]),
      0.5,
    )
  return Promise.resolve({
    table: Object.fromEntries(Object.keys(runs[0]).map((name) => [name, { Figure: median(name) }])),
    targets: [
      { name: '11 nodes: columns for each slot', figure: median('Columns for each slot, B'), unit: ' B', atMost: 64 },
    ],
  })
}
