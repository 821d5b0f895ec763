import { addComponent, addEntity, entityExists, hasComponent, observe, onAdd, removeEntity } from 'bitecs'
import {
  action,
  addBehavior,
  createSnapshot,
  entityState,
  groupKey,
  hashState,
  loadBehaviors,
  promiseAction,
  readBlackboard,
  reloadTree,
  RUNNING,
  saveBehaviors,
  setTickInterval,
  sharedKey,
} from 'hordetree'
import { expect, test } from 'vitest'
import { busyChase, chase } from '../support/chase.ts'
import { documentOf, node, stage } from '../support/trees.ts'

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
  expect(signals.map(({ aborted }) => aborted)).toEqual([false, true, false])
})

test("a bound key stays the game's, and none of this can be done from a leaf or across a reload", () => {
  const health = new Float32Array(9).fill(50)
  const { world, tree, spawn } = chase({ bind: { health } })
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
