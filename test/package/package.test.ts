import { accessSync, constants, readdirSync, readFileSync, statSync } from 'node:fs'
import { preview } from 'vite'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { hasBrowser, launchBrowser } from '../support/browser.ts'
import { ROOT, runBuilt } from '../support/commands.ts'
import { controlsOf, poll } from '../support/debugger-controls.ts'
import { openPage } from '../support/editor.ts'
import { brokenLinksOf } from '../support/manual.ts'
import { projectWith } from '../support/node-game.ts'
import { buildWithVite, example, measureExample } from './example.ts'
import { CLI, installPackage, manifest, serve } from './installation.ts'
import { checkEntries, compile, RESOLUTIONS } from './type-check.ts'

/** For the README's example, minified and gzipped, without bitECS. */
const MOST_BYTES = 63_000

const MOST_TARBALL_BYTES = 3_000_000

const ENTRIES = Object.keys(manifest.exports).flatMap((key) =>
  key.endsWith('.json') ? [] : `hordetree${key.slice(1)}`,
)
const PEERS = { 'hordetree/recast': 'recast-navigation', 'hordetree/pixi': 'pixi.js', 'hordetree/vite': 'vite' }
const PLAIN_ENTRIES = ENTRIES.filter((entry) => !PEERS[entry])
const CLEAN = { status: 0, stdout: '', stderr: '' }

let project, game, withPeers, tarball, remove

beforeAll(() => {
  ;({ project, game, withPeers, tarball, remove } = installPackage())
  game.write('example.ts', example.source)
  game.copy(game.path('node_modules/hordetree/trees'), 'trees')
}, 300_000)

afterAll(() => remove?.())

describe('the tarball', () => {
  const read = (name) => readFileSync(game.path(`node_modules/hordetree/${name}`), 'utf8')

  test('brings none of the optional peers', () => {
    const installed = Object.keys(JSON.parse(readFileSync(game.path('package-lock.json'), 'utf8')).packages)
    const expected = ['hordetree', 'bitecs', ...Object.keys(manifest.dependencies)]
    expect(installed.sort()).toEqual(['', ...expected.map((name) => `node_modules/${name}`)].sort())
  })

  test("holds nothing stale, no source of the demo's game, and the editor once", () => {
    const files = readdirSync(game.path('node_modules/hordetree'), { recursive: true })
    expect(files).toContain('LICENSE')
    const needless = /stale\.js|^test\b|^dist\b.*\b((game|test|examples)[\\/]|(sim|combat)\.)|site.editor/
    expect(files.filter((file) => needless.test(file))).toEqual([])
  })

  test('holds all that its pages link to', () => {
    const folder = game.path('node_modules/hordetree/')
    const pages = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) =>
      /(?<!licenses)\.md$/.test(file),
    )
    expect(pages.length).toBeGreaterThan(25)
    expect(pages.flatMap((page) => brokenLinksOf(folder + page).map((link) => `${page}: ${link}`))).toEqual([])
  })

  test('is small', () => {
    expect(statSync(tarball).size).toBeLessThan(MOST_TARBALL_BYTES)
  })

  test.each([
    ['site', ['pixi.js', 'bitecs']],
    ['dist/editor', ['react', '@xyflow/react']],
  ])('has the licences of the libraries in %s', (folder, libraries) => {
    for (const library of libraries) expect(read(`${folder}/licenses.md`)).toContain(`## ${library} - `)
  })

  test('has a demo without Recast', () => {
    expect(read('site/licenses.md')).not.toContain('recast-navigation')
  })

  test('passes publint', () => {
    expect(project.shell(`npx publint --strict "${tarball}"`)).toContain('All good')
  })

  test('passes attw', () => {
    expect(project.shell(`npx attw --profile esm-only --no-definitely-typed "${tarball}"`)).toContain('hordetree/core')
  })
})

describe('in Node', () => {
  const load = (folder, entries, type, loader) =>
    folder.node(`--input-type=${type}`, '--eval', entries.map((entry) => `${loader}('${entry}')`).join(';'))

  test("the README's example compiles and runs", () => {
    expect(compile(game, ['example.ts'], 'nodenext', { lib: ['es2022', 'dom'], noEmit: false })).toEqual(CLEAN)
    expect(example.output()).not.toBe('')
    expect(game.node('example.js')).toEqual({ ...CLEAN, stdout: example.output() })
  })

  test.each(['tile-map', 'baking'])('a program on hordetree/navigation, %s, runs without Recast', (name) => {
    expect(load(game, ['recast-navigation'], 'module', 'await import').stderr).toContain('Cannot find package')
    game.copy(`${ROOT}examples/${name}.ts`, `${name}.ts`)
    expect(compile(game, [`${name}.ts`], 'nodenext', { lib: ['es2022', 'dom'], noEmit: false })).toEqual(CLEAN)
    const { stdout } = runBuilt(`examples/${name}.js`)
    expect(stdout).not.toBe('')
    expect(game.node(`${name}.js`)).toEqual({ ...CLEAN, stdout })
  })

  test('each entry can be imported, and required', () => {
    expect(load(game, PLAIN_ENTRIES, 'module', 'await import')).toEqual(CLEAN)
    // Pixi itself does not load in Node 20.
    const entries = ENTRIES.filter((entry) => entry !== 'hordetree/pixi')
    expect(load(withPeers, entries, 'module', 'await import')).toEqual(CLEAN)
    expect(load(withPeers, entries, 'commonjs', 'require')).toMatchObject({ status: 0 })
  })

  test.each(Object.entries(PEERS))('without its peer, %s names %s', (entry, peer) => {
    expect(load(game, [entry], 'module', 'await import').stderr).toContain(`Cannot find package '${peer}'`)
  })
})

describe.each(Object.keys(RESOLUTIONS))('the types under %s', (resolution) => {
  test("need neither Node's nor the DOM's", () => {
    expect(checkEntries(game, PLAIN_ENTRIES, resolution)).toEqual(CLEAN)
  })

  test("fit Vite's", () => {
    expect(checkEntries(withPeers, ['hordetree/vite'], resolution, { lib: ['esnext'], types: ['node'] })).toEqual(CLEAN)
  })

  test("fit Pixi's", () => {
    expect(checkEntries(withPeers, ['hordetree/pixi'], resolution, { lib: ['esnext', 'dom'] })).toEqual(CLEAN)
  })
})

test("the types of the Recast entry have no fault but those of Recast's own", () => {
  const { stdout } = checkEntries(withPeers, ['hordetree/recast'], 'bundler', { lib: ['esnext', 'dom'] })
  expect(stdout.split('\n').filter((line) => /^\S/.test(line) && !line.includes('/@recast-navigation/'))).toEqual([])
})

describe('the command', () => {
  test('can still be run after a build, through the links that npx and `npm link` have made to a checkout', () => {
    expect(() => accessSync(project.path(manifest.bin.hordetree), constants.X_OK)).not.toThrow()
  })

  test('is installed, and knows its version', () => {
    expect(game.shell('npx --no -- hordetree --version')).toBe(`${manifest.version}\n`)
  })

  test.each([
    ['validate trees', '6 files: 0 errors'],
    ['run trees/enemy.tree.json --script enemy.script.json', 'start patrol'],
    ['import hopper.mdsl --out imported', 'hopper.tree.json: written'],
    ['migrate old.tree.json', 'old.tree.json'],
    ['bench trees/enemy.tree.json --agents 50 --ticks 5', 'walkRoute'],
    ['schema', '"title": "hordetree tree file"'],
  ])('%s', (args, printed) => {
    game.copy(`${ROOT}examples/enemy.script.json`, 'enemy.script.json')
    game.copy(`${ROOT}test/data/frozen/version-0.tree.json`, 'old.tree.json')
    game.write('hopper.mdsl', 'root { action [Hop] }')
    expect(game.node(CLI, ...args.split(' '))).toMatchObject({ status: 0, stdout: expect.stringContaining(printed) })
  })

  test('edit --attach reaches a game that listens', async () => {
    game.copy(`${ROOT}dist/examples/attach/server.js`, 'mines.mjs')
    const scratch = projectWith({ 'miner.tree.json': readFileSync(`${ROOT}examples/attach/miner.tree.json`) })
    await scratch.node([game.path('mines.mjs'), 'miner.tree.json'])
    const editor = await scratch.node([game.path(CLI), 'edit', '.', '--attach', '--port', '0'])
    await expect.poll(editor.errors, { timeout: 30_000 }).toContain('Attached to the game')
  })

  test('shares its one copy of the engine with a TypeScript module of nodes', () => {
    game.write(
      'setup.ts',
      `import { addEntity, createWorld } from 'bitecs'
      import { addBehavior, createBehaviorSystem, type Tree } from 'hordetree'
      export const nodes = {}
      export function setup({ tree }: { tree: Tree }) {
        const world = createWorld()
        createBehaviorSystem(world)
        addBehavior(world, addEntity(world), tree)
        return { world }
      }`,
    )
    const args = 'bench trees/roam.tree.json --nodes setup.ts --agents 1 --ticks 5'.split(' ')
    expect(game.node(CLI, ...args)).toMatchObject({ status: 0, stderr: '' })
  })

  test('demo serves only its pages, and says when its port is taken', async () => {
    const [url, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(await serve(game, 'demo', '--port', '0'))
    const paths = ['', 'licenses.md', 'editor/', 'editor/licenses.md', 'missing.js', '..%2FREADME.md', 'assets']
    const statuses = await Promise.all(paths.map(async (path) => (await fetch(url + path)).status))
    expect(statuses).toEqual([200, 200, 200, 200, 404, 404, 404])
    expect(game.node(CLI, 'demo', '--port', port)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('Another program is using this port'),
    })
  })
})

test("the example's bundle is small, and holds only the engine", async () => {
  const { modules, bytes } = await measureExample(game)
  const allowed =
    /^hordetree\/dist\/(src\/(engine\/|index)|systems\/behavior|components\/(entity-state|bitecs\/))|^(jsonc-parser|leven)\/|rolldown/
  expect(modules.filter((id) => !allowed.test(id))).toEqual([game.path('example.ts').replaceAll('\\', '/')])
  expect(bytes).toBeLessThan(MOST_BYTES)
})

describe.skipIf(!hasBrowser)('in Chromium', { timeout: 180_000 }, () => {
  let browser
  beforeAll(async () => void (browser = await launchBrowser()))
  afterAll(() => browser?.close())

  const serveJson = async (...args) => JSON.parse(await serve(game, ...args, '--port', '0', '--json')).url

  async function serveStatic(folder, outDir, base) {
    const address = { port: 0, host: '127.0.0.1' }
    const config = { root: folder.path(), configFile: false, appType: 'mpa', base, build: { outDir }, preview: address }
    const server = await preview(config)
    onTestFinished(() => server.close())
    return server.resolvedUrls.local[0]
  }

  test.each([
    ['a page', `import './example.ts'`],
    ['a Web Worker', `new Worker(new URL('./example.ts', import.meta.url), { type: 'module' })`],
  ])('the example runs in %s', async (_, script) => {
    game.write('index.html', `<!doctype html><link rel="icon" href="data:,"><script type="module">${script}</script>`)
    await buildWithVite(game)
    const { page, errors } = await openPage(browser, 'about:blank')
    let printed = ''
    page.on('console', (message) => (printed += `${message.text()}\n`))
    await page.goto(await serveStatic(game, 'dist', '/'))
    await poll(() => printed).toBe(example.output())
    expect(errors).toEqual([])
  })

  test('Recast builds a level with heights in a page', async () => {
    withPeers.copy(`${ROOT}examples/walker.ts`, 'walker.ts')
    const script = '<script type="module" src="./walker.ts"></script>'
    withPeers.write('index.html', `<!doctype html><link rel="icon" href="data:,">${script}`)
    await buildWithVite(withPeers)
    const { page, errors } = await openPage(browser, 'about:blank')
    let printed = ''
    page.on('console', (message) => (printed += `${message.text()}\n`))
    await page.goto(await serveStatic(withPeers, 'dist', '/'))
    await poll(() => printed).toBe('14.5\n')
    expect(errors).toEqual([])
  })

  test('the editor opens a tree and saves it', async () => {
    game.copy(game.path('trees'), 'edited')
    const { page, errors } = await openPage(browser, await serveJson('edit', 'edited/enemy.tree.json'))
    const editor = controlsOf(page)
    await editor.select('hurt')
    await page.getByRole('tabpanel').getByLabel('when').fill('health < 7')
    await editor.button('Save').click()
    await poll(() => readFileSync(game.path('edited/enemy.tree.json'), 'utf8')).toContain('"health < 7"')
    expect(errors).toEqual([])
  })

  test.each([
    ['hordetree demo', () => serveJson('demo'), true],
    ['the static site under a sub-path', () => serveStatic(project, 'site', '/games/horde/'), false],
  ])('%s has enemies that move, and the editor beside them', async (_, start, isIsolated) => {
    const { page, errors } = await openPage(browser, `${await start()}?enemies=40`)
    await page.getByText(/^Frame \d+/).waitFor({ timeout: 60_000 })

    // With the player and the camera still, and the player's ripples gone, only enemies change the picture.
    await page.uncheck('#autopilot')
    await page.uncheck('#follow')
    const frame = async () => Number((await page.textContent('#clock')).slice('Frame '.length))
    const stoppedAt = await frame()
    await poll(frame).toBeGreaterThan(stoppedAt + 90)
    const picture = () => page.locator('#arena canvas').screenshot({ style: '.card { opacity: 0 }' })
    const first = await picture()
    await poll(async () => first.equals(await picture())).toBe(false)

    await page.getByRole('button', { name: 'Edit the trees' }).click()
    const editor = controlsOf(page.frameLocator('#editor'))
    await editor.box('walkRoute').waitFor({ state: 'attached' })
    await poll(editor.state).toBe('Live')
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(isIsolated)
    expect(errors).toEqual([])
  })
})
