import { addComponent, addEntity, getAllEntities, removeEntity } from 'bitecs'
import { createSnapshotDeserializer, createSnapshotSerializer } from 'bitecs/serialization'
import {
  addBehavior,
  agentKey,
  compileTree,
  discardBehaviors,
  entityState,
  FAILURE,
  getStatus,
  hasBehavior,
  hashState,
  loadBehaviors,
  readBlackboard,
  reloadTree,
  RUNNING,
  saveBehaviors,
  SaveError,
  sharedKey,
  SUCCESS,
} from 'hordetree'
import { expect, test } from 'vitest'
import { busyChase, chase } from '../support/chase.ts'
import { documentOf, logged, node, stage } from '../support/trees.ts'

const include = { entities: entityState() }

test('any cut or changed byte is refused by name, and the world is untouched', () => {
  const { world, log, tick } = busyChase()
  const bytes = saveBehaviors(world)
  tick()
  const before = hashState(world)
  for (let at = 0; at < bytes.length; at++) {
    expect(() => loadBehaviors(world, bytes.subarray(0, at))).toThrow('cut short')
    expect(() => loadBehaviors(world, bytes.with(at, bytes[at] ^ (1 << (at % 8))))).toThrow(SaveError)
  }
  expect(() => loadBehaviors(world, bytes.with(4, 4))).toThrow('version 4, and this hordetree reads up to 3')
  expect(() => loadBehaviors(world, bytes.with(99, 0))).toThrow('its checksum is wrong')
  expect(() => loadBehaviors(world, new TextEncoder().encode('{"version":1}'))).toThrow('no hordetree save')
  expect(() => loadBehaviors(world, [...bytes])).toThrow('the Uint8Array that saveBehaviors returned')
  expect([hashState(world), log.filter((line) => !line.startsWith('tick'))]).toEqual([before, []])
  // As Node gives a small file: a view into a larger buffer, at any offset.
  expect(loadBehaviors(world, Buffer.concat([Buffer.of(1), bytes]).subarray(1))).toEqual({ dropped: [], missing: [] })
})

test('a save that does not fit the world is refused by name, and the world is untouched', () => {
  const bytes = saveBehaviors(busyChase().world, { include: { Position: { x: new Float32Array(9) } } })
  const { world, tree, spawn } = chase()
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
  expect(load({ include: { Position: { x: ['far'] } } })).toThrow('Only numbers can be included')
  expect(hashState(world)).toBe(before)
  const stranger = stage(node('succeed'))
  expect(() => loadBehaviors(stranger.world, bytes)).toThrow('agents of the tree "test". Give it in "trees"')
})

test("a save is refused if a bound array is too short for its agents, or its trees' keys clash with the world's", () => {
  const { world: from, tree } = busyChase()
  const bytes = saveBehaviors(from, { include })
  for (const [options, message] of [
    [{ bind: { health: new Float32Array(2) } }, 'The array bound to "health" has 2 entries, too few for entity 2'],
    [{ blackboard: { leader: { type: 'bool', scope: 'shared' } } }, 'The key "leader" is shared entity'],
  ]) {
    const { world, spawn } = stage('succeed', options)
    spawn()
    const before = hashState(world, { include })
    expect(() => loadBehaviors(world, bytes, { trees: [tree], include })).toThrow(message)
    expect(hashState(world, { include })).toBe(before)
  }
})

test('after a reload, a load that is given the old tree runs the new revision', () => {
  const { world, tree, log, a, tick } = busyChase()
  const bytes = saveBehaviors(world)
  reloadTree(world, documentOf('fail'))
  log.length = 0
  const { dropped } = loadBehaviors(world, bytes, { trees: [tree] })
  tick()
  expect([dropped.map(({ node }) => node), log, getStatus(world, a)]).toEqual([['Chase', 'Chase'], [], FAILURE])
})

test('a load counts who is inside a semaphore under the name that it has today', () => {
  const queue = (name) => node('semaphore', { name }, node('wait', { seconds: 9 }))
  const [from, to] = [stage(queue('gate')), stage(queue('door'))]
  from.spawn()
  from.tick()
  loadBehaviors(to.world, saveBehaviors(from.world, { include }), { trees: [to.tree], include })
  to.spawn()
  to.tick()
  expect([1, 2].map((eid) => getStatus(to.world, eid))).toEqual([RUNNING, FAILURE])
})

test("ids are remapped with the map of bitECS's own snapshot, in keys too", () => {
  const from = busyChase()
  const gone = addEntity(from.world)
  from.foe.set(from.b, gone)
  removeEntity(from.world, gone)
  const Marked = {}
  for (const eid of [from.a, from.b, addEntity(from.world)]) addComponent(from.world, eid, Marked)
  sharedKey(from.world, from.tree, 'leader', 'entity').set(from.b)
  agentKey(from.world, from.tree, 'pack', 'object').set(from.a, {})
  const entities = createSnapshotSerializer(from.world, [Marked], new ArrayBuffer(1000))()

  const { world, tree, log, tick } = chase()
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

test('what a patch has added to `include` is left as it is, and named', () => {
  const { world } = busyChase()
  const bytes = saveBehaviors(world, { include: { hero: { lives: 3 }, ...include } })
  const hero = { lives: 0, coins: 7 }
  const { missing } = loadBehaviors(world, bytes, {
    include: { hero, Mana: new Uint8Array(4), entities: entityState({ Cursed: {} }) },
  })
  expect([hero, missing]).toEqual([{ lives: 3, coins: 7 }, ['hero.coins', 'Mana', 'entities.Cursed']])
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
  const from = chase()
  sharedKey(from.world, declaring('i32'), 'rage', 'i32').set(4)
  const eid = from.spawn(declaring('i32'))
  const withBoss = saveBehaviors(from.world)
  removeEntity(from.world, eid)

  const { world } = chase()
  expect(() => loadBehaviors(world, withBoss, { trees: [declaring('bool')] })).toThrow('does not exist')
  loadBehaviors(world, saveBehaviors(from.world))
  expect(hashState(world)).toBe(hashState(from.world))
  expect(sharedKey(world, declaring('f32'), 'rage', 'f32').get()).toBe(4)
})
