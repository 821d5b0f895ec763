import { addEntity } from 'bitecs'
import {
  action,
  addBehavior,
  compileTree,
  FAILURE,
  getStatus,
  groupKey,
  readBlackboard,
  sharedKey,
  SUCCESS,
} from 'hordetree'
import { describe, expect, test } from 'vitest'
import { BACKENDS, documentOf, node, stage } from '../support/trees.ts'

describe.each(BACKENDS)('%s', (backend) => {
  test('a group key has a value for each group, also for one that is founded during a tick', () => {
    const blackboard = { votes: { type: 'i32', scope: 'group', default: 10 } }
    const found = action({ tick: (_world, eid) => (eid === 1 && votes.set(5000, 1), SUCCESS) })
    const root = node('sequence', 'found', node('set', { key: 'votes', value: 'votes + 1' }))
    const { world, tree, tick } = stage(root, { backend, blackboard, nodes: { found } })
    const votes = groupKey(world, tree, 'votes', 'i32')
    for (const group of [3, 3, 40, undefined]) addBehavior(world, addEntity(world), tree, { group })
    tick()
    expect([3, 40, 0, 7, 5000].map((group) => votes.get(group))).toEqual([12, 11, 11, 10, 1])
    expect(readBlackboard(world, 2)).toEqual({ votes: 12 })
    expect(() => votes.get(-1)).toThrow('A group must be a whole number')
  })

  test('a shared key has one value for all the trees of a world', () => {
    const blackboard = { alarm: { type: 'bool', scope: 'shared' } }
    const { world, tree, spawn, tick } = stage(node('check', { when: 'alarm' }), { backend, blackboard })
    const crier = compileTree(documentOf(node('set', { key: 'alarm', value: true }), { blackboard }), { backend })
    const alarm = sharedKey(world, tree, 'alarm', 'bool')
    const listener = spawn()
    spawn(crier)
    tick()
    expect([getStatus(world, listener), alarm.get()]).toEqual([FAILURE, true])
    tick()
    expect(getStatus(world, listener)).toBe(SUCCESS)
  })

  test('a tree that gives a key another scope is refused, and none of its keys is declared', () => {
    const key = (type, scope) => ({ type, scope })
    const { world, spawn } = stage('succeed', { backend, blackboard: { alarm: key('bool', 'shared') } })
    const declaring = (name, blackboard) => compileTree(documentOf('succeed', { name, blackboard }), { backend })
    spawn()
    expect(() => spawn(declaring('clash', { loot: key('bool', 'shared'), alarm: key('bool', 'group') }))).toThrow(
      'is group bool in the tree "clash", but shared bool in the tree "test"',
    )
    expect(readBlackboard(world, spawn(declaring('later', { loot: key('i32', 'shared') })))).toEqual({ loot: 0 })
  })

  test("a subtree's keys are mapped, given a literal, or private to each use", () => {
    const blackboard = { total: { type: 'i32' }, step: { type: 'i32', default: 1 }, runs: { type: 'i32' } }
    const body = node(
      'sequence',
      node('set', { key: 'runs', value: 'runs + 1' }),
      node('set', { key: 'total', value: 'runs * step' }),
    )
    const root = node(
      'sequence',
      node('subtree', { tree: 'add', total: { key: 'a' } }),
      node('subtree', { tree: 'add', total: { key: 'b' }, step: 10 }),
    )
    const { world, spawn, tick } = stage(root, {
      backend,
      blackboard: { a: { type: 'i32' }, b: { type: 'i32' }, runs: { type: 'i32' } },
      subtrees: [documentOf(body, { name: 'add', blackboard })],
    })
    spawn()
    tick()
    tick()
    expect(readBlackboard(world, 1)).toEqual({ a: 2, b: 20, runs: 0 })
  })
})
