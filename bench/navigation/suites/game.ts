import { SYSTEMS } from '../../../src/game/game.ts'
import { rounded } from '../../format.ts'
import { mean } from '../../statistics.ts'
import type { Report, Suite } from '../../suite.ts'
import { later, race, timeColumns, type GameVerdict, type Runner } from '../race.ts'

export const meanOf = ({ parts }: GameVerdict, part: keyof GameVerdict['parts'][number]): number =>
  mean(later(parts).map((frame) => frame[part]))

/** Detour's Crowd, which only walks, in the game's arena. */
export const crowdAlone = (agents: number): Runner => ({
  mover: 'Crowd, avoidance on',
  scene: 'own goals',
  agents,
  isUnjudged: true,
})

export const game: Suite = async ({ smoke }) => {
  const [enemies, seconds] = smoke ? [500, 1] : [100_000, 14]
  const runners: Record<string, Runner> = {
    [`${rounded(enemies / 5)} enemies`]: { enemies: enemies / 5 },
    [`${rounded(enemies)} enemies`]: { enemies },
    [`${rounded(enemies)}, on two threads`]: { enemies, threads: 2 },
    [`${rounded(enemies)}, with tiers`]: { enemies, tiers: true },
    [`${rounded(enemies * 2)} enemies`]: { enemies: enemies * 2 },
    [`Crowd alone, ${rounded(enemies * 0.03)}`]: crowdAlone(enemies * 0.03),
  }
  const finishes = await race<GameVerdict>(Object.values(runners), seconds)
  const rows = finishes.map(({ times, verdict }, index): [string, Report['table'][string]] => [
    Object.keys(runners)[index],
    {
      ...timeColumns(later(times)),
      ...(verdict &&
        Object.fromEntries([...SYSTEMS, 'parallel' as const].map((part) => [part, meanOf(verdict, part)]))),
    },
  ])
  const [fifth, whole, , , double, crowd] = finishes.map(({ times }) => mean(later(times)))
  const [, { verdict: alone }, { verdict: shared }] = finishes
  if (alone.hash !== shared.hash) throw new Error('Two threads have played another game than one.')
  return {
    table: Object.fromEntries(rows),
    targets: [
      { name: "Game of 100,000 against Crowd's 3,000", figure: whole / crowd, unit: '×', atMost: 1 },
      { name: 'Game of 200,000 against our 20,000', figure: double / fifth, unit: '×', atMost: 12 },
      {
        name: 'Parallel stages: speed on two threads against one',
        figure: meanOf(alone, 'parallel') / meanOf(shared, 'parallel'),
        unit: '×',
        atLeast: 1.6,
      },
    ],
  }
}
