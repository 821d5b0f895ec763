import {
  action,
  addBehavior,
  compileTree,
  createSnapshot,
  discardBehaviors,
  entityState,
  hashState,
  loadBehaviors,
  promiseAction,
  readBlackboard,
  reloadTree,
  removeBehavior,
  RUNNING,
  saveBehaviors,
  SaveError,
  sharedKey,
  SUCCESS,
} from 'hordetree'
import { expect, test } from 'vitest'
import { documentOf, node, stage } from '../support/trees.ts'

const nap = node('wait', { seconds: 9 })
const entities = entityState()
const NOTHING = { dropped: [], missing: [] }

test('a load refuses to skip a saved part, unless it is told to', () => {
  const { world, spawn } = stage(nap)
  spawn()
  const Position = { x: [70] }
  const bytes = saveBehaviors(world, { include: { entities, Position } })
  Position.x[0] = 380
  const hash = hashState(world)
  expect(() => loadBehaviors(world, bytes)).toThrow(
    new SaveError(
      'The save holds "Position", "entities", which this load would lose. Give each in "include", or name it in "leaveOut".',
    ),
  )
  expect(hashState(world)).toBe(hash)
  expect(loadBehaviors(world, bytes, { include: { entities, Position }, leaveOut: ['Position'] })).toEqual(NOTHING)
  expect(Position.x).toEqual([380])
})

test("a patched game's parts take what they can hold, and the rest is refused or named", () => {
  const { world } = stage(nap)
  const saved = { ammo: Int32Array.of(300), bag: { gold: 7, arrows: 5, old: new Uint8Array(1) } }
  const bytes = saveBehaviors(world, { include: { ...saved, entities: entityState({ Old: {} }) } })
  const include = { ammo: new Uint8Array(1), bag: { gold: 0, gems: 1 }, entities }
  expect(() => loadBehaviors(world, bytes, { include })).toThrow('cannot hold the 300')
  expect(include.bag.gold).toBe(0)
  include.ammo = [0]
  expect(loadBehaviors(world, bytes, { include })).toEqual({
    dropped: [],
    missing: ['bag.gems'],
    lost: ['bag.old', 'entities.Old'],
  })
  expect([include.ammo, include.bag]).toEqual([[300], { gold: 7, gems: 1, arrows: 5 }])
})

const hp = (type, more) => ({ blackboard: { hp: { type, ...more } } })
const words = (...values) => hp('enum', { values })
const bound = (data) => ({ bind: { hp: data } })

test.each([
  ['bound since', hp('f32'), 42, { ...hp('f32'), ...bound(new Float32Array(9)) }, 42, false],
  ['bound since, to too narrow an array', hp('i32'), 300, { ...hp('i32'), ...bound(new Uint8Array(9)) }, 0, true],
  ['no longer bound', { ...hp('f32'), ...bound(new Float32Array(9)) }, 42, hp('f32'), 0, true],
  ['gone', hp('f32'), 42, {}, undefined, true],
  ['now whole, and was', hp('f32'), 42, hp('i32'), 42, false],
  ['now whole', hp('f32'), 4.25, hp('i32'), 4, true],
  ['of another type', hp('f32'), 42, hp('bool'), false, true],
  ['an enum in another order', words('a', 'b'), 'b', words('b', 'c'), 'b', false],
  ['an enum without its word', words('a', 'b'), 'b', words('a', 'c'), 'a', true],
  ['an object', hp('object'), {}, hp('object'), undefined, true],
  ['an object, and empty', hp('object'), undefined, hp('object'), undefined, false],
])('a key that is %s arrives, or is named', (_, before, value, after, expected, isLost) => {
  const [first, later] = [stage(nap, before), stage(nap, after)]
  addBehavior(first.world, first.spawn(), first.tree, { values: { hp: value } })
  const include = { entities }
  const { lost } = loadBehaviors(later.world, saveBehaviors(first.world, { include }), { trees: [later.tree], include })
  expect([readBlackboard(later.world, 1).hp, lost]).toEqual([
    expected,
    isLost ? ['the key "hp" of the tree "test"'] : undefined,
  ])
})

test('a bound enum that was saved with its array keeps its word when the list has changed', () => {
  const [first, later] = [words('a', 'b'), words('a', 'new', 'b')].map((keys) => {
    const moods = new Uint8Array(9)
    return { ...stage(nap, { ...keys, ...bound(moods) }), include: { entities, moods } }
  })
  addBehavior(first.world, first.spawn(), first.tree, { values: { hp: 'b' } })
  const bytes = saveBehaviors(first.world, { include: first.include })
  expect(loadBehaviors(later.world, bytes, { trees: [later.tree], include: later.include })).toEqual(NOTHING)
  expect(readBlackboard(later.world, 1).hp).toBe('b')
})

test.each([
  ['object', {}, 'object'],
  ['f32', 3, 'string'],
])('a shared %s that cannot arrive is named', (type, value, later) => {
  const { world, tree, spawn } = stage(nap, hp(type, { scope: 'shared' }))
  spawn()
  sharedKey(world, tree, 'hp', type).set(value)
  const [include, trees] = [{ entities }, [compileTree(documentOf(nap, hp(later, { scope: 'shared' })))]]
  expect(loadBehaviors(stage(nap).world, saveBehaviors(world, { include }), { trees, include }).lost).toEqual([
    'the group or shared key "hp"',
  ])
})

test('a leaf whose start made an object starts again after a load, and gets no stop before that', () => {
  const log = []
  const Tour = action({
    state: { route: 'object' },
    start: (_world, _eid, _params, { state }) => void (state.route = ['a', 'b']),
    tick: (_world, eid, _params, { state }) => (
      log.push(eid + state.route.shift()),
      state.route.length > 0 ? RUNNING : SUCCESS
    ),
    stop: (_world, eid, _params, _aborted, { state }) => void log.push(`${eid} leaves ${state.route.length}`),
  })
  const { world, spawn, tick } = stage('Tour', { nodes: { Tour } })
  const [stays, goes] = [spawn(), spawn()]
  tick()
  expect(loadBehaviors(world, saveBehaviors(world))).toEqual({
    dropped: [stays, goes].map((entity) => ({ entity, tree: 'test', node: 'Tour' })),
    missing: [],
  })
  removeBehavior(world, goes)
  tick()
  tick()
  expect(log).toEqual(['1a', '2a', '1a', '1b', '1 leaves 0'])
})

test('a promise whose agent is dropped is aborted, unless a snapshot brings it back', () => {
  const signals = []
  const Hum = promiseAction({ start: (_world, _eid, _params, signal) => new Promise(() => signals.push(signal)) })
  const { world, spawn, tick } = stage('Hum', { nodes: { Hum } })
  const aborted = () => signals.map((signal) => signal.aborted)
  spawn()
  tick()
  const snapshot = createSnapshot(world, { include: { entities } })
  spawn()
  tick()
  snapshot.restore()
  expect(aborted()).toEqual([false, true])
  loadBehaviors(world, saveBehaviors(world))
  tick()
  expect(aborted()).toEqual([true, true, false])
  discardBehaviors(world)
  expect(aborted()).toEqual([true, true, true])
})

test('fields that have come to share an object each get their own values back', () => {
  const { world } = stage(nap)
  const same = [7]
  const unit = {
    home: { at: { x: 1 } },
    goal: { at: { x: 5 } },
    a: Int8Array.of(1),
    b: Int8Array.of(2),
    same,
    too: same,
  }
  const before = structuredClone(unit)
  const include = { unit }
  const [snapshot, bytes] = [createSnapshot(world, { include }), saveBehaviors(world, { include })]
  snapshot.restore()
  for (const putBack of [() => snapshot.restore(), () => loadBehaviors(world, bytes, { include })]) {
    Object.assign(unit, { goal: unit.home, b: unit.a })
    putBack()
    expect(unit).toEqual(before)
    expect(unit.too).toBe(same)
  }
})

test('a load names a shared value that only a tree without agents declares, and can no longer hold', () => {
  const boss = (values) =>
    compileTree(documentOf(nap, { blackboard: { phase: { type: 'enum', values, scope: 'shared' } } }))
  const [first, later] = [stage(nap), stage(nap)]
  sharedKey(first.world, boss(['calm', 'wild']), 'phase', 'enum').set('wild')
  const load = (values) => loadBehaviors(later.world, saveBehaviors(first.world), { trees: [boss(values)] })
  expect(load(['wild', 'calm'])).toEqual(NOTHING)
  expect(load(['calm']).lost).toEqual(['the group or shared key "phase"'])
})

test('a node that loses its start between a load and its next tick finds its object field empty', () => {
  const seen = []
  const base = { state: { notes: 'object' }, tick: (_, _eid, _params, { state }) => (seen.push(state.notes), RUNNING) }
  const think = action({ ...base, start: (_, _eid, _params, { state }) => void (state.notes = 'made') })
  const { world, spawn, tick } = stage('think', { nodes: { think } })
  spawn()
  tick()
  loadBehaviors(world, saveBehaviors(world))
  reloadTree(world, compileTree(documentOf('think'), { nodes: { think: action(base) } }))
  tick()
  expect(seen).toEqual(['made', undefined])
})
