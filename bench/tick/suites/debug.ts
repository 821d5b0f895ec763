import type { Report, Suite, Target } from '../../suite.ts'
import { costRatio } from '../compete.ts'
import { costAtMost, entry, tableOf, time, timeSameWork } from '../contest.ts'

const WORKLOADS = { '11 nodes': 'small', '11 nodes, reactive': 'reactive', '120 nodes': 'large' } as const

export const debug: Suite = async (settings) => {
  const table: Report['table'] = {}
  const targets: Target[] = []
  for (const [title, workload] of Object.entries(WORKLOADS)) {
    const results = await timeSameWork(
      {
        'never attached': entry(workload, 'generated'),
        'attached, then detached': entry(workload, 'detached'),
        'crowd counts and one traced agent': entry(workload, 'watched'),
        'also a breakpoint for any agent': entry(workload, 'trapped'),
        'counts and a trace, on the interpreter': entry(workload, 'watched interpreter'),
      },
      settings,
    )
    const [never, detached, watched] = Object.values(results)
    const rows = tableOf(results)
    for (const [name, result] of Object.entries(results))
      table[`${title}, ${name}`] = { ...rows[name], 'Against never attached': costRatio(result, never) }
    const report = await time({ [`${title}, one crowd() report`]: entry(workload, 'reporting') }, settings)
    Object.assign(table, tableOf(report))
    targets.push(
      costAtMost(`${title}: cost after a debugger has left`, detached, never, 1.05),
      costAtMost(`${title}: cost with counts and a trace`, watched, never, 1.25),
    )
  }
  return { table, targets }
}
