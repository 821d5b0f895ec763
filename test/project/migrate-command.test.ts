import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { parseTree, stringifyTree } from 'hordetree'
import { expect, test } from 'vitest'
import { folderWith, ROOT } from '../support/commands.ts'
import { documentOf, node } from '../support/trees.ts'

const OLD = `// Keep me.\n${readFileSync(`${ROOT}test/data/frozen/version-0.tree.json`, 'utf8')}`
const MIGRATED = stringifyTree(parseTree(OLD))
const UNTIDY = `\uFEFF${JSON.stringify(documentOf('succeed'))}\r\n`
const NODES = `import { action, condition } from '${pathToFileURL(`${ROOT}dist/src/core.js`).href}'
export const nodes = {
  walk: action({ params: { speed: { type: 'number' } }, formerNames: ['Stroll'],
    formerParams: { kmh: (kmh) => ({ speed: kmh / 3.6 }) }, tick: () => 1 }),
  isNear: condition({ params: { range: { type: 'number' } }, formerNames: ['close'], test: () => true }),
}`

const textsIn = ({ cwd }) =>
  Object.fromEntries(readdirSync(cwd).map((name) => [name, readFileSync(join(cwd, name), 'utf8')]))

test('migrate rewrites old files, and leaves current and faulty ones byte for byte', () => {
  const files = {
    'a.tree.json': OLD.replace('["5f0c1a52-7be1-4c3e-9d10-000000000009"]', '["gone"]'),
    'b.tree.json': OLD,
    'c.tree.json': UNTIDY,
    'd.tree.json': '{ "version": 2 }',
  }
  const hordetree = folderWith(files)
  expect(hordetree('migrate', '.')).toEqual({
    status: 1,
    stderr: '',
    stdout: `a.tree.json:60:31: error: node "5f0c1a52-7be1-4c3e-9d10-000000000008": No node has the id "gone".
d.tree.json:1:14: error: This file has format version 2, and this hordetree reads up to 1. Upgrade hordetree.
a.tree.json: failed
b.tree.json: migrated
d.tree.json: failed
4 files: 1 migrated, 1 current, 2 failed
`,
  })
  expect(MIGRATED).toContain('// Keep me.')
  expect(textsIn(hordetree)).toEqual({ ...files, 'b.tree.json': MIGRATED })
  expect(hordetree('migrate', 'b.tree.json')).toMatchObject({ status: 0, stdout: '1 file: 1 current\n' })
  expect(hordetree('migrate').status).toBe(2)
})

test('--check writes nothing', () => {
  const hordetree = folderWith({ 'old.json': OLD })
  const { status, stdout } = hordetree('migrate', 'old.json', '--check', '--json')
  expect({ status, ...JSON.parse(stdout) }).toEqual({
    status: 1,
    ok: false,
    files: [{ file: 'old.json', status: 'outdated' }],
    problems: [],
  })
  expect(textsIn(hordetree)).toEqual({ 'old.json': OLD })
})

test.skipIf(process.platform === 'win32')('a link stays a link, and the file keeps its mode', () => {
  const hordetree = folderWith({ 'old.json': OLD })
  const [file, link] = ['old.json', 'link.json'].map((name) => join(hordetree.cwd, name))
  chmodSync(file, 0o662)
  symlinkSync(file, link)
  expect(hordetree('migrate', 'link.json').status).toBe(0)
  expect(lstatSync(link).isSymbolicLink()).toBe(true)
  expect(statSync(file).mode & 0o777).toBe(0o662)
  expect(textsIn(hordetree)).toEqual({ 'old.json': MIGRATED, 'link.json': MIGRATED })
})

test('a read-only file is reported and left', () => {
  const hordetree = folderWith({ 'old.json': OLD })
  chmodSync(join(hordetree.cwd, 'old.json'), 0o444)
  expect(hordetree('migrate', 'old.json')).toMatchObject({ status: 1, stdout: expect.stringContaining('read-only') })
  expect(textsIn(hordetree)).toEqual({ 'old.json': OLD })
})

test('--nodes replaces former names and params, once', () => {
  const before = stringifyTree(
    documentOf(
      node(
        'utilitySelector',
        { scores: ['1'] },
        node('guard', { when: 'close( 2 )  && true' }, node('Stroll', { kmh: 36 })),
      ),
    ),
  ).replace('    { "id": "Stroll"', '    // Briskly.\n$&')
  const after = before
    .replace('close(', 'isNear(')
    .replace('"type": "Stroll"', '"type": "walk"')
    .replace('"kmh": 36', '"speed": 10')
  const hordetree = folderWith({ 'a.tree.json': before, 'nodes.mjs': NODES })
  const migrate = (...args) => hordetree('migrate', 'a.tree.json', ...args).stdout
  expect(migrate()).toBe('1 file: 1 current\n')
  expect(migrate('--nodes', 'nodes.mjs')).toContain('1 migrated')
  expect(migrate('--nodes', 'nodes.mjs')).toBe('1 file: 1 current\n')
  expect(textsIn(hordetree)['a.tree.json']).toBe(after)
})

test('the other commands find version-0 subtrees beside a version-0 file', () => {
  const fileOf = (TreeName, NodeType, Parameters) =>
    JSON.stringify({ TreeName, RootNodeGuid: 'a', AllNodeDataList: [{ Guid: 'a', NodeType, Parameters }] })
  const hordetree = folderWith({
    'main.tree.json': fileOf('main', 'SubTree', { TreeName: 'rest' }),
    'rest.tree.json': fileOf('rest', 'Wait', { Duration: -1 }),
  })
  expect(hordetree('validate', 'main.tree.json').stdout).toMatch(/^rest.tree.json:1:\d+: .* not -1.\n1 file: 1 error/)
})
