import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { hasBrowser, launchBrowser } from '../support/browser.ts'
import { say, treeText, uses, viteProject } from '../support/vite-project.ts'

const LINKING = {
  'src/main.ts': `
    import { makeWorld } from './early'
    import { addEntity } from 'bitecs'
    import { addBehavior, linkTree } from 'hordetree'
    import boss from '../trees/boss.tree.json?program'
    import { nodes } from './nodes'
    const [grunt] = Object.values(import.meta.glob('../trees/g*.tree.json', { eager: true, import: 'default', query: '?program' }))
    const link = (program, given = nodes) => linkTree(program, { nodes: given, resolveAsset: (id) => id })
    function start(program) {
      const { world, system } = makeWorld()
      const tree = link(program)
      addBehavior(world, addEntity(world), tree)
      return { world, tree, tick: () => (system(world, 1), world.said) }
    }
    const runs = [grunt, boss].map(start)
    Object.assign(globalThis, { game: { runs, tick: () => runs.map((run) => run.tick()), start, link, boss } })`,
}

const poll = (read) => expect.poll(read, { timeout: 20_000 })

test('a program whose nodes the plugin was not given fails the build', () => {
  const { status, output } = viteProject({ nodes: undefined }, LINKING).build()
  expect(status).toBe(1)
  expect(output).toMatch(/tree.json:3:\d+: error: .*"say".*A program needs the plugin's option "nodes"/)
})

test('a server imports programs too', async () => {
  const entry = `export { default } from '../trees/boss.tree.json?program'`
  const { server } = await viteProject({}, { ...LINKING, 'src/server.ts': entry }).serve()
  const { default: program } = await server.ssrLoadModule('/src/server.ts')
  expect(program.sources.map(([name]) => name)).toEqual(['boss', 'taunt'])
})

describe.skipIf(!hasBrowser)('in Chromium, programs', () => {
  let browser
  beforeAll(async () => void (browser = await launchBrowser()))
  afterAll(() => browser?.close())

  async function newPage() {
    const page = await browser.newPage()
    onTestFinished(() => page.close())
    return page
  }

  test('run generated code under a strict Content Security Policy, and know their places', async () => {
    const word = '</script><!-- ${alert(1)} `"\\ */ \u2028 import.meta.env.MODE'
    const project = viteProject({}, { ...LINKING, 'trees/grunt.tree.json': treeText('grunt', [say(word)]) })
    expect(project.build()).toMatchObject({ status: 0 })
    expect(project.bundle()).not.toMatch(/\beval\b|\bFunction\(|<\/script|There is no node type/)
    expect(project.bundle()).not.toContain(project.path('.'))
    const page = await newPage()
    await page.addInitScript(() => {
      globalThis.violations = []
      addEventListener('securitypolicyviolation', ({ blockedURI }) => violations.push(blockedURI))
    })
    await page.goto(await project.preview({ 'Content-Security-Policy': "script-src 'self'" }))
    const state = await page.evaluate(async () => {
      const said = game.tick()
      await new Promise((resolve) => setTimeout(resolve, 100))
      return { said, backends: game.runs.map(({ tree }) => tree.backend), violations }
    })
    expect(state).toEqual({ said: [word, 'ha'], backends: ['generated', 'generated'], violations: [] })
    await expect(page.evaluate(() => game.link(game.boss, {}))).rejects.toThrow('parts/taunt.tree.json:3:5: error')
  })

  test('follow edits of their files and their subtrees, new ones too, with no page load', async () => {
    const project = viteProject({}, LINKING)
    const { write } = project
    const page = await newPage()
    let loads = 0
    page.on('load', () => loads++)
    await page.goto((await project.serve()).url)
    const said = () => page.evaluate(() => globalThis.game?.tick())
    await poll(said).toEqual(['grr', 'ha'])

    write('trees/grunt.tree.json', treeText('grunt', [say('GRR')]))
    write('parts/taunt.tree.json', treeText('taunt', [say('HA')]))
    await poll(said).toEqual(['GRR', 'HA'])
    expect(await page.evaluate(() => game.runs.map(({ world }) => world.starts))).toEqual([1, 1])

    write('parts/roar.tree.json', treeText('roar', [say('roar')]))
    write('trees/boss.tree.json', treeText('boss', [uses('roar')]))
    await poll(said).toEqual(['GRR', 'roar'])

    write('parts/roar.tree.json', treeText('roar', [say(1)]))
    await poll(() => page.locator('vite-error-overlay .message-body').textContent()).toContain('roar.tree.json:3')
    write('parts/roar.tree.json', treeText('roar', [say('ROAR')]))
    await poll(said).toEqual(['GRR', 'ROAR'])
    expect([await page.evaluate(() => game.start(game.boss).tick()), loads]).toEqual(['ROAR', 1])
  })
})
