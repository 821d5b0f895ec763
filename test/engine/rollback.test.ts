import { addComponent, addEntity, entityExists, hasComponent, observe, onAdd, removeEntity } from 'bitecs'
import {
  addBehavior,
  compileTree,
  createBehaviorSender,
  createSnapshot,
  discardBehaviors,
  entityState,
  groupKey,
  hashState,
  loadBehaviors,
  promiseAction,
  readBlackboard,
  reloadTree,
  removeBehavior,
  saveBehaviors,
  setTickInterval,
  sharedKey,
} from 'hordetree'
import { expect, test } from 'vitest'
import { busyChase, chase } from '../support/chase.ts'
import { documentOf, logged, stage } from '../support/trees.ts'

const include = { entities: entityState() }

test('the hash notices a change to any kind of state', () => {
  const { world, tree, a, b, foe, tick } = busyChase()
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

test('a rollback across a death and a spawn brings back the same entity, and fires no stop', () => {
  const { world, log, a, b, foe, spawn, tick } = busyChase()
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
  expect(signals.map(({ aborted }) => aborted)).toEqual([true, true, false])
})

test("a bound key stays the game's", () => {
  const health = new Float32Array(9).fill(50)
  const { world, spawn } = chase({ bind: { health } })
  const eid = spawn()
  const [bytes, snapshot] = [saveBehaviors(world), createSnapshot(world)]
  health[eid] = 7
  loadBehaviors(world, bytes)
  snapshot.restore()
  expect(readBlackboard(world, eid).health).toBe(7)
})

test('a snapshot is refused after a reload, until it has been captured again', () => {
  const { world, a, b, foe } = busyChase()
  const snapshot = createSnapshot(world)
  reloadTree(world, documentOf('Chase', { blackboard: { foe: { type: 'entity' } } }))
  expect(() => snapshot.restore()).toThrow('reloaded since')
  snapshot.capture()
  foe.set(a, undefined)
  snapshot.restore()
  expect(foe.get(a)).toBe(b)
})

test.each([
  ['Saving', ({ world }) => saveBehaviors(world)],
  ['Loading', ({ world, bytes }) => loadBehaviors(world, bytes)],
  ['Capturing a snapshot', ({ snapshot }) => snapshot.capture()],
  ['Restoring a snapshot', ({ snapshot }) => snapshot.restore()],
  ['Hashing the state', ({ world }) => hashState(world)],
  ['A reload', ({ world }) => reloadTree(world, documentOf('succeed'))],
  ['Discarding the agents', ({ world }) => discardBehaviors(world)],
  ['Encoding a message', ({ world }) => createBehaviorSender(world).encode([])],
])('%s is refused in a tick, and in a stop between ticks', (what, meddle) => {
  for (const hook of ['tick', 'stop']) {
    const A = logged([], 'A', { [hook]: () => void meddle({ world, bytes, snapshot }) })
    const { world, spawn, tick } = stage('A', { nodes: { A } })
    const eid = spawn()
    const [bytes, snapshot] = [saveBehaviors(world), createSnapshot(world)]
    expect(() => [tick(), removeBehavior(world, eid)]).toThrow(`${what} cannot be done from inside a node`)
  }
})

test.each(['load', 'restore'])('a %s takes the keys of later groups and later trees back to their defaults', (how) => {
  const { world, tree } = busyChase()
  const [bytes, snapshot] = [saveBehaviors(world), createSnapshot(world)]
  const boss = compileTree(
    documentOf('succeed', { name: 'boss', blackboard: { rage: { type: 'i32', scope: 'shared', default: 3 } } }),
  )
  const [rally, rage] = [groupKey(world, tree, 'rally', 'vec2'), sharedKey(world, boss, 'rage', 'i32')]
  rally.set(500, { x: 1, y: 2 })
  rage.set(9)
  if (how === 'load') loadBehaviors(world, bytes)
  else snapshot.restore()
  expect([rally.get(500), rage.get()]).toEqual([{ x: 0, y: 0 }, 3])
})

test.each(['load', 'restore'])("the game's observers of new entities spoil no %s", (how) => {
  const { world, tree, log, tick } = chase()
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

test("undoing a world's first interval leaves no trace in the hash", () => {
  const [steady, wayward] = [busyChase(), busyChase()]
  const snapshot = createSnapshot(wayward.world)
  setTickInterval(wayward.world, wayward.a, 3)
  wayward.tick()
  snapshot.restore()
  for (const { spawn } of [steady, wayward]) spawn()
  expect(hashState(wayward.world)).toBe(hashState(steady.world))
})
