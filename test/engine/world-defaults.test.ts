import { addEntity, createWorld, removeEntity } from 'bitecs'
import {
  addBehavior,
  compileTree,
  createBehaviorSystem,
  entityState,
  groupKey,
  hashState,
  loadBehaviors,
  readBlackboard,
  reloadTree,
  saveBehaviors,
  sendGroupEvent,
  setGroup,
  sharedKey,
} from 'hordetree'
import { expect, test } from 'vitest'
import { documentOf, node } from '../support/trees.ts'

const include = { entities: entityState() }

const keys = (value) => ({
  morale: { type: 'i32', scope: 'group', default: value },
  lives: { type: 'i32', scope: 'shared', default: value },
})
const unit = (name, value) => documentOf(node('waitForEvent', { name: 'go' }), { name, blackboard: keys(value) })
const [captain, grunt] = [compileTree(unit('captain', 3)), compileTree(unit('grunt'))]

function game() {
  const world = createWorld()
  createBehaviorSystem(world)
  const spawn = (tree, group = 0) => {
    const eid = addEntity(world)
    addBehavior(world, eid, tree, { group })
    return eid
  }
  return { world, spawn, read: (eid) => readBlackboard(world, eid) }
}

test.each([
  ['first', [captain, grunt]],
  ['last', [grunt, captain]],
])('the tree that gives a default decides it, when it comes %s', (_, trees) => {
  const { spawn, read } = game()
  expect(trees.map((tree) => spawn(tree)).map(read)).toEqual([0, 1].map(() => ({ morale: 3, lives: 3 })))
})

test('a default that comes later replaces nothing that the game has set, not even 0', () => {
  const { world, spawn, read } = game()
  spawn(grunt)
  groupKey(world, grunt, 'morale', 'i32').set(0, 5)
  sharedKey(world, grunt, 'lives', 'i32').set(0)
  expect(read(spawn(captain))).toEqual({ morale: 5, lives: 0 })
})

test('two trees with different defaults are refused, and within one tree the outer decides', () => {
  const { spawn, read } = game()
  const outer = documentOf(node('subtree', { tree: 'inner' }), { blackboard: { ...keys(), lives: keys(3).lives } })
  const tree = compileTree(outer, { subtrees: [unit('inner', 9)] })
  expect(tree.warnings.map(({ message }) => message)).toEqual([
    'This default has no effect, since the tree "test" gives "lives" another.',
  ])
  expect(read(spawn(tree))).toEqual({ morale: 9, lives: 3 })
  expect(() => spawn(captain)).toThrow('one default in the tree "captain", and another in the tree "inner"')
})

test('a default outlasts its tree, also through a save', () => {
  const [first, later] = [game(), game()]
  const gone = first.spawn(captain)
  first.spawn(grunt)
  removeEntity(first.world, gone)
  loadBehaviors(later.world, saveBehaviors(first.world, { include }), { trees: [grunt], include })
  expect(hashState(later.world)).toBe(hashState(first.world))
  expect(later.read(later.spawn(grunt, 16))).toEqual({ morale: 3, lives: 3 })
})

test('after a reload a new group has the new default, and so has a shared key that nobody has changed', () => {
  const { world, spawn, read } = game()
  const veteran = spawn(captain)
  reloadTree(world, unit('captain', 9))
  expect([veteran, spawn(captain, 1), spawn(captain, 40)].map(read)).toEqual(
    [3, 9, 9].map((morale) => ({ morale, lives: 9 })),
  )
})

test('a patch changes no saved value, and a key that it adds has its default', () => {
  const [first, later] = [game(), game()]
  first.spawn(captain)
  const patched = compileTree({ ...unit('captain'), blackboard: { ...keys(9), waves: keys(7).lives } })
  later.spawn(patched)
  loadBehaviors(later.world, saveBehaviors(first.world, { include }), { include })
  expect([1, later.spawn(patched, 1)].map(later.read)).toEqual([3, 9].map((morale) => ({ morale, lives: 3, waves: 7 })))
})

test("a group number that is used again does not inherit a dead squad's keys", () => {
  const { world, spawn, read } = game()
  const morale = groupKey(world, captain, 'morale', 'i32')
  morale.set(4, 8)
  const last = spawn(captain, 4)
  addBehavior(world, last, grunt, { group: 4 })
  setGroup(world, last, 4)
  expect(read(last).morale).toBe(8)
  removeEntity(world, last)
  expect(morale.get(4)).toBe(8)
  const recruit = spawn(captain, 4)
  expect(read(recruit).morale).toBe(3)
  setGroup(world, recruit, 5)
  morale.set(4, 6)
  expect(read(spawn(captain, 4)).morale).toBe(6)
})

test("a group's event reaches those who are in it now, also after a load", () => {
  const { world, spawn } = game()
  const [a, b] = [spawn(captain, 1), spawn(grunt, 1), spawn(grunt, 2)]
  const counts = () => [1, 2, 3].map((group) => sendGroupEvent(world, group, 'go'))
  const bytes = saveBehaviors(world, { include })
  expect(counts()).toEqual([2, 1, 0])
  setGroup(world, a, 2)
  removeEntity(world, b)
  spawn(grunt, 3)
  expect(counts()).toEqual([0, 2, 1])
  loadBehaviors(world, bytes, { include })
  expect(counts()).toEqual([2, 1, 0])
})

test('a read through a tree without agents gives what its first agent will see, and changes nothing', () => {
  const { world, spawn, read } = game()
  const [morale, lives] = [groupKey(world, captain, 'morale', 'i32'), sharedKey(world, captain, 'lives', 'i32')]
  expect([morale.get(500), lives.get()]).toEqual([3, 3])
  const eid = spawn(grunt)
  groupKey(world, grunt, 'morale', 'i32').set(1, 0)
  groupKey(world, grunt, 'morale', 'i32').set(2, 8)
  const hash = hashState(world)
  const readAll = () => [morale.get(0), morale.get(1), morale.get(2), lives.get()]
  expect(readAll()).toEqual([3, 0, 8, 3])
  expect([hashState(world), read(eid)]).toEqual([hash, { morale: 0, lives: 0 }])
  spawn(captain)
  expect(readAll()).toEqual([3, 0, 8, 3])
})
