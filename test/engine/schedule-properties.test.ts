import { removeEntity } from 'bitecs'
import fc from 'fast-check'
import { removeBehavior, setTickInterval } from 'hordetree'
import { describe, expect, test } from 'vitest'
import { horde, range, spread } from '../support/horde.ts'
import { BACKENDS } from '../support/trees.ts'

describe.each(BACKENDS)('whatever the game does (%s)', (backend) => {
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
    const scene = horde(backend, { budget, onTick: () => inLeaf.splice(0).forEach(apply) })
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
      const { world, spawn, ids } = horde(backend, { budget: { agents: 3 } })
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
