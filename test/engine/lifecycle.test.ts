import { addComponent, addEntity, entityExists, hasComponent, query, removeEntity } from 'bitecs'
import {
  action,
  addBehavior,
  agentKey,
  getActivePath,
  getStatus,
  hasBehavior,
  removeBehavior,
  RUNNING,
  SUCCESS,
} from 'hordetree'
import { describe, expect, test } from 'vitest'
import { runtimeOf } from '../../src/engine/runtime/runtime.ts'
import { BACKENDS, logged, node, stage } from '../support/trees.ts'

describe.each(BACKENDS)('%s', (backend) => {
  test('status and active path can be read', () => {
    const log = []
    const root = node('sequence', 'succeed', node('parallel', node('invert', 'A'), node('wait', { seconds: 1 })))
    const { world, spawn, tick } = stage(root, { backend, nodes: { A: logged(log, 'A') } })
    const eid = spawn()
    const path = () => getActivePath(world, eid).map(({ id, depth }) => `${depth} ${id}`)
    expect([getStatus(world, eid), path()]).toEqual([undefined, []])
    tick()
    expect([getStatus(world, eid), path()]).toEqual([
      RUNNING,
      ['0 sequence', '1 parallel', '2 invert', '3 A', '2 wait'],
    ])
    tick()
    expect(path()).toEqual(['0 sequence', '1 parallel', '2 invert', '3 A'])
    removeBehavior(world, eid)
    expect([getStatus(world, eid), path(), hasBehavior(world, eid)]).toEqual([undefined, [], false])
  })

  test('removeEntity halts at once, left to right, while components can be read', () => {
    const log = []
    const Health = {}
    const stop = (world, eid) => log.push(hasComponent(world, eid, Health))
    const nodes = { A: logged(log, 'A', { stop }), B: logged(log, 'B', { stop }) }
    const { world, spawn, tick } = stage(node('parallel', 'A', 'B'), { backend, nodes })
    addComponent(world, spawn(), Health)
    tick()
    log.length = 0
    removeEntity(world, 1)
    expect(log).toEqual(['halt A 1', true, 'halt B 1', true])
  })

  test.each([
    ['start', ['start A 1', 'halt A 1']],
    ['tick', ['start A 1', 'tick A 1', 'halt A 1']],
    ['stop', ['start A 1', 'tick A 1', 'stop A 1']],
  ])('an agent that despawns itself in %s ends its pass there', (hook, events) => {
    const log = []
    const hooks = { tick: () => SUCCESS }
    hooks[hook] = (world, eid) => {
      if (eid === 1) removeEntity(world, eid)
      return SUCCESS
    }
    const { spawn, tick } = stage(node('sequence', 'A', 'B'), {
      backend,
      nodes: { A: logged(log, 'A', hooks), B: logged(log, 'B') },
    })
    spawn()
    spawn()
    tick()
    expect(log).toEqual([...events, 'start A 2', 'tick A 2', 'stop A 2', 'start B 2', 'tick B 2'])
  })

  test.each([
    ['removeEntity', ({ world }) => removeEntity(world, 1)],
    ['removeBehavior', ({ world }) => removeBehavior(world, 1)],
    ['a tree swap', ({ world, tree }) => addBehavior(world, 1, tree)],
    ['a timeout', ({ tick }) => tick()],
  ])('a despawn in the middle of a halt by %s stops the rest while the entity exists', (_, halt) => {
    const log = []
    function stop(world, eid) {
      log.push(entityExists(world, eid))
      query(world, [{}])
      removeEntity(world, eid)
    }
    const nodes = Object.fromEntries(['A', 'B', 'C'].map((name) => [name, logged(log, name, { stop })]))
    const scene = stage(node('timeout', { seconds: 1 }, node('parallel', 'A', 'B', 'C')), { backend, nodes })
    scene.spawn()
    scene.tick()
    halt(scene)
    scene.tick()
    expect(log.slice(-6)).toEqual(['halt A 1', true, 'halt B 1', true, 'halt C 1', true])
    expect(hasBehavior(scene.world, 1)).toBe(false)
  })

  test('the engine lets go of the objects of an agent that is gone', () => {
    const { world, tree } = stage('succeed', { backend, blackboard: { cargo: { type: 'object' } } })
    const cargo = {}
    const isHeld = () =>
      runtimeOf(world).roster.homes.stores.some(({ cells }) => cells.some(({ data }) => data.includes(cargo)))
    addBehavior(world, addEntity(world), tree, { values: { cargo } })
    expect(isHeld()).toBe(true)
    removeEntity(world, 1)
    expect(isHeld()).toBe(false)
  })

  test('an agent added during a tick begins on the next, and keeps the keys that it was given', () => {
    const seen = []
    const nodes = {
      breed: action({
        params: { rank: { type: 'integer' } },
        tick(_world, eid, params) {
          if (params.rank === 0) for (let child = 1; child <= 200; child++) rank.set(spawn(), child)
          seen.push([eid, params.rank])
          return RUNNING
        },
      }),
    }
    const blackboard = { rank: { type: 'i32' } }
    const { world, tree, spawn, tick } = stage(node('breed', { rank: { key: 'rank' } }), { backend, nodes, blackboard })
    const rank = agentKey(world, tree, 'rank', 'i32')
    const parent = spawn()
    tick()
    expect(seen.splice(0)).toEqual([[parent, 0]])
    rank.set(parent, -1)
    tick()
    expect(seen).toEqual([[parent, -1], ...Array.from({ length: 200 }, (_, index) => [index + 2, index + 1])])
  })

  test('a reused id, and a second addBehavior, start clean', () => {
    const log = []
    const { world, tree, spawn, tick } = stage(node('limit', { times: 1 }, 'A'), {
      backend,
      nodes: { A: logged(log, 'A') },
    })
    spawn()
    tick()
    removeEntity(world, 1)
    expect(spawn()).toBe(1)
    tick()
    addBehavior(world, 1, tree)
    tick()
    const life = ['start A 1', 'tick A 1']
    expect(log).toEqual([...life, 'halt A 1', ...life, 'halt A 1', ...life])
  })

  test('the last agent takes the place of one that leaves, and one that is added in the same tick goes last', () => {
    const order = []
    const A = action({
      tick(_world, eid, _params, { now }) {
        if (now === 1 && eid === 1) {
          spawn()
          removeEntity(world, 2)
        }
        order.push(eid)
        return RUNNING
      },
    })
    const { world, spawn, tick } = stage('A', { backend, nodes: { A } })
    for (let agent = 0; agent < 4; agent++) spawn()
    tick()
    expect(order.splice(0)).toEqual([1, 3, 4])
    tick()
    expect(order).toEqual([1, 4, 3, 5])
  })

  test("removing another agent leaves the caller's params and state its own", () => {
    const seen = []
    const nodes = {
      duel: action({
        state: { self: 'i32' },
        start: (_world, eid, _params, ctx) => void (ctx.state.self = eid),
        tick(world, eid, _params, ctx) {
          if (ctx.now === 2) removeEntity(world, 2)
          seen.push(`tick ${eid}=${ctx.state.self}`)
          return RUNNING
        },
        stop: (_world, eid, _params, _aborted, ctx) => void seen.push(`halt ${eid}=${ctx.state.self}`),
      }),
    }
    const { spawn, tick } = stage('duel', { backend, nodes })
    spawn()
    spawn()
    tick()
    tick()
    expect(seen).toEqual(['tick 1=1', 'tick 2=2', 'halt 2=2', 'tick 1=1'])
  })
})
