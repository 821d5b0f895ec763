import { importTrees } from 'hordetree/import'
import { expect, test } from 'vitest'
import { importChecked, mainOf, runImported, warningsOf } from '../../support/imports.ts'
import { imported, models, shapeOf, tree, typesOf, version3, version4 } from './xml.ts'

const SUB = tree('Sub', '<A a="{a}" b="{b}" c="{_c}"/>')
const key = (name) => ({ key: name })

test.each([
  [version4, '<SubTree ID="Sub"/>', {}],
  [version4, '<SubTree ID="Sub" a="{x}" b="x"/>', { a: key('x'), b: 'x' }],
  [version4, '<SubTree ID="Sub" a="{=}" b="2"/>', { a: key('a'), b: 2 }],
  [version4, '<SubTree ID="Sub" _autoremap="true" b="true"/>', { a: key('a'), b: true }],
  [version4, '<Sub a="{x}"/>', { a: key('x') }],
  [version3, '<SubTree ID="Sub" a="x" b="" __shared_blackboard="false"/>', { a: key('x') }],
  [version3, '<SubTree ID="Sub" a="x" _skipIf="false"/>', { a: 'x' }],
  [version3, '<SubTree ID="Sub" __shared_blackboard="true"/>', { a: key('a'), b: key('b'), _c: key('_c') }],
  [version3, '<SubTreePlus ID="Sub" __autoremap="1" a="x"/>', { a: 'x', b: key('b') }],
])('remapping %#', (version, use, params) => {
  const result = importChecked(version(use, SUB))
  expect(mainOf(result).nodes.find(({ type }) => type === 'subtree').params).toEqual({ tree: 'Sub', ...params })
  expect(result.warnings).toEqual([])
})

test("a model's defaults count in version 4", () => {
  const declared = models(`<SubTree ID="Sub">
    <input_port name="a" default="3"/><input_port name="__shared_blackboard" default="false"/></SubTree>`)
  expect(shapeOf(importChecked(version4('<SubTree ID="Sub"/>', SUB + declared)))).toBe('subtree{"tree":"Sub","a":3}')
  expect(shapeOf(importChecked(version3('<SubTree ID="Sub"/>', SUB + declared)))).toBe('subtree{"tree":"Sub"}')
})

test.each([
  ['_autoremap="true"', 'n += 1', 'n == 2'],
  ['', 'n += 1', 'n == 1'],
  ['', 'n := 5; @n += n', 'n == 6'],
  ['tree="{n}"', 'tree += 2', 'n == 3'],
])('through two uses with [%s], %s makes %s', (attributes, code, check) => {
  const result = imported(
    `<Sequence><Script code="n := 1"/><SubTree ID="Middle" ${attributes}/><ScriptCondition code="${check}"/></Sequence>`,
    tree('Middle', '<SubTree ID="Inner" _autoremap="true"/>') + tree('Inner', `<Script code="${code}"/>`),
  )
  expect(runImported(result, { ticks: 1 })[0].status).toBe('success')
  expect(result.warnings).toEqual([])
})

test('types travel between trees, and a use that clashes is left to the user', () => {
  const result = imported(
    `<Sequence><Script code="s := 'a'"/><SubTree ID="Sub" n="{count}"/>\n<SubTree ID="Sub" n="{s}"/>\n<SubTree ID="Sub" n="many"/></Sequence>`,
    tree('Sub', '<Script code="n += 1"/>'),
  )
  expect(typesOf(mainOf(result))).toEqual({ s: 'string', count: 'f64' })
  expect(warningsOf(result)).toEqual([
    expect.stringMatching(/^2: .*for you to write.*than "s"/),
    expect.stringMatching(/^3: .*for you to write.*than "many"/),
  ])
})

test('an empty or missing tree does not block the rest', () => {
  const result = imported(
    '<Sequence><SubTree ID="Far away" to="{x}"/><SubTree ID="Empty"/></Sequence>',
    tree('Empty', ''),
  )
  expect(shapeOf(result)).toBe('sequence(Far away{"to":{"key":"x"}}, Empty)')
  expect(result.warnings).toHaveLength(3)
})

test('a cycle of trees is named', () => {
  const text = version4('<SubTree ID="A"/>', tree('A', '<SubTree ID="B"/>') + tree('B', '<SubTree ID="A"/>'))
  expect(() => importTrees(text)).toThrow('The trees use each other: "A" → "B" → "A".')
})

test("a tree can hold an action of the tree's name", () => {
  expect(shapeOf(imported('<Main/>'))).toBe('Main')
  expect(shapeOf(imported('<Dock/>', tree('Dock', '<Inverter><Dock/></Inverter>')))).toBe('Dock')
})

test('the main tree is the named one, or else one that no other uses', () => {
  const trees = tree('Part', '<A/>') + tree('Whole', '<SubTree ID="Part"/>')
  expect(importTrees(`<root>${trees}</root>`).main).toBe('Whole')
  expect(importTrees(`<root main_tree_to_execute="Part">${trees}</root>`).main).toBe('Part')
  const misnamed = importTrees(`<root main_tree_to_execute="Gone">${trees}</root>`)
  expect([misnamed.main, misnamed.warnings.length]).toEqual(['Whole', 1])
})
