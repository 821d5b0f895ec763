import {
  addComponent,
  addEntity,
  entityExists,
  getAllEntities,
  hasComponent,
  observe,
  onAdd,
  removeEntity,
} from 'bitecs'
import { createSnapshotDeserializer, createSnapshotSerializer } from 'bitecs/serialization'
import fc from 'fast-check'
import {
  action,
  addBehavior,
  agentKey,
  compileTree,
  createSnapshot,
  discardBehaviors,
  entityState,
  getStatus,
  groupKey,
  hasBehavior,
  hashState,
  loadBehaviors,
  promiseAction,
  readBlackboard,
  reloadTree,
  RUNNING,
  saveBehaviors,
  SaveError,
  setTickInterval,
  sharedKey,
  SUCCESS,
} from 'hordetree'
import { describe, expect, test } from 'vitest'
import { trees } from '../support/random-trees.ts'
import { BACKENDS, documentOf, logged, node, stage } from '../support/trees.ts'
import { troupe, troupeDocument } from '../support/troupe.ts'

const RUNS = { seed: 5, numRuns: 60 }
const include = { entities: entityState() }
const churn = { churn: true }
const scenes = fc.record({
  root: trees(30, { dice: true }),
  at: fc.integer({ min: 0, max: 20 }),
  budget: fc.constantFrom(undefined, { agents: 4 }),
})

describe.each(BACKENDS)('%s', (backend) => {
  const other = BACKENDS.find((each) => each !== backend)

  test('a save made at any tick goes on as the original does, in a fresh world on the other back end', () => {
    fc.assert(
      fc.property(scenes, ({ root, at, budget }) => {
        const original = troupe(troupeDocument(root), { backend, budget, seed: 3 })
        original.populate()
        original.run(0, at, churn)
        const copy = troupe(troupeDocument(root), { backend: other, budget })
        const bytes = saveBehaviors(original.world, { include })
        expect(loadBehaviors(copy.world, bytes, { trees: [copy.tree], include })).toEqual({ dropped: [], missing: [] })
        expect(copy.log).toEqual([])
        expect(copy.run(at, at + 15, churn)).toEqual(original.run(at, at + 15, churn))
        expect(hashState(copy.world, { include })).toBe(hashState(original.world, { include }))
      }),
      RUNS,
    )
  })

  test('a world that is rolled back from another future goes on as one that never left', () => {
    fc.assert(
      fc.property(scenes, ({ root, at, budget }) => {
        const [steady, wayward] = [0, 1].map(() => troupe(troupeDocument(root), { backend, budget }))
        for (const each of [steady, wayward]) each.populate()
        const snapshot = createSnapshot(wayward.world, { include })
        for (const each of [steady, wayward]) each.run(0, at, churn)
        snapshot.capture()
        // Enough to make the columns grow, and a tree that the other world never sees.
        wayward.populate(70)
        addBehavior(
          wayward.world,
          addEntity(wayward.world),
          wayward.compile({ ...troupeDocument(node('A')), name: 'stray' }),
          { interval: 5 },
        )
        wayward.run(100, 108, churn)
        expect(hashState(wayward.world, { include })).not.toBe(hashState(steady.world, { include }))
        snapshot.restore()
        expect([wayward.log, hashState(wayward.world, { include })]).toEqual([[], hashState(steady.world, { include })])
        expect(wayward.run(at, at + 15, churn)).toEqual(steady.run(at, at + 15, churn))
      }),
      RUNS,
    )
  })
})

const KEYS = {
  health: { type: 'f32', default: 100 },
  foe: { type: 'entity' },
  leader: { type: 'entity', scope: 'shared' },
  rally: { type: 'vec2', scope: 'group' },
  pack: { type: 'object' },
}

function scene(options) {
  const log = []
  const staged = stage(node('sequence', node('wait', { seconds: 1 }), 'Chase'), {
    nodes: { Chase: logged(log, 'Chase') },
    blackboard: KEYS,
    ...options,
  })
  return { ...staged, log, foe: agentKey(staged.world, staged.tree, 'foe', 'entity') }
}

function busyScene() {
  const made = scene()
  const [a, b] = [made.spawn(), made.spawn()]
  made.foe.set(a, b)
  made.tick()
  made.tick()
  made.log.length = 0
  return { ...made, a, b }
}

test('the hash notices a change to any kind of state', () => {
  const { world, tree, a, b, foe, tick } = busyScene()
  const Position = { x: new Float32Array(9), score: 0 }
  const changes = [
    () => {},
    () => tick(0),
    () => foe.set(b, a),
    () => groupKey(world, tree, 'rally', 'vec2').set(3, { x: 0, y: 1 }),
    () => sharedKey(world, tree, 'leader', 'entity').set(a),
    () => removeEntity(world, addEntity(world)),
    () => (Position.x[4] = 1),
    () => Position.score++,
  ]
  const hashes = changes.map((change) => (change(), hashState(world, { include: { Position } })))
  expect(new Set(hashes).size).toBe(changes.length)
})

test('any cut or changed byte is refused by name, and the world is untouched', () => {
  const { world, log, tick } = busyScene()
  const bytes = saveBehaviors(world)
  tick()
  const before = hashState(world)
  for (let at = 0; at < bytes.length; at++) {
    expect(() => loadBehaviors(world, bytes.subarray(0, at))).toThrow('cut short')
    expect(() => loadBehaviors(world, bytes.with(at, bytes[at] ^ (1 << (at % 8))))).toThrow(SaveError)
  }
  expect(() => loadBehaviors(world, bytes.with(4, 2))).toThrow('version 2, and this hordetree reads up to 1')
  expect(() => loadBehaviors(world, bytes.with(99, 0))).toThrow('its checksum is wrong')
  expect(() => loadBehaviors(world, new TextEncoder().encode('{"version":1}'))).toThrow('no hordetree save')
  expect(() => loadBehaviors(world, [...bytes])).toThrow('the Uint8Array that saveBehaviors returned')
  expect([hashState(world), log.filter((line) => !line.startsWith('tick'))]).toEqual([before, []])
  // As Node gives a small file: a view into a larger buffer, at any offset.
  expect(loadBehaviors(world, Buffer.concat([Buffer.of(1), bytes]).subarray(1))).toEqual({ dropped: [], missing: [] })
})

test('a save that does not fit the world is refused by name, and the world is untouched', () => {
  const bytes = saveBehaviors(busyScene().world, { include: { Position: { x: new Float32Array(9) } } })
  const { world, tree, spawn } = scene()
  spawn()
  const before = hashState(world)
  const load = (options) => () => loadBehaviors(world, bytes, options)
  expect(load()).toThrow('Entity 2 runs a tree in the save, but does not exist')
  expect(load({ entityMap: new Map([[1, 1]]) })).toThrow('"entityMap" lacks it')
  expect(
    load({
      entityMap: new Map([
        [1, 1],
        [2, 1],
      ]),
    }),
  ).toThrow('two agents the id 1')
  expect(load({ tree })).toThrow('has no option "tree"')
  expect(load({ trees: tree })).toThrow('must be a list')
  expect(load({ include: { Position: { x: new Float32Array(5) } } })).toThrow('"Position.x" has 5 entries')
  expect(load({ include: { Position: { x: [] } } })).toThrow('Only typed arrays and numbers')
  expect(hashState(world)).toBe(before)
  const stranger = stage(node('succeed'))
  expect(() => loadBehaviors(stranger.world, bytes)).toThrow('agents of the tree "test". Give it in "trees"')
})

test("ids are remapped with the map of bitECS's own snapshot, in keys too", () => {
  const from = busyScene()
  const gone = addEntity(from.world)
  from.foe.set(from.b, gone)
  removeEntity(from.world, gone)
  const Marked = {}
  for (const eid of [from.a, from.b, addEntity(from.world)]) addComponent(from.world, eid, Marked)
  sharedKey(from.world, from.tree, 'leader', 'entity').set(from.b)
  agentKey(from.world, from.tree, 'pack', 'object').set(from.a, {})
  const entities = createSnapshotSerializer(from.world, [Marked], new ArrayBuffer(1000))()

  const { world, tree, log, tick } = scene()
  for (let count = 0; count < 5; count++) addEntity(world)
  removeEntity(world, 4)
  const entityMap = createSnapshotDeserializer(world, [Marked])(entities)
  loadBehaviors(world, saveBehaviors(from.world), { trees: [tree], entityMap })
  const [a, b] = [from.a, from.b].map((eid) => entityMap.get(eid))
  expect(readBlackboard(world, a)).toMatchObject({ foe: b, leader: b, pack: undefined })
  expect([readBlackboard(world, b).foe, hasBehavior(world, 1)]).toEqual([undefined, false])
  tick()
  expect(log).toEqual([`tick Chase ${a}`, `tick Chase ${b}`])
})

test('a rollback across a death and a spawn brings back the same entity, and fires no stop', () => {
  const { world, log, a, b, foe, spawn, tick } = busyScene()
  const [Armed, Stunned] = [{}, {}]
  addComponent(world, b, Armed)
  const snapshot = createSnapshot(world, { include: { entities: entityState({ Armed }) } })
  removeEntity(world, b)
  const [heir, extra] = [spawn(), spawn()]
  addComponent(world, heir, Stunned)
  tick()
  tick()
  expect([heir, foe.get(a)]).toEqual([b, undefined])
  log.length = 0
  snapshot.restore()
  expect([log, foe.get(a), entityExists(world, extra)]).toEqual([[], b, false])
  expect([Armed, Stunned].map((component) => hasComponent(world, b, component))).toEqual([true, false])
  tick()
  expect([log, addEntity(world)]).toEqual([[`tick Chase ${a}`, `tick Chase ${b}`], extra])
})

test('after discardBehaviors, the game can remove entities without a stop, and semaphores are free', () => {
  const log = []
  const { world, spawn, tick } = stage(node('semaphore', { name: 'door' }, 'A'), { nodes: { A: logged(log, 'A') } })
  spawn()
  tick()
  discardBehaviors(world)
  for (const eid of getAllEntities(world)) removeEntity(world, eid)
  spawn()
  tick()
  expect(log).toEqual(['start A 1', 'tick A 1', 'start A 1', 'tick A 1'])
})

test('a promise that a load or a rollback has lost is asked for again on the next tick', () => {
  const signals = []
  const Ask = promiseAction({ start: (_world, _eid, _params, signal) => new Promise(() => signals.push(signal)) })
  const { world, spawn, tick } = stage('Ask', { nodes: { Ask } })
  const eid = spawn()
  tick()
  loadBehaviors(world, saveBehaviors(world))
  expect(signals).toHaveLength(1)
  tick()
  const snapshot = createSnapshot(world, { include })
  snapshot.restore()
  tick()
  expect(signals).toHaveLength(2)
  removeEntity(world, eid)
  snapshot.restore()
  tick()
  expect(signals.map(({ aborted }) => aborted)).toEqual([false, true, false])
})

test("a bound key stays the game's, and none of this can be done from a leaf or across a reload", () => {
  const health = new Float32Array(9).fill(50)
  const { world, tree, spawn } = scene({ bind: { health } })
  const eid = spawn()
  const [bytes, snapshot] = [saveBehaviors(world), createSnapshot(world)]
  health[eid] = 7
  loadBehaviors(world, bytes)
  snapshot.restore()
  expect(readBlackboard(world, eid).health).toBe(7)
  reloadTree(world, documentOf(node('wait', { seconds: 2 }), { name: tree.name }))
  expect(() => snapshot.restore()).toThrow('reloaded since')

  const meddler = stage('A', { nodes: { A: action({ tick: (inner) => (saveBehaviors(inner), RUNNING) }) } })
  meddler.spawn()
  expect(meddler.tick).toThrow('Saving cannot be done from inside a node')
})

test('what a patch has added to `include` is left as it is, and named', () => {
  const { world } = busyScene()
  const bytes = saveBehaviors(world, { include: { hero: { lives: 3 }, ...include } })
  const hero = { lives: 0, coins: 7 }
  const { missing } = loadBehaviors(world, bytes, {
    include: { hero, Mana: new Uint8Array(4), entities: entityState({ Cursed: {} }) },
  })
  expect([hero, missing]).toEqual([{ lives: 3, coins: 7 }, ['hero.coins', 'Mana', 'entities.Cursed']])
})

test.each(['load', 'restore'])("the game's observers of new entities spoil no %s", (how) => {
  const { world, tree, log, tick } = scene()
  const Health = { points: new Uint8Array(9) }
  observe(world, onAdd(Health), (eid) => {
    Health.points[eid] = 100
    addBehavior(world, eid, tree)
  })
  const eid = addEntity(world, Health)
  Health.points[eid] = 7
  tick()
  tick()
  const options = { include: { Health, entities: entityState({ Health }) } }
  const [bytes, snapshot] = [saveBehaviors(world, options), createSnapshot(world, options)]
  removeEntity(world, eid)
  log.length = 0
  if (how === 'load') loadBehaviors(world, bytes, options)
  else snapshot.restore()
  tick()
  expect([Health.points[eid], log]).toEqual([7, [`tick Chase ${eid}`]])
})

test('two trees of one name that differ in a param keep their own agents', () => {
  const { world, tick } = stage('succeed')
  const [slow, quick] = [9, 1].map((seconds) => compileTree(documentOf(node('wait', { seconds }))))
  for (const tree of [slow, quick]) addBehavior(world, addEntity(world), tree)
  tick()
  loadBehaviors(world, saveBehaviors(world), { trees: [quick, slow] })
  tick()
  expect([1, 2].map((eid) => getStatus(world, eid))).toEqual([RUNNING, SUCCESS])
})

test('a shared key outlasts a load that knows no tree with it, and a refused load declares nothing', () => {
  const declaring = (type) =>
    compileTree(documentOf('succeed', { name: 'boss', blackboard: { rage: { type, scope: 'shared' } } }))
  const from = scene()
  sharedKey(from.world, declaring('i32'), 'rage', 'i32').set(4)
  const eid = from.spawn(declaring('i32'))
  const withBoss = saveBehaviors(from.world)
  removeEntity(from.world, eid)

  const { world } = scene()
  expect(() => loadBehaviors(world, withBoss, { trees: [declaring('bool')] })).toThrow('does not exist')
  loadBehaviors(world, saveBehaviors(from.world))
  expect(hashState(world)).toBe(hashState(from.world))
  expect(sharedKey(world, declaring('f32'), 'rage', 'f32').get()).toBe(4)
})

test("undoing a world's first interval leaves no trace in the hash", () => {
  const [steady, wayward] = [busyScene(), busyScene()]
  const snapshot = createSnapshot(wayward.world)
  setTickInterval(wayward.world, wayward.a, 3)
  wayward.tick()
  snapshot.restore()
  for (const { spawn } of [steady, wayward]) spawn()
  expect(hashState(wayward.world)).toBe(hashState(steady.world))
})
