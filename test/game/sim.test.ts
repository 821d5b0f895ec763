import { expect, test } from 'vitest'
import { simulate } from '../../src/game/simulate.ts'
import { runBuilt } from '../support/commands.ts'

const sim = (...args) => runBuilt('src/cli/sim.js', args)

test('the same seed gives the same hash, in another process and on the other back end', async () => {
  const { status, stdout, stderr } = sim('--enemies', '300', '--seconds', '12', '--seed', '5', '--json')
  const report = JSON.parse(stdout)
  expect([status, stderr]).toEqual([0, ''])
  expect(report).toMatchObject({ enemies: 300, offMesh: 0 })
  expect(Object.keys(report.entered).filter((name) => report.entered[name] > 0)).toEqual([
    'flee',
    'attack',
    'investigate',
    'patrol',
  ])
  expect(Object.keys(report.systemMs)).toEqual(['perception', 'behavior', 'navigation', 'combat'])
  expect(report.frameMs.p99).toBeGreaterThanOrEqual(report.frameMs.p50)

  const options = { enemies: 300, seconds: 12, backend: 'interpreter' }
  expect((await simulate({ ...options, seed: 5 })).hash).toBe(report.hash)
  expect((await simulate({ ...options, seed: 6 })).hash).not.toBe(report.hash)
})

test('the count of enemies off the mesh notices one', async () => {
  const report = await simulate({ enemies: 10, seconds: 0.1, seed: 1 }, ({ world }) => (world.Position.x[2] = -50))
  expect(report.offMesh).toBe(1)
})

test.each([
  [['--enemies', 'many'], '--enemies must be a whole number'],
  [['--enemies', '1000001'], '--enemies must be a whole number from 1 to 1000000'],
  [['--seconds', '0'], '--seconds must be a number above 0'],
  [['--seed', '1.5'], '--seed must be a whole number'],
  [['--enemy', '5'], "Unknown option '--enemy'"],
])('%j is a wrong call', (args, message) => {
  expect(sim(...args)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(message) })
})
