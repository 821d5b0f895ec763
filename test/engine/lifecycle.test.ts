import {
  addComponent,
  addEntity,
  createEntityIndex,
  createWorld,
  entityExists,
  hasComponent,
  Not,
  observe,
  onRemove,
  query,
  removeComponent,
  removeEntity,
  resetWorld,
  withVersioning,
} from 'bitecs'
import {
  action,
  addBehavior,
  agentKey,
  compileTree,
  composite,
  createBehaviorSystem,
  decorator,
  FAILURE,
  getActivePath,
  getStatus,
  hasBehavior,
  removeBehavior,
  RUNNING,
  SUCCESS,
} from 'hordetree'
import * as core from 'hordetree/core'
import { describe, expect, test } from 'vitest'
import { runtimeOf } from '../../src/engine/runtime/runtime.ts'
import { BACKENDS, documentOf, logged, node, stage } from '../support/trees.ts'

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

  test("a user's decorator gets one stop when its child's stop despawns the agent", () => {
    const log = []
    const wrap = decorator({
      tick: (_world, _eid, _params, ctx) => ctx.tickChild(0),
      stop: () => void log.push('stop wrap'),
    })
    const { world, spawn, tick } = stage(node('wrap', 'A'), {
      backend,
      nodes: { wrap, A: logged(log, 'A', { stop: removeEntity }) },
    })
    spawn()
    tick()
    removeBehavior(world, 1)
    expect(log.slice(2)).toEqual(['halt A 1', 'stop wrap'])
  })

  test('the engine lets go of the objects of an agent that is gone', () => {
    const { world, tree } = stage('succeed', { backend, blackboard: { cargo: { type: 'object' } } })
    const cargo = {}
    const isHeld = () =>
      runtimeOf(world).roster.stores.some(({ cells }) => cells.some(({ data }) => data.includes(cargo)))
    addBehavior(world, addEntity(world), tree, { values: { cargo } })
    expect(isHeld()).toBe(true)
    removeEntity(world, 1)
    expect(isHeld()).toBe(false)
  })

  test('a stop that changes tags leaves no dead entity in queries that are older than the system', () => {
    const [Enemy, Attacking, Resting] = [{}, {}, {}]
    const world = createWorld()
    const idle = () => [...query(world, [Enemy, Not(Attacking)]), ...query(world, [Resting])]
    idle()
    const system = createBehaviorSystem(world)
    const A = logged([], 'A', {
      start: (_, eid) => addComponent(world, eid, Attacking),
      stop: (_, eid) => [removeComponent(world, eid, Attacking), addComponent(world, eid, Resting)],
    })
    addBehavior(world, addEntity(world, Enemy), compileTree(documentOf('A'), { backend, nodes: { A } }))
    system(world, 1)
    removeEntity(world, 1)
    expect(idle()).toEqual([])
  })

  test("an entity on its way out takes no tree and no key, so its id's next owner inherits neither", () => {
    const { world, tree, spawn } = stage('succeed', { backend, blackboard: { foe: { type: 'entity' } } })
    const foe = agentKey(world, tree, 'foe', 'entity')
    const [watcher, doomed, Stunned] = [spawn(), spawn(), {}]
    addComponent(world, doomed, Stunned)
    observe(world, onRemove(Stunned), (eid) => [addBehavior(world, eid, tree), foe.set(watcher, eid)])
    removeEntity(world, doomed)
    expect([addEntity(world), hasBehavior(world, doomed), foe.get(watcher)]).toEqual([doomed, false, undefined])
    addBehavior(world, doomed, tree)
    expect(hasBehavior(world, doomed)).toBe(true)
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

  test('two worlds share nothing but the tree', () => {
    const blackboard = { count: { type: 'i32', scope: 'shared' } }
    const root = node('sequence', node('set', { key: 'count', value: 'count + 1' }), node('wait', { seconds: 2 }))
    const [first, second] = [stage(root, { backend, blackboard }), stage('succeed')]
    first.spawn()
    second.spawn(first.tree)
    for (let tick = 0; tick < 6; tick++) first.tick()
    second.tick()
    removeEntity(first.world, 1)
    expect(core.sharedKey(first.world, first.tree, 'count', 'i32').get()).toBe(2)
    expect(core.readBlackboard(second.world, 1)).toEqual({ count: 1 })
    expect(getStatus(second.world, 1)).toBe(RUNNING)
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
    for (let tenth = 0; tenth < 10; tenth++) {
      expect(Math.abs(drawn.filter((value) => Math.floor(value * 10) === tenth).length - 1000)).toBeLessThan(120)
    }
  })

  test("a user's composite gets start and stop, and its started children are halted first", () => {
    const log = []
    const firstOnly = composite({
      children: 2,
      start: () => void log.push('start parent'),
      tick(_world, _eid, _params, ctx) {
        ctx.tickChild(0)
        ctx.tickChild(1)
        if (ctx.now === 2) return FAILURE
        ctx.haltChild(1)
        log.push([ctx.isChildStarted(0), ctx.isChildStarted(1)].join())
        return RUNNING
      },
      stop: (_world, _eid, _params, aborted) => void log.push(`stop parent ${aborted}`),
    })
    const { spawn, tick } = stage(node('firstOnly', 'A', 'B'), {
      backend,
      nodes: { firstOnly, A: logged(log, 'A'), B: logged(log, 'B') },
    })
    spawn()
    tick()
    expect(log.splice(0)).toEqual([
      'start parent',
      'start A 1',
      'tick A 1',
      'start B 1',
      'tick B 1',
      'halt B 1',
      'true,false',
    ])
    tick()
    expect(log).toEqual(['tick A 1', 'start B 1', 'tick B 1', 'halt A 1', 'halt B 1', 'stop parent false'])
  })

  test('the core runs without an ECS', () => {
    const log = []
    const world = {}
    const system = core.createBehaviorSystem(world)
    const blackboard = { friend: { type: 'entity' } }
    const tree = core.compileTree(documentOf('A', { blackboard }), { backend, nodes: { A: logged(log, 'A') } })
    core.addBehavior(world, 0, tree)
    core.addBehavior(world, 5, tree)
    const friend = core.agentKey(world, tree, 'friend', 'entity')
    friend.set(5, 0)
    system(world, 1)
    expect(friend.get(5)).toBe(0)
    core.forgetEntity(world, 0)
    expect([friend.get(5), log.at(-1)]).toEqual([undefined, 'halt A 0'])
  })
})

describe('misuse is refused by name', () => {
  test.each([-1, NaN, Infinity, undefined, '1'])('dt %s, and the clock stays put', (dt) => {
    const times = []
    const { world, tree } = stage('A', {
      nodes: { A: action({ tick: (_w, _e, _p, ctx) => (times.push(ctx.now), RUNNING) }) },
    })
    const other = createWorld()
    const system = createBehaviorSystem(other)
    addBehavior(other, addEntity(other), tree)
    expect(() => system(other, dt)).toThrow('dt must be a finite number of seconds')
    expect(() => system(world, 1)).toThrow('belongs to another world')
    system(other, 0)
    expect(times).toEqual([0])
  })

  test('versioned ids', () => {
    expect(() => createBehaviorSystem(createWorld(createEntityIndex(withVersioning(8))))).toThrow('withVersioning')
  })

  test('wrong worlds, entities and trees', () => {
    const { world, tree, tick } = stage('succeed')
    expect(() => createBehaviorSystem({})).toThrow('hordetree/core')
    expect(() => createBehaviorSystem(world)).toThrow('already has a behaviour system')
    expect(() => addBehavior(createWorld(), 1, tree)).toThrow('Call createBehaviorSystem(world) first')
    expect(() => addBehavior(world, 9, tree)).toThrow('Entity 9 does not exist')
    expect(() => addBehavior(world, undefined, tree)).toThrow('An entity id must be a whole number')
    expect(() => addBehavior(world, addEntity(world), documentOf('succeed'))).toThrow(
      'Expected a tree from compileTree',
    )
    resetWorld(world)
    expect(tick).toThrow('resetWorld')
  })

  test('ticking from inside a leaf', () => {
    const { spawn, tick } = stage('A', { nodes: { A: action({ tick: () => tick() }) } })
    spawn()
    expect(tick).toThrow('cannot be run from inside one of its own nodes')
  })
})
