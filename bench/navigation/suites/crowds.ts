import { percent, rounded } from '../../format.ts'
import { mean } from '../../statistics.ts'
import type { Report, Suite, Target } from '../../suite.ts'
import { SPEED, type SceneName } from '../layouts.ts'
import { race } from '../race.ts'
import type { Conduct } from '../referee.ts'
import { gatheringRadius, type SiegeVerdict } from '../siege.ts'
import type { Verdict } from '../walk.ts'

const RIVALS = { hordetree: 'hordetree', Crowd: 'Crowd, avoidance on' } as const
const SIEGE_AGENTS = 2300
/** Frames are timed for this long, in which no scene ends. */
const TIMED_SECONDS = 20

interface Trial<Judged> {
  scene: SceneName
  agents: number
  mostSeconds: number
  /** The table's rows for one mover, by what follows the scene's name. */
  rows(verdict: Judged, ms: number): Report['table']
  targets(ours: Judged): Target[]
}

const atMost = (name: string, figure: number, most: number, unit = ''): Target => ({ name, figure, unit, atMost: most })
const atLeast = (name: string, figure: number, least: number, unit = ''): Target => ({
  name,
  figure,
  unit,
  atLeast: least,
})

const conductColumns = ({ overlapping, meanOverlap, topSpeed, reversals }: Conduct): Report['table'][string] => ({
  overlapping: percent(overlapping),
  'mean overlap': percent(meanOverlap),
  'top m/s': topSpeed,
  'reversals a second': reversals,
})

function walkRows(verdict: Verdict, ms: number): Report['table'] {
  const { secondsForNearlyAll, arrived, seconds } = verdict
  const outcome = secondsForNearlyAll
    ? `99% arrive in ${rounded(secondsForNearlyAll)} s`
    : `${percent(arrived)} arrive in ${rounded(seconds)} s`
  return { '': { 'mean ms': ms, ...conductColumns(verdict), outcome } }
}

const crossing = (
  scene: SceneName,
  agents: number,
  most: { overlapping: number; seconds: number },
): Trial<Verdict> => ({
  scene,
  agents,
  mostSeconds: 60,
  rows: walkRows,
  targets: (ours) => [
    atMost('overlapping', ours.overlapping * 100, most.overlapping, '%'),
    atMost('time for 99% to arrive', ours.secondsForNearlyAll ?? ours.seconds, most.seconds, ' s'),
    atMost('top speed against their own', ours.topSpeed / SPEED, 1.1, '×'),
    atMost('reversals a second', ours.reversals, 0.05),
  ],
})

const allArrive = ({ arrived }: Verdict): Target => atLeast('arrivals', arrived * 100, 100, '%')

const WALKS: Trial<Verdict>[] = [
  crossing('streams', 2000, { overlapping: 0.05, seconds: 32.5 }),
  crossing('counterflow', 1000, { overlapping: 0.02, seconds: 23.5 }),
  crossing('circle', 250, { overlapping: 0.3, seconds: 36 }),
  {
    scene: 'dense counterflow',
    agents: 1000,
    mostSeconds: 90,
    rows: walkRows,
    targets: (ours) => [atMost('overlapping', ours.overlapping * 100, 1, '%'), allArrive(ours)],
  },
  {
    scene: 'doorway',
    agents: 1000,
    mostSeconds: 150,
    rows: walkRows,
    targets: (ours) => [atMost('mean overlap', ours.meanOverlap * 100, 3, '%'), allArrive(ours)],
  },
]

const SIEGE: Trial<SiegeVerdict> = {
  scene: 'siege',
  agents: SIEGE_AGENTS,
  mostSeconds: 40,
  rows: ({ standing, dying }, ms) => ({
    '': {
      'mean ms': ms,
      ...conductColumns(standing),
      outcome: `${standing.inReach} in reach; packing ${rounded(standing.packing)}×; ${rounded(standing.meanSpeed)} m/s`,
    },
    ' with deaths': { ...conductColumns(dying), outcome: `at least ${dying.fewestBack} back in reach` },
  }),
  targets: ({ standing, dying }) => [
    atLeast('packing', standing.packing, 0.65, '×'),
    atMost('packing', standing.packing, 1, '×'),
    atLeast('in reach', standing.inReach, 5),
    atLeast(`within ${gatheringRadius(SIEGE_AGENTS)} m`, standing.gathered * 100, 95, '%'),
    atMost('mean overlap', standing.meanOverlap * 100, 1, '%'),
    atMost('speed at rest', standing.meanSpeed, 0.05, ' m/s'),
    atLeast('back in reach after deaths', dying.fewestBack, 4),
    atMost('mean overlap with deaths', dying.meanOverlap * 100, 1, '%'),
  ],
}

async function hold<Judged>(trial: Trial<Judged>, smoke: boolean): Promise<Report> {
  const { scene } = trial
  const { agents, mostSeconds } = smoke ? { agents: 20, mostSeconds: 2 } : trial
  const finishes = await race<Judged>(
    Object.values(RIVALS).map((mover) => ({ mover, scene, agents, mostSeconds })),
    smoke ? 1 : TIMED_SECONDS,
  )
  const rows = Object.keys(RIVALS).flatMap((rival, index) =>
    Object.entries(trial.rows(finishes[index].verdict, mean(finishes[index].times))).map(
      ([phase, row]) => [`${scene}${phase}, ${rival}`, row] as const,
    ),
  )
  const title = scene[0].toUpperCase() + scene.slice(1)
  return {
    table: Object.fromEntries(rows),
    targets: trial.targets(finishes[0].verdict).map((target) => ({ ...target, name: `${title}: ${target.name}` })),
  }
}

export const crowds: Suite = async ({ smoke }) => {
  const reports: Report[] = []
  for (const walk of WALKS) reports.push(await hold(walk, smoke))
  reports.push(await hold(SIEGE, smoke))
  return {
    table: Object.fromEntries(reports.flatMap(({ table }) => Object.entries(table))),
    targets: reports.flatMap(({ targets }) => targets),
  }
}
