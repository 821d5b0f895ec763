import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { linkTree } from 'hordetree'
import { expect, test } from 'vitest'
import { folderWith } from '../support/commands.ts'
import { documentOf, node } from '../support/trees.ts'

const TREES = {
  'package.json': '{ "type": "module" }',
  'trees/wolf.tree.json': documentOf(node('subtree', { tree: 'rest' }), { name: 'wolf' }),
  'trees/parts/rest.tree.json': documentOf(node('wait', { seconds: 1 }), { name: 'rest' }),
}

test('compile writes a module and its types, with subtrees, code and places', async () => {
  const cli = folderWith(TREES)
  const { status, stdout } = cli('compile', 'trees/wolf.tree.json', '--out', 'built', '--json')
  const files = [{ file: 'trees/wolf.tree.json', program: join('built', 'wolf.program.js') }]
  expect([status, JSON.parse(stdout)]).toEqual([0, { ok: true, files, problems: [] }])
  const { default: program } = await import(pathToFileURL(join(cli.cwd, files[0].program)).href)
  expect(linkTree(program)).toMatchObject({ name: 'wolf', backend: 'generated' })
  expect(program.places.map(([file]) => file)).toEqual(['trees/wolf.tree.json', 'trees/parts/rest.tree.json'])
  expect(readFileSync(join(cli.cwd, 'built/wolf.program.d.ts'), 'utf8')).toContain('.Program')
})

test('with a fault in any tree, it reports all and writes nothing', () => {
  const faulty = Object.fromEntries(['a', 'b'].map((name) => [`trees/${name}.tree.json`, documentOf('fly', { name })]))
  const cli = folderWith({ ...TREES, ...faulty })
  const { status, stderr } = cli('compile', 'trees')
  expect([status, stderr.match(/tree.json:\d+:\d+: error: .*no node type "fly"/g).length]).toEqual([1, 2])
  expect(existsSync(join(cli.cwd, 'trees/wolf.program.js'))).toBe(false)
  expect(cli('compile').status).toBe(2)
})

test('two trees are never written to one file', () => {
  const cli = folderWith({ ...TREES, 'trees/parts/wolf.tree.json': documentOf('succeed', { name: 'cub' }) })
  expect(cli('compile', 'trees', '--out', 'built')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('would both be written to'),
  })
})
