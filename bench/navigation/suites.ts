import { execFileSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { SYSTEMS, type Game } from '../../src/game/game.ts'
import { rounded } from '../format.ts'
import { mean } from '../statistics.ts'
import type { Report, Suite } from '../suite.ts'
import type { MoverName } from './movers.ts'
import { race, timeColumns } from './race.ts'
import type { Sample } from './soak-process.ts'
import type { Verdict } from './walk.ts'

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

export const game: Suite = async ({ smoke }) => {
  const [few, many, seconds] = smoke ? [50, 500, 1] : [5000, 50_000, 14]
  const runners = {
    [`${rounded(few)} enemies`]: { enemies: few },
    [`${rounded(many)} enemies`]: { enemies: many },
    [`${rounded(many)} enemies, with tiers`]: { enemies: many, tiers: true },
    [`Crowd alone, ${rounded(few)}, avoidance on`]: { mover: 'Crowd, avoidance on', scene: 'own goals', agents: few },
  } as const
  const finishes = await race<Game['systemMs'][] | Verdict>(Object.values(runners), seconds)
  // The first half is left out: while V8 is still compiling, the small game would look dearer than it is.
  const later = <Item>(frames: Item[]): Item[] => frames.slice(frames.length >> 1)
  const rows = finishes.map(({ times, verdict }, index): [string, Report['table'][string]] => [
    Object.keys(runners)[index],
    {
      ...timeColumns(later(times)),
      ...(Array.isArray(verdict) &&
        Object.fromEntries(SYSTEMS.map((name) => [name, mean(later(verdict).map((frame) => frame[name]))]))),
    },
  ])
  const [small, large, , crowd] = finishes.map(({ times }) => mean(later(times)))
  return {
    table: Object.fromEntries(rows),
    targets: [
      { name: "Game of 50,000 against Crowd's 5,000", figure: large / crowd, unit: '×', atMost: 1 },
      { name: 'Game of 50,000 against our 5,000', figure: large / small, unit: '×', atMost: 13 },
    ],
  }
}

export const soak: Suite = ({ smoke }) => {
  const script = fileURLToPath(new URL('soak-process.js', import.meta.url))
  const sizes = smoke ? ['50', '0.1'] : ['1000', '30']
  const output = execFileSync(process.execPath, ['--expose-gc', script, ...sizes], { encoding: 'utf8' })
  const samples = JSON.parse(output) as Sample[]
  const megabytes = (bytes: number): number => bytes / 2 ** 20
  const rows = samples.map(({ minutes, deaths, heap, buffers, wasm }): [string, Report['table'][string]] => [
    `After ${rounded(minutes)} minutes`,
    { deaths, 'heap, MB': megabytes(heap), 'typed arrays, MB': megabytes(buffers), 'wasm, MB': megabytes(wasm) },
  ])
  // Each by itself, or wasm's large and constant share would hide a leak in another.
  const growths = (['heap', 'buffers', 'wasm'] as const).map((kind) => samples.at(-1)![kind] / samples[0][kind])
  return Promise.resolve({
    table: Object.fromEntries(rows),
    targets: [{ name: 'Memory after 30 minutes against 5', figure: Math.max(...growths), unit: '×', atMost: 1.1 }],
  })
}
