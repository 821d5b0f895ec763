import { stringifyTree } from 'hordetree'
import { importTrees } from 'hordetree/import'
import { describe, expect, test } from 'vitest'
import { importChecked, stubNodes } from '../support/imports.ts'
import { documentOf, problemsOf } from '../support/trees.ts'

const pretty = (value) => JSON.stringify(value, null, 2)
const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('"', '&quot;')

/** In each format: a tree that says a text under some inverters, and how a comment is written. */
const FORMATS = {
  MDSL: {
    write: (text, depth = 1) =>
      `root {\n${'flip {\n'.repeat(depth)}action [Say, ${JSON.stringify(text)}]\n${'}\n'.repeat(depth)}}\n`,
    comment: '/* root { */\n',
  },
  'Mistreevous JSON': {
    write: (text, depth = 1) =>
      `{ "type": "root", "child":\n${'{ "type": "flip", "child":\n'.repeat(depth)}${pretty({ type: 'action', call: 'Say', args: [text] })}${' }'.repeat(depth)} }`,
    comment: '// <root>\n',
  },
  behavior3: {
    write: (text, depth = 1) => {
      const inverters = Array.from({ length: depth }, (_, at) => ({ name: 'Inverter', child: `n${at + 1}` }))
      const nodes = [...inverters, { name: 'Say', properties: { text } }]
      const byId = Object.fromEntries(nodes.map((node, at) => [`n${at}`, { id: `n${at}`, ...node }]))
      return pretty({ title: 'talk', root: 'n0', nodes: byId })
    },
    comment: '/* { */\n',
  },
  'BehaviorTree.CPP': {
    write: (text, depth = 1) =>
      `<root BTCPP_format="4">\n<BehaviorTree ID="talk">\n${'<Inverter>\n'.repeat(depth)}<Say text="${escaped(text)}"/>\n${'</Inverter>\n'.repeat(depth)}</BehaviorTree>\n</root>\n`,
    comment: '<!-- <root> -->\n',
  },
}

const faultOf = (text) => problemsOf(() => importTrees(text, { fileName: 'in.txt' }))[0]

describe.each(Object.entries(FORMATS))('%s', (_name, { write, comment }) => {
  test.each([
    ['a byte order mark', (text) => `\uFEFF${text}`],
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['comments', (text) => `${comment}${text}\n${comment}`],
    ['blank lines and tabs', (text) => `\n\n${text.replaceAll('\n', '\n\t')}\n\n`],
  ])('with %s gives the same trees and stubs', (_change, change) => {
    const written = (text) => {
      const { trees, stubs } = importChecked(text, { fileName: 'talk.txt' })
      return [trees.map((tree) => stringifyTree(tree)), stubs]
    }
    expect(written(change(write('hello')))).toEqual(written(write('hello')))
  })

  test.each(['Привет, 世界 👋', "*/ `${x}` ' & </b>"])('keeps the text %s', (text) => {
    expect(Object.values(importChecked(write(text)).trees[0].nodes.at(-1).params)).toEqual([text])
  })

  test('takes a tree 200 nodes deep, and refuses deeper ones by name', () => {
    expect(importChecked(write('hello', 199)).trees[0].nodes).toHaveLength(200)
    for (const depth of [200, 20_000]) expect(faultOf(write('hello', depth)).message).toMatch(/limit of (200|512)/)
  })

  test('refuses a file over 16 MB', () => {
    expect(faultOf(write('x'.repeat(2 ** 24))).message).toContain('16 MB')
  })

  test('cut short anywhere gets a message with its file', () => {
    const text = write('hello').trimEnd()
    for (let end = 0; end < text.length; end++) expect(faultOf(text.slice(0, end)).file).toBe('in.txt')
  })
})

test.each([
  ['', 'is empty'],
  ['Dear diary', 'holds no tree'],
  ['{ "name": "my-package" }', 'holds no tree'],
  ['[]', 'holds no tree'],
  ['<svg></svg>', /no tree/],
  [stringifyTree(documentOf('succeed')), 'a hordetree file already'],
  ['{ "allNodeDataList": [] }', 'hordetree migrate'],
])('%j is no file to import', (text, message) => {
  expect(faultOf(text).message).toMatch(message)
})

test.each(['__proto__', 'constructor', 'a"b\\', '*/ }); throw 1 /*', 'two\n\u2028lines'])(
  'the name %j stays a name in the stubs',
  (name) => {
    const nodes = { a: { id: 'a', name, description: name, properties: Object.fromEntries([[name, 1]]) } }
    const stubs = stubNodes(importChecked(pretty({ root: 'a', nodes })))
    expect(Object.entries(stubs).map(([type, { params }]) => [type, Object.keys(params)])).toEqual([[name, [name]]])
  },
)
