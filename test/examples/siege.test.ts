import { beforeAll, expect, test } from 'vitest'
import { ATTACKERS } from '../../examples/siege/game/world.ts'
import { ROOT } from '../support/commands.ts'
import { runBundled } from '../support/run-bundled.ts'

let report

beforeAll(async () => {
  report = await runBundled(`${ROOT}test/examples/siege-referee.ts`, `${ROOT}examples/siege`)
}, 240_000)

test('over 5,000 fight, walls get broken, and the attackers take the banner', () => {
  const { start, end } = report
  expect(start.armies[0] + start.armies[1]).toBeGreaterThan(5000)
  expect(end.walls).toBeLessThan(start.walls - 5)
  expect(end.winner).toBe(ATTACKERS)
})

test('only death cuts a swing short, and four at most strike one victim', () => {
  expect(report.swings).toMatchObject({ cutShort: 0, mostOnOne: 4 })
  expect(report.swings.finished).toBeGreaterThan(10_000)
})

test('footmen cross mud and bridges but never the moat, and archers back away', () => {
  expect(report.tiles.toSorted()).toEqual(['bridge', 'floor', 'mud'])
  expect(report.archersDid).toEqual(expect.arrayContaining(['keepRank', 'shoot', 'backAway']))
})

test('a twin is the same in every second, until a hundred attackers have fallen', () => {
  expect(new Set(report.hashes.map(([hash]) => hash)).size).toBeGreaterThan(10)
  for (const [hash, twin] of report.hashes) expect(twin).toBe(hash)
})

test('it starts again, and the army goes where it is sent', () => {
  expect(report.again).toEqual(report.start)
  expect(report.wentNorth).toBeGreaterThan(100)
})
