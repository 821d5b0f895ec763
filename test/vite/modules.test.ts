import { readFileSync, symlinkSync } from 'node:fs'
import { createServerModuleRunner } from 'vite'
import { expect, onTestFinished, test } from 'vitest'
import { ROUTES } from '../../src/editor/hosts/protocol.ts'
import { nodesModule, say, treeText, uses, viteProject } from '../support/vite-project.ts'

const poll = (read) => expect.poll(read, { timeout: 20_000 })

const configWith = (fields, options = {}) => `import { hordetree } from 'hordetree/vite'
  const words = { name: 'words', resolveId: (id) => (id === 'virtual:word' ? id : null),
    load: (id) => (id === 'virtual:word' ? 'export default "string"' : null) }
  export default { plugins: [hordetree({ nodes: 'src/nodes.ts', ...${JSON.stringify(options)} }), words],
    resolve: { alias: { '@': import.meta.dirname + '/src' }, conditions: ['source'] }, ${fields} }`

/** No page is opened, so bundling its dependencies would only outlast the test. */
const UNBUNDLED = { optimizeDeps: { noDiscovery: true, exclude: ['hordetree'] } }

async function workspaceAt(url) {
  return (await (await fetch(`${url}__hordetree/${ROUTES.workspace}`)).json()).content
}

test('the node module may import whatever the game may, and its timers do not outlast a build', async () => {
  const project = viteProject(
    {},
    {
      'vite.config.js': configWith(''),
      'package.json': '{ "type": "module", "imports": { "#own": { "source": "./src/own.js" } } }',
      'node_modules/dual/package.json': '{ "main": "gone.js", "module": "esm.js" }',
      'node_modules/dual/esm.js': 'export const dual = 1',
      'node_modules/umd/package.json': '{}',
      'node_modules/umd/index.js': '(function (make) { module.exports = make() })(() => ({ umd: 1 }))',
      'src/own.js': 'export const own = 1',
      'src/look.module.css': '.bubble { color: red }',
      'src/word.ts': `import type from 'virtual:word'; import look from './look.module.css'
        import { dual } from 'dual'; import { umd } from 'umd'; import { own } from '#own'
        import tree from '../trees/grunt.tree.json'
        setInterval(() => document.title, 1)
        export const WORD = look.bubble && dual && umd && own && tree.name && { type }`,
    },
  )
  expect(project.build()).toMatchObject({ status: 0 })
  expect(await workspaceAt((await project.serve(UNBUNDLED)).url)).toMatchObject({
    faults: [],
    nodes: expect.anything(),
  })
})

test('the nodes follow a linked package of plain JavaScript', async () => {
  const nodes = (name) =>
    `export const nodes = { ${name}: { ...base } }\n`.replace(/^/, `import { base } from './base.js'\n`)
  const linked = viteProject(
    {},
    {
      'index.js': nodes('bite'),
      'base.js': `import { action } from 'hordetree'\nexport const base = action({ tick: () => 1 })`,
    },
  )
  const project = viteProject({}, { 'src/nodes.ts': `export { nodes } from 'ai'` })
  symlinkSync(linked.path('.'), project.path('node_modules/ai'), 'junction')
  const { url } = await project.serve(UNBUNDLED)
  const listed = async () => JSON.stringify((await workspaceAt(url)).nodes)
  expect(await listed()).toContain('bite')
  // The watcher takes a moment to begin, so the edit is made until it is seen.
  const edited = () => (linked.write('index.js', nodes('howl')), listed())
  await expect.poll(edited, { timeout: 20_000, interval: 500 }).toContain('howl')
})

test('the manifest names a tree by its path, and the editor does not offer the copies that a build made', async () => {
  const project = viteProject(
    {},
    {
      'vite.config.js': configWith(`build: { manifest: true, outDir: 'out/web' }`),
      'src/main.ts': `import('../trees/grunt.tree.json').then(console.log)`,
      'public/spare.tree.json': treeText('spare', [say('eh')]),
    },
  )
  expect(project.build()).toMatchObject({ status: 0 })
  const manifest = JSON.parse(readFileSync(project.path('out/web/.vite/manifest.json'), 'utf8'))
  expect(Object.keys(manifest).sort()).toEqual(['index.html', 'trees/grunt.tree.json'])
  const { files } = await workspaceAt((await project.serve(UNBUNDLED)).url)
  expect(files.map(({ path }) => path).filter((path) => path.includes('spare'))).toEqual(['public/spare.tree.json'])
})

const FROM_A_PACKAGE = {
  'vite.config.js': configWith(`build: { rollupOptions: { external: ['elsewhere'] } }`, { precompile: true }),
  'src/main.ts': `import boss from '../trees/boss.tree.json'; console.log(boss); import('./later.ts')`,
  'src/later.ts': `export * from './last.ts'`,
  'src/last.ts': `export { default } from 'pack/roar.tree.json'`,
  'trees/boss.tree.json': treeText('boss', [uses('roar')]),
  'node_modules/pack/package.json': '{}',
}

test('a subtree may be any file that the game imports, however late, and is checked there', () => {
  const roar = (word) => ({
    ...FROM_A_PACKAGE,
    'src/later.ts': `import 'elsewhere'; export { default } from './last.ts'`,
    'node_modules/pack/roar.tree.json': treeText('roar', [say(word)]),
  })
  expect(viteProject({}, roar('loud')).build()).toMatchObject({ status: 0 })
  expect(viteProject({}, roar(1)).build().output).toMatch(/pack\/roar.tree.json:3:\d+: error: .*"word" must be text/)
})

test('so it may in development', async () => {
  const files = { ...FROM_A_PACKAGE, 'node_modules/pack/roar.tree.json': treeText('roar', [say('loud')]) }
  const { client } = (await viteProject({}, files).serve(UNBUNDLED)).server.environments
  await client.transformRequest('/src/main.ts')
  await client.transformRequest('/src/last.ts')
  const [boss] = (await client.moduleGraph.getModuleByUrl('/src/main.ts')).importedModules
  const code = async () => (await client.transformRequest(boss.url)).code
  await expect.poll(code, { timeout: 20_000 }).toContain('liveTrees.follow(')
})

test.each(['a module runner', 'ssrLoadModule'])('%s follows a tree, its subtrees and its nodes', async (way) => {
  const project = viteProject({}, { 'src/server.ts': `export { default } from '../trees/boss.tree.json'` })
  const { server } = await project.serve(UNBUNDLED)
  const runner = createServerModuleRunner(server.environments.ssr, { hmr: { logger: false } })
  onTestFinished(() => runner.close())
  const load = (url) => (way === 'ssrLoadModule' ? server.ssrLoadModule(url) : runner.import(url))
  const description = () => load('/src/server.ts').then((module) => module.default.description, String)
  expect(await description()).toBeUndefined()
  project.write('trees/boss.tree.json', treeText('boss', [uses('taunt')], { description: 'new' }))
  await poll(description).toBe('new')
  project.write('parts/taunt.tree.json', treeText('taunt', [say('ha', 'shout')]))
  await poll(description).toContain('no node type "shout"')
  project.write('src/nodes.ts', nodesModule('shout'))
  await poll(description).toBe('new')
})
