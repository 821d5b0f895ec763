import { createWorld } from 'bitecs'
import {
  agentKey,
  createBehaviorReceiver,
  createBehaviorSender,
  groupKey,
  reloadTree,
  ReplicationError,
  sharedKey,
  TreeError,
  validateTree,
} from 'hordetree'
import { describe, expect, test } from 'vitest'
import { checksumOf } from '../../src/engine/state/replication/message.ts'
import { sequenceFrom } from '../support/random-trees.ts'
import { EVERY_KEY, link, synced, viewOf } from '../support/replication.ts'
import { documentOf, node } from '../support/trees.ts'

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
