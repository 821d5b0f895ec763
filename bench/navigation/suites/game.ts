import { SYSTEMS, type Game } from '../../../src/game/game.ts'
import { rounded } from '../../format.ts'
import { mean } from '../../statistics.ts'
import type { Report, Suite } from '../../suite.ts'
import { race, timeColumns } from '../race.ts'
import type { Verdict } from '../walk.ts'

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
