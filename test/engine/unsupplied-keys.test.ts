import { action, service, SUCCESS, validateTree } from 'hordetree'
import { expect, test } from 'vitest'
import { documentOf, node } from '../support/trees.ts'

const written = { type: 'integer', write: true }
const taking = (params) => action({ params, tick: () => SUCCESS })
const nodes = {
  fill: taking({ into: written }),
  fillAll: taking({ all: { type: 'list', of: { type: 'record', fields: { into: written } } } }),
  follow: taking({ whom: { type: 'entity' } }),
  count: service({ params: { into: written }, run() {} }),
}
const [wood, key] = [{ type: 'i32' }, { key: 'wood' }]
const reads = node('check', { when: 'wood > 0' })
const follows = node('follow', { whom: { key: 'boss' } })
const boss = { type: 'entity' }

function warnings(root, { inner = { wood }, outer = { wood }, given, options = { nodes } } = {}) {
  const subtrees = [
    documentOf(root, { name: 'gather', blackboard: inner }),
    documentOf(node('set', { key: 'wood', value: 1 }), { name: 'chop', blackboard: { wood } }),
  ]
  const main = documentOf(node('subtree', { tree: 'gather', ...given }), { blackboard: outer })
  return validateTree(main, { ...options, subtrees }).map(
    ({ severity, node, message }) => `${severity} ${node}: ${message}`,
  )
}

test('a key that a subtree reads but is never given is pointed out at the use', () => {
  const expected = [
    'warning subtree: The subtree reads its key "wood", but nothing gives that a value. Pass one in, as with "wood": { "key": "wood" }.',
  ]
  expect(warnings(reads)).toEqual(expected)
  expect(warnings(reads, { outer: {} })).toEqual(expected)
  expect(warnings(follows, { inner: { boss }, outer: { boss } })).toEqual([expect.stringContaining('"boss"')])
})

test.each([
  ['mapped', reads, { given: { wood: key } }],
  ['given a literal', reads, { given: { wood: 0 } }],
  ['given a default', reads, { inner: { wood: { ...wood, default: 0 } } }],
  ['shared', reads, { inner: { wood: { ...wood, scope: 'shared' } }, outer: {} }],
  ['unused', 'succeed', {}],
  ['set', node('sequence', reads, node('set', { key: 'wood', value: 1 })), {}],
  ['written by a leaf', node('sequence', reads, node('fill', { into: key })), {}],
  ['written in a list', node('sequence', reads, node('fillAll', { all: [{ into: key }] })), {}],
  ['written by a service', node('service', { run: 'count(wood)', seconds: 1 }, reads), {}],
  ['written by a further subtree', node('sequence', reads, node('subtree', { tree: 'chop', wood: key })), {}],
  ['a flag that the outer tree does not have', node('check', { when: 'loud' }), { inner: { loud: { type: 'bool' } } }],
  ['an entity that the outer tree does not have', follows, { inner: { boss } }],
])('but not one that is %s', (_, root, options) => {
  expect(warnings(root, options)).toEqual([])
})

test('nor one that an unknown node may write', () => {
  expect(warnings(node('sequence', reads, node('fill', { into: key })), { options: {} })).toEqual([
    expect.stringContaining('"fill" is not built in'),
  ])
})
