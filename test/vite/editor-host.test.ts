import { readdirSync } from 'node:fs'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { hasBrowser, launchBrowser } from '../support/browser.ts'
import { openPage } from '../support/editor.ts'
import { ask, load, revisionAt, save } from '../support/requests.ts'
import { nodesModule, say, treeText, viteProject } from '../support/vite-project.ts'

/** Vite would go on bundling the game's dependencies after a short test has ended. */
const NO_GAME = { optimizeDeps: { noDiscovery: true, exclude: ['hordetree'] } }

const poll = (read) => expect.poll(read, { timeout: 20_000 })
const ownTypes = async (url) => (await load(url)).nodes?.filter(({ isBuiltIn }) => !isBuiltIn).map(({ type }) => type)

test("the editor is served under Vite's base, over the plugin's folder and its nodes as they change", async () => {
  const project = viteProject({ trees: 'trees' }, { 'src/word.ts': 'export const WORD = window.word' })
  const { url, server } = await project.serve({ ...NO_GAME, base: '/game/' })
  const editor = `${url}__hordetree/`

  const info = vi.spyOn(server.config.logger, 'info')
  server.printUrls()
  expect(info.mock.calls.map(([line]) => line)).toEqual([
    expect.stringContaining('Local'),
    expect.stringContaining(editor),
  ])
  const page = await fetch(`${editor.slice(0, -1)}?a=b`)
  expect([page.url, await page.text()]).toEqual([`${editor}?a=b`, expect.stringContaining('hordetree editor')])

  expect((await load(editor)).files.map(({ path }) => path)).toEqual(['boss.tree.json', 'grunt.tree.json'])
  expect(await save(editor, '../parts/new.tree.json', '{}')).toMatchObject({ status: 403 })
  expect((await load(editor)).faults).toEqual([expect.stringContaining('window is not defined')])

  project.write('src/word.ts', `export const WORD = { type: 'string' }`)
  await poll(() => ownTypes(editor)).toEqual(['say'])
  const revision = await revisionAt(editor)
  project.write('src/nodes.ts', nodesModule('shout'))
  await poll(() => ownTypes(editor)).toEqual(['shout'])
  expect(await revisionAt(editor)).not.toBe(revision)
})

test('it refuses other computers, sites and names that Vite itself would serve', async () => {
  const { url, server } = await viteProject().serve({
    ...NO_GAME,
    server: { port: 0, host: '127.0.0.1', allowedHosts: true },
  })
  const statuses = (headers) =>
    Promise.all(
      ['src/word.ts', '__hordetree/api/workspace'].map(async (at) => (await ask(url, at, { headers })).status),
    )
  expect(await statuses({})).toEqual([200, 200])
  expect(await statuses({ Origin: 'http://localhost:1' })).toEqual([200, 403])
  expect(await statuses({ Host: 'game.example' })).toEqual([200, 403])

  // As --host would let in. The test's own connections are only labelled so.
  server.httpServer.on('connection', (socket) => Object.defineProperty(socket, 'remoteAddress', { value: '192.0.2.7' }))
  expect(await statuses({})).toEqual([200, 403])
})

test('a folder that is missing is named, and the editor can be turned off', async () => {
  const missing = await viteProject({ trees: 'ai' }).serve(NO_GAME)
  expect((await ask(missing.url, '__hordetree/api/workspace')).body).toMatch(/The folder \S+\/ai does not exist/)

  const { url } = await viteProject({ editor: false }).serve(NO_GAME)
  expect((await ask(url, '__hordetree/api/workspace')).body).not.toContain('grunt')
  expect((await ask(url, '__hordetree/')).body).not.toContain('hordetree editor')
})

test('a build is the same with the editor as without', () => {
  const [on, off] = [{}, { editor: false }].map((options) => {
    const project = viteProject(options)
    expect(project.build()).toMatchObject({ status: 0 })
    return { files: readdirSync(project.path('dist'), { recursive: true }), code: project.bundle() }
  })
  expect(on).toEqual(off)
  expect(on.files).toHaveLength(3)
  expect(on.code).not.toMatch(/__hordetree|react-flow|api\/workspace/)
})

describe.skipIf(!hasBrowser)('with a running game', () => {
  let browser
  beforeAll(async () => void (browser = await launchBrowser()))
  afterAll(() => browser?.close())

  test('a save reaches the agents, and neither it nor a new file reloads the page', async () => {
    const { url } = await viteProject().serve()
    const editor = `${url}__hordetree/`
    const { page } = await openPage(browser, url)
    const said = () => page.evaluate(() => globalThis.game?.tick()).catch(() => undefined)
    await poll(said).toEqual(['grr', 'ha'])
    await page.evaluate(() => void (globalThis.isSamePage = true))

    await save(editor, 'trees/fresh.tree.json', '{ "version": 1, "name": "fresh", "root": "", "nodes": [] }')
    await save(editor, 'trees/grunt.tree.json', treeText('grunt', [say('GRR')]), treeText('grunt', [say('grr')]))
    await poll(said).toEqual(['GRR', 'ha'])
    expect(await page.evaluate(() => [globalThis.isSamePage, document.querySelector('vite-error-overlay')])).toEqual([
      true,
      null,
    ])
    expect((await load(editor)).files.map(({ path }) => path)).toContain('trees/fresh.tree.json')
  })
})
