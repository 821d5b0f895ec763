import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { build } from 'vite'
import { beforeAll, expect, test } from 'vitest'
import { ATTACKERS } from '../../examples/siege/game/world.ts'
import config from '../../vite.config.ts'
import { ROOT } from '../support/commands.ts'

let report

// Bundled, since a whole battle takes several times as long through Vitest's imports.
beforeAll(async () => {
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    resolve: config.resolve,
    ssr: { noExternal: true },
    build: { ssr: `${ROOT}test/examples/siege-referee.ts`, write: false },
  })
  const run = promisify(execFile)(process.execPath, ['--input-type=module', '-', `${ROOT}examples/siege`])
  run.child.stdin.end(output[0].code)
  report = JSON.parse((await run).stdout)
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
