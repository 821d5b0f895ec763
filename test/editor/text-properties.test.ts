import fc from 'fast-check'
import { stringifyTree } from 'hordetree'
import { visit } from 'jsonc-parser'
import { expect, test } from 'vitest'
import { readText } from '../../src/editor/model/text/read-text.ts'
import { writeText } from '../../src/editor/model/text/write-text.ts'

const read = (text) => readText({ path: 'a.tree.json', text }).document
const copy = (value) => JSON.parse(JSON.stringify(value))
const setField = (record, name, value) =>
  Object.defineProperty(record, name, { value, enumerable: true, writable: true, configurable: true })

const word = fc.constantFrom(
  'a',
  'b',
  'key',
  '__proto__',
  'constructor',
  '0',
  '',
  '// no',
  '/* no */',
  '"],\\',
  'é\n😀',
)
const record = (value) => fc.array(fc.tuple(word, value), { maxLength: 3 }).map(Object.fromEntries)
const scalar = fc.oneof(word, fc.integer({ min: -2, max: 2 }), fc.constantFrom(true, null, 0.5))
const value = fc.oneof(scalar, scalar, fc.array(fc.oneof(scalar, record(scalar)), { maxLength: 3 }), record(scalar))
const key = fc.record({ type: fc.constantFrom('f32', 'enum'), default: value }, { requiredKeys: ['type'] })
const nodeFields = {
  label: word,
  params: record(value),
  children: fc.array(fc.constantFrom('n0', 'n1', 'n2', 'n3', '__proto__'), { maxLength: 4 }),
  position: fc.record({ x: fc.nat(2), y: fc.nat(2) }),
  custom: value,
}
const node = fc.record({ type: fc.constantFrom('wait', 'sequence'), ...nodeFields }, { requiredKeys: ['type'] })
const document = fc
  .record(
    { blackboard: record(key), custom: value, nodes: fc.array(node, { maxLength: 5 }) },
    { requiredKeys: ['nodes'] },
  )
  .map(({ nodes, ...rest }) =>
    copy({ version: 1, name: 'a', root: 'n0', ...rest, nodes: nodes.map((each, at) => ({ id: `n${at}`, ...each })) }),
  )

/** Writes a document with random trivia between any two tokens. Each comment is unique, and names its owner. */
function scramble(data, dice, lineBreak) {
  let rolls = 0
  const roll = (sides) => dice[rolls++ % dice.length] % sides
  function gap(owner) {
    const comment = `#${rolls}:${owner}#`
    const kinds = [
      lineBreak,
      `${lineBreak}\t`,
      lineBreak + lineBreak,
      `/* ${comment}, */`,
      ` // ${comment}, ]${lineBreak}`,
    ]
    const kind = roll(12)
    return kind < kinds.length ? kinds[kind] + gap(owner) : ' '.repeat(kind % 2)
  }
  function write(part, path, owner) {
    if (typeof part === 'number') return roll(2) ? part.toFixed(2) : String(part)
    if (typeof part !== 'object' || part === null) return JSON.stringify(part)
    // Between nodes or keys, a comment may be either neighbour's.
    const between = path.length === 1 && path[0] !== 'custom' ? 'either' : owner
    const members = Object.entries(part).map(([name, item]) => {
      const inner = between !== 'either' ? owner : path[0] === 'nodes' ? item.id : 'key'
      const field = Array.isArray(part) ? '' : `${JSON.stringify(name)}${gap(inner)}:${gap(inner)}`
      return gap(between) + field + write(item, [...path, name], inner) + gap(between)
    })
    const inside = members.join(',') + (members.length > 0 && roll(3) === 0 ? ',' : '') + gap(between)
    return Array.isArray(part) ? `[${inside}]` : `{${inside}}`
  }
  return (roll(2) ? '\uFEFF' : '') + gap('file') + write(data, [], 'file') + gap('file').repeat(rolls % 2)
}

const tidyFormats = [
  (data) => stringifyTree(data),
  (data) => JSON.stringify(data, undefined, '\t'),
  (data) => `${JSON.stringify(data, undefined, 4)}\n`.replaceAll('\n', '\r\n'),
]
const wildFormat = fc
  .tuple(fc.array(fc.nat(59), { minLength: 20, maxLength: 60 }), fc.constantFrom('\n', '\r\n', '\r'))
  .map(
    ([dice, lineBreak]) =>
      (data) =>
        scramble(data, [...dice, 11], lineBreak),
  )
const format = fc.oneof(fc.constantFrom(...tidyFormats), wildFormat, wildFormat)

const onNode = (argument, change) =>
  fc.tuple(fc.nat(9), argument).map(([at, given]) => (data) => {
    const index = at % data.nodes.length
    if (data.nodes.length > 0) change(data.nodes[index], copy(given), data, index)
  })
const smallEdit = fc.oneof(
  ...Object.entries(nodeFields).map(([name, fresh]) => onNode(fresh, (each, given) => (each[name] = given))),
  onNode(fc.constantFrom(...Object.keys(nodeFields)), (each, name) => delete each[name]),
  onNode(fc.tuple(word, value), (each, [name, given]) => setField((each.params ??= {}), name, given)),
  onNode(word, (each, name) => delete each.params?.[name]),
  onNode(fc.nat(3), (each, at) => each.children?.push(...each.children.splice(at, 1))),
  onNode(fc.nat(4), (_, to, { nodes }, at) => nodes.splice(to, 0, ...nodes.splice(at, 1))),
  fc.tuple(word, key).map(
    ([name, given]) =>
      (data) =>
        setField((data.blackboard ??= {}), name, copy(given)),
  ),
  fc.tuple(fc.nat(5), node).map(([at, given]) => ({ nodes }) => {
    const id = `new${nodes.length}`
    if (!nodes.some((each) => each.id === id)) nodes.splice(at, 0, { id, ...copy(given) })
  }),
  word.map((text) => (data) => (data.description = text)),
  fc.constant((data) => delete data.custom),
)
const deletion = fc.oneof(
  onNode(word, (_, __, { nodes }, at) => nodes.splice(at, 1)),
  word.map((name) => (data) => delete data.blackboard?.[name]),
)

function after(data, edits) {
  const result = copy(data)
  for (const edit of edits) edit(result)
  return result
}

/** Each comment, with the index of the node whose braces it stands in. */
function commentsIn(text) {
  const found = []
  let [depth, inside] = [0, undefined]
  visit(text, {
    onObjectBegin(_offset, _length, _line, _column, path) {
      if (++depth === 2 && path()[0] === 'nodes') inside = path()[1]
    },
    onObjectEnd() {
      if (--depth < 2) inside = undefined
    },
    onComment: (offset, length) => found.push({ comment: text.slice(offset, offset + length).trimEnd(), inside }),
  })
  return found
}
const sorted = (found) => found.map(({ comment }) => comment).sort((a, b) => a.localeCompare(b))
const sortedComments = (text) => sorted(commentsIn(text))
const commentsOfNode = (text, index) => sorted(commentsIn(text).filter(({ inside }) => inside === index))

const expectToHold = (text, data) => expect(stringifyTree(copy(read(text)))).toBe(stringifyTree(data))

const RUNS = { seed: 6, numRuns: 500 }

test('a document that has not changed gives the very same text', () => {
  const property = fc.property(document, format, (data, write) => {
    expect(writeText(data, write(data))).toBe(write(data))
  })
  fc.assert(property, RUNS)
})

test('edits that delete no node or key read back, and keep every comment once', () => {
  const property = fc.property(document, format, fc.array(smallEdit, { maxLength: 6 }), (data, write, edits) => {
    const text = writeText(after(data, edits), write(data))
    expectToHold(text, after(data, edits))
    expect(sortedComments(text)).toEqual(sortedComments(write(data)))
  })
  fc.assert(property, RUNS)
})

test('any edits read back, and each node that is left has its own comments', () => {
  const edits = fc.array(fc.oneof(smallEdit, deletion), { minLength: 1, maxLength: 8 })
  const property = fc.property(document, format, edits, (data, write, chosen) => {
    const [original, edited] = [write(data), after(data, chosen)]
    const text = writeText(edited, original)
    expectToHold(text, edited)
    for (const [was, { id }] of data.nodes.entries()) {
      const index = edited.nodes.findIndex((each) => each.id === id)
      if (index < 0) continue
      expect(commentsOfNode(text, index)).toEqual(commentsOfNode(original, was))
    }
    expect(sortedComments(text)).toEqual(
      expect.arrayContaining(sortedComments(original).filter((each) => each.includes(':file#'))),
    )
  })
  fc.assert(property, RUNS)
})

test('a new id changes nothing but that word', () => {
  const property = fc.property(document, format, fc.nat(4), (data, write, at) => {
    const rename = (text) => text.replaceAll(`"n${at}"`, '"renamed"')
    expect(writeText(JSON.parse(rename(JSON.stringify(data))), write(data))).toBe(rename(write(data)))
  })
  fc.assert(property, RUNS)
})

test('a changed param changes nothing but its value', () => {
  const property = fc.property(document, format, fc.nat(4), (data, write, at) => {
    const withSeconds = (seconds) => ({
      ...data,
      nodes: data.nodes.toSpliced(at, 0, { id: 'w', type: 'wait', params: { seconds } }),
    })
    const original = write(withSeconds(77))
    expect(writeText(withSeconds(88), original)).toBe(original.replace(/(?<!#\d*)77(\.00)?/, '88'))
  })
  fc.assert(property, RUNS)
})
