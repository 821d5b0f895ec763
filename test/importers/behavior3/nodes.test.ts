import { expect, test } from 'vitest'
import { BOX } from '../../../src/editor/model/layout.ts'
import { mainOf, outline, runImported, stubNodes } from '../../support/imports.ts'
import { imported, messagesOf, node, outlineOf, textOf, treeOf } from './exports.ts'

const A = node('A')

test.each([
  [node('Sequence', A, A), 'reactiveSequence(A, A)'],
  [node('Priority', A), 'reactiveSelector{"preempt":"afterTick"}(A)'],
  [node('MemSequence', node('MemPriority', node('Inverter', A))), 'sequence(selector(invert(A)))'],
  [
    node('Sequence', node('Succeeder'), node('Failer'), node('Runner')),
    'reactiveSequence(succeed, fail, repeat(succeed))',
  ],
  [node('Wait', { milliseconds: 250 }), 'wait{"seconds":0.25}'],
  [node('Wait', { milliseconds: ' 1500' }), 'wait{"seconds":1.5}'],
  [node('Wait', { fields: { parameters: { milliseconds: 30 } } }), 'wait{"seconds":0.03}'],
  [node('Inverter', { fields: { child: null, children: ['n1'] } }, A), 'invert(A)'],
  [node('Sequence', { fields: { children: {} } }), 'reactiveSequence'],
])('translates %# with no warning', (root, expected) => {
  expect(outlineOf(treeOf(root))).toBe(expected)
  expect(messagesOf(treeOf(root))).toEqual([])
})

test.each([
  [node('Repeater', { maxLoop: -1 }, A), 'repeat(forceSuccess(A))', /within one tick/],
  [node('Repeater', { maxLoop: 0 }, A), 'repeat(forceSuccess(A))', /0 means no end/],
  [node('Repeater', { maxLoop: '3' }, A), 'repeat{"times":3}(forceSuccess(A))', /last run's result/],
  [node('RepeatUntilFailure', { maxLoop: '' }, A), 'repeat(A)', /within one tick/],
  [node('RepeatUntilSuccess', { maxLoop: 1e12 }, A), 'retry{"attempts":2147483647}(A)', /within one tick/],
  [node('RepeatUntilSuccess', { maxLoop: '1e20' }, A), 'retry{"attempts":2147483647}(A)', /within one tick/],
  [node('RepeatUntilSuccess', { maxLoop: '-Infinity' }, A), 'retry(A)', /within one tick/],
  [node('Limiter', { maxLoop: 2 }, A), 'limit{"times":2}(A)', /after 2/],
  [node('MaxTime', { maxTime: 100 }, A), 'timeout{"seconds":0.1}(A)', /runs out/],
  [node('MaxTime', A), 'timeout{"seconds":0}(A)', /0 or missing/],
  [node('Repeater'), 'fail', /no child/],
  [
    node('Wait', { milliseconds: 5, fields: { parameters: { milliseconds: 9 } } }),
    'wait{"seconds":0.005}',
    /another value/,
  ],
  [node('Succeeder', A), 'Succeeder(A)', /node of your own/],
  [node('sequence', A, A), 'sequence(A, A)', /not for behavior3's Sequence/],
  [node('Go', { speed: '2.5', code: '007' }), 'Go{"speed":2.5,"code":"007"}', /"speed" .* becomes a number/],
  [node('Go', { fields: { category: 'module' } }), 'Go', /unknown category "module"/],
  [node('Say', { text: '{{greeting}}' }), 'Say{"text":"{{greeting}}"}', /stays text/],
])('translates %# with a warning', (root, expected, warning) => {
  expect(outlineOf(treeOf(root))).toBe(expected)
  expect(messagesOf(treeOf(root))).toEqual([expect.stringMatching(warning)])
})

test.each(['Infinity', '1e999', ' +Infinity'])('a count or a time of "%s" has no end', (text) => {
  for (const name of ['Repeater', 'RepeatUntilFailure', 'RepeatUntilSuccess']) {
    const [spelled, endless] = [text, -1].map((maxLoop) => treeOf(node(name, { maxLoop }, A)))
    expect([outlineOf(spelled), messagesOf(spelled)]).toEqual([outlineOf(endless), messagesOf(endless)])
  }
  const json = treeOf(
    node('Limiter', { maxLoop: text }, node('MaxTime', { maxTime: text }, node('Wait', { milliseconds: text }))),
  )
  expect([outlineOf(json), messagesOf(json)]).toEqual(['sequence(sequence(repeat(succeed)))', []])
})

test("a warning has its node's file and line", () => {
  const json = treeOf(node('Sequence', A, node('Error')))
  const line = textOf(json).split('\n').indexOf('    "n2": {') + 1
  expect(imported(json).warnings).toMatchObject([{ file: 'export.json', line }])
})

test('conditions interrupt nothing that behavior3 would keep', () => {
  const root = node('Sequence', node('Near'), node('MemSequence', A, A))
  expect(messagesOf(treeOf(root, { custom_nodes: [{ name: 'Near', category: 'condition' }] }))).toEqual([])
  expect(messagesOf(treeOf(root))).toEqual([expect.stringMatching(/keep its place/)])
})

test('keeps ids, titles, descriptions, spare properties and the order of the children', () => {
  const at = (y) => ({ display: { x: 300, y } })
  const json = treeOf(
    node(
      'MemSequence',
      { weight: 2, fields: { title: '巡逻', description: 'Round the yard.', display: { x: 0, y: 0 } } },
      node('Wait', { milliseconds: 20, fields: { title: 'Wait <milliseconds>ms <b>', ...at(100) } }),
      node('A', { fields: at(-100) }),
    ),
    { description: 'A guard.', properties: { 'top speed': 3, name: 'Bo', route: [1, 2] } },
  )
  expect(mainOf(imported(json))).toEqual({
    version: 1,
    name: 'Main',
    description: 'A guard.\nroute: [1,2]',
    root: 'n0',
    blackboard: { 'top speed': { type: 'f64', default: 3 }, name: { type: 'string', default: 'Bo' } },
    nodes: [
      {
        id: 'n0',
        type: 'sequence',
        label: '巡逻',
        description: 'Round the yard.\nweight: 2',
        children: ['n1', 'n2'],
        position: { x: 0, y: 0 },
      },
      { id: 'n1', type: 'wait', label: 'Wait 20ms <b>', params: { seconds: 0.02 }, position: { x: 300, y: 100 } },
      { id: 'n2', type: 'A', position: { x: 300, y: -100 } },
    ],
  })
  expect(messagesOf(json).join()).toMatch(/"weight".*blackboard keys.*"route"/)
})

test('custom_nodes give kinds, descriptions and defaults to the nodes that are used', () => {
  const result = imported(
    treeOf(
      node(
        'Shuffle',
        node('Near', { range: '2', code: '7', fields: { parameters: { kin: true } } }),
        node('Near', { range: 3, code: 'B', nothing: null }),
        node(
          'Cool',
          { time: 4, fields: { children: undefined, child: 'n4' } },
          node('Go', { fields: { category: 'Condition' } }),
        ),
        node('Lonely'),
      ),
      {
        custom_nodes: [
          { name: 'Near', category: 'condition', description: 'Is it near?', properties: { range: 1 } },
          { name: 'Cool', category: 'decorator', description: null, properties: { time: 'in seconds' } },
          { name: 'Lonely', category: 'decorator' },
          { name: 'Unused', category: 'action' },
        ],
      },
    ),
  )
  expect(outline(mainOf(result))).toBe(
    'Shuffle(Near{"kin":true,"range":2,"code":"7"}, Near{"range":3,"code":"B"}, Cool{"time":4}(Go), Lonely)',
  )
  const nodes = stubNodes(result)
  expect(Object.keys(nodes).sort()).toEqual(['Cool', 'Go', 'Lonely', 'Near', 'Shuffle'])
  expect(nodes).toMatchObject({
    Near: { kind: 'condition', description: 'Is it near?', params: { range: { type: 'number', default: 1 } } },
    Cool: { kind: 'decorator', params: { time: { type: 'number', description: 'in seconds' } } },
    Go: { kind: 'condition' },
    Shuffle: { kind: 'composite' },
  })
})

test("a project's own node hides behavior3's, but a mere listing of behavior3's does not", () => {
  const custom_nodes = [
    { name: 'Wait', category: 'action', properties: { turns: 1 } },
    { name: 'Sequence', category: 'composite', properties: {} },
  ]
  const result = imported(treeOf(node('Sequence', node('Wait', { turns: 2 })), { custom_nodes }))
  expect(mainOf(result).nodes).toMatchObject([{ type: 'reactiveSequence' }, { type: 'Wait', own: true }])
})

test('names that mean something to JavaScript or to hordetree stay plain names', () => {
  const names = ['constructor', '__proto__', 'subtree', 'Bot.ask?(n)']
  const result = imported(treeOf(node('MemSequence', ...names.map((name) => node(name)))))
  const actions = Object.fromEntries(names.map((name) => [name, 'S']))
  const [{ events }] = runImported(result, { ticks: 1, actions })
  expect(events.filter((event) => event.startsWith('tick'))).toEqual(names.map((name) => `tick ${name}`))
})

test('keeps what the root does not reach as loose branches, without warnings', () => {
  const json = treeOf(A, { loose: [node('Limiter', { maxLoop: 1 }, node('B')), node('Inverter')] })
  const tree = mainOf(imported(json))
  expect(['n0', 'n1', 'n3'].map((id) => outline(tree, id))).toEqual(['A', 'limit{"times":1}(B)', 'invert'])
  expect(messagesOf(json)).toEqual([])
})

const placed = (name, x, y, ...children) => node(name, { fields: { display: { x, y } } }, ...children)
const positionsOf = (root) => mainOf(imported(treeOf(root))).nodes.map(({ position }) => position)

test('stretches a tight picture until no boxes overlap, and makes room for an added node', () => {
  const positions = positionsOf(
    placed(
      'Sequence',
      -100,
      0,
      placed('A', 20, -48),
      placed('Repeater', 20, 0, placed('A', 140, 0)),
      placed('A', 20, 48),
    ),
  )
  for (const [index, a] of positions.entries())
    for (const b of positions.slice(0, index))
      expect(Math.abs(a.x - b.x) > BOX.width || Math.abs(a.y - b.y) > BOX.height).toBe(true)
  expect(positions.map(({ x }) => x)).toEqual([-170, 34, 34, 238, 442, 34])
  expect(positions.map(({ y }) => y)).toEqual([0, -82, 0, 0, 0, 82])
})

test('leaves stacked nodes for the editor to place', () => {
  expect(positionsOf(placed('Sequence', 0, 0, placed('A', 0, 0)))).toEqual([undefined, undefined])
  expect(positionsOf(placed('Sequence', 0, 0, placed('A', 300, 0), placed('A', 305, 5)))).toEqual([
    { x: 0, y: 0 },
    { x: 300, y: 0 },
    undefined,
  ])
})
