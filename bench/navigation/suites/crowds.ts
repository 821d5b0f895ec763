import { rounded } from '../../format.ts'
import { mean } from '../../statistics.ts'
import type { Report, Suite } from '../../suite.ts'
import type { MoverName } from '../movers.ts'
import { race, timeColumns } from '../race.ts'
import type { Verdict } from '../walk.ts'

const overlapColumns = ({ meanOverlap, deeplyOverlapping }: Verdict): Record<string, string> => ({
  'mean overlap': `${rounded(meanOverlap * 100)}%`,
  'overlap over a quarter': `${rounded(deeplyOverlapping * 100)}%`,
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

export const doorway: Suite = async ({ smoke }) => {
  const movers: MoverName[] = ['hordetree', 'Crowd, avoidance off', 'Crowd, avoidance on']
  const finishes = await race<Verdict>(
    movers.map((mover) => ({ mover, scene: 'doorway', agents: smoke ? 20 : 1000, mostSeconds: 90 })),
    smoke ? 1 : 30,
  )
  const rows = finishes.map(({ times, verdict }, index): [string, Report['table'][string]] => [
    movers[index],
    {
      'mean ms': mean(times),
      ...overlapColumns(verdict),
      arrived: `${rounded(verdict.arrived * 100)}%`,
      'after seconds': verdict.seconds,
    },
  ])
  return {
    table: Object.fromEntries(rows),
    targets: [{ name: 'Through the doorway', figure: finishes[0].verdict.arrived * 100, unit: '%', atLeast: 100 }],
  }
}
