import { beforeAll, expect, test } from 'vitest'
import { ROOT } from '../support/commands.ts'
import { runBundled } from '../support/run-bundled.ts'

let report

beforeAll(async () => {
  report = await runBundled(`${ROOT}test/examples/siege-rewinder.ts`, `${ROOT}examples/siege`)
}, 240_000)

test('seeks give the first run, across deaths, a breach, orders and a new start', () => {
  const { whole, breached, first, sought } = report
  expect(breached.walls).toBeLessThan(whole)
  expect(first).toContainEqual(breached)
  expect(new Set(first.map(({ alive }) => alive.join())).size).toBeGreaterThan(3)
  expect(sought).toEqual(first)
})

test('a saved recording replays in a fresh game', () => {
  expect(report.loaded).toEqual(report.first)
})
