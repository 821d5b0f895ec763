import { addEntity, createWorld, removeEntity } from 'bitecs'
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
  ReplicationError,
  RUNNING,
  saveBehaviors,
  service,
  setGroup,
  sharedKey,
  SUCCESS,
  TreeError,
  validateTree,
} from 'hordetree'
import * as core from 'hordetree/core'
import { describe, expect, test } from 'vitest'
import { checksumOf } from '../../src/engine/replication/message.ts'
import { ACTIONS, blackboard, CONDITIONS, ownNodes, sequenceFrom, trees } from '../support/random-trees.ts'
import { documentOf, node, stage } from '../support/trees.ts'

const synced = (type, more) => ({ type, ...more, sync: true })

const SAMPLES = {
  f32: [0, -0, 0.1, -Infinity],
  f64: [0.1, 1e300, 0],
  i32: [0, -1, 2 ** 31 - 1, -(2 ** 31)],
  bool: [true, false],
  enum: ['calm', 'angry'],
  vec2: [
    { x: 1, y: 2 },
    { x: 1, y: 0.3 },
  ],
  vec3: [
    { x: 1, y: 2, z: 3 },
    { x: 0, y: 2, z: -7 },
  ],
  string: ['', '\ufeffgrüß 🐉', 'half \ud83d', 'long'.repeat(100)],
  entity: [undefined, 1, 2, 3],
}

/** Each type in each scope. */
const EVERY_KEY = Object.fromEntries(
  ['agent', 'group', 'shared'].flatMap((scope) =>
    Object.keys(SAMPLES).map((type) => [
      `${scope}_${type}`,
      synced(type, { scope, ...(type === 'enum' && { values: SAMPLES.enum }) }),
    ]),
  ),
)

const viewOf = (receiver) =>
  Object.fromEntries(
    receiver
      .getAgents()
      .map((eid) => [eid, [receiver.getTreeName(eid), receiver.getActivePath(eid), receiver.readBlackboard(eid)]]),
  )

function codeOf(receiver, message) {
  const before = viewOf(receiver)
  let code
  try {
    receiver.apply(message)
    return 'applied'
  } catch (error) {
    if (!(error instanceof ReplicationError)) throw error
    code = error.code
  }
  expect(viewOf(receiver)).toEqual(before)
  return code
}

function link(root = node('wait', { seconds: 2 }), options = { blackboard: { health: synced('f32') } }) {
  const scene = stage(root, options)
  const sender = createBehaviorSender(scene.world)
  const receiver = createBehaviorReceiver({ trees: [scene.tree] })
  return { ...scene, sender, receiver, send: (eids) => receiver.apply(sender.encode(eids)) }
}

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

describe('a receiver refuses, and stays as it was, on', () => {
  test('a gap or a replay, until the missing message or a restart comes', () => {
    const { spawn, sender, receiver } = link()
    const eids = []
    const [full, second, third, , fifth] = Array.from({ length: 5 }, () => sender.encode((eids.push(spawn()), eids)))
    const codes = [second, full, full, third, second, second, third, fifth].map((each) => codeOf(receiver, each))
    expect(codes).toEqual(['gap', 'applied', 'replay', 'gap', 'applied', 'replay', 'applied', 'gap'])
    sender.restart()
    expect(receiver.apply(sender.encode(eids))).toEqual({ left: eids.slice(0, 3), entered: eids, changed: [] })
  })

  test("another client's message", () => {
    const { world, spawn, send, receiver } = link()
    const other = createBehaviorSender(world)
    send([spawn()])
    other.encode([spawn()])
    expect(codeOf(receiver, other.encode([]))).toBe('gap')
  })

  test('another revision, until it is given the tree', () => {
    const { world, spawn, send, sender, receiver } = link()
    const eid = spawn()
    send([eid])
    const retuned = { health: synced('f32', { default: 5 }), secret: { type: 'i32' } }
    reloadTree(world, documentOf(node('wait', { seconds: 7 }), { blackboard: retuned }))
    expect(codeOf(receiver, sender.encode([eid]))).toBe('applied')
    for (const revised of [
      documentOf(node('wait', { seconds: 7 }), { blackboard: { health: synced('i32') } }),
      documentOf(node('invert', 'fail'), { blackboard: { health: synced('i32') } }),
    ]) {
      reloadTree(world, revised)
      const message = sender.encode([eid])
      expect(codeOf(receiver, message)).toBe('revision')
      expect(() => receiver.apply(message)).toThrow(/tree "test" whose nodes or synced keys differ/)
      receiver.addTrees([revised])
      expect(codeOf(receiver, message)).toBe('applied')
    }
  })

  const sealed = (body) => {
    const bytes = Buffer.from([...body, 0, 0, 0, 0])
    bytes.writeUInt32LE(checksumOf(bytes, body.length), body.length)
    return bytes
  }

  function twoMessages() {
    const root = node('parallel', node('wait', { seconds: 5 }), node('wait', { seconds: 9 }))
    const { world, tree, spawn, tick, sender } = link(root, { blackboard: EVERY_KEY })
    const eids = [spawn(), spawn(), spawn()]
    const full = sender.encode(eids)
    tick()
    agentKey(world, tree, 'agent_string', 'string').set(eids[0], 'Grok')
    agentKey(world, tree, 'agent_enum', 'enum').set(eids[0], 'angry')
    groupKey(world, tree, 'group_entity', 'entity').set(0, eids[1])
    sharedKey(world, tree, 'shared_f64', 'f64').set(0.1)
    const change = sender.encode([eids[0], eids[1], spawn()])
    function afterFull() {
      const receiver = createBehaviorReceiver({ trees: [tree] })
      receiver.apply(full)
      return receiver
    }
    return { full, change, afterFull }
  }

  test('every truncation and every flipped bit', () => {
    const { full, change, afterFull } = twoMessages()
    const receiver = afterFull()
    const damaged = [full, change].flatMap((message) => [
      ...Array.from(message.keys(), (length) => message.subarray(0, length)),
      ...Array.from({ length: message.length * 8 }, (_, bit) =>
        message.with(bit >> 3, message[bit >> 3] ^ (1 << (bit & 7))),
      ),
    ])
    expect(new Set(damaged.map((message) => codeOf(receiver, message)))).toEqual(new Set(['malformed']))
    expect(codeOf(receiver, change.buffer)).toBe('applied')
  })

  test('nonsense with a right checksum, unless it happens to make sense', () => {
    const { change, afterFull } = twoMessages()
    const next = sequenceFrom(1)
    const HUGE = [0xff, 0xff, 0xff, 0xff, 0x0f]
    const codes = new Set()
    for (let run = 0; run < 1500; run++) {
      const body = [...change.subarray(0, -4)]
      body.splice(next(body.length), next(3), ...[[], [next(256)], [next(8)], HUGE, Array(9).fill(0xff)][next(5)])
      const receiver = afterFull()
      codes.add(codeOf(receiver, sealed(body)))
      expect(Object.values(viewOf(receiver)).flatMap(([, path]) => path)).not.toContain(undefined)
    }
    expect([...codes]).toEqual(expect.arrayContaining(['applied', 'malformed', 'gap', 'version']))
  })

  test('a count beyond the end of the message', () => {
    expect(() => link().receiver.apply(sealed([2, 1, 0, 0xff, 0xff, 0xff, 0xff, 0x0f, 65]))).toThrow('ends too soon')
  })
})

test('wrong declarations and calls are refused by name', () => {
  const faultsOf = (key) => validateTree(documentOf('succeed', { blackboard: { key } })).map(({ message }) => message)
  expect(faultsOf(synced('object'))).toEqual([expect.stringContaining('An object key cannot be synced')])
  expect(faultsOf({ type: 'f32', sync: 'often' })).toEqual([expect.stringContaining('true or false')])
  expect(() => createBehaviorSender(createWorld())).toThrow('no behaviour system')
  expect(() => link().sender.encode()).toThrow('the ids of the agents')
  expect(() => link().receiver.apply('text')).toThrow('binaryType')
  expect(() => createBehaviorReceiver([])).toThrow('"trees" must be a list')
  for (const broken of [undefined, { version: 1 }, documentOf(node('subtree', { tree: 'missing' }))])
    expect(() => createBehaviorReceiver({ trees: [broken] })).toThrow(TreeError)
})
