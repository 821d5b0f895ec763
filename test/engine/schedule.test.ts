import { addEntity, createWorld, removeEntity } from 'bitecs'
import {
  addBehavior,
  createBehaviorSystem,
  discardBehaviors,
  getStatus,
  pauseBehavior,
  removeBehavior,
  resetBehavior,
  resumeBehavior,
  RUNNING,
  sendEvent,
  service,
  setTickBudget,
  setTickInterval,
  SUCCESS,
} from 'hordetree'
import * as core from 'hordetree/core'
import { describe, expect, test } from 'vitest'
import { horde, range, spread } from '../support/horde.ts'
import { BACKENDS, documentOf, node, stage } from '../support/trees.ts'

const sizes = (ticks) => ticks.map((ids) => ids.length)

describe.each(BACKENDS)('%s', (backend) => {
  describe('intervals', () => {
    test('agents are spread evenly from the first tick, and each keeps its beat', () => {
      const { spawn, run } = horde(backend)
      range(103).forEach(() => spawn({ interval: 4 }))
      const first = run(4)
      expect([spread(sizes(first)), new Set(first.flat()).size, first.flat().length]).toEqual([1, 103, 103])
      expect(run(4)).toEqual(first)
    })

    test('trees that are spawned in turn do not end up with a tick each', () => {
      const { spawn, run } = horde(backend)
      const firstKind = new Set(
        range(900)
          .map((n) => spawn({ interval: 3 }, n % 3))
          .filter((_, n) => n % 3 === 0),
      )
      expect(spread(run(3).map((ids) => ids.filter((eid) => firstKind.has(eid)).length))).toBeLessThan(30)
    })

    test('the gap left by removing all agents of one tick is filled within an interval', () => {
      const { world, spawn, ids, run } = horde(backend)
      range(120).forEach(() => spawn({ interval: 6 }))
      for (const eid of ids()) removeEntity(world, eid)
      expect(new Set(run(6).flat()).size).toBe(100)
      expect(spread(sizes(run(6)))).toBe(1)
    })

    test('agents that all get an interval at once tick once more, and are then spread', () => {
      const { world, spawn, run } = horde(backend)
      const agents = range(40).map(() => spawn())
      run(3)
      for (const eid of agents) setTickInterval(world, eid, 4)
      expect(sizes(run(5))).toEqual([40, 10, 10, 10, 10])
      for (const eid of agents) setTickInterval(world, eid, 1)
      expect(sizes(run(3))).toEqual([40, 40, 40])
    })

    test('an agent that was paused for several intervals ticks once, and falls back into its beat', () => {
      const { world, spawn, run } = horde(backend)
      const eid = spawn({ interval: 4 })
      run(run(4).findIndex((ids) => ids.length > 0) + 1)
      pauseBehavior(world, eid)
      run(13)
      resumeBehavior(world, eid)
      expect(sizes(run(8))).toEqual([1, 0, 1, 0, 0, 0, 1, 0])
    })

    test('agents that were discarded have no say in how later ones are spread', () => {
      const { world, spawn, ids, run } = horde(backend)
      range(40).forEach(() => spawn({ interval: 4 }))
      for (const eid of ids()) removeEntity(world, eid)
      discardBehaviors(world)
      range(8).forEach(() => spawn({ interval: 4 }))
      expect(sizes(run(4))).toEqual([2, 2, 2, 2])
    })

    test("another agent's leaf cannot starve an agent by changing its interval on every tick", () => {
      let turn = 0
      const { world, spawn, run } = horde(backend, {
        onTick: (eid) => {
          if (eid === meddler) setTickInterval(world, victim, turn++ % 2 ? 5 : 7)
        },
      })
      const [meddler, victim] = [spawn(), spawn({ interval: 7 })]
      for (const _ of range(10)) expect(run(7).flat()).toContain(victim)
    })
  })

  describe('time', () => {
    test('an agent that misses no tick gets the exact dt, beside others that do', () => {
      const { spawn, tick } = horde(backend)
      const steady = spawn()
      spawn({ interval: 3 })
      for (const dt of [0.1, 1 / 60, 0, 0.7, 1 / 144]) expect(tick(dt)[0]).toEqual({ eid: steady, dt })
    })

    test('the time of a pause, or of being finished, is left out', () => {
      const { world, spawn, tick, run } = horde(backend, { budget: { agents: 9 }, onTick: () => SUCCESS })
      const [paused, finished] = [spawn(), spawn({ once: true })]
      tick()
      pauseBehavior(world, paused)
      expect(run(5).flat()).toEqual([])
      resumeBehavior(world, paused)
      resetBehavior(world, finished)
      expect(tick(0.5).map(({ dt }) => dt)).toEqual([0.5, 0.5])
    })

    test.each([
      ['resuming', resumeBehavior],
      ['resetting', resetBehavior],
    ])('%s an agent that was not idle costs it no time', (_, meddle) => {
      const { world, spawn, tick, run } = horde(backend, { budget: { agents: 1 } })
      const [eid] = range(3).map(() => spawn())
      run(3)
      meddle(world, eid)
      expect(tick()).toEqual([{ eid, dt: 3 }])
    })

    test("a stop does not get the dt of the agent that caused it, and leaves that agent's alone", () => {
      const stops = []
      let isArmed = false
      const { world, spawn, tick, run } = horde(backend, {
        onTick: (eid) => {
          if (isArmed && eid === killer) removeBehavior(world, victim)
        },
        onStop: (_, dt) => stops.push(dt),
      })
      const [victim, killer] = [spawn(), spawn({ interval: 4 })]
      run(4)
      isArmed = true
      expect(range(4).flatMap(() => tick())).toContainEqual({ eid: killer, dt: 4 })
      expect(stops).toEqual([1])
    })

    test('waits, cooldowns and services keep to the clock', () => {
      const times = { waited: [], cooled: [], served: [] }
      const note = (name) => service({ run: (_, _eid, _params, { now }) => void times[name].push(now) })
      const root = node(
        'parallel',
        node('repeat', node('sequence', node('wait', { seconds: 7 }), 'waited')),
        node('repeat', node('forceSuccess', node('cooldown', { seconds: 10 }, 'cooled'))),
        node('service', { run: 'served()', seconds: 6 }, node('wait', { seconds: 99 })),
      )
      const nodes = Object.fromEntries(Object.keys(times).map((name) => [name, note(name)]))
      const { world, tick, spawn } = stage(root, { nodes, backend })
      setTickInterval(world, spawn(), 3)
      range(30).forEach(() => tick())
      // The first pass is at 1, and the rest at 3, 6, 9 and so on.
      expect(times).toEqual({ waited: [9, 21], cooled: [1, 12, 24], served: [1, 9, 15, 21, 27] })
    })

    test("an event waits for the agent's next pass", () => {
      const { world, tree, tick } = stage(node('waitForEvent', { name: 'go' }), { backend })
      const agents = range(5).map(() => addEntity(world))
      for (const eid of agents) addBehavior(world, eid, tree, { interval: 5 })
      for (const eid of agents) sendEvent(world, eid, 'go')
      const afterInterval = () => (range(5).forEach(() => tick()), agents.map((eid) => getStatus(world, eid)))
      expect([afterInterval(), afterInterval()]).toEqual([agents.map(() => SUCCESS), agents.map(() => RUNNING)])
    })
  })
})

test('bad input is refused by name, and changes nothing', () => {
  const { world, tree, spawn, tick } = stage('succeed')
  const eid = spawn()
  for (const interval of [0, 1.5, -1, NaN, '2', 1001]) {
    expect(() => setTickInterval(world, eid, interval)).toThrow(/interval must be a whole number of ticks/)
    expect(() => addBehavior(world, eid, tree, { interval })).toThrow(/interval must be a whole number of ticks/)
  }
  expect(() => setTickInterval(world, addEntity(world), 2)).toThrow(/runs no tree/)
  for (const budget of [5, null, {}, { agents: 1, ms: 1 }]) expect(() => setTickBudget(world, budget)).toThrow(/either/)
  expect(() => setTickBudget(world, { agents: 0 })).toThrow(/"agents" must be/)
  expect(() => createBehaviorSystem(createWorld(), { budget: { ms: NaN } })).toThrow(/"ms" must be/)
  tick()
  expect(getStatus(world, eid)).toBe(SUCCESS)
})

test('all of it works without bitECS', () => {
  const world = {}
  const system = core.createBehaviorSystem(world, { budget: { agents: 1 } })
  const tree = core.compileTree(documentOf('succeed'))
  for (const id of [0, 1]) core.addBehavior(world, id, tree)
  core.createTierSystem(world, { position: { x: [0, 9], y: [0, 0] }, focus: () => [0], tiers: [{ interval: 2 }] })(
    world,
  )
  system(world, 1)
  expect([0, 1].map((id) => core.getStatus(world, id))).toEqual([SUCCESS, undefined])
})
