import { readFileSync } from 'node:fs'
import { describeNodes, parseTree, stringifyTree, validateTree } from 'hordetree'
import { produce } from 'immer'
import { describe, expect, test } from 'vitest'
import { standIns } from '../../src/editor/model/stand-ins.ts'
import { textOfMovedNodes } from '../../src/editor/model/text/moved-nodes.ts'
import { withRemarksFrom } from '../../src/editor/model/text/read-remarks.ts'
import { readText } from '../../src/editor/model/text/read-text.ts'
import { writeText } from '../../src/editor/model/text/write-text.ts'
import { nodes as gameNodes } from '../../src/game/nodes.ts'
import { ROOT } from '../support/commands.ts'
import { gameTrees } from '../support/editor.ts'

const read = (text) => readText({ path: 'ai/guard.tree.json', text })
const edited = (text, recipe) =>
  writeText(
    produce(read(text).document, (draft) => void recipe(draft)),
    text,
  )

const GUARD = `// The gate's guard.
{
  "version": 1,
  "name": "guard",
  "root": "decide",
  "blackboard": {
    // Set by the bell.
    "alarm": { "type": "bool" },
    "speed": { "type": "f32", "default": 1.0 } // metres a second
  },
  "nodes": [
    { "id": "decide", "type": "selector", "children": ["look" /* first */, "nap", 7] },

    // Idling

    // Not too long.
    { "id": "nap", "type": "wait", "params": { "seconds": 2.50, "upTo": 4 /* tuned */ } }, // yawn
    { "type": "wait", "id": "look", "label": null, "params": { "seconds": 1e0 }, "position": [10, 20] },
    { "id": 7, "type": "succeed", "guid": 12345678901234567891 }
    // { "id": "old", "type": "fail" }
  ]
}
`
const NAP = `    // Not too long.
    { "id": "nap", "type": "wait", "params": { "seconds": 2.50, "upTo": 4 /* tuned */ } }, // yawn\n`

describe('saving', () => {
  test.each([
    ['nothing', () => {}, []],
    ['a param', ({ nodes }) => (nodes[1].params.upTo = 5), [['"upTo": 4', '"upTo": 5']]],
    ['a null field', ({ nodes }) => (nodes[2].label = 'Look'), [['null', '"Look"']]],
    ['a position in a list', ({ nodes }) => (nodes[2].position.y = 25), [['[10, 20]', '[10, 25]']]],
    ['a new field', ({ nodes }) => (nodes[1].label = 'Nap'), [['"nap", "type": "wait",', '$& "label": "Nap",']]],
    ['a removed param', ({ nodes }) => delete nodes[1].params.upTo, [[', "upTo": 4', '']]],
    [
      'removed params',
      ({ nodes }) => delete nodes[1].params,
      [[/, "params": \{ "seconds": 2.50.*?\}/, ' /* tuned */']],
    ],
    ['an order', ({ nodes }) => nodes[0].children.reverse(), [[/\["look".*7\]/, '[7, "nap", "look" /* first */]']]],
    ['an id', ({ nodes }) => (nodes[1].id = nodes[0].children[1] = 'doze'), [[/"nap"/g, '"doze"']]],
    ['a deleted node', ({ nodes }) => nodes.splice(1, 1), [[NAP, '']]],
    ['a deleted key', ({ blackboard }) => delete blackboard.alarm, [[/ +\/\/ Set by.*\n.*\n/, '']]],
    [
      "a key's name",
      ({ blackboard }) => ((blackboard.zeal = blackboard.alarm), delete blackboard.alarm),
      [['"alarm"', '"zeal"']],
    ],
    [
      'a key after a comment',
      ({ blackboard }) => (blackboard.zeal = { default: 3, type: 'i32' }),
      [[' // metres a second', ',$&\n    "zeal": { "type": "i32", "default": 3 }']],
    ],
    [
      'a copy of a long number',
      ({ nodes }) => nodes.push({ ...nodes[3], id: '8' }),
      [['891 }', '$&,\n    { "id": "8", "type": "succeed", "guid": 12345678901234567891 }']],
    ],
    [
      'a node in place of another',
      ({ nodes }) => ((nodes[1] = { id: 'no', type: 'fail' }), (nodes[0].children[1] = 'no')),
      [
        [/\n\n.*Idling\n\n.*\n.*/, '\n    { "id": "no", "type": "fail" },\n\n    // Idling\n'],
        ['"nap"', '"no"'],
      ],
    ],
  ])('%s changes only that, with any line ending', (_, recipe, replacements) => {
    const expected = replacements.reduce((text, [old, fresh]) => text.replace(old, fresh), GUARD)
    const onWindows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`
    expect(edited(GUARD, recipe)).toBe(expected)
    expect(edited(onWindows(GUARD), recipe)).toBe(onWindows(expected))
  })

  test('comments follow a node that got a new id, place and params', () => {
    const text = edited(GUARD, ({ nodes }) => {
      Object.assign(nodes[1], { id: 'doze', params: { seconds: 9 }, position: { x: 1, y: 2 } })
      nodes[0].children = ['doze', 'look']
    })
    expect(text).toMatch(/\/\/ Not too long.\n.*"doze".*tuned.*\/\/ yawn\n/)
  })

  test('a new node of the same type does not inherit the comments of a deleted one', () => {
    const text = edited(GUARD, ({ nodes }) => {
      nodes.splice(1, 1)
      nodes.push({ id: 'wait', type: 'wait', params: { seconds: 1 } })
      nodes[0].children[1] = 'wait'
    })
    expect(text).not.toMatch(/Not too long|yawn|tuned/)
  })

  test.each([
    ['tabs', '\t'],
    ['four spaces', 4],
    ['no white space', 0],
  ])('new nodes and keys follow a file with %s', (_, indent) => {
    const document = { version: 1, name: 'a', root: 'top', nodes: [{ id: 'top', type: 'sequence', children: [] }] }
    const { nodes, ...fields } = document
    const grown = {
      ...fields,
      blackboard: { home: { type: 'vec2', default: [1, 2] } },
      nodes: [
        { ...nodes[0], children: ['nap'], position: { x: 0, y: 5 } },
        { id: 'nap', type: 'wait', params: { seconds: { key: 'tired' } } },
      ],
    }
    expect(writeText(grown, JSON.stringify(document, undefined, indent))).toBe(JSON.stringify(grown, undefined, indent))
  })

  test('trailing commas go on, and a line comment never swallows what follows', () => {
    const text =
      '{"version":1,"name":"a","root":"a","nodes":[\n\t{"id":"a","type":"x","children":["b", // b\n\t"c"]},\n]}'
    expect(edited(text, ({ nodes }) => (nodes[0].children.pop(), nodes.push({ id: 'b', type: 'y' })))).toBe(
      '{"version":1,"name":"a","root":"a","nodes":[\n\t{"id":"a","type":"x","children":["b" // b\n\t]},\n\t{"id":"b","type":"y"},\n]}',
    )
  })

  test.each([undefined, '', '{ broken'])('with %j for an original, the form is the canonical one', (original) => {
    for (const text of Object.values(gameTrees()))
      expect(writeText(read(text).document, original)).toBe(stringifyTree(parseTree(text)))
  })

  test.each(['4820935612874301521', '1234567890.1234567891', '1e-400'])(
    '%s keeps its digits in another file',
    (number) => {
      const text = `{ "root": "a", "nodes": [{ "id": "a", "type": "b", "params": { "c": ${number} } }] }`
      expect(writeText(withRemarksFrom(text, read(text).document), undefined)).toContain(`"c": ${number} }`)
    },
  )

  test('a value that JSON cannot hold is refused', () => {
    expect(() => edited(GUARD, ({ nodes }) => (nodes[1].params.upTo = NaN))).toThrow('cannot hold NaN')
  })

  test('a version-0 file is saved as the current version, with its comments', () => {
    const old = readFileSync(`${ROOT}test/data/frozen/version-0.tree.json`, 'utf8').replace(
      '"nodeType": "Sequence",',
      '$& // in turn',
    )
    expect(read(old)).toEqual({ document: parseTree(old), problems: [] })
    const text = edited(old, ({ nodes }) => (nodes[1].label = 'Steps'))
    expect(text).toMatch(/"version": 1,[^]*\/\/ in turn\n.*"type": "sequence", "label": "Steps"/)
  })

  test('a branch that is cut out into a new tree takes its comments along', () => {
    const { document } = read(GUARD)
    const taken = { version: 1, name: 'nap', root: 'nap', nodes: [document.nodes[1]] }
    const left = { ...document, nodes: document.nodes.with(1, { id: 'nap', type: 'subtree', params: { tree: 'nap' } }) }
    expect(writeText(taken, textOfMovedNodes(taken, GUARD, left))).toBe(
      `{\n  "version": 1,\n  "name": "nap",\n  "root": "nap",\n  "nodes": [\n${NAP.replace('}, //', '} //')}  ]\n}\n`,
    )
    expect(textOfMovedNodes(taken, GUARD, document)).toBeUndefined()
  })
})

describe('opening', () => {
  test.each([
    ['an empty file', '', {}],
    ['an empty object', '{ /* soon */ }', {}],
    ['no root', '{ "version": 1, "name": "guard", "root": null, "nodes": [] }', {}],
    [
      'a dangling child',
      '{ "root": "a", "nodes": [{ "id": "a", "type": "what", "children": ["b", "a"] }] }',
      { root: 'a', nodes: [{ id: 'a', type: 'what', children: ['b', 'a'] }] },
    ],
    [
      'half-made keys',
      '{ "blackboard": { "mood": { "type": "enum", "values": [] }, "hp": { "type": "i32", "default": "x" } } }',
      { blackboard: { mood: { type: 'enum', values: [] }, hp: { type: 'i32', default: 'x' } } },
    ],
  ])('a tree with %s opens, and is saved with every required field', (_, text, fields) => {
    const document = { version: 1, name: 'guard', root: '', nodes: [], ...fields }
    expect(read(text)).toEqual({ document, problems: [] })
    expect(JSON.parse(writeText(document, text).replace('/* soon */', ''))).toEqual(document)
  })

  test.each([
    ['{\n"nodes": [}', 'missing'],
    ['\n[]', 'must be an object'],
    ['{\n"version": 2, "nodes": [] }', 'Upgrade hordetree'],
    ['{ "nodes": [\n{ "type": "wait" }] }', '"id" is missing'],
    ['{ "nodes": [{ "id": "a", "type": "wait",\n"params": 3 }] }', 'must be an object'],
    ['{ "nodes": [{ "id": "a", "type": "b" },\n{ "id": "a", "type": "c" }] }', 'Two nodes have the id "a"'],
    ['{ "blackboard": {\n"hp": 3 } }', 'must be a declaration'],
  ])('%j does not, since a save would lose something', (text, message) => {
    expect(read(text)).toEqual({
      problems: [
        expect.objectContaining({ file: 'ai/guard.tree.json', line: 2, message: expect.stringContaining(message) }),
      ],
    })
  })
})

test("stand-ins find the same problems as the game's nodes", () => {
  const subtrees = Object.values(gameTrees()).map((text) => read(text).document)
  const nodes = standIns(JSON.parse(JSON.stringify(describeNodes(gameNodes))))
  const spoil = (document) =>
    produce(document, (draft) => {
      for (const node of draft.nodes) node.params = { ...node.params, speed: 'fast', target: undefined }
    })
  for (const document of subtrees) {
    const others = subtrees.filter((each) => each !== document)
    expect(validateTree(document, { nodes, subtrees: others })).toEqual([])
    const problems = validateTree(spoil(document), { nodes, subtrees: others })
    expect(problems).toEqual(validateTree(spoil(document), { nodes: gameNodes, subtrees: others }))
    expect(problems).not.toEqual([])
  }
  expect(standIns(undefined)).toBeUndefined()
})
