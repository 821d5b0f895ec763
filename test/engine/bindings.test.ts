import { addEntity, createWorld } from 'bitecs'
import {
  action,
  addBehavior,
  bindKeys,
  compileTree,
  createBehaviorSystem,
  getStatus,
  hasBehavior,
  hashState,
  loadBehaviors,
  readBlackboard,
  reloadTree,
  saveBehaviors,
  SUCCESS,
} from 'hordetree'
import { describe, expect, test } from 'vitest'
import { BACKENDS, documentOf, node, stage } from '../support/trees.ts'

const keysOf = (...names) => Object.fromEntries(names.map((name) => [name, { type: 'f32', default: 100 }]))
const documentWith = (name, ...keys) => documentOf('succeed', { name, blackboard: keysOf(...keys) })
const filled = (value) => new Float32Array(9).fill(value)

describe('a bound name that is close to a key', () => {
  test.each([
    ['helth', 'health'],
    ['healht', 'health'],
    ['heallth', 'health'],
    ['heelth', 'health'],
    ['Health', 'health'],
    ['max_health', 'maxHealth'],
    ['HP', 'hp'],
    ['amo', 'ammo'],
  ])('%s is refused for %s', (bound, key) => {
    const { world, spawn } = stage('succeed', { blackboard: keysOf(key), bind: { [bound]: filled(5) } })
    expect(spawn).toThrow(`binds "${bound}", but the tree "test" has no such key. Did you mean "${key}"?`)
    expect(hasBehavior(world, 1)).toBe(false)
  })

  test.each([
    ['mana', 'health'],
    ['wealth', 'health'],
    ['post1', 'post2'],
    ['homeX', 'homeY'],
    ['minSpeed', 'maxSpeed'],
    ['hp', 'hq'],
  ])('%s waits for a later tree, beside %s', (bound, key) => {
    const { world, spawn } = stage('succeed', { blackboard: keysOf(key), bind: { [bound]: filled(5) } })
    const agents = [spawn(), spawn(compileTree(documentWith('later', bound)))]
    expect(agents.map((eid) => readBlackboard(world, eid))).toEqual([{ [key]: 100 }, { [bound]: 5 }])
  })

  test.each([
    ['the unbound one is marked', { rage: null }, ['a', 'b']],
    ['the tree with the bound one has come first', {}, ['b', 'a']],
  ])('is no slip if %s', (_, marks, order) => {
    const { world, spawn } = stage('succeed', { bind: { range: filled(5), ...marks } })
    const documents = { a: documentWith('a', 'rage'), b: documentWith('b', 'range') }
    const boards = order.map((name) => readBlackboard(world, spawn(compileTree(documents[name]))))
    expect(Object.assign({}, ...boards)).toEqual({ rage: 100, range: 5 })
  })

  test('is refused by bindKeys and by a reload, which change nothing', () => {
    const { world, spawn } = stage('succeed', { blackboard: keysOf('health', 'mana'), bind: { sped: filled(1) } })
    const eid = spawn()
    expect(() => bindKeys(world, { mana: filled(5), helth: filled(5) })).toThrow('Did you mean "health"?')
    expect(() => reloadTree(world, documentWith('test', 'speed'))).toThrow('Did you mean "speed"?')
    expect(readBlackboard(world, eid)).toEqual({ health: 100, mana: 100 })
  })

  test('is refused by a load, unless another saved tree has it', () => {
    const trees = [compileTree(documentWith('a', 'rage')), compileTree(documentWith('b', 'range'))]
    const from = stage('succeed')
    from.spawn(trees[0])
    const alone = saveBehaviors(from.world)
    from.spawn(trees[1])
    const { world, spawn } = stage('succeed', { bind: { range: filled(5) } })
    spawn()
    spawn()
    const before = hashState(world)
    expect(() => loadBehaviors(world, alone, { trees })).toThrow('Did you mean "rage"?')
    expect(hashState(world)).toBe(before)
    loadBehaviors(world, saveBehaviors(from.world), { trees })
    expect([1, 2].map((eid) => readBlackboard(world, eid))).toEqual([{ rage: 100 }, { range: 100 }])
  })
})

describe("a subtree's key that the world binds", () => {
  const blackboard = keysOf('health')
  const flee = documentOf(node('check', { when: 'health < 30' }), { name: 'flee', blackboard })
  const idle = documentOf('succeed', { name: 'idle', blackboard })
  const using = (params, bind = { health: filled(5) }) =>
    stage(node('subtree', { tree: 'flee', ...params }), { blackboard, subtrees: [flee, idle], bind })

  test('must be passed in', () => {
    const message = 'the subtree "flee" would have a "health" of its own. Pass the key in at the node "subtree"'
    expect(using({}).spawn).toThrow(message)
    const { world, spawn } = using({}, {})
    spawn()
    expect(() => bindKeys(world, { health: filled(5) })).toThrow(message)
  })

  test.each([
    ['mapped', { health: { key: 'health' } }, { health: filled(5) }],
    ['given a value', { health: 5 }, { health: filled(50) }],
    ['never used', { tree: 'idle' }, { health: filled(50) }],
  ])('is fine when it is %s', (_, params, bind) => {
    const { world, spawn, tick } = using(params, bind)
    const eid = spawn()
    tick()
    expect(getStatus(world, eid)).toBe(SUCCESS)
  })
})

describe.each(BACKENDS)('an unset entry of a plain array, %s', (backend) => {
  test("takes the key's default, for the tree and for leaves", () => {
    const [health, at] = [Object.assign([], { 2: 40 }), { x: [], y: [0, 9] }]
    const seen = []
    const look = action({
      params: { at: { type: 'vec2' } },
      tick: (_world, _eid, params) => (seen.push({ ...params.at }), SUCCESS),
    })
    const root = node(
      'sequence',
      node('set', { key: 'health', value: 'health - 1' }),
      node('look', { at: { key: 'at' } }),
    )
    const blackboard = { ...keysOf('health'), at: { type: 'vec2', default: [1, 2] } }
    const { spawn, tick } = stage(root, { backend, blackboard, nodes: { look }, bind: { health, at } })
    spawn()
    spawn()
    tick()
    expect([health[1], health[2], ...seen]).toEqual([99, 39, { x: 1, y: 9 }, { x: 1, y: 2 }])
  })

  test('also after bindKeys, a reload and a load', () => {
    const [health, mana, loaded] = [[], [], []]
    const { world, tree, spawn } = stage('succeed', { backend, blackboard: keysOf('health'), bind: { mana } })
    spawn()
    const bytes = saveBehaviors(world)
    bindKeys(world, { health })
    reloadTree(world, documentWith('test', 'health', 'mana'))
    const other = stage('succeed', { bind: { health: loaded } })
    addEntity(other.world)
    loadBehaviors(other.world, bytes, { trees: [tree] })
    expect([health[1], mana[1], loaded[1]]).toEqual([100, 100, 100])
  })
})

test.each([
  [{ type: 'f64' }, new Float32Array(9), 'it is f64, and a Float32Array would round its values'],
  [{ type: 'i32' }, new BigInt64Array(9), 'a BigInt64Array cannot hold its values'],
  [{ type: 'enum', values: Array.from({ length: 200 }, (_, n) => `v${n}`) }, new Int8Array(9), 'cannot number 200'],
])('an array that cannot serve a key is refused: %#', (key, array, message) => {
  expect(stage('succeed', { blackboard: { key }, bind: { key: array } }).spawn).toThrow(message)
})

test('what is no binding is refused at once', () => {
  const create = (bind) => () => createBehaviorSystem(createWorld(), { bind })
  expect(create({ health: undefined })).toThrow('"health" cannot be bound: it needs an array, not undefined')
  expect(create(new Map([['health', []]]))).toThrow('must be a plain object')
  expect(() => bindKeys(stage('succeed', { bind: { health: [] } }).world, { health: null })).toThrow(
    'cannot be unbound',
  )
})

test('a starting value that the bound array cannot hold leaves the agent as it was', () => {
  const ammo = new Uint8Array(9).fill(3)
  const { world, tree, spawn } = stage('succeed', {
    blackboard: { ammo: { type: 'i32' }, ...keysOf('mana') },
    bind: { ammo },
  })
  const eid = spawn()
  expect(() => addBehavior(world, eid, tree, { values: { mana: 1, ammo: 300 } })).toThrow('"ammo" cannot hold 300')
  expect(readBlackboard(world, eid)).toEqual({ ammo: 3, mana: 100 })
})
