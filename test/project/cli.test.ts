import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { folderWith, ROOT } from '../support/commands.ts'
import { documentOf, node } from '../support/trees.ts'

const NODES = `import { action } from '${pathToFileURL(`${ROOT}dist/src/core.js`).href}'
export const nodes = { walk: action({ params: { speed: { type: 'number' } }, tick: (world) => world.legs.move() }) }`
const WALKER = documentOf(node('walk', { speed: 'fast' }), { name: 'walker' })

test('validate reports every problem of every file in order, with its place', () => {
  const hordetree = folderWith({
    'a.tree.json':
      '{ "name": "a", "root": "x",\n  "nodes": [{ "id": "x", "type": "wait", "params": { "seconds": -1 } }] }',
    'b.tree.json': '{ "version": 1 "name": "b" }',
    'c.tree.json': documentOf('succeed', { name: 'a' }),
  })
  expect(hordetree('validate', '.', 'missing.json')).toEqual({
    status: 1,
    stderr: '',
    stdout: `a.tree.json:1:1: error: "version" is missing. It must be 1.
a.tree.json:1:11: error: Two trees are named "a". Rename one.
a.tree.json:2:65: error: node "x": "seconds" must be a number of at least 0, not -1.
b.tree.json:1:15: error: A comma is missing here.
c.tree.json:3:11: error: Two trees are named "a". Rename one.
missing.json: error: The file cannot be read: ENOENT: no such file or directory, open 'missing.json'
4 files: 6 errors, 0 warnings
`,
  })
})

test("validate checks the game's nodes only when it is given them", () => {
  const hordetree = folderWith({ 'walker.tree.json': WALKER, 'nodes.mjs': NODES, 'empty.mjs': '' })
  const outcome = (...args) => {
    const { status, stdout } = hordetree('validate', 'walker.tree.json', '--json', ...args)
    return { status, ...JSON.parse(stdout) }
  }
  expect(outcome()).toMatchObject({ status: 0, ok: true, problems: [{ severity: 'warning', node: 'walk', line: 6 }] })
  expect(outcome('--nodes', 'nodes.mjs')).toMatchObject({
    status: 1,
    ok: false,
    problems: [{ message: '"speed" must be a number, not "fast".' }],
  })
  expect(outcome('--nodes', 'empty.mjs')).toMatchObject({
    status: 1,
    problems: [{ file: 'empty.mjs', message: expect.stringContaining('as "nodes"') }],
  })
})

test('the nodes may be TypeScript, with imports as a bundler takes them', () => {
  const hordetree = folderWith({
    'walker.tree.json': WALKER,
    'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./*"] } } }',
    'gait.ts': 'export enum Gait { Slow = 1 }',
    'speed.ts': "import { Gait } from '@/gait'\nexport const speed = { type: 'number', min: Gait.Slow } as const",
    'nodes.ts': `import { speed } from './speed.js'\n${NODES.replace("speed: { type: 'number' }", 'speed')} satisfies object`,
  })
  expect(hordetree('validate', 'walker.tree.json', '--nodes', 'nodes.ts').stdout).toContain(
    '"speed" must be a number of at least 1, not "fast".',
  )
})

test('validate --json gives each file a status, and takes no hidden file of another program for a tree', () => {
  const hordetree = folderWith({
    'a.tree.json': documentOf('succeed', { name: 'a' }),
    'b.tree.json': '{',
    '._a.tree.json': '\0\x05\x16\x07',
    '.#a.tree.json': documentOf('fail', { name: 'a' }),
  })
  const { files, problems } = JSON.parse(hordetree('validate', '.', '--json').stdout)
  expect(files).toEqual([
    { file: 'a.tree.json', status: 'valid' },
    { file: 'b.tree.json', status: 'invalid' },
  ])
  expect(problems).toMatchObject([{ file: 'b.tree.json' }])
})

const SENTRY = {
  'sentry.tree.json': documentOf(
    node(
      'reactiveSelector',
      node('guard', { when: "hp < 30 || event('boo')" }, 'Hide'),
      node('subtree', { tree: 'beat' }),
    ),
    { blackboard: { hp: { type: 'f32', default: 100 } } },
  ),
  'beat.tree.json': documentOf(node('subtree', { tree: 'stroll' }), { name: 'beat' }),
  'stroll.tree.json': documentOf('Walk', { name: 'stroll' }),
  'broken.tree.json': '{',
  'script.json':
    '{ "dt": 0.5, "ticks": 6, // Walk, then hide.\n "actions": { "Walk": "R", "Hide": "r" }, "set": { "4": { "hp": 10 } } }',
}

test('run prints a timeline, with the subtrees that lie beside the file', () => {
  const hordetree = folderWith(SENTRY)
  expect(hordetree('run', 'sentry.tree.json', '--script', 'script.json')).toEqual({
    status: 0,
    stderr: '',
    stdout: `tick  time   status   events
1     0.5 s  running  start Walk, tick Walk
2-3   1 s    running  tick Walk
4     2 s    running  halt Walk, start Hide, tick Hide
5-6   2.5 s  running  tick Hide
`,
  })
  expect(
    JSON.parse(hordetree('run', 'sentry.tree.json', '--script', 'script.json', '--json').stdout).trace,
  ).toHaveLength(6)
})

test('run names a fault in the script, and a real node that throws', () => {
  const hordetree = folderWith({
    ...SENTRY,
    'bad.json': '{ "dt": 1, "ticks": 2,\n "actions": { "Walk": "RX" } }',
    'nodes.mjs': NODES,
  })
  expect(hordetree('run', 'sentry.tree.json', '--script', 'bad.json')).toMatchObject({
    status: 1,
    stderr: 'bad.json:2:23: error: "actions.Walk" must be only the letters S, F and R, not "RX".\n',
  })
  const bare = folderWith({
    'walker.tree.json': documentOf(node('walk', { speed: 1 })),
    'nodes.mjs': NODES,
    's.json': '{ "dt": 1, "ticks": 1 }',
  })
  expect(bare('run', 'walker.tree.json', '--script', 's.json', '--nodes', 'nodes.mjs')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('List that node in the script'),
  })
})

test('a subtree can be in any named file, and one that cannot be read is named', () => {
  const files = {
    ...SENTRY,
    'stroll.tree.json': '{ "version": 1 "name": "stroll" }',
    'elsewhere.json': SENTRY['stroll.tree.json'],
  }
  const hordetree = folderWith(files)
  expect(hordetree('validate', 'sentry.tree.json').stdout).toContain('stroll.tree.json:1:15: error: A comma is missing')
  expect(hordetree('run', 'sentry.tree.json', '--script', 'script.json').stderr).toContain('stroll.tree.json:1:15')
  expect(hordetree('run', 'sentry.tree.json', 'elsewhere.json', '--script', 'script.json').stdout).toContain(
    'start Walk',
  )
})

test('a file that is not UTF-8, or no folder, gets a message', () => {
  const hordetree = folderWith({ 'a.tree.json': Buffer.from('{ "name": "café" }', 'latin1') })
  expect(hordetree('validate', 'a.tree.json')).toMatchObject({ status: 1, stdout: expect.stringContaining('utf-8') })
  expect(hordetree('validate', 'a.tree.json/')).toMatchObject({
    status: 1,
    stderr: '',
    stdout: expect.stringContaining('ENOTDIR'),
  })
})

test('a control character in a file never reaches the terminal', () => {
  const hordetree = folderWith({
    'a.tree.json': documentOf(node('log', { message: '\x1b[2J' })),
    's.json': '{ "dt": 1, "ticks": 1 }',
  })
  expect(hordetree('run', 'a.tree.json', '--script', 's.json').stdout).toContain('log \\x1b[2J')
})

test("schema holds the game's nodes", () => {
  const { stdout } = folderWith({ 'nodes.mjs': NODES })('schema', '--nodes', 'nodes.mjs')
  expect(JSON.parse(stdout).properties.nodes.items.properties.type.anyOf[0].const).toBe('walk')
})

test.each([
  [[], 2, 'Name a command'],
  [['valdate'], 2, 'Did you mean "validate"?'],
  [['validate'], 2, 'Name at least one file'],
  [['validate', 'x', '--node', 'y'], 2, "Unknown option '--node'"],
  [['run', 'x'], 2, 'a script with --script'],
  [['validate', '.'], 1, 'holds no *.tree.json files'],
  [['--help'], 0, 'Usage: hordetree COMMAND'],
  [['run', '--help'], 0, 'Usage: hordetree run'],
])('%j exits with %i', (args, status, message) => {
  expect(folderWith({})(...args)).toMatchObject({
    status,
    [status === 0 ? 'stdout' : 'stderr']: expect.stringContaining(message),
  })
})

test('a subtree is found in a folder below, and the nearest of its name is taken', () => {
  const hordetree = folderWith({
    'trees/main.tree.json': documentOf(node('subtree', { tree: 'part' })),
    'trees/parts/part.tree.json': documentOf('succeed', { name: 'part' }),
    'trees/parts/old/part.tree.json': documentOf('fail', { name: 'part' }),
    'script.json': '{ "dt": 1, "ticks": 1 }',
  })
  expect(hordetree('validate', 'trees/main.tree.json').stdout).toBe('1 file: 0 errors, 0 warnings\n')
  const { trace } = JSON.parse(hordetree('run', 'trees/main.tree.json', '--script', 'script.json', '--json').stdout)
  expect(trace).toEqual([{ status: 'success', events: [] }])
})

test('validate reports each of three namesakes, and suggests a name for a missing subtree', () => {
  const twin = documentOf('succeed', { name: 'twin' })
  const user = documentOf(node('subtree', { tree: 'twine' }))
  const hordetree = folderWith({ 'a.tree.json': twin, 'b.tree.json': twin, 'c.tree.json': twin })
  expect(hordetree('validate', '.').stdout.match(/^\w(?=.*Two trees are named)/gm)).toEqual(['a', 'b', 'c'])
  expect(folderWith({ 'a.tree.json': twin, 'b.tree.json': user })('validate', '.').stdout).toContain(
    'No tree is named "twine". Did you mean "twin"?',
  )
})

test('validate reads a document for itself and for its users, not for every other file', () => {
  const files = Array.from({ length: 30 }, (_, index) => [
    `${index}.tree.json`,
    documentOf(node('nap', { ms: 1 }), { name: `tree ${index}` }),
  ])
  const { stdout, stderr } = folderWith({
    ...Object.fromEntries(files),
    'nodes.mjs': NODES.replace(
      'walk: action({',
      "nap: action({ formerParams: { ms: () => (console.error('read'), { speed: 1 }) },",
    ),
  })('validate', '.', '--nodes', 'nodes.mjs')
  expect([stdout, stderr.match(/read/g).length]).toEqual(['30 files: 0 errors, 0 warnings\n', 30])
})

test("a folder does not stand for the copies in a package's dist, unless that is named", () => {
  const tree = documentOf('succeed')
  const hordetree = folderWith({ 'package.json': '{}', 'public/dist/a.tree.json': tree, 'dist/a.tree.json': tree })
  const filesIn = (folder) => JSON.parse(hordetree('validate', folder, '--json').stdout).files.map(({ file }) => file)
  expect([filesIn('.'), filesIn('dist')]).toEqual([[join('public/dist/a.tree.json')], [join('dist/a.tree.json')]])
})
