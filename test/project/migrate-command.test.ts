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

function migrated(text) {
  const hordetree = folderWith({ 'a.tree.json': text })
  expect(hordetree('migrate', 'a.tree.json').status).toBe(0)
  return textsIn(hordetree)['a.tree.json']
}

test('a file keeps its line endings and its byte order mark', () => {
  const windows = (text) => `\uFEFF/* One\n two */\n${text}`.replaceAll('\n', '\r\n')
  expect(migrated(windows(OLD))).toBe(windows(MIGRATED))
})

test('long numbers keep their digits, wherever they stand and however near each other', () => {
  const id = (last) => `48209356128743015${last}`
  const text = migrated(`{ "treeName": "t", "rootNodeGuid": "r", "z": ${id(10)}, "root": ${id(11)}, "name": ${id(12)},
    "DataVersion": [${id(13)}, ${id(14)}], "allNodeDataList": { "$id": ${id(15)}, "$values": [
    { "guid": "r", "nodeType": "Action:Play", "sound": { "rid": ${id(20)} }, "clip": { "rid": ${id(21)} },
      "type": ${id(22)}, "id": ${id(23)}, "price": 0.1000000000000000000001, "tenth": 0.10, "far": 1e999,
      "parameters": [{ "key": "b", "value": { "$id": ${id(24)}, "$values": [${id(25)}, { "rid": ${id(26)} }] } },
        { "key": "a", "value": ${id(27)} }] }] } }`)
  expect(JSON.parse(text.replace(/48209356128743015(\d\d)/g, '$1'))).toMatchObject({
    z: 10,
    dataVersion: [13, 14],
    leftovers: { root: 11, name: 12, 'allNodeDataList.$id': 15 },
    nodes: [
      {
        sound: { rid: 20 },
        clip: { rid: 21 },
        leftovers: { type: 22, id: 23, 'parameters.0.value.$id': 24 },
        params: { a: 27, b: [25, { rid: 26 }] },
      },
    ],
  })
  expect(text).toMatch(/"far": 1e999, .*"price": 0.1000000000000000000001, .*"tenth": 0.1 /)
})

test('a long id follows an edit, and two that cannot be told apart after one are refused', () => {
  const moved = (ids) => {
    const document = parseTree(`{ "version": 1, "name": "t", "root": "a", "nodes": [
      { "id": "b", "type": "fail", "rid": 4820935612874301520 }, { "id": "a", "type": "fail", "old": [${ids}] }] }`)
    const [, edited] = document.nodes
    Object.assign(edited, { rid: edited.old[0], old: undefined })
    return stringifyTree(document)
  }
  expect(moved('4820935612874301521')).toContain('{ "id": "a", "type": "fail", "rid": 4820935612874301521 }')
  expect(() => moved('4820935612874301521, 4820935612874301522')).toThrow('Put them in quotes')
})

test('a comment is kept wherever it stands', () => {
  const wrapped = `{ "$type": "T", "treeName": "t", "rootNodeGuid": 1, "Description": 1, "dataVersion": null, "x": {},
    "allNodeDataList": { "$type": "L", "$values": [{ "guid": 1, "nodeType": "Root", "childrenGuids": [] }] } }`
  const current = '{ "version": 1, "name": "t", "root": 1, "blackboard": null, "nodes": [{ "id": 1, "type": "fail" }] }'
  for (const text of [OLD.replace(/.*/, ''), wrapped, current]) {
    let count = 0
    const commented = text.replace(/"(?:\\.|[^"])*"|[{}[\],:]/g, (token) => `/* ${count++} */${token}/* ${count++} */`)
    const kept = stringifyTree(parseTree(commented)).match(/(?<=\/\* )\d+/g)
    expect(kept.map(Number).sort((a, b) => a - b)).toEqual([...Array(count).keys()])
  }
})

test('a file that is saved during its migration is left as it was saved', () => {
  const hordetree = folderWith({
    'a.tree.json': documentOf(node('walk', { kmh: 36 })),
    'nodes.mjs': `import { writeFileSync } from 'node:fs'\n${NODES.replace('(kmh) => (', "$&writeFileSync('a.tree.json', 'theirs'), ")}`,
  })
  expect(hordetree('migrate', 'a.tree.json', '--nodes', 'nodes.mjs')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('saved by something else meanwhile'),
  })
  expect(textsIn(hordetree)).toEqual({ 'a.tree.json': 'theirs', 'nodes.mjs': expect.any(String) })
})
