import {
  addComponent,
  addEntity,
  addPrefab,
  createWorld,
  Not,
  observe,
  onRemove,
  query,
  removeComponent,
  removeEntity,
  resetWorld,
} from 'bitecs'
import {
  action,
  addBehavior,
  agentKey,
  compileTree,
  createBehaviorSystem,
  getStatus,
  hasBehavior,
  readBlackboard,
  RUNNING,
} from 'hordetree'
import * as core from 'hordetree/core'
import { describe, expect, test } from 'vitest'
import { BACKENDS, documentOf, logged, node, stage } from '../support/trees.ts'

describe.each(BACKENDS)('%s', (backend) => {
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

  test('keys point at an entity until its stops are over, and not after, even if a stop set them', () => {
    const seen = []
    const stop = (_world, eid) => [seen.push(foe.get(watcher)), foe.set(mourner, eid)]
    const { world, tree, spawn, tick } = stage('A', {
      backend,
      blackboard: { foe: { type: 'entity' } },
      nodes: { A: logged([], 'A', { stop }) },
    })
    const foe = agentKey(world, tree, 'foe', 'entity')
    const [watcher, mourner, doomed] = [spawn(), spawn(), spawn()]
    foe.set(watcher, doomed)
    tick()
    removeEntity(world, doomed)
    expect([seen, spawn(), foe.get(watcher), foe.get(mourner)]).toEqual([[doomed], doomed, undefined, undefined])
  })

  test('a key can point at a prefab that is older than the system, until that is removed', () => {
    const world = createWorld()
    const prefab = addPrefab(world)
    createBehaviorSystem(world)
    const tree = compileTree(documentOf('succeed', { blackboard: { brood: { type: 'entity' } } }), { backend })
    const eid = addEntity(world)
    addBehavior(world, eid, tree, { values: { brood: prefab } })
    expect(readBlackboard(world, eid).brood).toBe(prefab)
    removeEntity(world, prefab)
    expect(readBlackboard(world, eid).brood).toBeUndefined()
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

  test('in the core, an entity that a stop forgets during a tree swap does not get the new tree', () => {
    const log = []
    const world = {}
    const system = core.createBehaviorSystem(world)
    const tree = core.compileTree(documentOf('A'), {
      backend,
      nodes: { A: logged(log, 'A', { stop: core.forgetEntity }) },
    })
    core.addBehavior(world, 5, tree)
    system(world, 1)
    core.addBehavior(world, 5, tree)
    system(world, 1)
    expect([log, core.hasBehavior(world, 5)]).toEqual([['start A 5', 'tick A 5', 'halt A 5'], false])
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
