import { action, compileTree, parseTree, readBlackboard, SUCCESS } from 'hordetree'
import { dryRun } from 'hordetree/testing'
import { describe, expect, test } from 'vitest'
import { generate } from '../../src/engine/compiler/codegen/generate.ts'
import { compiledOf } from '../../src/engine/runtime/tree.ts'
import { documentOf, lines, node, problemsOf, stage } from '../support/trees.ts'

const CLEAN = `{
  "version": 1,
  "name": "sentry",
  "root": "top",
  "nodes": [
    { "id": "top", "type": "sequence", "children": ["pause", "go"] },
    { "id": "pause", "type": "wait", "params": { "seconds": 1 } },
    { "id": "go", "type": "Go" }
  ]
}`
const nodes = { Go: action({ tick: () => SUCCESS }) }
const load = (text) => compileTree(parseTree(text, { fileName: 'sentry.tree.json' }), { nodes })
const messagesOf = (document, options) => problemsOf(() => compileTree(document, options)).map(({ message }) => message)

describe('a file as people save it', () => {
  test.each([
    ['a byte order mark', `\uFEFF${CLEAN}`],
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['comments', `// A sentry.\n${CLEAN.replace('"nodes"', '/* in order */ "nodes"')}`],
    ['trailing commas', CLEAN.replace('"Go" }', '"Go", },')],
    ['a version in quotes', CLEAN.replace('"version": 1', '"version": "1"')],
    ['nulls for what is left out', CLEAN.replace('"type": "Go"', '"type": "Go", "children": null, "params": null')],
  ])('%s gives the same document', (_, text) => {
    expect(parseTree(text)).toEqual(JSON.parse(CLEAN))
  })

  test.each([
    ['a number in quotes', CLEAN.replace('"seconds": 1', '"seconds": "1.0"')],
    ["another case in a built-in's name", CLEAN.replace('sequence', 'Sequence').replace('wait', 'WAIT')],
    ['ids without quotes', CLEAN.replaceAll('"top"', '1').replaceAll('"go"', '2')],
  ])('%s gives the same behaviour', (_, text) => {
    const trace = dryRun(parseTree(text), { dt: 1, ticks: 2, actions: { Go: 'R' } })
    expect(lines(trace)).toEqual(['running:', 'running: start Go, tick Go'])
  })

  test('unknown fields are kept, and a near miss is pointed out', () => {
    const text = CLEAN.replace('"type": "Go"', '"type": "Go", "colour": "red", "lable": "Run"')
    expect(parseTree(text).nodes[2]).toEqual({ id: 'go', type: 'Go', colour: 'red', lable: 'Run' })
    expect(load(text).warnings).toMatchObject([
      { node: 'go', message: expect.stringContaining('Did you mean "label"?') },
    ])
  })

  test.each(['__proto__', 'constructor', '*/ "; x() //\n`${x}`'])(
    '%j is plain text as an id, a type and a key',
    (name) => {
      const quoted = JSON.stringify(name)
      const document = parseTree(`{ "version": 1, "name": ${quoted}, "root": ${quoted},
      "blackboard": { ${quoted}: { "type": "i32" } },
      "nodes": [{ "id": ${quoted}, "type": ${quoted}, "params": { ${quoted}: { "key": ${quoted} } } }] }`)
      const leaf = action({
        params: { [name]: { type: 'integer', write: true } },
        tick: (_world, _eid, params) => ((params[name] = 5), SUCCESS),
      })
      const tree = compileTree(document, { nodes: { [name]: leaf } })
      const { world, spawn, tick } = stage('succeed')
      spawn(tree)
      tick()
      expect(Object.entries(readBlackboard(world, 1))).toEqual([[name, 5]])
      expect(generate(compiledOf(tree).tables).text).not.toContain(name)
      expect(messagesOf(document)).toEqual([expect.stringContaining('There is no node type')])
    },
  )

  test("the game's name wins over a built-in one", () => {
    expect(lines(dryRun(documentOf('wait'), { dt: 1, ticks: 1, actions: { wait: 'F' } }))).toEqual([
      'failure: start wait, tick wait, stop wait',
    ])
  })
})

describe('faults', () => {
  test('all are reported at once, each with its place and its mend', () => {
    const text = CLEAN.replace('"pause", "go"', '"pause", "go", "og"')
      .replace('"seconds": 1', '"secnds": 1')
      .replace('"Go"', '"Goo"')
    expect(() => load(text)).toThrow(
      [
        'sentry.tree.json:6:68: error: node "top": No node has the id "og". Use "top", "pause" or "go".',
        'sentry.tree.json:7:60: error: node "pause": There is no param "secnds". Did you mean "seconds"?',
        'sentry.tree.json:7:48: error: node "pause": "seconds" is missing. It must be a number of at least 0.',
        'sentry.tree.json:8:27: error: node "go": There is no node type "Goo". Did you mean "Go"? If it is yours, add it to the game\'s nodes.',
      ].join('\n'),
    )
  })

  test.each([
    ['', 'The file is empty'],
    ['[]', 'A tree must be an object'],
    [Buffer.from(CLEAN, 'utf16le').toString(), 'Save it as UTF-8'],
    [CLEAN.slice(0, -1), ':10:1: error: A closing } is missing'],
    [CLEAN.replace('"sentry",', '"sentry"'), ':3:19: error: A comma is missing'],
    ['{ "nodes": [{} // first\n {}] }', ':1:15: error: A comma is missing'],
    ['{ "nodes": []\n "root": 1 }', ':1:14: error: A comma is missing'],
    [CLEAN.replace('"sentry"', '“sentry”'), 'straight double quotes'],
    [CLEAN.replace('"version": 1', '"version": NaN'), 'JSON has no NaN or Infinity'],
    [CLEAN.replace('"version": 1', '"version": -Infinity'), 'JSON has no NaN or Infinity'],
    [CLEAN.replace('"root"', '<<<<<<< HEAD\n"root"'), 'A merge conflict begins here'],
    ...['=======', '>>>>>>> theirs', '||||||| base'].map((line) => [
      CLEAN.replace('"root"', `${line}\n"root"`),
      'left from a merge conflict',
    ]),
    [CLEAN.replace('"root"', '"name": "x", "root"'), '"name" is given twice'],
    [CLEAN.replace('"version": 1', '"version": 2'), 'format version 2, and this hordetree reads up to 1'],
    [CLEAN.replace('"version": 1,', ''), '"version" is missing'],
    [CLEAN.replace('"id": "go", ', ''), '"id" is missing'],
    [CLEAN.replace('"root": "top"', '"root": "tpo"'), 'No node has the id "tpo"'],
    [CLEAN.replace('"id": "go"', '"id": "pause"'), 'Two nodes have the id "pause"'],
    [CLEAN.replace('"go"]', '"go", "go"]'), '"go" is listed twice'],
    [CLEAN.replace('"type": "Go"', '"type": "invert", "children": ["pause"]'), '"pause" already has the parent "top"'],
    [CLEAN.replace('"type": "Go"', '"type": "invert", "children": ["top"]'), 'cycle: "top" → "go" → "top"'],
    [CLEAN.replace('sequence', 'invert'), '"invert" takes exactly 1 child, but this node has 2'],
    [CLEAN.replace('"seconds": 1', '"seconds": -1'), '"seconds" must be a number of at least 0, not -1'],
    [CLEAN.replace('"seconds": 1', '"seconds": "1,5"'), 'not "1,5"'],
    [CLEAN.replace('"seconds": 1', '"seconds": { "key": "pause" }'), 'The blackboard has no key "pause"'],
    [
      CLEAN.replace('"sequence"', '"parallel", "params": { "success": 3 }'),
      '"success" is 3, but the node has only 2 children',
    ],
    [
      CLEAN.replace('"nodes"', '"blackboard": { "hp": { "type": "float" } }, "nodes"'),
      '"blackboard.hp.type" must be "f32"',
    ],
    [CLEAN.replace('"nodes"', '"blackboard": { "hp": { "type": "i32", "default": 0.5 } }, "nodes"'), 'a whole number'],
    [CLEAN.replace('"nodes"', '"blackboard": { "mood": { "type": "enum" } }, "nodes"'), 'An enum needs "values"'],
  ])('%#: %$', (text, message) => {
    expect(() => load(text)).toThrow(message)
  })

  test('an observer outside a selector', () => {
    const root = node('sequence', node('guard', { when: 'true', abort: 'both' }, 'succeed'))
    expect(messagesOf(documentOf(root))).toEqual([expect.stringContaining('must be a direct child of a selector')])
  })

  test('subtrees that are missing, doubled or circular', () => {
    const using = (name, tree) => documentOf(node('subtree', { tree }), { name })
    expect(messagesOf(using('a', 'b'))).toEqual([
      'No tree is named "b". Pass it in "subtrees", or open a folder that holds both.',
    ])
    expect(messagesOf(documentOf('succeed'), { subtrees: [documentOf('fail')] })).toEqual([
      'Two trees are named "test". Rename one.',
    ])
    expect(messagesOf(using('a', 'b'), { subtrees: [using('c', 'b'), using('b', 'c')] })).toEqual([
      'The subtrees form a cycle: "b" → "c" → "b". Remove one of these uses.',
    ])
  })

  test('unreachable nodes and empty composites are warnings', () => {
    const { warnings } = load(CLEAN.replace('"pause", "go"', ''))
    expect(warnings.map(({ node, severity }) => `${severity} ${node}`)).toEqual([
      'warning pause',
      'warning go',
      'warning top',
    ])
  })
})

describe('limits', () => {
  test('text and nesting', () => {
    expect(() => parseTree(' '.repeat(2 ** 24 + 1))).toThrow('over the limit of 16 MB')
    expect(() => parseTree(`"${'é'.repeat(2 ** 23)}"`)).toThrow('over the limit of 16 MB')
    expect(() => parseTree(`{ "nodes": [${'{},'.repeat(70_000)} and the rest is never read`)).toThrow(
      'over the limit of 65535 nodes',
    )
    expect(() => parseTree('['.repeat(1_000_000))).toThrow('limit of 512 levels')
  })

  test('depth and size', () => {
    const chain = (length) => ({
      ...documentOf('succeed'),
      root: '0',
      nodes: Array.from({ length }, (_, id) => ({
        id: `${id}`,
        type: 'sequence',
        children: id + 1 < length ? [`${id + 1}`] : [],
      })),
    })
    expect(compileTree(chain(200)).name).toBe('test')
    expect(messagesOf(chain(201))).toEqual(['The tree is over the limit of 200 nodes deep.'])
    expect(messagesOf(chain(65_536))).toEqual(['The tree has 65536 nodes, over the limit of 65535.'])
  })

  test('a subtree explosion', () => {
    const subtrees = Array.from({ length: 60 }, (_, level) => {
      const use = node('subtree', { tree: `level${level + 1}` })
      return documentOf(level < 59 ? node('sequence', use, use) : 'succeed', { name: `level${level}` })
    })
    expect(messagesOf(subtrees[0], { subtrees })).toEqual([expect.stringContaining('over the limit of 65535 nodes')])
  })
})
