import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseTree } from 'hordetree'
import { expect, test } from 'vitest'
import { folderWith, ROOT } from '../support/commands.ts'

const MDSL = 'root {\n  sequence {\n    action [Walk, 2]\n    branch [Rest]\n  }\n}\nroot [Rest] {\n  wait [500]\n}\n'
const tree = (id, body) => `<BehaviorTree ID="${id}">${body}</BehaviorTree>`
const xml = (...parts) => `<root BTCPP_format="4">\n${parts.join('\n')}\n</root>\n`

const filesIn = ({ cwd }) => readdirSync(cwd, { recursive: true }).sort((a, b) => (a < b ? -1 : 1))
const textOf = ({ cwd }, name) => readFileSync(join(cwd, name), 'utf8')

test('import writes a file for each tree and the stubs, which then validate and run', () => {
  const hordetree = folderWith({ 'guard.mdsl': MDSL, 'script.json': '{ "dt": 0.5, "ticks": 2 }' })
  const { status, stdout } = hordetree('import', 'guard.mdsl')
  expect(status).toBe(0)
  expect(stdout).toMatch(/^guard\.mdsl:8:3: warning/)
  expect(stdout).toMatch(/guard\.tree\.json: written\nRest\.tree\.json: written\nguard\.nodes\.ts: written\n2 trees/)

  mkdirSync(join(hordetree.cwd, 'node_modules'))
  symlinkSync(ROOT, join(hordetree.cwd, 'node_modules/hordetree'))
  expect(hordetree('validate', '.', '--nodes', 'guard.nodes.ts').status).toBe(0)
  const run = hordetree('run', 'guard.tree.json', '--script', 'script.json', '--nodes', 'guard.nodes.ts')
  expect(run.stdout).toMatch(/running[^]*success/)
})

test('--json gives the files and the warnings, or the fault', () => {
  const hordetree = folderWith({ 'guard.mdsl': MDSL, 'notes.txt': 'No tree here.' })
  expect(JSON.parse(hordetree('import', 'guard.mdsl', '--out', 'ai', '--json').stdout)).toMatchObject({
    ok: true,
    main: 'guard',
    files: [
      { file: 'ai/guard.tree.json', tree: 'guard', status: 'written' },
      { file: 'ai/Rest.tree.json', tree: 'Rest', status: 'written' },
      { file: 'ai/guard.nodes.ts', status: 'written' },
    ],
    problems: [{ severity: 'warning', file: 'guard.mdsl', line: 8 }],
  })
  const { status, stdout } = hordetree('import', 'notes.txt', '--json')
  expect([status, JSON.parse(stdout)]).toMatchObject([
    1,
    { ok: false, problems: [{ file: 'notes.txt', message: expect.stringContaining('holds no tree') }] },
  ])
})

test('a file in the way stops the whole import, unless it is forced, and stubs are never replaced', () => {
  const hordetree = folderWith({ 'guard.mdsl': MDSL, 'Rest.tree.json': 'mine', 'guard.nodes.ts': 'my code' })
  const before = filesIn(hordetree)
  expect(hordetree('import', 'guard.mdsl')).toMatchObject({ status: 1, stderr: expect.stringContaining('--force') })
  expect([filesIn(hordetree), textOf(hordetree, 'Rest.tree.json')]).toEqual([before, 'mine'])

  expect(hordetree('import', 'guard.mdsl', '--force').stdout).toMatch(/Rest\.tree\.json: replaced\n.*nodes\.ts: kept/)
  expect(parseTree(textOf(hordetree, 'Rest.tree.json')).name).toBe('Rest')
  expect(textOf(hordetree, 'guard.nodes.ts')).toBe('my code')
  expect(hordetree('import', 'guard.mdsl')).toMatchObject({ status: 0, stdout: expect.stringContaining('unchanged') })
})

test('not even --force replaces the imported file', () => {
  const original = JSON.stringify({ type: 'root', child: { type: 'action', call: 'Walk' } })
  const hordetree = folderWith({ 'guard.tree.json': original })
  expect(hordetree('import', 'guard.tree.json', '--force').stderr).toContain('would replace the imported file')
  expect(textOf(hordetree, 'guard.tree.json')).toBe(original)
})

test("a tree's name never picks a folder, and names that a disk confuses get files of their own", () => {
  const names = ['../up', '/etc/x', 'C:\\x', 'Patrol', 'patrol', 'NUL', '..', '巡逻']
  const hordetree = folderWith({ 'all.xml': xml(...names.map((name) => tree(name, '<Walk/>'))) })
  const { files } = JSON.parse(hordetree('import', 'all.xml', '--out', 'ai', '--json').stdout)
  const stems = ['up', 'etc-x', 'C-x', 'Patrol', 'patrol-2', 'NUL-tree', 'tree', '巡逻']
  expect(files.slice(0, -1).map(({ file }) => file)).toEqual(stems.map((stem) => `ai/${stem}.tree.json`))
  expect(stems.map((stem) => parseTree(textOf(hordetree, `ai/${stem}.tree.json`)).name)).toEqual(names)
})

test('includes are found from the file that names them, and files given together use each other', () => {
  const hordetree = folderWith({ 'extra.xml': xml(tree('Extra', '<Wave/>')) })
  mkdirSync(join(hordetree.cwd, 'old/parts'), { recursive: true })
  const main = tree('Main', '<Sequence><SubTree ID="Part"/><SubTree ID="Extra"/></Sequence>')
  writeFileSync(join(hordetree.cwd, 'old/main.xml'), xml('<include path="parts/part.xml"/>', main))
  writeFileSync(join(hordetree.cwd, 'old/parts/part.xml'), xml(tree('Part', '<Walk/>')))
  const result = JSON.parse(hordetree('import', 'old/main.xml', 'extra.xml', '--json').stdout)
  expect(result).toMatchObject({ ok: true, main: 'Main', problems: [] })
  expect(new Set(result.files.map(({ file }) => file))).toEqual(
    new Set(['old/Main.tree.json', 'old/Part.tree.json', 'old/Extra.tree.json', 'old/main.nodes.ts']),
  )
})

test.each([
  [[], 2, 'Name at least one file'],
  [['gone.xml'], 1, 'gone.xml: error: The file cannot be read'],
  [['guard.mdsl', 'a.xml'], 1, 'Import it apart from those of Mistreevous'],
  [['guard.mdsl', '--out', 'a.xml'], 1, 'The result cannot be written'],
])('import %j exits with %i and writes nothing', (args, status, message) => {
  const hordetree = folderWith({ 'guard.mdsl': MDSL, 'a.xml': xml(tree('A', '<Walk/>')) })
  expect(hordetree('import', ...args)).toMatchObject({ status, stderr: expect.stringContaining(message) })
  expect(filesIn(hordetree)).toEqual(['a.xml', 'guard.mdsl'])
})
