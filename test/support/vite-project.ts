import { spawnSync } from 'node:child_process'
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { createLogger, createServer, preview } from 'vite'
import { onTestFinished } from 'vitest'
import { ROOT } from './commands.ts'

/** A tree file with a line for each node. The first, which is the root, is on line 3. */
export const treeText = (name, nodes, fields = {}) =>
  `${JSON.stringify({ version: 1, name, root: nodes[0].id, ...fields }).slice(0, -1)},
  "nodes": [\n${nodes.map((node) => `    ${JSON.stringify(node)},\n`).join('')}  ] // a last comment\n}\n`

export const say = (word, type = 'say') => ({ id: 'talk', type, params: { word } })
export const uses = (tree) => ({ id: 'use', type: 'subtree', params: { tree } })

export const nodesModule = (name = 'say') => `
import { action, RUNNING } from 'hordetree'
import { WORD } from '@/word'
interface World { said: string; starts: number }
export const nodes = {
  ${name}: action({
    params: { word: WORD, sound: { type: 'asset', default: 'hum' } },
    start(world: World) { world.starts++ },
    tick: (world: World, _eid, { word }) => ((world.said = word), RUNNING),
  }),
}`

const GAME = {
  'package.json': '{ "type": "module" }',
  'index.html': '<!doctype html><link rel="icon" href="data:,"><script type="module" src="/src/main.ts"></script>',
  'src/word.ts': `export const WORD = { type: 'string' } as const`,
  'src/nodes.ts': nodesModule(),
  'src/early.ts': `
    import { createWorld } from 'bitecs'
    import { createBehaviorSystem } from 'hordetree'
    export function makeWorld() {
      const world = createWorld({ said: '', starts: 0 })
      return { world, system: createBehaviorSystem(world) }
    }
    export const early = makeWorld()`,
  'src/main.ts': `
    import { early, makeWorld } from './early'
    import { addEntity } from 'bitecs'
    import { addBehavior, compileTree } from 'hordetree'
    import boss from '../trees/boss.tree.json' with { type: 'json' }
    import grunt from '@/../trees/grunt.tree.json'
    import { nodes } from './nodes'
    const subtrees = Object.values(import.meta.glob('../parts/*.tree.json', { eager: true, import: 'default' }))
    const resolveAsset = (id) => (id === 'hum' ? id : undefined)
    const compile = (document, options) => compileTree(document, { nodes, subtrees, resolveAsset, ...options })
    function start(tree, { world, system } = makeWorld()) {
      addBehavior(world, addEntity(world), tree)
      return { world, tick: () => (system(world, 1), world.said) }
    }
    const trees = { grunt: compile(grunt), boss: compile(boss) }
    const runs = [start(trees.grunt, early), start(trees.boss)]
    const tick = () => runs.map((run) => run.tick())
    tick()
    Object.assign(globalThis, { game: { trees, runs, tick, start, compile, subtrees, documents: () => ({ grunt, boss }) } })`,
  'trees/grunt.tree.json': treeText('grunt', [say('grr')]),
  'trees/boss.tree.json': treeText('boss', [uses('taunt')]),
  'parts/taunt.tree.json': treeText('taunt', [say('ha')]),
}

/** The compiled package is copied in, not linked, so that Vite bundles it as it does any dependency. */
function install(root) {
  const { files, dependencies } = JSON.parse(readFileSync(`${ROOT}package.json`, 'utf8'))
  for (const name of ['package.json', ...files.filter((name) => name.startsWith('dist/'))])
    cpSync(ROOT + name, join(root, 'node_modules/hordetree', name), { recursive: true })
  for (const name of [...Object.keys(dependencies), 'bitecs', 'vite']) {
    mkdirSync(dirname(join(root, 'node_modules', name)), { recursive: true })
    symlinkSync(`${ROOT}node_modules/${name}`, join(root, 'node_modules', name), 'junction')
  }
}

/** A small game in a new folder, with the plugin's options and with other files in place of the usual ones. */
export function viteProject(options = {}, files = {}, onFinished = onTestFinished) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'hordetree-vite-')))
  onFinished(() => rmSync(root, { recursive: true, maxRetries: 3 }))
  const path = (name) => join(root, name)
  const write = (name, text) => {
    mkdirSync(dirname(path(name)), { recursive: true })
    writeFileSync(path(name), text)
  }
  const config = `import { hordetree } from 'hordetree/vite'
    export default {
      plugins: [hordetree(${JSON.stringify({ nodes: 'src/nodes.ts', ...options })})],
      resolve: { alias: { '@': ${JSON.stringify(path('src'))} } },
    }`
  install(root)
  for (const [name, text] of Object.entries({ ...GAME, 'vite.config.js': config, ...files })) write(name, text)
  const address = { port: 0, host: '127.0.0.1' }

  return {
    path,
    write,
    async serve(config = {}) {
      const log = []
      const keep = (line) => log.push(line)
      const customLogger = { ...createLogger('silent'), warn: keep, error: keep }
      const server = await createServer({ root, customLogger, server: address, ...config })
      onFinished(() => server.close())
      await server.listen()
      return { url: server.resolvedUrls.local[0], log, server }
    },
    build() {
      const { status, stdout, stderr } = spawnSync(
        process.execPath,
        [`${ROOT}node_modules/vite/bin/vite.js`, 'build'],
        {
          cwd: root,
          encoding: 'utf8',
          env: { ...process.env, NODE_ENV: 'production', NO_COLOR: '1' },
        },
      )
      return { status, output: stdout + stderr }
    },
    bundle: () =>
      readdirSync(path('dist/assets'))
        .map((name) => readFileSync(path(`dist/assets/${name}`), 'utf8'))
        .join('\n'),
    async preview(headers) {
      const server = await preview({ root, logLevel: 'silent', preview: { ...address, headers } })
      onTestFinished(() => server.close())
      return server.resolvedUrls.local[0]
    },
  }
}
