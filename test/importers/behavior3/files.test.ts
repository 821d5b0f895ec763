import { importTrees } from 'hordetree/import'
import { expect, test } from 'vitest'
import { importFiles } from '../../../src/importers/import-trees.ts'
import { mainOf, outline, runImported, stubNodes } from '../../support/imports.ts'
import { imported, messagesOf, node, outlineOf, textOf, treeOf } from './exports.ts'

const ID = '0a1b2c3d-0000-4000-8000-0123456789ab'
const tree = treeOf(node('MemSequence', node('Near'), node('Wait', { milliseconds: 5 })), { id: 'main' })
const custom_nodes = [{ name: 'Near', category: 'condition' }]
const project = { version: '0.3.0', scope: 'project', trees: [tree], custom_nodes }
const together = (files) =>
  importFiles(Object.entries(files).map(([fileName, json]) => ({ fileName, text: textOf(json) })))

test.each([
  ['a project', textOf(project)],
  ['a .b3 file', textOf({ name: 'Game', data: project, path: 'D:\\game.b3' })],
  ['a .b3 file with its project as text', textOf({ name: 'Game', data: JSON.stringify(project) })],
  ['a list of trees', textOf([{ ...tree, custom_nodes }])],
  ['trees by id', textOf({ trees: { main: tree }, custom_nodes })],
  ['nodes in a list', textOf({ ...tree, nodes: Object.values(tree.nodes), custom_nodes })],
  ['a byte order mark, CRLF and comments', `\uFEFF// Wache\r\n${textOf(project).replaceAll('\n', ' /* ü */\r\n')}`],
])('%s gives what a tree export gives', (_, text) => {
  expect(importTrees(text)).toEqual(imported({ ...tree, custom_nodes }))
})

test('ids may be numbers, and a tree with no title is named after its file', () => {
  const result = imported({ root: 0, nodes: { 0: { name: 'Inverter', child: 1 }, 1: { name: 'A' } } })
  expect([result.main, outline(mainOf(result))]).toEqual(['export', 'invert(A)'])
})

const part = treeOf(node('A'), { id: ID, title: 'Part' })
const user = treeOf(
  node(
    'MemSequence',
    node(ID, { fields: { title: 'Part' } }),
    node(ID, { fields: { title: 'Part', category: 'tree' } }),
  ),
  { id: 'user' },
)

test('links subtrees by id, within a project or across files', () => {
  for (const result of [imported({ trees: [part, user], selectedTree: ID }), together({ a: part, b: user })]) {
    expect(result).toMatchObject({ main: 'Main', warnings: [] })
    expect(runImported(result, { ticks: 1, actions: { A: 'S' } })[0].events).toHaveLength(6)
  }
})

test('the main tree is the selected one, and a title that is taken gets a number', () => {
  const result = imported({ trees: [tree, { ...tree, id: 'second' }], selectedTree: 'second' })
  expect(result).toMatchObject({ main: 'Main-2', warnings: [{ message: expect.stringMatching(/"Main-2"/) }] })
})

test('a subtree that is empty or elsewhere becomes an action', () => {
  for (const json of [user, { trees: [user, { ...part, root: null, nodes: {} }] }]) {
    expect(outlineOf(json)).toBe('sequence(Part, Part)')
    expect(messagesOf(json)[0]).toMatch(/"Part" is empty or defined elsewhere/)
  }
})

test('a tree with no root takes its one top node, and with several is left out', () => {
  expect(outlineOf({ ...tree, root: null })).toBe(outlineOf(tree))
  expect(messagesOf({ ...tree, root: null })).toEqual([expect.stringMatching(/one top node, "n0"/)])
  const scraps = treeOf(node('A'), { loose: [node('B')], root: null, title: 'Scraps' })
  expect(messagesOf({ trees: [scraps, tree] })).toEqual([expect.stringMatching(/"Scraps".*left out with its 2 nodes/)])
})

test('a node with two parents is copied, with one warning', () => {
  const json = treeOf(node('MemSequence', { fields: { children: ['n1', 'n1'] } }, node('Inverter', node('A'))))
  expect(outlineOf(json)).toBe('sequence(invert(A), invert(A))')
  expect(messagesOf(json)).toEqual([expect.stringMatching(/"n1" is a child twice/)])
})

const chain = (length, linksTo) => ({
  root: 0,
  nodes: Array.from({ length }, (_, id) => ({
    id,
    name: 'Sequence',
    children: id + 1 < length ? linksTo(id + 1) : [],
  })),
})
const withNodes = (nodes) => ({ root: 'a', nodes: { a: { name: 'A' }, ...nodes } })

test.each([
  [[{ name: 'Near', category: 'condition', scope: 'node' }], /holds no tree/],
  [{ trees: [{ title: 'New', root: null, nodes: {} }] }, /holds no tree/],
  [{ data: '{"trees": [' }, /"data" is broken/],
  [{ trees: ['main'] }, /must be a tree/],
  [{ root: 'a', nodes: 'a' }, /"nodes" must be a list or an object/],
  [{ ...tree, root: 'gone' }, /No node has the id "gone"/],
  [withNodes({ a: { name: 'Sequence', children: ['gone'] } }), /:7:9: .*No node has the id "gone"/],
  [withNodes({ a: { name: 'Inverter', child: 'b' }, b: { name: 'Inverter', child: 'a' } }), /cycle: "a" → "b" → "a"/],
  [withNodes({ b: { name: 'Inverter', child: 'b' } }), /cycle: "b" → "b"/],
  [withNodes({ a: { title: 'Go' } }), /"name" must be .* but is missing/],
  [withNodes({ b: null }), /"b" must be a node/],
  [withNodes({ b: { name: 'Inverter', children: ['a', 'a'] } }), /takes one child/],
  [withNodes({ a: { name: 'Wait', properties: { milliseconds: '1,5' } } }), /must be a number for "Wait", not "1,5"/],
  [
    {
      root: 1,
      nodes: [
        { id: 1, name: 'A' },
        { id: 1, name: 'B' },
      ],
    },
    /Two nodes have the id "1"/,
  ],
  [{ trees: [treeOf(node('Inverter', node('self')), { id: 'self' })] }, /"Main" → "Main"/],
  [chain(5000, (next) => [next]), /200 nodes deep/],
  [chain(60, (next) => [next, next]), /limit of 65535 nodes/],
])('refuses broken file %#', (json, message) => {
  expect(() => importTrees(textOf(json), { fileName: 'export.json' })).toThrow(message)
})

test('says what to do with a script around a tree', () => {
  expect(() => importTrees(`module.exports = ${textOf(tree)}`)).toThrow(/import the JSON alone/)
})

const hunter = {
  name: 'hunter',
  root: {
    id: 1,
    name: 'Selector',
    desc: '狩猎',
    children: [
      { id: 2, name: 'Not', children: [{ id: 3, name: 'Find', args: { range: 9 }, output: ['prey'] }] },
      { id: 4, name: 'Sulk', disabled: true },
      { id: 5, name: 'Sequence', path: 'parts/strike.json' },
    ],
  },
}
const strike = {
  name: 'strike',
  root: {
    name: 'Parallel',
    children: [
      { name: 'Hit', input: ['', 'prey'] },
      { name: 'Wait', args: { time: 2 } },
    ],
  },
}

test("reads behavior3lua's nested trees, with their variables and subtrees", () => {
  const result = together({ 'ai/parts/strike.json': strike, 'ai/hunter.json': hunter })
  expect(result).toMatchObject({ main: 'hunter', warnings: [] })
  expect(result.trees.map((each) => outline(each))).toEqual([
    'parallel(forceSuccess(Hit{"input2":{"key":"prey"}}), forceSuccess(Wait{"time":2}))',
    'selector(invert(Find{"range":9,"output1":{"key":"prey"}}), subtree{"tree":"strike","prey":{"key":"prey"}})',
  ])
  expect(mainOf(result).nodes).toMatchObject([{ label: '狩猎' }, {}, {}, {}, { id: '4', type: 'Sulk' }])
  expect(stubNodes(result).Find.params.output1.write).toBe(true)
  const actions = { Find: 'S', Hit: 'F', Wait: 'RS' }
  expect(runImported(result, { ticks: 2, actions }).map(({ status }) => status)).toEqual(['running', 'success'])
  expect(messagesOf(hunter)).toEqual([expect.stringMatching(/"strike" is empty or defined elsewhere/)])
})

test("a built-in node whose amount is no number is the user's", () => {
  const json = treeOf(node('MemSequence', node('Wait', { milliseconds: 'pause' }), node('Wait', { milliseconds: 500 })))
  expect(outlineOf(json)).toBe('sequence(Wait{"milliseconds":"pause"}, wait{"seconds":0.5})')
  expect(messagesOf(json)).toContain('"pause" is no number, so this Wait is a node for you to write.')
})

test('an empty tree that still names its root does not block the rest', () => {
  const json = { trees: [{ title: 'Draft', root: 'gone', nodes: {} }, treeOf(node('Go'))] }
  expect([outlineOf(json), messagesOf(json)]).toEqual(['Go', ['The tree "Draft" is empty, and is left out.']])
})

test("a nested tree's decorators have several spellings, and an expression gets a warning", () => {
  const check = { name: 'Check', args: { value: 'hp > 5' } }
  const json = { root: { name: 'AlwaysFailure', children: [{ name: 'Inverter', children: [check] }] } }
  expect(outlineOf(json)).toBe('forceFailure(invert(Check{"value":"hp > 5"}))')
  expect(messagesOf(json)).toEqual([expect.stringContaining('stays text')])
})
