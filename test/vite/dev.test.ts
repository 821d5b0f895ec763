import { renameSync, rmSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { hasBrowser, launchBrowser } from '../support/browser.ts'
import { nodesModule, say, treeText, uses, viteProject } from '../support/vite-project.ts'

const GRUNT = 'trees/grunt.tree.json'
const BOSS = 'trees/boss.tree.json'
const TAUNT = 'parts/taunt.tree.json'

const poll = (read) => expect.poll(read, { timeout: 20_000 })

describe.skipIf(!hasBrowser)('the Vite plugin in development', () => {
  let browser
  beforeAll(async () => void (browser = await launchBrowser()))
  afterAll(() => browser?.close())

  async function open(options, files) {
    const project = viteProject(options, files)
    const { url, log } = await project.serve()
    const page = await browser.newPage()
    onTestFinished(() => page.close())
    let loads = 0
    page.on('load', () => loads++)
    await page.goto(url)
    // The page may be loading anew.
    const read = (script) => page.evaluate(script).catch(() => undefined)
    const said = () => read(() => globalThis.game?.tick())
    const overlay = () =>
      read(() => {
        const root = document.querySelector('vite-error-overlay')?.shadowRoot
        const text = (selector) => root.querySelector(selector).textContent
        return root ? { message: text('.message-body'), file: text('.file'), frame: text('.frame') } : 'none'
      })
    return { ...project, url, page, log, said, overlay, loads: () => loads }
  }

  test('a save reloads the tree under its agents, in all worlds present and to come, however it is written', async () => {
    const { page, path, write, said, overlay, loads } = await open()
    await poll(said).toEqual(['grr', 'ha'])
    await page.evaluate(() => void (globalThis.stale = game.documents().grunt))

    write(GRUNT, `\uFEFF// louder\r\n${treeText('grunt', [say('GRR')]).replaceAll('\n', '\r\n')}`)
    await poll(said).toEqual(['GRR', 'ha'])

    write('parts/.taunt.swap', treeText('taunt', [say('renamed')]))
    renameSync(path('parts/.taunt.swap'), path(TAUNT))
    await poll(said).toEqual(['GRR', 'renamed'])

    for (const [word, firstStep, pause] of [
      ['emptied', () => write(TAUNT, ''), 20],
      ['removed', () => rmSync(path(TAUNT)), 400],
    ]) {
      firstStep()
      await sleep(pause)
      write(TAUNT, treeText('taunt', [say(word)]))
      await poll(said).toEqual(['GRR', word])
    }

    expect(
      await page.evaluate(() => ({
        starts: game.runs.map(({ world }) => world.starts),
        later: [game.trees.boss, game.compile(stale)].map((tree) => game.start(tree).tick()),
        imported: game.documents().grunt.nodes[0].params.word,
      })),
    ).toEqual({ starts: [1, 1], later: ['removed', 'GRR'], imported: 'GRR' })
    expect([await overlay(), loads()]).toEqual(['none', 1])

    await page.evaluate(() => {
      const run = game.start(game.trees.grunt)
      run.tick()
      globalThis.dropped = new WeakRef(run.world)
      game.tick()
    })
    await poll(async () => (await page.requestGC(), page.evaluate(() => dropped.deref() === undefined))).toBe(true)

    await page.reload()
    await poll(said).toEqual(['GRR', 'removed'])
  })

  test('globbed files come and go by a page reload, and a file outside the project is not served', async () => {
    const { url, page, path, write, said, overlay } = await open()
    const subtrees = () => page.evaluate(() => game.subtrees.map(({ name }) => name)).catch(() => undefined)
    await poll(subtrees).toEqual(['taunt'])
    write('parts/spare.tree.json', treeText('spare', [say('eh')]))
    await poll(subtrees).toEqual(['spare', 'taunt'])
    rmSync(path('parts/spare.tree.json'))
    await poll(subtrees).toEqual(['taunt'])
    write(GRUNT, treeText('grunt', [say('still')]))
    await poll(said).toEqual(['still', 'ha'])
    expect(await overlay()).toBe('none')

    const elsewhere = viteProject().path(GRUNT)
    for (const address of [`@fs${elsewhere}?import`, `@id/__x00__hordetree:${elsewhere}.js`])
      expect(await (await fetch(url + address)).text()).not.toContain('grr')
  })

  test('a fault shows in the overlay while the old tree runs on, and mending it clears the overlay', async () => {
    const { path, write, said, overlay, loads, log } = await open()
    await poll(said).toEqual(['grr', 'ha'])

    write(GRUNT, treeText('grunt', [say('oops', 'sya')]))
    await poll(overlay).toEqual({
      message: expect.stringMatching(
        /^trees\/grunt.tree.json:3:25: error: .*no node type "sya".*editor is at \/__hordetree/s,
      ),
      file: `${path(GRUNT)}:3:25`,
      frame: expect.stringContaining(`3 |     ${JSON.stringify(say('oops', 'sya'))},\n  | ${' '.repeat(24)}^`),
    })
    write(TAUNT, treeText('taunt', [say('meanwhile')]))
    await poll(said).toEqual(['grr', 'meanwhile'])
    await poll(overlay).toMatchObject({ file: `${path(GRUNT)}:3:25` })

    write(GRUNT, treeText('grunt', [say('mended'), { id: 'stray', type: 'succeed' }]))
    await poll(said).toEqual(['mended', 'meanwhile'])
    expect(await overlay()).toBe('none')
    expect(log.filter((line) => /grunt.tree.json:4:\d+: warning: node "stray"/.test(line))).toHaveLength(1)

    write(TAUNT, '{\n  "version" 1')
    await poll(overlay).toMatchObject({ message: expect.stringContaining('colon'), file: `${path(TAUNT)}:2:13` })

    // Only the game knows its assets.
    write(TAUNT, treeText('taunt', [{ ...say('loud'), params: { word: 'loud', sound: 'boom' } }]))
    await poll(overlay).toMatchObject({
      message: expect.stringMatching(/did not take parts\/taunt.tree.json:\n.*"boom" is not one that the game has/),
      file: expect.stringContaining(`${path(TAUNT)}:3:`),
      frame: expect.stringContaining('"sound":"boom"'),
    })
    expect(log.at(-1)).toContain('"boom"')
    expect(await said()).toEqual(['mended', 'meanwhile'])

    write(TAUNT, treeText('taunt', [say('quiet')]))
    write(GRUNT, treeText('peon', [say('renamed')]))
    await poll(overlay).toMatchObject({ message: expect.stringContaining('running agents know it as "grunt"') })
    write(GRUNT, treeText('grunt', [say('back')]))
    await poll(said).toEqual(['back', 'quiet'])
    expect([await overlay(), loads()]).toEqual(['none', 1])
  })

  test('an edit waits for the edit of its subtree that it needs, and two that need each other go in together', async () => {
    const { write, said, overlay } = await open()
    await poll(said).toEqual(['grr', 'ha'])
    write(BOSS, treeText('boss', [{ ...uses('taunt'), params: { tree: 'taunt', line: 'mine' } }]))
    await poll(overlay).toMatchObject({ message: expect.stringContaining('"line"') })
    write(TAUNT, treeText('taunt', [say({ key: 'line' })], { blackboard: { line: { type: 'string' } } }))
    await poll(said).toEqual(['grr', 'mine'])
    expect(await overlay()).toBe('none')

    write(BOSS, treeText('boss', [{ ...uses('taunt'), params: { tree: 'taunt', cry: 'new' } }]))
    write(TAUNT, treeText('taunt', [say({ key: 'cry' })], { blackboard: { cry: { type: 'string' } } }))
    await poll(said).toEqual(['grr', 'new'])
    await poll(overlay).toBe('none')
  })

  test('a page that loads a faulty tree starts once the nodes, or what they import, are mended', async () => {
    const { write, said, overlay } = await open({ precompile: true }, { 'src/nodes.ts': nodesModule('shout') })
    await poll(overlay).toMatchObject({ message: expect.stringContaining('There is no node type "say"') })
    write('src/nodes.ts', nodesModule())
    await poll(said).toEqual(['grr', 'ha'])

    write('src/word.ts', `export const WORD = { type: 'number' } as const`)
    await poll(overlay).toMatchObject({ message: expect.stringMatching(/"word" must be a number/) })
    write(GRUNT, treeText('grunt', [say(1)]))
    write(TAUNT, treeText('taunt', [say(2)]))
    await poll(said).toEqual([1, 2])
    expect(await overlay()).toBe('none')
  })
})
