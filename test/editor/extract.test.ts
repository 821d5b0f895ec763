import fc from 'fast-check'
import { action, describeNodes, SUCCESS, validateTree } from 'hordetree'
import { dryRun } from 'hordetree/testing'
import { freeze } from 'immer'
import { expect, test } from 'vitest'
import { extractSubtree } from '../../src/editor/model/extract-subtree.ts'
import { nodes as gameNodes } from '../../src/game/nodes.ts'
import melee from '../../trees/melee.tree.json'
import roam from '../../trees/roam.tree.json'
import squad from '../../trees/squad.tree.json'
import { blackboard, ownNodes, scripts, trees } from '../support/random-trees.ts'
import { documentOf, node } from '../support/trees.ts'

const typesOf = (nodes) => new Map(describeNodes(nodes).map((summary) => [summary.type, summary]))
const types = typesOf(ownNodes)
const extract = (document, id, name = 'part') => extractSubtree(freeze(document, true), id, name, types, [document])

test('the branch moves, and a subtree node maps the keys that it uses', () => {
  const position = { x: 5, y: 9 }
  const hurt = {
    id: 'hurt',
    type: 'guard',
    label: 'Hurt',
    params: { when: 'health < 9' },
    children: ['rest'],
    position,
  }
  const rest = { id: 'rest', type: 'wait', params: { seconds: { key: 'nap' } }, note: 'kept' }
  const keys = { health: { type: 'f32', default: 100 }, nap: { type: 'f32', scope: 'shared' } }
  const [top, idle] = [
    { id: 'top', type: 'selector', children: ['hurt', 'idle'] },
    { id: 'idle', type: 'succeed' },
  ]
  const document = {
    version: 1,
    name: 'main',
    root: 'top',
    blackboard: { ...keys, unused: { type: 'bool' } },
    nodes: [top, hurt, rest, idle],
  }
  const params = { tree: 'part', health: { key: 'health' }, nap: { key: 'nap' } }
  expect(extract(document, 'hurt')).toEqual({
    main: { ...document, nodes: [top, { id: 'hurt', type: 'subtree', label: 'Hurt', params, position }, idle] },
    subtree: { version: 1, name: 'part', root: 'hurt', blackboard: keys, nodes: [hurt, rest] },
  })
})

test('any branch of a random tree does the same as a subtree, also when extracted from again', () => {
  const observes = ({ params }) => ['lowerPriority', 'both'].includes(params?.abort)
  const pick = ({ nodes }, at) => {
    const free = nodes.filter((each) => !observes(each))
    return free[at % free.length].id
  }
  const scopes = fc.constantFrom('agent', 'group', 'shared')
  const property = fc.property(
    trees(40, { dice: true }),
    scripts,
    scopes,
    fc.nat(),
    fc.nat(),
    (root, script, scope, a, b) => {
      const document = documentOf(root, { blackboard: { ...blackboard, b: { type: 'i32', scope } } })
      const first = extract(document, pick(document, a))
      const second = extract(first.subtree, pick(first.subtree, b), 'inner')
      const run = (main, ...subtrees) => dryRun(main, script, { nodes: ownNodes, subtrees, seed: 3 })
      const expected = run(document)
      expect(run(first.main, first.subtree)).toEqual(expected)
      expect(run(first.main, second.main, second.subtree)).toEqual(expected)
    },
  )
  fc.assert(property, { seed: 63, numRuns: 150 })
})

test("every branch of the game's squad gives two valid trees", () => {
  for (const { id } of squad.nodes) {
    const { main, subtree } = extractSubtree(squad, id, 'part', typesOf(gameNodes), [squad, melee, roam])
    const options = { nodes: gameNodes, subtrees: [main, subtree, melee, roam] }
    expect([...validateTree(main, options), ...validateTree(subtree, options)]).toEqual([])
  }
})

test.each([
  ['tree', 'agent'],
  ['tree', 'shared'],
  ['__proto__', 'agent'],
])('writes to a key named %s, of %s scope, still reach the main tree', (key, scope) => {
  const root = node('sequence', node('set', { key, value: `${key} + 1` }), node('log', { message: 'is', keys: [key] }))
  const document = documentOf(root, {
    blackboard: { [key]: { type: 'i32', scope, default: 4 }, treeKey: { type: 'bool' } },
  })
  const { main, subtree } = extract(document, 'set')
  expect(dryRun(main, { dt: 1, ticks: 2 }, { subtrees: [subtree] })[1].events).toEqual([`log is {"${key}":6}`])
})

test('an unfinished branch is moved as it is', () => {
  const document = documentOf(node('sequence', node('guard', { when: 'gone >' })))
  expect(extract(document, 'guard').subtree.nodes).toEqual([document.nodes[1]])
})

test('what would change the tree is refused with the reason', () => {
  const document = documentOf(
    node('selector', node('guard', { when: 'true', abort: 'LowerPriority' }, 'fail'), 'succeed'),
  )
  expect(() => extract(document, 'guard')).toThrow(/"lowerPriority" must stay directly under its selector/)
  expect(() => extract(document, 'nobody')).toThrow('No node has the id "nobody".')
  expect(() => extract(document, 'fail', 'test')).toThrow('There is a tree named "test" already.')
  expect(() => extract(document, 'fail', ' ')).toThrow('A tree needs a name.')

  const hiding = typesOf({ subtree: action({ tick: () => SUCCESS }) })
  expect(() => extractSubtree(document, 'fail', 'part', hiding, [])).toThrow(/hides the built-in/)

  const forked = { ...document, nodes: [...document.nodes, { id: 'loose', type: 'invert', children: ['fail'] }] }
  expect(() => extract(forked, 'loose')).toThrow(/"fail" is also linked from outside/)

  const deepest = documentOf(Array.from({ length: 199 }).reduce((child) => node('invert', child), 'fail'))
  expect(() => extract(deepest, 'fail')).toThrow(/limit of 200 nodes deep/)
})
