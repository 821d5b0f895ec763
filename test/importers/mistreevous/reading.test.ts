import { importTrees } from 'hordetree/import'
import { expect, test } from 'vitest'
import { importChecked, mainOf, outline, warningsOf } from '../../support/imports.ts'
import { faultOf } from './fault-of.ts'

const CLEAN = 'root {\n  sequence {\n    action [Говорить, "один\nдва", $имя]\n    wait [500]\n  }\n}\n'
const jsonRoot = (child) => JSON.stringify({ type: 'root', child }, null, 1)

test.each([
  ['a byte order mark', `\uFEFF${CLEAN}`],
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['CR', CLEAN.replaceAll('\n', '\r')],
  ['wide and non-breaking spaces', CLEAN.replaceAll('  ', '\u3000\u00A0')],
  ['block comments', CLEAN.replace('root', '/* a "b\r\n } */root/**/').replace('500', '500/* ms */')],
  ['line comments', `// it's { here\n${CLEAN.replace('[500]', '[500]// "pause')}// end`],
  ['capitals', CLEAN.replace('root', 'ROOT').replace('wait', 'Wait')],
])('MDSL with %s gives the same trees', (_, text) => {
  expect(importChecked(text).trees).toEqual(importTrees(CLEAN).trees)
})

test('JSON arguments can be lists and objects, and fields that mean nothing are named', () => {
  const args = [[1, 2], { x: 1, $: 'kept' }, { key: 'door' }, { $: 'speed' }]
  const imported = importChecked(jsonRoot({ type: 'action', whlie: {}, until: null, call: 'Go', args }))
  expect(mainOf(imported).nodes[0].params).toEqual({
    arg1: [1, 2],
    arg2: { x: 1, $: 'kept' },
    arg3: '{"key":"door"}',
    arg4: { key: 'speed' },
  })
  expect(warningsOf(imported)).toEqual([
    expect.stringMatching(/^3: .*"arg3".*gets the text/),
    expect.stringMatching(/^5: "whlie" means nothing/),
  ])
})

test.each([
  ['root {\n sequnce { wait } }', '2: Mistreevous has no node "sequnce". Did you mean "sequence"?'],
  ['root {\n flip { wait\n', '2: The closing } of this "flip" is missing.'],
  ['root { wait }\n}', '2: Expected "root" or the end of the file, but found "}".'],
  ['root { wait wait }', 'takes one child, but this has 2 children'],
  ['root { sequence {} }', 'This "sequence" needs a child.'],
  ['root { root { wait } }', 'A root cannot be inside another node.'],
  ['root { wait }\nroot { wait }', '2: This is a second root without a name.'],
  ['root [A] { wait }\nroot [A] { wait }', '2: Two roots are named "A".'],
  ['root { action }', "needs a function's name"],
  ['root { action [A B] }', 'Expected a comma or ], but found "B".'],
  ['root { action [A, “hi”] }', 'Text needs straight double quotes'],
  ['root {\n action [A, "hi] }', '2: This text has no closing quote.'],
  ['root {\n /* wait }', '2: This comment is never closed.'],
  ['root {\n<<<<<<< HEAD\n wait }', '2: A merge conflict begins here.'],
  ['root { branch [A, B] }', 'A branch takes one name'],
  ['root { wait [0.5] }', 'A wait takes whole numbers of at least 0, not 0.5.'],
  ['root { wait [$pause] }', 'not the property "pause"'],
  ['root { wait [1, 2, 3] }', 'one number, or the two ends of a range'],
  ['root { retry [3, 1] { wait } }', 'cannot go from 3 down to 1'],
  ['root { lotto [1] { wait wait } }', 'This lotto has 1 weight for 2 children.'],
  ['root { wait while(P) while(Q) }', '"while" is given twice.'],
  ['root { wait while(P) then stop }', 'Expected "succeed" or "fail" after "then"'],
  ['root {}', 'holds no tree'],
  ['export const tree = `root { wait }`', 'holds no tree: MDSL begins with "root", not "export".'],
  [jsonRoot({ type: 'action' }), '3: "call" is missing.'],
  [jsonRoot({ type: 'action', call: 'A', args: 1 }), '6: "args" must be a list, not 1.'],
  [jsonRoot({ type: 'action', call: 'A', args: [{ $: 5 }] }), '8: "$" must be a name in quotes, not 5.'],
  [jsonRoot({ type: 'all', children: [null] }), '6: Expected an object, but found null.'],
  [jsonRoot({ type: 'wait', duration: '5' }), '5: A wait takes whole numbers of at least 0, not "5".'],
  ['{ "type": "flip", "child": { "type": "wait" } }', 'A tree begins with a root, not with "flip".'],
])('refuses %j', (text, expected) => {
  expect(faultOf(text)).toContain(expected)
})

const nested = (depth, head = 'flip') => `root { ${`${head} {`.repeat(depth - 1)} action [A] ${'}'.repeat(depth)}`
const chain = (length, body) => Array.from({ length }, (_, index) => `root [T${index}] { ${body(index + 1)} }`)

test('a tree can be as deep as the limit', () => {
  expect(outline(mainOf(importChecked(nested(200))))).toBe(`${'invert('.repeat(199)}A${')'.repeat(199)}`)
})

test.each([
  ['one level too many', nested(201), '200 nodes deep'],
  ['100,000 levels', nested(100_000), '200 nodes deep'],
  ['levels that guards add', nested(150, 'flip while(P)'), '200 nodes deep'],
  ['deep JSON', `{"type":"root","child":${'{"type":"flip","child":'.repeat(400)}0${'}'.repeat(401)}`, '200 nodes deep'],
  ['a chain of branches', chain(5000, (next) => `branch [T${next}]`).join(''), '200 nodes deep'],
  [
    'a chain of branches, listed from its end',
    chain(5000, (next) => `branch [T${next}] entry(In, $p${next})`)
      .toReversed()
      .join(''),
    '200 nodes deep',
  ],
  ['too many nodes', `root { sequence { ${'wait '.repeat(70_000)} } }`, '65535 nodes'],
  ['doubling branches', chain(40, (next) => `race { branch [T${next}] branch [T${next}] }`).join(''), '65535 nodes'],
])('refuses %s by the name of the limit', (_, text, limit) => {
  expect(faultOf(text)).toContain(limit)
})
