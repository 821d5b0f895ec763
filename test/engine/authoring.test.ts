import { Ajv } from 'ajv'
import fc from 'fast-check'
import {
  action,
  buildTree,
  compileTree,
  describeNodes,
  parseTree,
  stringifyTree,
  SUCCESS,
  treeSchema,
  validateTree,
} from 'hordetree'
import { describe, expect, test } from 'vitest'
import { recovery } from '../../examples/recovery.ts'
import { blackboard, trees } from '../support/random-trees.ts'
import { documentOf, node, stage } from '../support/trees.ts'

describe('saving', () => {
  const CANONICAL = `// A sentry.
{
  "version": 1,
  /* Not "guard": that is taken. */
  "name": "часовой",
  "root": "top",
  "blackboard": {
    // Per cent.
    "hp": { "type": "f32", "default": 100, "unit": "%" }
  },
  "nodes": [
    { "id": "top", "type": "sequence", "label": "All", "children": ["pause"], "position": { "x": 1, "y": 2 } },
    // Long enough to be seen.
    // Tuned by ear.
    { "id": "pause", "type": "wait", "params": { "seconds": 1, "upTo": 2 }, "__proto__": null, "guid": 12345678901234567891 }
  ],
  "studio": { "a": [], "b": {} }
}
// The end.
`
  const MESSY = `\uFEFF// A sentry.\r\n{"studio":{"b":{},"a":[]},"nodes":[{"children":["pause"],"position":{"y":2,"x":1},"type":"sequence","id":"top","label":"All"},\r
    {"guid":12345678901234567891,"type":"wait","__proto__":null,"params":{"upTo":2.0, // Long enough to be seen.\r
    "seconds":1},"id":"pause"}, // Tuned by ear.\r
  ],"blackboard":{"hp":{"unit":"%","default":1e2,"type":"f32"} // Per cent.\r
  },"root":"top",\r\n/* Not "guard": that is taken. */"name":"часовой","version":1} // The end.`

  test('is canonical, and keeps comments, unknown fields and long numbers', () => {
    expect([CANONICAL, MESSY].map((text) => stringifyTree(parseTree(text)))).toEqual([CANONICAL, CANONICAL])
  })

  test.each([
    ['in place', (document) => [Object.assign(document.nodes[1].params, { seconds: 0 }) && document]],
    [
      'by shallow copies',
      (document) => [
        { ...document, nodes: document.nodes.with(1, { ...document.nodes[1], params: { seconds: 0, upTo: 2 } }) },
      ],
    ],
    [
      'in a deep copy',
      (original) => [JSON.parse(JSON.stringify(original).replace('"seconds":1', '"seconds":0')), { original }],
    ],
  ])('an edit of one param %s changes one line', (_, edit) => {
    expect(stringifyTree(...edit(parseTree(CANONICAL)))).toBe(CANONICAL.replace('"seconds": 1', '"seconds": 0'))
  })

  test('comments follow a node that is moved or renamed', () => {
    const document = parseTree(CANONICAL)
    document.nodes.reverse()[0].id = 'rest'
    expect(stringifyTree(document)).toContain(
      '"nodes": [\n    // Long enough to be seen.\n    // Tuned by ear.\n    { "id": "rest"',
    )
  })

  test('comments outlast shallow copies of the document and all its nodes, with a new id', () => {
    const document = parseTree(CANONICAL)
    const nodes = document.nodes.map((each) => ({ ...each, id: each.id === 'pause' ? 'rest' : each.id }))
    expect(stringifyTree({ ...document, nodes })).toBe(CANONICAL.replace('"id": "pause"', '"id": "rest"'))
  })

  test('the compact form is plain JSON without editor data', () => {
    const text = stringifyTree(parseTree(CANONICAL), { compact: true })
    expect(text).not.toMatch(/\s|label|position/)
    expect(JSON.parse(text).nodes.map(({ id, params }) => [id, params])).toEqual([
      ['top', undefined],
      ['pause', { seconds: 1, upTo: 2 }],
    ])
  })

  test('what JSON cannot hold is refused rather than dropped', () => {
    expect(() => stringifyTree(documentOf(node('wait', { seconds: NaN })))).toThrow('cannot hold NaN')
  })

  test('any tree with any extra data comes back whole', () => {
    fc.assert(
      fc.property(trees(20, { dice: true }), fc.jsonValue({ stringUnit: 'grapheme', maxDepth: 3 }), (root, extra) => {
        const document = JSON.parse(JSON.stringify({ ...documentOf(root, { blackboard }), extra }))
        for (const compact of [false, true]) expect(parseTree(stringifyTree(document, { compact }))).toEqual(document)
      }),
      { seed: 1, numRuns: 200 },
    )
  })
})

test('the builder gives the document that a file would', () => {
  const document = buildTree({ name: 'built', nodes: { recovery }, blackboard: { hp: { type: 'f32' } } }, (make) => {
    const rest = make.wait({ seconds: { key: 'hp' } })
    return make.recovery(make.sequence(rest, rest), make.succeed().with({ id: 'wait', label: 'Fine' }))
  })
  const seconds = { key: 'hp' }
  expect(document).toEqual({
    version: 1,
    name: 'built',
    root: 'recovery',
    blackboard: { hp: { type: 'f32' } },
    nodes: [
      { id: 'recovery', type: 'recovery', children: ['sequence', 'wait'] },
      { id: 'sequence', type: 'sequence', children: ['wait-2', 'wait-3'] },
      { id: 'wait-2', type: 'wait', params: { seconds } },
      { id: 'wait-3', type: 'wait', params: { seconds } },
      { id: 'wait', type: 'succeed', label: 'Fine' },
    ],
  })
  expect(validateTree(document, { nodes: { recovery } })).toEqual([])
})

describe('descriptions', () => {
  test("a game's node is described like a built-in one, as plain data", () => {
    const summaries = describeNodes({ recovery, wait: action({ tick: () => SUCCESS }) })
    expect(JSON.parse(JSON.stringify(summaries))).toEqual(summaries)
    expect(summaries[0]).toMatchObject({
      type: 'recovery',
      kind: 'composite',
      children: { min: 2, max: 2 },
      params: { retries: { default: 1 } },
    })
    expect(summaries.filter(({ type }) => type === 'wait')).toMatchObject([{ isBuiltIn: false }])
  })

  const ajv = new Ajv({ strict: false })
  const [fitsGame, fitsAny] = [ajv.compile(treeSchema({ recovery })), ajv.compile(treeSchema())]

  test('the schema accepts every valid tree', () => {
    fc.assert(
      fc.property(trees(30, { dice: true }), (root) => {
        expect(fitsAny(JSON.parse(JSON.stringify(documentOf(root, { blackboard }))))).toBe(true)
      }),
      { seed: 1, numRuns: 200 },
    )
    expect(fitsGame(documentOf(node('recovery', { retries: { key: 'a' } }, 'succeed', 'fail'), { blackboard }))).toBe(
      true,
    )
  })

  test.each([
    node('unheardOf'),
    node('recovery', 'succeed'),
    node('recovery', { retries: -1 }, 'succeed', 'fail'),
    node('wait'),
    node('wait', { seconds: 1, secnds: 1 }),
    node('guard', { when: 'true', abort: { key: 'a' } }, 'succeed'),
  ])('the schema refuses what the compiler refuses: %#', (root) => {
    const document = documentOf(root, { blackboard })
    expect([fitsGame(document), validateTree(document, { nodes: { recovery } })[0].severity]).toEqual([false, 'error'])
  })
})

describe('assets', () => {
  const played = []
  const nodes = {
    play: action({
      params: { clip: { type: 'asset', kind: 'sound' } },
      tick: (_world, _eid, { clip }) => (played.push(clip), SUCCESS),
    }),
  }
  const document = documentOf(node('sequence', node('play', { clip: 'growl' }), node('play', { clip: 'growl' })))

  test('are resolved once, when the tree is compiled', () => {
    const asked = []
    const growl = new Uint8Array(4)
    const tree = compileTree(document, { nodes, resolveAsset: (...args) => (asked.push(args), growl) })
    const { spawn, tick } = stage('succeed')
    spawn(tree)
    tick()
    expect([asked, played.map((clip) => clip === growl)]).toEqual([[['growl', 'sound']], [true, true]])
  })

  test.each([
    [undefined, 'Pass "resolveAsset"'],
    [() => undefined, 'The sound "growl" is not one that the game has'],
    [() => JSON.parse('{'), 'could not be looked up: '],
  ])('that cannot be found are named: %#', (resolveAsset, message) => {
    expect(() => compileTree(document, { nodes, resolveAsset })).toThrow(message)
  })
})
