import { addEntity, createWorld, removeEntity } from 'bitecs'
import {
  action,
  addBehavior,
  compileTree,
  createBehaviorSystem,
  createSnapshot,
  entityState,
  getActivePath,
  hashState,
  loadBehaviors,
  readBlackboard,
  reloadTree,
  RUNNING,
  saveBehaviors,
} from 'hordetree'
import { expect, test } from 'vitest'
import { runtimeOf } from '../../src/engine/runtime/runtime.ts'
import { documentOf, node } from '../support/trees.ts'

const include = { entities: entityState() }

function game(options) {
  const world = createWorld({ log: [] })
  const system = createBehaviorSystem(world, { onLog: ({ message }) => world.log.push(message), ...options })
  const spawn = (tree) => {
    const eid = addEntity(world)
    addBehavior(world, eid, tree)
    return eid
  }
  return { world, spawn, tick: () => (system(world, 1), world.log.splice(0)) }
}

const weapon = (name) => ({
  attack: action({
    params: { power: { type: 'number' } },
    tick: (world, eid, { power }) => (world.log.push(`${eid} ${name} ${power}`), RUNNING),
    stop: (world, eid) => void world.log.push(`stop ${eid}`),
  }),
})
const [sword, bow] = ['sword', 'bow'].map(weapon)
const soldier = (power = 1, name = 'soldier') => documentOf(node('attack', { power }), { name })

test('variants of one document get their own agents back, in whatever order they are given', () => {
  const trees = [compileTree(soldier(), { nodes: bow, variant: 'archer' }), compileTree(soldier(), { nodes: sword })]
  const [first, later] = [game(), game()]
  trees.forEach(first.spawn)
  const bytes = saveBehaviors(first.world, { include })
  expect(() => loadBehaviors(later.world, bytes, { trees: [trees[1]], include })).toThrow(
    'the tree "soldier" (variant "archer"). Give it in "trees".',
  )
  loadBehaviors(later.world, bytes, { trees: trees.toReversed(), include })
  expect(later.tick()).toEqual(['1 bow 1', '2 sword 1'])
})

test('without variants they are refused, by the save if both run, and by a load that is given both', () => {
  const trees = [bow, sword].map((nodes) => compileTree(soldier(), { nodes }))
  const { world, spawn } = game()
  spawn(trees[0])
  const bytes = saveBehaviors(world, { include })
  expect(() => loadBehaviors(game().world, bytes, { trees, include })).toThrow('differ in their nodes or assets')
  spawn(trees[1])
  expect(() => saveBehaviors(world)).toThrow('Give each a "variant"')
})

test('a reload reaches each tree of a document, and leaves each its own nodes', () => {
  const { world, spawn, tick } = game()
  const trees = [bow, sword].map((nodes) => compileTree(soldier(), { nodes }))
  trees.forEach(spawn)
  reloadTree(world, soldier(2))
  expect(tick()).toEqual(['1 bow 2', '2 sword 2'])
  reloadTree(world, compileTree(soldier(3), { nodes: bow }))
  spawn(trees[1])
  expect(tick()).toEqual(['1 bow 3', '2 sword 3', '3 sword 3'])
  expect(() => reloadTree(world, compileTree(soldier(4), { nodes: weapon('axe') }))).toThrow('Give each a "variant"')
})

test("a compiled tree's subtree replaces no other of that name, and a document that would is refused", () => {
  const attack = (message) => documentOf(node('log', { message }), { name: 'attack' })
  const beast = (name, message) =>
    compileTree(documentOf(node('subtree', { tree: 'attack' }), { name }), { subtrees: [attack(message)] })
  const { world, spawn, tick } = game()
  for (const tree of [beast('wolf', 'bite'), beast('bear', 'maul'), beast('dog', 'bite')]) spawn(tree)
  expect(reloadTree(world, beast('wolf', 'snap')).trees).toEqual(['wolf', 'dog'])
  expect(() => reloadTree(world, attack('lick'))).toThrow('different documents named "attack"')
  expect(tick()).toEqual(['snap', 'maul', 'snap'])
})

test('a loaded world and its twin stay equal through a reload and a spawn, and call their stops in one order', () => {
  const job = (power, type) => documentOf(node(type, node('attack', { power })), { name: 'job' })
  const trees = ['orc', 'wolf'].map((name) =>
    compileTree(documentOf(node('subtree', { tree: 'job' }), { name }), {
      nodes: sword,
      subtrees: [job(1, 'sequence')],
    }),
  )
  const [first, twin] = [game(), game()]
  const [early] = trees.map(first.spawn)
  removeEntity(first.world, early)
  first.spawn(trees[0])
  first.tick()
  loadBehaviors(twin.world, saveBehaviors(first.world, { include }), { trees, include })
  const [expected, got] = [first, twin].map(({ world, spawn, tick }) => {
    reloadTree(world, job(2, 'selector'))
    spawn(trees[1])
    return [tick(), hashState(world, { include })]
  })
  expect(expected[0]).toEqual(['stop 2', 'stop 1', '2 sword 2', '3 sword 2', '1 sword 2'])
  expect(got).toEqual(expected)
})

test('a reload that would move the words of a bound enum is refused, and one that adds to their end is not', () => {
  const moody = (...values) => documentOf('succeed', { blackboard: { mood: { type: 'enum', values } } })
  const { world } = game({ bind: { mood: new Uint8Array(9) } })
  addBehavior(world, addEntity(world), compileTree(moody('calm', 'angry')), { values: { mood: 'angry' } })
  for (const values of [['calm', 'afraid', 'angry'], ['calm']])
    expect(() => reloadTree(world, moody(...values))).toThrow('in which 1 means "angry"')
  reloadTree(world, moody('calm', 'angry', 'afraid'))
  expect(readBlackboard(world, 1).mood).toBe('angry')
})

test('trees without agents are let go of, and come back in their latest revision or with a snapshot', () => {
  const { world, spawn, tick } = game()
  const quest = (seconds) => compileTree(documentOf(node('wait', { seconds }), { name: `quest ${seconds}` }))
  const passTime = () => {
    for (let seconds = 1; seconds <= 200; seconds++) {
      removeEntity(world, spawn(quest(seconds)))
      tick()
    }
  }
  const tree = compileTree(soldier(), { nodes: sword })
  const eid = spawn(tree)
  tick()
  const snapshot = createSnapshot(world, { include })
  removeEntity(world, eid)
  passTime()
  expect(runtimeOf(world).roster.homes.all.length).toBeLessThan(70)
  snapshot.restore()
  expect([getActivePath(world, eid)[0].id, tick()]).toEqual(['attack', ['1 sword 1']])
  removeEntity(world, eid)
  passTime()
  reloadTree(world, soldier(2))
  spawn(tree)
  expect(tick()).toEqual(['1 sword 2'])
})

test('a reload of many documents compiles each tree once', () => {
  const { world, spawn } = game()
  let lookups = 0
  const nodes = { play: action({ params: { clip: { type: 'asset', kind: 'clip' } }, tick: () => RUNNING }) }
  const documents = (clip) =>
    Array.from({ length: 30 }, (_, at) => documentOf(node('play', { clip }), { name: `${at}` }))
  for (const each of documents('a')) spawn(compileTree(each, { nodes, resolveAsset: () => ++lookups }))
  expect([reloadTree(world, documents('b')).trees.length, lookups]).toEqual([30, 60])
})
