import { importTrees } from 'hordetree/import'
import { expect, test } from 'vitest'
import { importFiles } from '../../../src/importers/import-trees.ts'
import { importChecked, mainOf, warningsOf } from '../../support/imports.ts'
import { models, shapeOf, tree, version4 } from './xml.ts'

const CLEAN = version4(
  '\n<Sequence>\n<A say="a &amp; b" to="😀" _while="n &lt; 2 &amp;&amp; b"/>\n<Fallback/>\n</Sequence>',
)

test.each([
  ['a byte order mark and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
  ['raw & and <', CLEAN.replaceAll('&amp;', '&').replaceAll('&lt;', '<')],
  ['a declaration that is not first', ` <!-- a -- b ---><?xml version="1.0"?>${CLEAN}`],
  ['a tag in a comment', CLEAN.replace('<Sequence>', `<Sequence><!-- <B x="> it's -->`)],
  ['no space between attributes', CLEAN.replaceAll('" ', '"')],
  ['space inside tags', CLEAN.replaceAll('="', ' = "').replace('<A', '< A').replace('</Sequence', '< /Sequence ')],
  ['single quotes', CLEAN.replaceAll('"', "'")],
  ['stray text', CLEAN.replace('<Sequence>', "<Sequence> // Tom's & Jerry's >")],
  ["Groot's root box", CLEAN.replace('<Sequence>', '<Root><Sequence>').replace('</Sequence>', '</Sequence></Root>')],
])('%s make no difference', (_what, text) => {
  const [found, clean] = [importTrees(text), importTrees(CLEAN)]
  expect(found.trees).toEqual(clean.trees)
  expect(warningsOf(found)).toEqual([expect.stringMatching(/^4: "Fallback" has no children/)])
})

test.each([
  [version4('<A a="😀😀😀😀😀😀 &&\n<"/>\n<B>'), '3:4: error: The XML is broken. Missing end tag for element B.'],
  [version4('\n<A a="1" a="2"/>'), /2:\d+: error: The XML is broken. Duplicate attribute: a/],
  [version4('<A/>\n<!-- '), '2:1: error: This comment is never closed.'],
  [version4('<A/>\n<B/>'), '2:1: error: The tree "Main" has 2 top nodes.'],
  [version4(''), 'holds no tree'],
  [`<root>${models('<Action ID="A"/>')}</root>`, 'holds no tree'],
  ['<launch/>', 'holds no tree'],
  [`auto xml = R"(${version4('<A to="{goal}"/>')})";`, 'import the XML alone'],
])('faulty file %# is refused', (text, message) => {
  expect(() => importTrees(text, { fileName: 'a.xml' })).toThrow(message)
})

test('the limits hold', () => {
  const nested = (depth) => version4(`${'<Inverter>'.repeat(depth)}<A/>${'</Inverter>'.repeat(depth)}`)
  expect(mainOf(importTrees(nested(199))).nodes).toHaveLength(200)
  expect(() => importTrees(nested(200))).toThrow('limit of 200 nodes deep')
  expect(() => importTrees(nested(50_000))).toThrow('limit of 512 levels')
  expect(() => importTrees(version4(`<Sequence>${'<A/>'.repeat(65_535)}</Sequence>`))).toThrow('limit of 65535 nodes')
  const uses = (count, each) =>
    version4(
      '<SubTree ID="T0"/>',
      Array.from({ length: count }, (_, at) => tree(`T${at}`, each(`<SubTree ID="T${at + 1}"/>`))).join(''),
    )
  expect(() => importTrees(uses(5000, (use) => use))).toThrow('limit of 200 nodes deep')
  expect(() => importTrees(uses(40, (use) => `<Sequence>${use}${use}</Sequence>`))).toThrow(/65,?535/)
})

test('entities are not expanded', () => {
  const asked = []
  const text = `<!DOCTYPE root [<!ENTITY far SYSTEM "other.xml"><!ENTITY near "x">]>${version4('<A a="&far;&near;"/>&far;')}`
  const result = importChecked(text, { readFile: (path) => String(asked.push(path)) })
  expect([shapeOf(result), asked]).toEqual(['A{"a":"&far;&near;"}', []])
  expect(warningsOf(result)).toEqual([expect.stringContaining('Entities are not expanded')])
})

function importFrom(files, fileName = Object.keys(files)[0]) {
  const readFile = (path) => {
    if (!(path in files)) throw new Error('No such file.')
    return files[path]
  }
  return importChecked(files[fileName], { fileName, readFile })
}

const including = (paths, rest = '') =>
  `<root>${paths.map((path) => `<include path="${path}"/>`).join('')}${rest}</root>`

test('a project includes its files once, each from its own folder', () => {
  const result = importFrom({
    'bot/bot.btproj': including(['parts\\arm.xml', './top.xml'], models('<Condition ID="Near"/>')),
    'bot/parts/arm.xml': including(['../../common.xml'], tree('Arm', '<SubTree ID="Common"/>')),
    'bot/top.xml': including(['../common.xml'], tree('Top', '<SubTree ID="Arm"/>')),
    'common.xml': `<root>${tree('Common', '\n<Repeat num_cycles="2"><Near/></Repeat>')}</root>`,
  })
  expect([result.main, result.trees.map(({ name }) => name)]).toEqual(['Top', ['Arm', 'Common', 'Top']])
  expect(result.warnings).toMatchObject([{ file: 'common.xml', line: 2 }])
  expect(result.stubs).toContain('Near: condition(')
})

test('a cycle of includes is named, and an endless chain is refused', () => {
  const files = { 'a.xml': including(['in/b.xml']), 'in/b.xml': including(['../a.xml']) }
  expect(() => importFrom(files)).toThrow('The files include each other: a.xml → in/b.xml → a.xml.')
  const text = including(['link/a.xml'])
  expect(() => importTrees(text, { readFile: () => text })).toThrow('limit of 100 files')
})

test('a missing include is a warning, and a broken one an error', () => {
  const text = including(['b.xml'], tree('A', '<Go/>'))
  expect(warningsOf(importFrom({ 'a.xml': text }))).toEqual([
    expect.stringMatching(/"b.xml" cannot be read.*No such file/),
  ])
  expect(() => importFrom({ 'a.xml': text, 'b.xml': '<root>' })).toThrow('b.xml:1:7: error')
})

test('a ROS package is found if it is around the file', () => {
  const text = version4('<SubTree ID="B"/>', '<include ros_pkg="bot" path="trees/b.xml"/>')
  const other = `<root>${tree('B', '<Go/>')}</root>`
  expect(importFrom({ '/bot/main/a.xml': text, '/bot/trees/b.xml': other }).warnings).toEqual([])
  expect(warningsOf(importFrom({ 'a.xml': text })).join()).toContain('in the ROS package "bot"')
  const together = [
    { text, fileName: 'a.xml' },
    { text: other, fileName: 'b.xml' },
  ]
  expect(importFiles(together, undefined).warnings).toEqual([])
})

test('an include whose path leads nowhere is looked for by its name', () => {
  const part = `<root>${tree('B', '<Go/>')}</root>`
  const user = (include) => version4('<SubTree ID="B"/>', `<include ${include}/>`)
  for (const text of [user('path="/opt/bot/b.xml"'), user('ros_pkg="far" path="share/b.xml"')]) {
    const beside = importFrom({ 'in/a.xml': text, 'in/b.xml': part })
    expect(shapeOf(beside)).toBe('subtree{"tree":"B"}')
    expect(warningsOf(beside)).toEqual([expect.stringContaining('"b.xml" beside this file is taken')])
    const together = [
      { text, fileName: 'in/a.xml' },
      { text: part, fileName: 'parts/b.xml' },
    ]
    const { trees, warnings } = importFiles(together, () => {
      throw new Error('No such file.')
    })
    expect([trees.length, warnings]).toEqual([2, []])
  }
})

test('a missing include with the name of an includer is no cycle', () => {
  const files = { 'a.xml': including(['b.xml'], tree('A', '<Go/>')), 'b.xml': including(['gone/a.xml']) }
  expect(warningsOf(importFrom(files))).toEqual([expect.stringContaining('"gone/a.xml" cannot be read')])
})

test.each(['</root>', '<TreeNodesModel/>', 'notes <B/>'])('%s after the root is left out, with a warning', (rest) => {
  const result = importChecked(`${version4('<A/>')} <!-- fine -->\n${rest}`)
  expect([shapeOf(result), warningsOf(result)]).toEqual(['A', [expect.stringMatching(/^2: .*after the end of "root"/)]])
})

test('files that are imported together keep their trees of one name apart', () => {
  const file = (name) => ({ fileName: 'a.xml', text: version4('<SubTree ID="Sub"/>', tree('Sub', `<${name}/>`)) })
  const { trees } = importFiles([file('A'), file('B')], undefined)
  expect(trees.map(({ name, nodes }) => [name, nodes[0].params?.tree ?? nodes[0].type])).toEqual([
    ['Main', 'Sub'],
    ['Sub', 'A'],
    ['Main-2', 'Sub-2'],
    ['Sub-2', 'B'],
  ])
})
