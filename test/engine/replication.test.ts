import { addEntity, removeEntity } from 'bitecs'
import fc from 'fast-check'
import {
  action,
  addBehavior,
  agentKey,
  bindKeys,
  compileTree,
  condition,
  createBehaviorReceiver,
  createBehaviorSender,
  createSnapshot,
  FAILURE,
  getActivePath,
  groupKey,
  hasBehavior,
  loadBehaviors,
  readBlackboard,
  reloadTree,
  removeBehavior,
  RUNNING,
  saveBehaviors,
  service,
  setGroup,
  sharedKey,
  SUCCESS,
} from 'hordetree'
import * as core from 'hordetree/core'
import { describe, expect, test } from 'vitest'
import { ACTIONS, blackboard, CONDITIONS, ownNodes, sequenceFrom, trees } from '../support/random-trees.ts'
import { EVERY_KEY, link, SAMPLES, synced, viewOf } from '../support/replication.ts'
import { documentOf, node } from '../support/trees.ts'

test('on random trees, through random events, the client always sees what the server has', () => {
  const met = { parallel: 0, reused: 0, reloaded: 0 }
  const tree = trees(30, { dice: true })
  const property = fc.property(tree, tree, tree, tree, fc.integer(), (first, second, part, edited, seed) => {
    const next = sequenceFrom(seed)
    const pick = (list) => list[next(list.length)]
    const nodes = {
      ...ownNodes,
      ...Object.fromEntries(
        ACTIONS.map((name) => [name, action({ tick: () => pick([RUNNING, RUNNING, RUNNING, SUCCESS, FAILURE]) })]),
      ),
      ...Object.fromEntries(CONDITIONS.map((name) => [name, condition({ test: () => next(3) > 0 })])),
      Scan: service({ run() {} }),
    }
    const documentFor = (name, root) => documentOf(root, { name, blackboard: { ...blackboard, ...EVERY_KEY } })
    const documents = [
      documentFor('first', first),
      documentFor('second', node('parallel', second, node('subtree', { tree: 'part' }))),
      documentFor('part', part),
    ]
    const compiled = documents.slice(0, 2).map((document) => compileTree(document, { nodes, subtrees: documents }))
    const world = {}
    const system = core.createBehaviorSystem(world, { seed })
    const sender = createBehaviorSender(world)
    const receiver = createBehaviorReceiver({ trees: documents })
    const ids = [0, 1, 2, 3, 200, 70_000]
    let names = {}
    function spawn(eid) {
      const chosen = pick(compiled)
      addBehavior(world, eid, chosen, { group: next(3) })
      names = { ...names, [eid]: chosen.name }
    }
    function setKey(eid) {
      const [name, { type, scope }] = pick(Object.entries(EVERY_KEY))
      const value = pick(SAMPLES[type])
      if (scope === 'shared') sharedKey(world, compiled[0], name, type).set(value)
      else if (scope === 'group') groupKey(world, compiled[0], name, type).set(next(3), value)
      else if (hasBehavior(world, eid)) agentKey(world, compiled[0], name, type).set(eid, value)
    }
    ids.forEach(spawn)
    let saved = { bytes: saveBehaviors(world), snapshot: createSnapshot(world), names }
    const events = [
      spawn,
      spawn,
      (eid) => core.forgetEntity(world, eid),
      (eid) => (core.forgetEntity(world, eid), spawn(eid)),
      (eid) => removeBehavior(world, eid),
      (eid) => hasBehavior(world, eid) && setGroup(world, eid, next(40)),
      () => sender.restart(),
      () => (saved = { bytes: saveBehaviors(world), snapshot: createSnapshot(world), names }),
      () => (loadBehaviors(world, saved.bytes), ({ names } = saved)),
      () => saved.snapshot && (saved.snapshot.restore(), ({ names } = saved)),
      () => {
        const document = documentFor(pick(['first', 'part']), pick([first, part, edited]))
        met.reloaded += reloadTree(world, document).halted.length
        receiver.addTrees([document])
        saved.snapshot = undefined
      },
    ]
    const present = new Set()
    for (let tick = 0; tick < 30; tick++) {
      system(world, 0.1)
      for (let count = next(6); count > 0; count--) setKey(pick(ids))
      if (next(2) === 0) pick(events)(pick(ids))
      if (next(5) === 0) continue
      const chosen = [...ids.filter(() => next(5) > 0), pick(ids)]
      const { left, entered } = receiver.apply(sender.encode(chosen))
      const expected = chosen
        .filter((eid) => hasBehavior(world, eid))
        .map((eid) => {
          const keys = Object.entries(readBlackboard(world, eid)).filter(([name]) => name in EVERY_KEY)
          return [eid, [names[eid], getActivePath(world, eid), Object.fromEntries(keys)]]
        })
      expect(viewOf(receiver)).toEqual(Object.fromEntries(expected))
      for (const eid of left) present.delete(eid)
      for (const eid of entered) present.add(eid)
      expect(present).toEqual(new Set(receiver.getAgents()))
      met.reused += left.filter((eid) => entered.includes(eid)).length
      met.parallel += expected.filter(([, [, path]]) => path.some(({ depth }, index) => depth < index)).length
    }
  })
  fc.assert(property, { seed: 1, numRuns: 80 })
  expect(Math.min(...Object.values(met))).toBeGreaterThan(20)
})

describe('a stream', () => {
  test('tells who entered, changed and left, and tells a reused id from a new tree', () => {
    const { world, spawn, tick, send, receiver } = link()
    const [a, b] = [spawn(), spawn()]
    expect(send([a, b])).toEqual({ entered: [a, b], changed: [], left: [] })
    tick()
    expect(send([a])).toEqual({ entered: [], changed: [a], left: [b] })
    expect([receiver.getTreeName(b), receiver.getActivePath(b), receiver.readBlackboard(b)]).toEqual([
      undefined,
      [],
      {},
    ])
    removeEntity(world, a)
    expect(spawn()).toBe(a)
    expect(send([a])).toEqual({ entered: [a], changed: [], left: [a] })
    const other = compileTree(documentOf('succeed', { name: 'other' }))
    receiver.addTrees([other])
    addBehavior(world, a, other)
    expect(send([a])).toEqual({ entered: [], changed: [a], left: [] })
    expect(receiver.getTreeName(a)).toBe('other')
  })

  test('costs ten bytes when nothing has changed, and sends a shared key once', () => {
    const { world, tree, spawn, sender } = link(undefined, { blackboard: { at: synced('vec3', { scope: 'shared' }) } })
    const eids = Array.from({ length: 1000 }, () => spawn())
    sender.encode(eids)
    expect(sender.encode(eids)).toHaveLength(10)
    sharedKey(world, tree, 'at', 'vec3').set({ x: 0, y: 5, z: 0 })
    expect(sender.encode(eids)).toHaveLength(16)
  })

  // Clients and servers are upgraded apart. If this must change, so must the version.
  test('keeps its format', () => {
    const { world, tree, spawn, tick, sender } = link()
    const eid = spawn()
    agentKey(world, tree, 'health', 'f32').set(eid, 50)
    const full = sender.encode([eid])
    tick()
    expect([full, sender.encode([eid])].map((bytes) => Buffer.from(bytes).toString('hex'))).toMatchInlineSnapshot(`
      [
        "0201000474657374027628a9140004000048425bff7e02",
        "03025bff7e0213010100cc9bbb39",
      ]
    `)
  })

  test('follows bound keys as their types, also when they are bound again', () => {
    const keys = { health: synced('f32'), mood: synced('enum', { values: ['calm'] }), name: synced('string') }
    const { world, spawn, send, receiver } = link(undefined, {
      blackboard: { ...keys, secret: { type: 'i32' } },
      bind: { health: [0, 0, 0.1], mood: [0, 0, 9], name: [] },
    })
    addEntity(world)
    const eid = spawn()
    send([eid])
    expect(receiver.readBlackboard(eid)).toStrictEqual({ health: Math.fround(0.1), mood: undefined, name: '' })
    expect(send([eid]).changed).toEqual([])
    bindKeys(world, { health: Float32Array.of(0, 0, 7), mood: new Uint8Array(3), name: ['', '', 'Grok'] })
    send([eid])
    expect(receiver.readBlackboard(eid)).toEqual({ health: 7, mood: 'calm', name: 'Grok' })
  })

  test("carries a subtree's group and shared keys, unless its use maps them", () => {
    const part = documentOf('succeed', {
      name: 'part',
      blackboard: {
        alarm: synced('bool', { scope: 'group', default: true }),
        mapped: synced('i32', { scope: 'shared' }),
        own: synced('i32'),
      },
    })
    const { spawn, send, receiver } = link(node('subtree', { tree: 'part', mapped: 3 }), { subtrees: [part] })
    const [eid] = send([spawn()]).entered
    expect(receiver.readBlackboard(eid)).toEqual({ alarm: true })
  })

  test('shows the composite in which a reload has left an agent waiting', () => {
    const wait = node('wait', { seconds: 9 })
    const { world, spawn, tick, send, receiver } = link(node('sequence', 'succeed', node('invert', wait)), {})
    const eid = spawn()
    tick()
    send([eid])
    const revised = documentOf(node('sequence', 'succeed', node('invert', 'fail')))
    reloadTree(world, revised)
    receiver.addTrees([revised])
    send([eid])
    expect(receiver.getActivePath(eid).map(({ id }) => id)).toEqual(['sequence', 'invert'])
    expect(receiver.getActivePath(eid)).toEqual(getActivePath(world, eid))
  })

  test('shows a new label once the client has the document, with no further message', () => {
    const { spawn, tick, send, receiver } = link(undefined, {})
    const eid = spawn()
    tick()
    send([eid])
    const document = documentOf(node('wait', { seconds: 2 }))
    document.nodes[0].label = 'Nap'
    receiver.addTrees([document])
    expect(receiver.getActivePath(eid)).toMatchObject([{ id: 'wait', label: 'Nap' }])
  })

  test("goes on with a full state after the caller's iterator has thrown", () => {
    const { spawn, tick, send, receiver } = link()
    const eid = spawn()
    send([eid])
    tick()
    function* broken() {
      yield eid
      throw new Error('Lost the view.')
    }
    expect(() => send(broken())).toThrow('Lost the view.')
    send([eid])
    expect(receiver.getActivePath(eid)).toHaveLength(1)
  })
})
