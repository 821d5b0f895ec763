import { percent } from '../../format.ts'
import { mean } from '../../statistics.ts'
import type { Report, Suite } from '../../suite.ts'
import { race, timeColumns } from '../race.ts'
import type { Verdict } from '../walk.ts'

const overlapColumns = ({ meanOverlap, overlapping }: Verdict): Record<string, string> => ({
  'mean overlap': percent(meanOverlap),
  overlapping: percent(overlapping),
})

export const navigation: Suite = async ({ smoke }) => {
  const [agents, seconds] = smoke ? [100, 1] : [10_000, 10]
  const report: Report = { table: {}, targets: [] }
  for (const scene of ['own goals', 'shared goals'] as const) {
    const runners = [
      { mover: 'hordetree', scene, agents, mostSeconds: 300 },
      { mover: 'Crowd, avoidance off', scene, agents },
    ] as const
    const finishes = await race<Verdict>(runners, seconds)
    for (const [index, { times, verdict }] of finishes.entries()) {
      report.table[`${runners[index].mover}, ${scene}`] = {
        ...timeColumns(times),
        'seconds until all have paths': verdict.secondsToPlan ?? `over ${seconds}`,
        ...overlapColumns(verdict),
      }
    }
    const [ours, crowd] = finishes
    report.targets.push(
      { name: `Mover against Crowd, ${scene}`, figure: mean(crowd.times) / mean(ours.times), unit: '×', atLeast: 15 },
      { name: `Arrivals, ${scene}`, figure: ours.verdict.arrived * 100, unit: '%', atLeast: 99 },
      { name: `In a wall or off the mesh, ${scene}`, figure: ours.verdict.astray, unit: '', atMost: 0 },
    )
  }
  return report
}
