import { removeEntity } from 'bitecs'
import { pauseBehavior, RUNNING, setTickBudget } from 'hordetree'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { horde, range } from '../support/horde.ts'
import { BACKENDS } from '../support/trees.ts'

afterEach(() => vi.restoreAllMocks())

describe.each(BACKENDS)('%s', (backend) => {
  test('a count goes round all trees, skips the paused, and can be lifted', () => {
    const { world, spawn, tick, run } = horde(backend, { budget: { agents: 2 } })
    const [a, b, paused, c, d, e] = [0, 0, 0, 1, 2, 2].map((kind) => spawn({}, kind))
    pauseBehavior(world, paused)
    expect(run(4)).toEqual([
      [a, b],
      [c, d],
      [e, a],
      [b, c],
    ])
    setTickBudget(world, undefined)
    expect(Object.fromEntries(tick().map(({ eid, dt }) => [eid, dt]))).toEqual({
      [a]: 2,
      [b]: 1,
      [c]: 1,
      [d]: 3,
      [e]: 2,
    })
    expect(tick()).toEqual([a, b, c, d, e].map((eid) => ({ eid, dt: 1 })))
  })

  test('a flood of new agents does not keep the turn from the old', () => {
    const { spawn, ids } = horde(backend, { budget: { agents: 2 } })
    const old = [0, 0, 0, 1].map((kind) => spawn({}, kind))
    const ticked = range(3).flatMap(() => [ids(), range(5).forEach(() => spawn())][0])
    expect(ticked.slice(0, 5)).toEqual([...old, old[0]])
  })

  test('the turn stays where it was when an earlier tree loses its last agent', () => {
    const { world, spawn, run } = horde(backend, { budget: { agents: 1 } })
    const [a, b, c, d, e] = [0, 1, 1, 1, 2].map((kind) => spawn({}, kind))
    expect(run(2)).toEqual([[a], [b]])
    removeEntity(world, a)
    expect(run(4)).toEqual([[c], [d], [e], [b]])
  })

  test.each([
    ['removes', removeEntity],
    ['pauses', pauseBehavior],
  ])('an agent that an earlier one %s in the same tick gets no pass', (_, meddle) => {
    function onTick(eid) {
      if (eid === a) meddle(world, b)
    }
    const { world, spawn, ids } = horde(backend, { budget: { agents: 9 }, onTick })
    const [a, b, c] = range(3).map(() => spawn())
    expect(ids()).toEqual([a, c])
  })

  test('an agent that throws uses up its turn, and the others get theirs', () => {
    const errors = []
    const { spawn, run } = horde(backend, {
      budget: { agents: 2 },
      onError: (error) => errors.push(error.entity),
      onTick: (eid) => (eid === faulty ? 'nonsense' : RUNNING),
    })
    const [faulty, b, c] = range(3).map(() => spawn())
    expect([run(2), errors]).toEqual([
      [
        [faulty, b],
        [c, faulty],
      ],
      [faulty, faulty],
    ])
  })

  test('milliseconds are kept to with few looks at the clock, and one agent always ticks', () => {
    let time = 0
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => time)
    const { world, spawn, run } = horde(backend, { budget: { ms: 1 }, onTick: () => void (time += 1 / 1024) })
    const agents = range(3072).map(() => spawn())
    expect(run(3)).toEqual([agents.slice(0, 1024), agents.slice(1024, 2048), agents.slice(2048)])
    expect(clock.mock.calls.length).toBeLessThan(3 * 30)
    setTickBudget(world, { ms: 1e-9 })
    expect(run(2)).toEqual([[agents[0]], [agents[1]]])
  })

  test('after a cheap tree, a costly one overruns the milliseconds by one agent at most', () => {
    let time = 0
    vi.spyOn(performance, 'now').mockImplementation(() => time)
    const onTick = (eid) => void (time += costly.includes(eid) ? 1 / 8 : 1 / 4096)
    const { spawn, ids } = horde(backend, { budget: { ms: 1 }, onTick })
    const cheap = range(1000).map(() => spawn())
    const costly = range(100).map(() => spawn({}, 1))
    expect(ids()).toEqual([...cheap, ...costly.slice(0, 7)])
  })
})
