import { readFileSync, writeFileSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { describeRecording } from 'hordetree/debug'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { hasBrowser, launchBrowser } from '../support/browser.ts'
import { ROOT } from '../support/commands.ts'
import { controlsOf, poll } from '../support/debugger-controls.ts'
import { openPage } from '../support/editor.ts'
import { projectWith } from '../support/node-game.ts'

const MINER = readFileSync(`${ROOT}examples/attach/miner.tree.json`, 'utf8')

const moduleAt = (path) => JSON.stringify(pathToFileURL(ROOT + path).href)

const RECORDED_GAME = `
  import { addEntity, createWorld } from '${import.meta.resolve('bitecs')}'
  import { action, addBehavior, compileTree, createBehaviorSystem, entityState, parseTree, RUNNING, SUCCESS } from ${moduleAt('dist/src/index.js')}
  import { createRecorder } from ${moduleAt('dist/src/debug.js')}
  import { listenForEditors } from ${moduleAt('dist/src/server.js')}
  const world = createWorld()
  const system = createBehaviorSystem(world)
  const nodes = { dig: action({ tick: (_world, _eid, _params, { now }) => (now > 9.45 ? SUCCESS : RUNNING) }) }
  addBehavior(world, addEntity(world), compileTree(parseTree(${JSON.stringify(MINER)}), { nodes }))
  const recorder = createRecorder(world, { include: { entities: entityState() }, step: (dt) => system(world, dt) })
  while (recorder.tick < 100) recorder.step(0.1)
  ;(await listenForEditors()).add(world)
  setInterval(() => {}, 1000)
  console.log('Recorded')`

describe.skipIf(!hasBrowser)('an editor that is attached to a game in Node', { timeout: 180_000 }, () => {
  let browser
  beforeAll(async () => void (browser = await launchBrowser()))
  afterAll(() => browser?.close())

  async function start() {
    const project = projectWith({ 'miner.tree.json': MINER })
    const startGame = () => project.node([`${ROOT}dist/examples/attach/server.js`, 'miner.tree.json'])
    const game = await startGame()
    const editor = await project.edit(['.', '--attach'])
    const { page, errors } = await openPage(browser, editor.url)
    const controls = controlsOf(page)
    await poll(controls.state).toBe('Live')
    const banners = () => page.locator('.banner').allTextContents()
    return { ...controls, controls, project, startGame, game, editor, page, errors, banners }
  }

  test("shows the game's nodes, and reloads what it or a text editor saves", async () => {
    const { page, project, editor, errors, banners, tab, controls, statuses } = await start()
    await page.getByRole('button', { name: /^dig/ }).first().waitFor()
    await tab('Agent')
    await controls.watch(1)

    project.write('miner.tree.json', MINER.replace('"type": "dig"', '"type": "dgi"'))
    await poll(banners).toEqual([expect.stringMatching(/did not take miner.tree.json:\n.*"dgi"/)])
    await poll(editor.errors).toContain('did not take miner.tree.json')
    await poll(statuses).toHaveProperty('dig')

    project.write('miner.tree.json', MINER.replaceAll('"haul"', '"carry"').replace('ore >= 5', 'ore >= 0'))
    await poll(statuses).toHaveProperty('carry')
    await poll(banners).toEqual([])

    await controls.select('loaded')
    await tab('Inspector')
    await page.getByLabel('when', { exact: true }).fill('ore < 0')
    await page.keyboard.press('Control+s')
    await poll(statuses).toHaveProperty('dig')
    expect(readFileSync(project.path('miner.tree.json'), 'utf8')).toContain('ore < 0')
    expect(errors).toEqual([])
  })

  test('rewinds a recorded game, tries an edit on it, and saves its recording', async () => {
    const project = projectWith({ 'miner.tree.json': MINER, 'game.mjs': RECORDED_GAME })
    await project.node(['game.mjs'])
    const { page, errors } = await openPage(browser, (await project.edit(['.', '--attach'])).url)
    const controls = controlsOf(page)
    const { state, button } = controls
    await page.getByRole('slider').press('PageUp')
    await poll(state).toBe('Past')
    await controls.select('loaded')
    await page.getByLabel('when', { exact: true }).fill('ore >= 0')
    await button('What would change?').click()
    await poll(() => page.getByRole('region', { name: 'What would change' }).textContent()).toContain(
      'from tick 90 to 100Go to agent 1 at tick 96',
    )
    const [download] = await Promise.all([page.waitForEvent('download'), button('Save recording').click()])
    expect(describeRecording(readFileSync(await download.path()))).toMatchObject({ firstTick: 0, lastTick: 100 })
    expect(errors).toEqual([])
  })

  test('pauses one room, and carries on through restarts of the game and of the command', async () => {
    const { page, project, game, startGame, editor, state, controls, alert, button } = await start()
    await controls.select('dig')
    await page.keyboard.press('F9')
    await poll(state).toBe('Paused')
    await poll(alert).toMatch(/Breakpoint: agent \d+ entered/)

    await game.stop()
    await poll(state).toBe('Waiting')
    expect(await page.locator('.debug-ring').count()).toBe(0)
    await startGame()
    await poll(state).toBe('Paused')

    await editor.stop()
    await poll(state).toBe('Waiting')
    await project.edit(['.', '--attach'], new URL(editor.url).port)
    await poll(state).toBe('Paused')

    await controls.select('dig')
    await page.keyboard.press('F9')
    await button('Continue').click()
    await poll(state).toBe('Live')
    await button('Pause').click()
    await poll(state).toBe('Paused')
    await page.getByLabel('Game').selectOption({ label: 'South mine (40 agents)' })
    await poll(state).toBe('Live')
  })

  test('a file that breaks is mended as text, while the game runs on', async () => {
    const { project, page, button, state } = await start()
    writeFileSync(project.path('miner.tree.json'), `${MINER}}`)
    await page.getByLabel('Text of miner.tree.json').fill(MINER)
    await button('Save and show the tree').click()
    await page.locator('.box').first().waitFor()
    expect([readFileSync(project.path('miner.tree.json'), 'utf8'), await state()]).toEqual([MINER, 'Live'])
  })
})
