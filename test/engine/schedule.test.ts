import { addEntity, createWorld, removeEntity } from 'bitecs'
import fc from 'fast-check'
import {
  action,
  addBehavior,
  compileTree,
  createBehaviorSystem,
  createTierSystem,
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
import { afterEach, describe, expect, test, vi } from 'vitest'
import { BACKENDS, documentOf, node, stage } from '../support/trees.ts'

const range = (length) => Array.from({ length }, (_, index) => index)
const spread = (counts) => Math.max(...counts) - Math.min(...counts)

afterEach(() => vi.restoreAllMocks())

describe.each(BACKENDS)('%s', (backend) => {
  /** A world with three trees of one leaf. `tick` returns the passes that it made, each as `{ eid, dt }`. */
  function horde({ onTick, onStop, ...options } = {}) {
    const world = createWorld()
    const system = createBehaviorSystem(world, options)
    let passes
    const work = action({
      tick(_, eid, _params, ctx) {
        const status = onTick?.(eid)
        passes.push({ eid, dt: ctx.dt })
        return status ?? RUNNING
      },
      stop: (_, eid, _params, _aborted, { dt }) => onStop?.(eid, dt),
    })
    const trees = range(3).map(() => compileTree(documentOf('work'), { nodes: { work }, backend }))
    function spawn(agentOptions, kind = 0) {
      const eid = addEntity(world)
      addBehavior(world, eid, trees[kind], agentOptions)
      return eid
    }
    function tick(dt = 1) {
      passes = []
      system(world, dt)
      return passes
    }
    const ids = () => tick().map(({ eid }) => eid)
    return { world, spawn, tick, ids, run: (ticks) => range(ticks).map(ids) }
  }
  const sizes = (ticks) => ticks.map((ids) => ids.length)

  describe('intervals', () => {
    test('agents are spread evenly from the first tick, and each keeps its beat', () => {
      const { spawn, run } = horde()
      range(103).forEach(() => spawn({ interval: 4 }))
      const first = run(4)
      expect([spread(sizes(first)), new Set(first.flat()).size, first.flat().length]).toEqual([1, 103, 103])
      expect(run(4)).toEqual(first)
    })

    test('trees that are spawned in turn do not end up with a tick each', () => {
      const { spawn, run } = horde()
      const firstKind = new Set(
        range(900)
          .map((n) => spawn({ interval: 3 }, n % 3))
          .filter((_, n) => n % 3 === 0),
      )
      expect(spread(run(3).map((ids) => ids.filter((eid) => firstKind.has(eid)).length))).toBeLessThan(30)
    })

    test('the gap left by removing all agents of one tick is filled within an interval', () => {
      const { world, spawn, ids, run } = horde()
      range(120).forEach(() => spawn({ interval: 6 }))
      for (const eid of ids()) removeEntity(world, eid)
      expect(new Set(run(6).flat()).size).toBe(100)
      expect(spread(sizes(run(6)))).toBe(1)
    })

    test('agents that all get an interval at once tick once more, and are then spread', () => {
      const { world, spawn, run } = horde()
      const agents = range(40).map(() => spawn())
      run(3)
      for (const eid of agents) setTickInterval(world, eid, 4)
      expect(sizes(run(5))).toEqual([40, 10, 10, 10, 10])
      for (const eid of agents) setTickInterval(world, eid, 1)
      expect(sizes(run(3))).toEqual([40, 40, 40])
    })

    test("another agent's leaf cannot starve an agent by changing its interval on every tick", () => {
      let turn = 0
      const { world, spawn, run } = horde({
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
      const { spawn, tick } = horde()
      const steady = spawn()
      spawn({ interval: 3 })
      for (const dt of [0.1, 1 / 60, 0, 0.7, 1 / 144]) expect(tick(dt)[0]).toEqual({ eid: steady, dt })
    })

    test('the time of a pause, or of being finished, is left out', () => {
      const { world, spawn, tick, run } = horde({ budget: { agents: 9 }, onTick: () => SUCCESS })
      const [paused, finished] = [spawn(), spawn({ once: true })]
      tick()
      pauseBehavior(world, paused)
      expect(run(5).flat()).toEqual([])
      resumeBehavior(world, paused)
      resetBehavior(world, finished)
      expect(tick(0.5).map(({ dt }) => dt)).toEqual([0.5, 0.5])
    })

    test("a stop does not get the dt of the agent that caused it, and leaves that agent's alone", () => {
      const stops = []
      let isArmed = false
      const { world, spawn, tick, run } = horde({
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

  describe('budgets', () => {
    test('a count goes round all trees, skips the paused, and can be lifted', () => {
      const { world, spawn, tick, run } = horde({ budget: { agents: 2 } })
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
      const { spawn, ids } = horde({ budget: { agents: 2 } })
      const old = [0, 0, 0, 1].map((kind) => spawn({}, kind))
      const ticked = range(3).flatMap(() => [ids(), range(5).forEach(() => spawn())][0])
      expect(ticked.slice(0, 5)).toEqual([...old, old[0]])
    })

    test('an agent that throws uses up its turn, and the others get theirs', () => {
      const errors = []
      const { spawn, run } = horde({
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
      const { world, spawn, run } = horde({ budget: { ms: 1 }, onTick: () => void (time += 1 / 1024) })
      const agents = range(3072).map(() => spawn())
      expect(run(3)).toEqual([agents.slice(0, 1024), agents.slice(1024, 2048), agents.slice(2048)])
      expect(clock.mock.calls.length).toBeLessThan(3 * 30)
      setTickBudget(world, { ms: 1e-9 })
      expect(run(2)).toEqual([[agents[0]], [agents[1]]])
    })
  })

  describe('whatever the game does', () => {
    const MOST_AGENTS = 24
    const change = fc.record({
      kind: fc.constantFrom('spawn', 'spawn', 'remove', 'interval'),
      pick: fc.nat(99),
      interval: fc.constantFrom(1, 1, 2, 3, 5),
      isInLeaf: fc.boolean(),
    })
    const frames = fc.array(fc.record({ dt: fc.nat(4), changes: fc.array(change, { maxLength: 5 }) }), {
      minLength: 60,
      maxLength: 90,
    })

    /** Plays the frames, and checks each pass's dt and that no agent waits longer than `patience` ticks. */
    function play(script, budget, patience) {
      const agents = new Map()
      let [now, tickCount, inLeaf] = [0, 0, []]
      const scene = horde({ budget, onTick: () => inLeaf.splice(0).forEach(apply) })
      function apply({ kind, pick, interval }) {
        const eid = [...agents.keys()][pick % agents.size]
        if (kind === 'spawn' && agents.size < MOST_AGENTS) {
          agents.set(scene.spawn({ interval }, pick % 3), { time: now, tickCount, born: tickCount, interval })
        } else if (kind === 'remove' && agents.delete(eid)) {
          removeEntity(scene.world, eid)
        } else if (agents.has(eid)) {
          setTickInterval(scene.world, eid, (agents.get(eid).interval = interval))
        }
      }
      for (const { dt, changes } of script) {
        changes.filter(({ isInLeaf }) => !isInLeaf).forEach(apply)
        inLeaf = changes.filter(({ isInLeaf }) => isInLeaf)
        now += dt
        tickCount++
        const passes = scene.tick(dt)
        expect(passes.length).toBeLessThanOrEqual(budget?.agents ?? Infinity)
        for (const pass of passes) {
          const agent = agents.get(pass.eid)
          if (!agent || agent.born === tickCount) continue
          expect([agent.tickCount < tickCount, pass.dt]).toEqual([true, now - agent.time])
          Object.assign(agent, { time: now, tickCount })
        }
        expect([...agents.values()].filter((agent) => tickCount - agent.tickCount >= patience)).toEqual([])
      }
      inLeaf = []
      return { ...scene, agents }
    }

    test('no agent is late or loses time, and each interval ends up even', () => {
      const property = fc.property(frames, (script) => {
        const { run, agents } = play(script, undefined, 5)
        run(10)
        const ticks = run(30)
        for (const interval of [1, 2, 3, 5]) {
          const counts = ticks.map((ids) => ids.filter((eid) => agents.get(eid).interval === interval).length)
          const members = [...agents.values()].filter((agent) => agent.interval === interval)
          expect(spread(counts)).toBeLessThanOrEqual(1)
          expect(counts.reduce((sum, count) => sum + count)).toBe((members.length * 30) / interval)
        }
      })
      fc.assert(property, { seed: 4, numRuns: 100 })
    })

    test('under a budget, no agent loses time or waits for more than its interval and two rounds', () => {
      const property = fc.property(frames, fc.integer({ min: 2, max: 12 }), (script, agents) => {
        play(script, { agents }, 5 + 2 * Math.ceil(MOST_AGENTS / agents))
      })
      expect(() => fc.assert(property, { seed: 4, numRuns: 100 })).not.toThrow()
    })

    test('removals make no agent miss its turn or get two', () => {
      const property = fc.property(fc.array(fc.nat(29), { minLength: 12 }), (victims) => {
        const { world, spawn, ids } = horde({ budget: { agents: 3 } })
        const agents = range(30).map(() => spawn())
        const waiting = new Set(agents)
        while (waiting.size > 0) {
          for (const eid of ids().slice(0, waiting.size)) expect(waiting.delete(eid)).toBe(true)
          for (const victim of victims.splice(0, 2)) {
            removeBehavior(world, agents[victim])
            waiting.delete(agents[victim])
          }
        }
      })
      expect(() => fc.assert(property, { seed: 4 })).not.toThrow()
    })
  })

  describe('tiers', () => {
    const tiers = [{ within: 10, interval: 1 }, { within: 20, interval: 2 }, { interval: 6 }]

    function field(places, options) {
      const scene = horde()
      const position = { x: [], y: [], z: [] }
      function put(eid, [x, y = 0, z = 0]) {
        ;[position.x[eid], position.y[eid], position.z[eid]] = [x, y, z]
        return eid
      }
      const players = [[0], [100]].map((place) => put(addEntity(scene.world), place))
      const agents = places.map((place) => put(scene.spawn(), place))
      const system = createTierSystem(scene.world, { position, focus: () => players, tiers, ...options })
      function intervals(calls = 1) {
        range(calls).forEach(() => system(scene.world))
        scene.run(12)
        const passes = new Map()
        for (const eid of scene.run(6).flat()) passes.set(eid, (passes.get(eid) ?? 0) + 1)
        return agents.map((eid) => 6 / passes.get(eid))
      }
      return { ...scene, position, players, agents, system, intervals }
    }

    test('the nearest focus decides, in all three axes, and without one all are far', () => {
      const { position, players, intervals } = field([[6, 8], [6, 8, 1], [50], [85], [NaN]])
      expect(intervals()).toEqual([1, 2, 6, 2, 6])
      position.x = position.x.with(players[0], 50)
      expect(intervals()).toEqual([6, 6, 1, 2, 6])
      players.length = 0
      expect(intervals()).toEqual([6, 6, 6, 6, 6])
    })

    test('it can be switched off and on, and leaves the exempt alone', () => {
      const { world, agents, system, intervals } = field([[15], [50], [50]], { exempt: (_, eid) => eid === agents[2] })
      setTickInterval(world, agents[2], 3)
      expect(intervals()).toEqual([2, 6, 3])
      system.enabled = false
      expect([system.enabled, intervals()]).toEqual([false, [1, 1, 3]])
      system.enabled = true
      expect(intervals()).toEqual([2, 6, 3])
    })

    test('a large world is sorted over eight calls', () => {
      const { intervals } = field(range(9000).map(() => [50]))
      // An eighth of 9,003 ids, of which the first three are no agents.
      const far = (calls) => intervals(calls).filter((interval) => interval === 6).length
      expect([far(1), far(7)]).toEqual([1123, 9000])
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

  const options = { position: { x: [], y: [] }, focus: () => [], tiers: [{ interval: 2 }] }
  const tiersWith = (changed) => () => createTierSystem(world, { ...options, ...changed })(world)
  expect(tiersWith({ position: { x: [] } })).toThrow(/"position" must be/)
  expect(tiersWith({ focus: [1] })).toThrow(/"focus" must be a function/)
  expect(tiersWith({ focus: () => 1 })).toThrow(/"focus" must return a list/)
  expect(tiersWith({ tiers: [] })).toThrow(/at least one tier/)
  expect(tiersWith({ tiers: [{ within: 5, interval: 1 }] })).toThrow(/last tier/)
  expect(tiersWith({ tiers: [5, 5, undefined].map((within) => ({ within, interval: 1 })) })).toThrow(
    /tiers\[1\].within/,
  )
  expect(() => createTierSystem(world, options)({})).toThrow(/another world/)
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
