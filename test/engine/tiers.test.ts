import { addEntity } from 'bitecs'
import { createSnapshot, createTierSystem, setTickInterval } from 'hordetree'
import { describe, expect, test } from 'vitest'
import { horde, range } from '../support/horde.ts'
import { BACKENDS, stage } from '../support/trees.ts'

describe.each(BACKENDS)('%s', (backend) => {
  const tiers = [{ within: 10, interval: 1 }, { within: 20, interval: 2 }, { interval: 6 }]

  function field(places, options) {
    const scene = horde(backend)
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
    setTickInterval(world, agents[0], 6)
    system.enabled = false
    expect(intervals()).toEqual([6, 1, 3])
    system.enabled = true
    expect(intervals()).toEqual([2, 6, 3])
  })

  test('a large world is sorted over eight calls', () => {
    const { intervals } = field(range(9000).map(() => [50]))
    // An eighth of 9,003 ids, of which the first three are no agents.
    const far = (calls) => intervals(calls).filter((interval) => interval === 6).length
    expect([far(1), far(7)]).toEqual([1123, 9000])
  })

  test('after a rollback it goes on with the ids that it had come to', () => {
    const { world, system, intervals } = field(range(3000).map(() => [50]))
    const snapshot = createSnapshot(world)
    system(world)
    snapshot.restore()
    expect(intervals().map((interval) => interval === 6)).toEqual(range(3000).map((index) => index < 1021))
  })
})

test('bad options are refused by name', () => {
  const { world } = stage('succeed')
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
