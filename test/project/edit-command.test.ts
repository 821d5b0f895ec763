import { chmodSync, existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { readText } from '../../src/editor/model/text/read-text.ts'
import { writeText } from '../../src/editor/model/text/write-text.ts'
import { folderWith, ROOT } from '../support/commands.ts'
import { startEditor } from '../support/editor.ts'
import { ask, load, revisionAt, save, saveAll } from '../support/requests.ts'

const tree = (name) => `{ "version": 1, "name": "${name}", "root": "", "nodes": [] }\n`
const SAVED = { status: 200, body: '{"isSaved":true}' }
const refused = (status, words) => ({ status, body: expect.stringContaining(words) })
const pathsAt = async (url) => (await load(url)).files.map(({ path }) => path)

async function start(files, options) {
  const editor = await startEditor(files, options)
  onTestFinished(() => editor.close())
  return editor
}

describe('the server over a folder', () => {
  const LATIN_1 = Buffer.from(`// Gewürz\n${tree('latin')}`, 'latin1')
  const UTF_16 = Buffer.from(`\uFEFF${tree('wide')}`, 'utf16le')
  const PRIVATE = [
    'outside.tree.json',
    'ai-other/near.tree.json',
    'ai/package.json',
    'ai/.hidden/a.tree.json',
    'ai/._guard.tree.json',
    'ai/node_modules/a.tree.json',
  ]
  let editor, url
  beforeAll(async () => {
    const files = {
      ...Object.fromEntries(PRIVATE.map((path) => [path, tree('private')])),
      'ai/guard.tree.json': tree('guard'),
      'ai/deep/50% büro.tree.jsonc': `\uFEFF${tree('deep')}`,
      'ai/latin.tree.json': LATIN_1,
      'ai/wide.tree.json': UTF_16,
    }
    editor = await startEditor(files, { target: 'ai' })
    url = editor.url
    symlinkSync('../outside.tree.json', editor.path('ai/out.tree.json'))
    symlinkSync('package.json', editor.path('ai/sly.tree.json'))
    symlinkSync('../made.tree.json', editor.path('ai/dangling.tree.json'))
    symlinkSync('../ai-other', editor.path('ai/door'))
  })
  afterAll(() => editor.close())

  test('lists its tree files alone, and says which it cannot open', async () => {
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/)
    expect(await load(url)).toEqual({
      title: 'ai',
      isOnDisk: true,
      files: [
        { path: 'deep/50% büro.tree.jsonc', text: `\uFEFF${tree('deep')}` },
        { path: 'guard.tree.json', text: tree('guard') },
      ],
      unopened: [
        { path: 'latin.tree.json', text: expect.stringContaining(tree('latin')) },
        { path: 'wide.tree.json', text: expect.stringContaining(tree('wide')) },
      ],
      faults: [
        /^dangling.*link to nothing/,
        /^latin.*Save it as UTF-8/,
        /^out.*A link leads/,
        /^sly.*A link leads/,
        /^wide.*Save it as UTF-8/,
      ].map((words) => expect.stringMatching(words)),
    })
  })

  test('neither writes nor reveals any other file', async () => {
    const everything = () => readdirSync(editor.path('.'), { recursive: true })
    const before = everything()
    const paths = [
      ...PRIVATE.map((path) => (path.startsWith('ai/') ? path.slice(3) : `../${path}`)),
      editor.path('outside.tree.json'),
      'deep/../../outside.tree.json',
      '..\\outside.tree.json',
      'C:outside.tree.json',
      'package.json\0.tree.json',
      'NODE_MODULES/a.tree.json',
      'out.tree.json',
      'sly.tree.json',
      'dangling.tree.json',
      'door/near.tree.json',
      'door/new.tree.json',
      '',
    ]
    for (const path of paths) {
      for (const expected of [undefined, tree('private')]) {
        const { status, body } = await save(url, path, tree('mine'), expected)
        expect([path, status, body.includes('private')]).toEqual([path, 403, false])
      }
    }
    expect(everything()).toEqual(before)
    expect(PRIVATE.map(editor.read)).toEqual(PRIVATE.map(() => tree('private')))
    for (const route of ['../src/index.js', 'assets/../../src/index.js', '..%2fsrc/index.js', 'guard.tree.json'])
      expect(await ask(url, route)).toMatchObject({ status: 404 })
  })

  test.each([
    { Host: 'game.example' },
    { Host: 'localhost.game.example' },
    { Host: '127.0.0.1.game.example' },
    { Origin: 'https://game.example' },
    { Origin: 'http://127.0.0.1:1' },
    { Origin: 'null' },
    { 'Sec-Fetch-Site': 'cross-site' },
    { 'Sec-Fetch-Site': 'same-site' },
  ])('refuses a request with %j', async (headers) => {
    for (const route of ['', 'api/workspace', 'api/revision'])
      expect(await ask(url, route, { headers })).toMatchObject({ status: 403 })
    expect(await save(url, 'guard.tree.json', tree('mine'), tree('guard'), headers)).toMatchObject({ status: 403 })
    expect(editor.read('ai/guard.tree.json')).toBe(tree('guard'))
  })

  test('serves its own page, under a strict policy, with the licences of its libraries', async () => {
    const own = { Host: 'localhost:8', Origin: 'http://localhost:8', 'Sec-Fetch-Site': 'same-origin' }
    const { status, headers } = await ask(url, '?file=a', { headers: own })
    expect([status, headers['content-type']]).toEqual([200, 'text/html; charset=utf-8'])
    expect(headers['content-security-policy']).toMatch(
      /^default-src 'none'; script-src 'self';.*frame-ancestors 'self'$/,
    )
    const { body } = await ask(url, 'licenses.md')
    for (const name of ['react-dom', '@xyflow/react', 'd3-hierarchy', 'immer']) expect(body).toContain(`## ${name} `)
  })

  test('refuses a save that is malformed or too large', async () => {
    const path = 'bad.tree.json'
    expect(await ask(url, 'api/file', { method: 'POST' })).toMatchObject({ status: 405 })
    expect(await save(url, path, '{}', undefined, { 'Content-Type': 'text/plain' })).toMatchObject({ status: 415 })
    expect(await saveAll(url, { path, text: '{}' })).toMatchObject(refused(400, 'a list of files'))
    expect(await save(url, path, 5)).toMatchObject(refused(400, 'all as text'))
    expect(await save(url, path, '#!/bin/sh')).toMatchObject(refused(400, 'not JSON'))
    expect(await save(url, path, '{}'.padEnd(17 << 20))).toMatchObject(refused(400, '16 MB'))
    expect(await save(url, path, '{}', ' '.repeat(65 << 20))).toMatchObject(refused(413, '16 MB'))
    expect(await save(url, `nowhere/${path}`, '{}')).toMatchObject(refused(404, 'folder does not exist'))
    expect(existsSync(editor.path(`ai/${path}`))).toBe(false)
  })

  test('leaves a file that is not UTF-8 as it is', async () => {
    for (const [name, bytes] of Object.entries({ 'latin.tree.json': LATIN_1, 'wide.tree.json': UTF_16 })) {
      for (const expected of [undefined, bytes.toString()])
        expect(await save(url, name, tree('mine'), expected)).toMatchObject(refused(409, 'not UTF-8'))
      expect(readFileSync(editor.path(`ai/${name}`))).toEqual(bytes)
    }
  })
})

describe('saving', () => {
  let editor, url
  beforeAll(async () => ({ url } = editor = await startEditor()))
  afterAll(() => editor.close())

  test('writes only over what was expected, so one of many saves at once wins', async () => {
    const path = 'race.tree.json'
    expect((await save(url, path, tree('a'), tree('gone'))).body).toBe(`{"isSaved":false,"path":"${path}"}`)
    for (const expected of [undefined, 'held']) {
      const held = expected && editor.read(path)
      const texts = Array.from({ length: 12 }, (_, at) => tree(`${expected} ${at}`))
      const results = await Promise.all(texts.map(async (text) => JSON.parse((await save(url, path, text, held)).body)))
      const won = editor.read(path)
      expect(results).toEqual(
        texts.map((text) => (text === won ? { isSaved: true } : { isSaved: false, path, text: won })),
      )
      expect(texts).toContain(won)
    }
  })

  test('replaces the file whole, and keeps its mode, its mark and a link to it', async () => {
    editor.write('real/a.tree.json', `\uFEFF${tree('a')}`)
    const file = editor.path('real/a.tree.json')
    chmodSync(file, 0o640)
    symlinkSync('real/a.tree.json', editor.path('link.tree.json'))
    const { ino } = statSync(file)
    expect(await save(url, 'link.tree.json', `\uFEFF${tree('é')}`, `\uFEFF${tree('a')}`)).toMatchObject(SAVED)
    expect(editor.read('real/a.tree.json')).toBe(`\uFEFF${tree('é')}`)
    expect([statSync(file).mode & 0o777, statSync(file).ino === ino]).toEqual([0o640, false])
    expect(lstatSync(editor.path('link.tree.json')).isSymbolicLink()).toBe(true)
    expect(readdirSync(editor.path('real'))).toEqual(['a.tree.json'])
  })

  test('a read-only file, or a folder of that name, is refused', async () => {
    editor.write('locked.tree.json', tree('a'))
    chmodSync(editor.path('locked.tree.json'), 0o444)
    expect(await save(url, 'locked.tree.json', tree('b'), tree('a'))).toMatchObject(refused(409, 'It is read-only'))
    expect(editor.read('locked.tree.json')).toBe(tree('a'))
    mkdirSync(editor.path('folder.tree.json'))
    expect(await save(url, 'folder.tree.json', tree('b'))).toMatchObject(refused(409, 'not a file'))
  })

  test('several files are written all or none', async () => {
    for (const name of ['one', 'two']) editor.write(`all/${name}.tree.json`, tree(name))
    symlinkSync('one.tree.json', editor.path('all/same.tree.json'))
    const change = (name, was) => ({ path: `all/${name}.tree.json`, text: tree('mine'), expected: was && tree(was) })
    const saveWith = (last) => saveAll(url, [change('new'), change('one', 'one'), last])
    const texts = () => readdirSync(editor.path('all')).map((name) => editor.read(`all/${name}`))
    const before = texts()

    const { body } = await saveWith(change('two', 'stale'))
    expect([JSON.parse(body), texts()]).toEqual([
      { isSaved: false, path: 'all/two.tree.json', text: tree('two') },
      before,
    ])
    expect([await saveWith(change('same', 'one')), texts()]).toMatchObject([refused(409, 'are one file'), before])
    chmodSync(editor.path('all/two.tree.json'), 0o444)
    expect(await saveWith(change('two', 'two'))).toMatchObject(refused(409, 'all/two.tree.json cannot be written'))
    expect(texts()).toEqual(before)
    chmodSync(editor.path('all/two.tree.json'), 0o644)
    expect(await saveWith(change('two', 'two'))).toMatchObject(SAVED)
    expect(texts()).toEqual(Array(4).fill(tree('mine')))
  })

  test('the revision changes with the tree files, and only with them', async () => {
    const first = await revisionAt(url)
    editor.write('notes.txt', 'a')
    expect(await revisionAt(url)).toBe(first)
    editor.write('later/b.tree.json', tree('b'))
    const second = await revisionAt(url)
    editor.write('later/b.tree.json', tree('c'))
    expect(new Set([first, second, await revisionAt(url)]).size).toBe(3)
  })
})

describe('hordetree edit', () => {
  test('a file comes with those beside it, and is made only when it is saved', async () => {
    const files = { 'ai/other.tree.json': tree('other'), 'ai/deep/a.tree.json': tree('a'), 'up.tree.json': tree('up') }
    const { url, path, read } = await start(files, { target: 'ai/new.tree.json' })
    const content = await load(url)
    expect([content.first, await pathsAt(url)]).toEqual(['new.tree.json', ['new.tree.json', 'other.tree.json']])
    expect(readText(content.files[0]).document).toEqual(JSON.parse(tree('new')))
    expect(existsSync(path('ai/new.tree.json'))).toBe(false)
    expect(await save(url, 'new.tree.json', tree('new'), content.files[0].text)).toMatchObject(SAVED)
    expect(read('ai/new.tree.json')).toBe(tree('new'))
    expect(await save(url, 'deep/a.tree.json', tree('b'), tree('a'))).toMatchObject({ status: 403 })
  })

  test("former names open as today's, and are saved so with their comments", async () => {
    const nodes = `import { action } from ${JSON.stringify(`${ROOT}dist/src/core.js`)}
      export default { walk: action({
        params: { speed: { type: 'number', max: Infinity } },
        formerNames: ['Stroll'],
        formerParams: { kmh: (kmh) => ({ speed: kmh / 3.6 }) },
        tick: () => 1,
      }) }`
    const text = (type, params) =>
      `{ "version": 1, "name": "a", "root": "go", "nodes": [\n  // Slowly.\n  { "id": "go", "type": "${type}", "params": { ${params} } }\n] }`
    const files = {
      'nodes.mjs': nodes,
      'a.tree.json': text('Stroll', '"kmh": 36 /* downhill */'),
      'b.tree.json': text('Stroll', '"kmh": "far"'),
      'c.tree.json': '{',
    }
    const content = await load((await start(files, { nodes: 'nodes.mjs' })).url)
    expect(content.nodes[0].params).toEqual({ speed: { type: 'number' } })
    expect(writeText(readText(content.files[0]).document, files['a.tree.json'])).toBe(
      text('walk', '"speed": 10 /* downhill */'),
    )
    expect(content.faults).toEqual([expect.stringMatching(/^b.tree.json:3:.*"kmh" cannot be converted/)])
  })

  test('a taken port is named if it was asked for, and passed over if not', async () => {
    const [first, second] = [await start({}, { port: [] }), await start({}, { port: [] })]
    expect(second.url).not.toBe(first.url)
    const { port } = new URL(first.url)
    expect(folderWith({})('edit', '.', '--port', port)).toMatchObject({
      status: 1,
      stderr: `port ${port}: error: Another program is using this port. Choose another with --port.\n`,
    })
  })

  test.each([
    [[], 2, 'Name one file or folder'],
    [['.', '--port', '70000'], 2, '--port must be a whole number from 0 to 65535'],
    [['trees'], 1, 'There is no such folder or file'],
    [['trees/a.tree.json'], 1, 'The folder trees does not exist'],
    [['nodes.mjs'], 1, 'must end in .tree.json'],
    [['.', '--nodes', 'nodes.mjs'], 1, 'nodes.mjs: error: The nodes cannot be loaded: no luck'],
  ])('%j ends with %i', (args, status, message) => {
    const run = folderWith({ 'nodes.mjs': 'throw new Error("no luck")' })
    expect(run('edit', ...args)).toMatchObject({ status, stderr: expect.stringContaining(message) })
  })
})
