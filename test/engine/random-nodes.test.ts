import { action, RUNNING } from 'hordetree'
import { describe, expect, test } from 'vitest'
import { countsOf, near, startsOf } from '../support/tallies.ts'
import { BACKENDS, dryRunner, node, stage } from '../support/trees.ts'

describe.each(BACKENDS)('%s', (backend) => {
  const run = dryRunner(backend)

  test('randomSelector draws by weight, again after each failure, and never a child of weight 0', () => {
    const root = node('randomSelector', { weights: [1, 0, { key: 'odds' }] }, 'A', 'B', 'C')
    const trace = run(root, { ticks: 4000, actions: { A: 'F', B: 'S', C: 'F' } }, { odds: { type: 'f32', default: 3 } })
    expect(countsOf(trace.map((entry) => `${startsOf(entry)} ${entry.status}`))).toEqual({
      'AC failure': near(1000),
      'CA failure': near(3000),
    })
  })

  test('randomSelector takes a weight that a key has pushed below 0 for 0', () => {
    const root = node('randomSelector', { weights: [{ key: 'odds' }, 1, 1] }, 'A', 'B', 'C')
    const trace = run(root, { ticks: 400, actions: { A: 'S', B: 'S', C: 'S' } }, { odds: { type: 'f32', default: -1 } })
    expect(countsOf(trace.map(startsOf))).toEqual({ B: near(200), C: near(200) })
  })

  test('randomSelector stays with a running child', () => {
    const trace = run(node('randomSelector', 'A', 'B', 'C'), { ticks: 50, actions: { A: 'R', B: 'R', C: 'R' } })
    expect(trace.map(startsOf).join('')).toHaveLength(1)
  })

  test('shuffledSequence runs each child once, in every order equally often, and stops at a failure', () => {
    const root = node('shuffledSequence', 'A', 'B', 'C')
    const orders = countsOf(run(root, { ticks: 3000, actions: { A: 'S', B: 'S', C: 'S' } }).map(startsOf))
    expect(orders).toEqual(
      Object.fromEntries(['ABC', 'ACB', 'BAC', 'BCA', 'CAB', 'CBA'].map((order) => [order, near(500)])),
    )
    const failing = run(root, { ticks: 100, actions: { A: 'S', B: 'F', C: 'S' } })
    expect(new Set(failing.map((entry) => `${startsOf(entry).at(-1)} ${entry.status}`))).toEqual(new Set(['B failure']))
  })

  test('chance draws once for each entry', () => {
    const outcomes = (probability, A) =>
      countsOf(run(node('chance', { probability }, 'A'), { ticks: 2000, actions: { A } }).map(({ status }) => status))
    expect([outcomes(0.25, 'S'), outcomes(0, 'S'), outcomes(1, 'S')]).toEqual([
      { success: near(500), failure: near(1500) },
      { failure: 2000 },
      { success: 2000 },
    ])
    expect(outcomes(0.5, 'R').running).toBeGreaterThan(1980)
  })

  test('wait draws a time in its range for each entry', () => {
    const ticks = run(node('wait', { seconds: 1, upTo: 3 }), { dt: 0.5, ticks: 5500 })
      .map(({ status }) => status[0])
      .join('')
    const waits = countsOf(
      ticks
        .split('s')
        .slice(0, -1)
        .map((wait) => wait.length / 2),
    )
    expect(waits).toEqual({ 1.5: near(250), 2: near(250), 2.5: near(250), 3: near(250) })
  })

  test('random numbers follow from the seed and the count of spawns', () => {
    function draws(seed) {
      const drawn = []
      const roll = action({ tick: (_world, _eid, _params, ctx) => (drawn.push(ctx.random()), RUNNING) })
      const { spawn, tick } = stage('roll', { backend, seed, nodes: { roll } })
      for (let agent = 0; agent < 100; agent++) spawn()
      for (let round = 0; round < 100; round++) tick()
      return drawn
    }
    const drawn = draws(7)
    expect(draws(7)).toEqual(drawn)
    expect(new Set([...drawn, ...draws(8)]).size).toBe(20_000)
    const seeds = [0, 1, -1, -2, 2 ** 32, 2 ** 32 + 1]
    expect(new Set(seeds.map((seed) => draws(seed)[0])).size).toBe(seeds.length)
    for (let tenth = 0; tenth < 10; tenth++) {
      expect(Math.abs(drawn.filter((value) => Math.floor(value * 10) === tenth).length - 1000)).toBeLessThan(120)
    }
  })
})
