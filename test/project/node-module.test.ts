import { mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { folderWith, ROOT } from '../support/commands.ts'
import { documentOf, node } from '../support/trees.ts'

const FILES = {
  'a.tree.json': documentOf(node('walk', { speed: 0 })),
  'part.tree.json':
    '// A comment.\n{ "version": 1, "name": "part", "root": "r", "least": 3, "nodes": [{ "id": "r", "type": "fail" }] }',
  'least.ts': 'export const least: number = 3',
}

const walk = `{ walk: action({ params: { speed: { type: 'number', min: least } }, tick: () => 1 }) }`
const nodesAfter = (lines) => `import { action } from 'hordetree'\n${lines}\nexport const nodes = ${walk}`

function project(files) {
  const hordetree = folderWith({ ...FILES, ...files })
  mkdirSync(join(hordetree.cwd, 'node_modules'), { recursive: true })
  symlinkSync(ROOT, join(hordetree.cwd, 'node_modules/hordetree'), 'junction')
  return hordetree
}

/** The module has loaded if the least speed, which it has from elsewhere, is 3. */
const LOADED = { problems: [{ message: '"speed" must be a number of at least 3, not 0.' }] }

function validated(files, module = 'nodes.ts') {
  const { stdout, stderr } = project(files)('validate', 'a.tree.json', '--json', '--nodes', module)
  return { ...JSON.parse(stdout), stderr }
}

describe.each([
  ['without Vite', {}],
  ['under Vite', { 'vite.config.js': 'export default {}' }],
])('a node module %s', (_, config) => {
  test('imports tree files with comments, and assets', () => {
    const lines = `import one from './part.tree.json'; import other from './part.tree.jsonc'
      import './look.css'; import picture from './wolf.png'
      const least = typeof picture === 'string' && Math.min(one.least, other.least)`
    const assets = { 'look.css': 'p { color: red }', 'wolf.png': Buffer.from([0x89, 0x50, 0]) }
    expect(
      validated({ ...config, ...assets, 'part.tree.jsonc': FILES['part.tree.json'], 'nodes.ts': nodesAfter(lines) }),
    ).toMatchObject(LOADED)
  })

  test('follows the paths of the referenced project that it belongs to', () => {
    const paths = (include, target) => JSON.stringify({ include, compilerOptions: { paths: { '@/*': [target] } } })
    const files = {
      'tsconfig.json':
        '{ "files": [], "references": [{ "path": "./tsconfig.a.json" }, { "path": "./tsconfig.b.json" }] }',
      'tsconfig.a.json': paths(['server'], './server/*'),
      'tsconfig.b.json': paths(['game/**/*.ts'], './*'),
      'server/least.ts': 'export const least = 9',
      'game/nodes.ts': nodesAfter(`import { least } from '@/least'`),
    }
    expect(validated({ ...config, ...files }, 'game/nodes.ts')).toMatchObject(LOADED)
  })

  test('is CommonJS', () => {
    const text = `const { action } = require('hordetree'), least = require('node:path').basename(__filename).length - 6
      module.exports = { nodes: ${walk} }`
    expect(validated({ ...config, 'nodes.cjs': text }, 'nodes.cjs')).toMatchObject(LOADED)
  })

  test('reads a file beside it', () => {
    const lines = `import { readFileSync } from 'node:fs'
      const least = Number(await Promise.resolve(readFileSync(new URL('least.txt', import.meta.url))))`
    expect(validated({ ...config, 'least.txt': '3', 'nodes.ts': nodesAfter(lines) })).toMatchObject(LOADED)
  })

  test('logs and starts a timer, and the command still prints its result alone and exits', () => {
    const lines = `console.log('ready'); setInterval(() => {}, 1000); const least = 3`
    expect(validated({ ...config, 'nodes.ts': nodesAfter(lines) })).toMatchObject({ ...LOADED, stderr: 'ready\n' })
  })

  test("shares the command's engine, so that bench can run its world", () => {
    const setup = `import { addEntity, createWorld } from 'bitecs'
      import { addBehavior, createBehaviorSystem } from 'hordetree'
      const least = 0
      export async function setup({ tree, agents }) {
        console.log((await import('./least.ts')).least)
        setInterval(() => {}, 1000)
        const world = createWorld()
        createBehaviorSystem(world)
        for (let count = 0; count < agents; count++) addBehavior(world, addEntity(world), tree)
        return { world }
      }`
    const hordetree = project({ ...config, 'nodes.ts': nodesAfter(setup) })
    symlinkSync(`${ROOT}node_modules/bitecs`, join(hordetree.cwd, 'node_modules/bitecs'), 'junction')
    const { stdout, stderr } = hordetree(...'bench a.tree.json --nodes nodes.ts --agents 5 --ticks 2 --json'.split(' '))
    expect([JSON.parse(stdout), stderr]).toMatchObject([{ ok: true, agents: 5 }, '3\n'])
  })

  test.each([
    [`import './gone.ts'`, 'gone.ts'],
    ['const = 3', 'nodes.ts:2'],
    ['const least = window.least', 'window is not defined. The module is run in Node'],
  ])('with %s is refused on one line', (line, words) => {
    const { status, stderr } = project({ ...config, 'nodes.ts': nodesAfter(line) })('schema', '--nodes', 'nodes.ts')
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^nodes.ts: error: The nodes cannot be loaded: .*\n$/)])
    expect(stderr).toContain(words)
  })
})

test("under Vite it has the game's aliases, defines, env, globs and plugins, and starts none of their builds", () => {
  const result = validated({
    'vite.config.js': `export default {
      resolve: { alias: { '~': import.meta.dirname } },
      define: { ONE: '1' },
      plugins: [Promise.resolve([{
        name: 'sheets',
        transform: (text, id) => (id.endsWith('.csv') ? 'export default [' + text + ']' : undefined),
        writeBundle() { throw new Error('deployed') },
      }])],
    }`,
    '.env': 'VITE_ONE=1',
    'speeds.csv': '1,2',
    'worker.js': 'onmessage = () => {}',
    'nodes.ts': nodesAfter(`import speeds from '~/speeds.csv'; import Helper from './worker.js?worker'
      const [part] = Object.values(import.meta.glob('./part*.json', { eager: true, import: 'default' }))
      const least = Helper && speeds[0] * ONE * import.meta.env.VITE_ONE * part.least`),
  })
  expect(result).toMatchObject(LOADED)
})
