import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { hasBrowser, launchBrowser } from '../support/browser.ts'
import { controlsOf, poll } from '../support/debugger-controls.ts'
import { gameTrees, openEditor } from '../support/editor.ts'
import { TOWN } from '../support/town.ts'
import { viteProject } from '../support/vite-project.ts'

const WORKER_PAGE = `<link rel="icon" href="data:,"><script>game = new Worker('/src/main.ts', { type: 'module' })</script>`
const WALK = 'Walk to <b>work</b>'

describe.skipIf(!hasBrowser)('the debugger in Chromium', { timeout: 120_000 }, () => {
  const cleanUps = []
  let browser
  let url

  beforeAll(async () => {
    browser = await launchBrowser()
    const files = { ...TOWN, 'src/debugger.ts': `export * from 'hordetree/debug'`, 'worker.html': WORKER_PAGE }
    const project = viteProject({}, files, (cleanUp) => cleanUps.unshift(cleanUp))
    url = (await project.serve()).url
  })

  afterAll(async () => {
    await browser?.close()
    for (const cleanUp of cleanUps) await cleanUp()
  })

  /** Pages that can hear each other, and no other test's. */
  async function openWindow() {
    const context = await browser.newContext({ viewport: { width: 1366, height: 768 } })
    const errors = []
    context.on('weberror', (error) => errors.push(error.error().message))
    context.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
    onTestFinished(async () => {
      await context.close()
      expect(errors).toEqual([])
    })
    const open = async (address) => {
      const page = await context.newPage()
      await page.goto(url + address)
      return page
    }
    return {
      openGame: async (search = '') => {
        const page = await open(search)
        await page.waitForFunction(() => globalThis.game)
        return page
      },
      openTab: async () => {
        const page = await open('__hordetree/#file=trees/walker.tree.json')
        return { page, ...controlsOf(page) }
      },
    }
  }

  async function openDocked(search) {
    const window = await openWindow()
    const game = await window.openGame(search)
    await game.getByRole('button', { name: 'Edit the trees' }).click()
    const editor = controlsOf(game.frameLocator('iframe'))
    await editor.tab('Crowd')
    await editor.box('walk').waitFor({ state: 'attached' })
    return { ...window, game, editor }
  }

  const framesOf = (game) => game.evaluate(() => game.times.length)

  /** How many frames the game runs while the browser draws ten. */
  const framesRun = (game) =>
    game.evaluate(async () => {
      const before = game.times.length
      const { contentWindow } = document.body.appendChild(document.createElement('iframe'))
      for (let frame = 0; frame < 10; frame++)
        await new Promise((resolve) => contentWindow.requestAnimationFrame(resolve))
      contentWindow.frameElement.remove()
      return game.times.length - before
    })

  /** The game's own debugger, by the import that the game would use. */
  const withDebugger = (game, use) =>
    game.evaluate(`import('/src/debugger.ts').then((api) => (${use})(api.attachDebugger(game.world), api))`)

  test('shows why 300 of 10,000 agents are stuck, and lets one of them go', async () => {
    const { game, editor } = await openDocked('?agents=10000')
    await poll(() => editor.box('decide').locator('.debug-crowd b').textContent()).toMatch(/^(9,\d\d\d|10,000)$/)
    await editor.button(/^Stuck/).click()
    await editor.find.getByLabel('In one action for over').fill('3')
    const card = editor.find.getByRole('list', { name: 'Stuck agents' }).getByRole('listitem')
    await poll(() => card.allTextContents()).toEqual([
      expect.stringMatching(new RegExp(`^300 in ${WALK}.*They have speed = 0. Of the others, 0% do.*and 294 more`)),
    ])

    await card
      .getByRole('button', { name: /^Agent/ })
      .first()
      .click()
    await poll(editor.summary).toContain(`Now in ${WALK}`)
    const eid = Number(/\d+/.exec(await editor.summary())[0])
    expect(await withDebugger(game, (debug) => debug.traced)).toBe(eid)
    await poll(editor.statuses).toEqual({
      decide: '▶ running',
      scared: '✕ failure',
      jumpy: '✕ failure',
      errand: '▶ running',
      walk: '▶ running',
    })

    await editor.select('hide')
    const why = editor.find.getByRole('region', { name: 'Why' })
    await poll(() => why.getByRole('listitem').first().textContent()).toMatch(/^Scaredguard.*fear0$/)

    await editor.setKey('speed', 'fast')
    expect(await editor.alert()).toBe('“fast” is not a number.')
    await editor.setKey('home', '3, 4')
    await editor.find.getByLabel('mood').selectOption('cross')
    await editor.setKey('speed', '5')
    await poll(() => game.evaluate((eid) => game.blackboard(eid), eid)).toMatchObject({
      home: { x: 3, y: 4 },
      mood: 'cross',
      speed: 5,
    })
    await editor.tab('Crowd')
    await poll(() => card.textContent()).toMatch(/^299 in/)
    await editor.button('Ignore').click()
    expect(await card.count()).toBe(0)
  })

  test('lists the agents of a node and those that flip, and sorts the nodes', async () => {
    const { editor } = await openDocked()
    const firstColumn = () => editor.find.locator('.debug-table td:first-child').allTextContents()
    await poll(async () => (await firstColumn()).slice(0, 3)).toEqual(['decide', 'errand', WALK])
    await editor.button('Cost').click()
    await poll(() => editor.find.locator('.debug-table tr').nth(1).textContent()).toMatch(/^Walk.*\d [nµ]s$/)
    await editor.button('Node').click()
    expect((await firstColumn()).slice(0, 3)).toEqual(['break', 'decide', 'errand'])
    await poll(() => editor.box('walk').locator('.debug-crowd small').textContent()).toMatch(/\/s · \d/)

    await editor.select('walk')
    await poll(() => editor.find.getByRole('region', { name: 'Agents in the node' }).textContent()).toMatch(
      /^\d{3} agents in “Walk to <b>work<\/b>”#\d+ /,
    )

    await editor.button(/^Flipping/).click()
    const cards = editor.find.getByRole('list', { name: 'Flipping agents' }).getByRole('listitem')
    await editor.find.getByLabel('Changing branch over').fill('1')
    await poll(() => cards.first().textContent()).toMatch(/^20 between .+ and /)
    await editor.find.getByLabel('Changing branch over').fill('50')
    await poll(() => cards.count()).toBe(0)
    await editor.find.getByLabel('Changing branch over').fill('1')
    await cards
      .getByRole('button', { name: /^Agent/ })
      .first()
      .click()
    await poll(editor.summary).toMatch(/^Agent 3[012]\d /)
  })

  test('a breakpoint holds the frames of a game that has no code for it; a step runs one, and no time is skipped', async () => {
    const { game, editor } = await openDocked()
    await editor.select('hide')
    await editor.tab('Breaks')
    await editor.find.getByLabel('Only if').fill('faer > 0.8')
    await editor.button('Set').click()
    await poll(editor.alert).toContain('Did you mean "fear"?')
    await editor.find.getByLabel('Only if').fill('fear > 0.8')
    await editor.button('Set').click()
    await poll(editor.breakpoints).toEqual(['Hide✕on entry, any agent, if fear > 0.8'])
    await editor.select('decide')

    const eid = await game.evaluate(() => (game.spawn({ fear: 0.6 }), game.spawn({ fear: 0.9 })))
    await poll(editor.alert).toMatch(
      new RegExp(`^Breakpoint: agent ${eid} entered Hide in tick \\d+, with fear > 0.8.$`),
    )
    await poll(editor.summary).toContain(`Agent ${eid} runs walker`)
    await poll(() => editor.find.locator('.selected .box').getAttribute('data-node')).toBe('hide')
    expect([await editor.state(), await framesRun(game)]).toEqual(['Paused', 0])

    const paused = await framesOf(game)
    const clock = () => game.evaluate(() => performance.now())
    const atPause = await clock()
    await game.keyboard.press('F10')
    await poll(() => framesOf(game)).toBe(paused + 1)
    expect(await framesRun(game)).toBe(0)
    const afterStep = await clock()
    await game.keyboard.press('F8')
    await poll(editor.state).toBe('Live')
    expect(await framesRun(game)).toBeGreaterThan(5)
    const [before, stepped, resumed] = await game.evaluate((paused) => game.times.slice(paused - 1), paused)
    // A frame that took longer than a sixtieth of a second has moved the clock on by that much, and it never goes back.
    const isOneFrameOn = (time, last, clock) => time > last + 16.666 && time < Math.max(last + 16.667, clock + 16.667)
    expect([isOneFrameOn(stepped, before, atPause), isOneFrameOn(resumed, stepped, afterStep)]).toEqual([true, true])
  })

  test('follows the agent that the game picks: into a subtree, back in time, to another tree and to its death', async () => {
    const { game, editor } = await openDocked()
    await withDebugger(game, (debug) => debug.trace(500))
    await poll(editor.summary).toContain('Agent 500 runs walker')
    await editor.select('break')
    await editor.tab('Breaks')
    await editor.find.getByLabel('For', { exact: true }).selectOption('500')
    await editor.button('Set').click()
    await poll(editor.alert).toContain('agent 500 entered break')
    await poll(editor.statuses).toMatchObject({ walk: '✓ success', break: '▶ running' })
    await editor.find.getByRole('region', { name: 'The watched agent' }).getByRole('button', { name: /^Sit/ }).click()
    await poll(editor.statuses).toEqual({ sit: '▶ running' })
    await editor.button('walker').last().click()

    const strip = editor.find.getByRole('slider')
    const tick = async () => Number(await strip.getAttribute('aria-valuenow'))
    const hitTick = await tick()
    await editor.setKey('fear', '1')
    await editor.button('Step').click()
    await poll(tick).toBe(hitTick + 1)
    await editor.button('Continue').click()
    await poll(tick).toBeGreaterThan(hitTick + 5)

    await strip.press('Shift+ArrowLeft')
    expect(await tick()).toBe(hitTick + 1)
    expect(await editor.statuses()).toMatchObject({ break: '■ halted', hide: '▶ running' })
    expect(await editor.find.getByRole('list', { name: 'Events' }).textContent()).toContain('■Sit in rest')
    expect(await editor.panel()).toMatch(new RegExp(`after tick ${hitTick + 1}fear1 was 0`))
    await strip.press('ArrowLeft')
    expect([await tick(), (await editor.statuses()).break]).toEqual([hitTick, '▶ running'])
    await strip.click({ position: { x: 0, y: 5 } })
    expect(await tick()).toBe(Number(await strip.getAttribute('aria-valuemin')))
    await strip.press('End')
    await poll(tick).toBeGreaterThan(hitTick + 5)

    await game.evaluate(() => game.retire(500))
    await poll(editor.summary).toMatch(/runs rest.*ran “walker” before/)
    await poll(() => editor.box('sit').count()).toBe(1)
    expect(await game.evaluate(() => (game.kill(500), game.spawn()))).toBe(500)
    await poll(editor.summary).toContain('It is gone')
    expect(await tick()).toBeGreaterThan(hitTick)
    await editor.tab('Breaks')
    await poll(editor.breakpoints).toEqual([expect.stringContaining('Entity 500 has been removed.')])

    await editor.tab('Agent')
    await editor.watch(99_999)
    await poll(editor.alert).toBe('Entity 99999 runs no tree.')
    await editor.watch(500)
    await poll(editor.summary).toMatch(/^Agent 500 runs walkerNow in/)
  })

  test('closing the dock lets the game go and keeps unsaved edits; the dock and its breakpoints outlast a reload', async () => {
    const { game, editor } = await openDocked()
    await editor.select('walk')
    await game.keyboard.press('F9')
    await poll(editor.state).toBe('Paused')
    await game.reload()
    await poll(editor.alert).toContain(`entered ${WALK}`)

    const widthOfDock = async () => (await game.locator('iframe').boundingBox()).width
    const { x, y } = await game.getByRole('separator', { name: 'Resize the editor' }).boundingBox()
    await game.mouse.move(x + 2, y + 100)
    await game.mouse.down()
    await game.mouse.move(366, y + 100)
    await game.mouse.up()
    expect(await widthOfDock()).toBeCloseTo(1000, 0)

    await editor.select('hide')
    await game.keyboard.press('Delete')
    const caveat = editor.find.getByText('unsaved edits, which the game does not run')
    await caveat.waitFor()
    await game.getByRole('button', { name: 'Close the editor' }).click()
    await poll(() => withDebugger(game, (debug) => [debug.isPaused, debug.breakpoints(), debug.traced])).toEqual([
      false,
      [],
      undefined,
    ])
    expect(await framesRun(game)).toBeGreaterThan(5)
    await expect(withDebugger(game, (debug) => debug.stuck())).rejects.toThrow('needs the crowd to be watched')

    await game.getByRole('button', { name: 'Edit the trees' }).click()
    await poll(editor.state).toBe('Paused')
    expect(await caveat.isVisible()).toBe(true)
    await editor.select('walk')
    await game.keyboard.press('F9')
    await poll(() => withDebugger(game, (debug) => debug.breakpoints())).toEqual([])
  })

  test('a dock keeps to its own page; a tab chooses a game, waits for its reload, and lets it go by closing', async () => {
    const { game: first, editor: docked, openGame, openTab } = await openDocked('?agents=400')
    const second = await openGame('?agents=500')
    const editor = await openTab()
    const choice = editor.find.getByLabel('Game')
    await choice.selectOption({ label: 'Town (500 agents)' })
    await editor.tab('Crowd')
    await poll(editor.panel).toContain('walker 500')
    expect([await docked.find.getByLabel('Game').count(), await docked.panel()]).toEqual([
      0,
      expect.stringContaining('walker 400'),
    ])

    await editor.select('walk')
    await editor.page.keyboard.press('F9')
    await poll(editor.state).toBe('Paused')
    await second.goto('about:blank')
    await editor.find.getByText('Waiting for “Town” to come back').waitFor()
    await second.goto(`${url}?agents=600`)
    await poll(editor.alert).toContain('Breakpoint: agent')
    await editor.tab('Crowd')
    await poll(editor.panel).toContain('walker 600')
    expect([await framesRun(second), await withDebugger(first, (debug) => debug.isPaused)]).toEqual([0, false])

    await editor.page.close()
    await poll(() => framesRun(second)).toBeGreaterThan(5)
    expect(await withDebugger(second, (debug) => debug.breakpoints())).toEqual([])
  })

  test('a game that handles the pause keeps its frames, and a pause of its own outlasts the editor', async () => {
    const { openGame, openTab } = await openWindow()
    const game = await openGame()
    await withDebugger(game, (debug, api) => {
      api.connectEditor(game.world, { handlesPause: true }).onOpenChange((isOpen) => (game.isOpen = isOpen))
      debug.pause()
    })
    const editor = await openTab()
    await poll(editor.state).toBe('Paused')
    expect(await framesRun(game)).toBeGreaterThan(5)
    await editor.page.close()
    await poll(() => game.evaluate(() => game.isOpen)).toBe(false)
    expect(await withDebugger(game, (debug) => debug.isPaused)).toBe(true)
  })

  test('a world in a worker is found, and paused by a breakpoint', async () => {
    const { openGame, openTab } = await openWindow()
    await openGame('worker.html')
    const editor = await openTab()
    await poll(editor.state).toBe('Live')
    await editor.select('break')
    await editor.page.keyboard.press('F9')
    await poll(editor.alert).toMatch(/^Breakpoint: agent \d+ entered break/)
    expect(await editor.state()).toBe('Paused')
  })

  test('without a game there is only a line on how to attach one', async () => {
    const { page, errors } = await openEditor(browser, gameTrees())
    await page.locator('.box').first().waitFor()
    await page.getByText('To debug a running game').waitFor()
    expect(await page.getByRole('tab').allTextContents()).toEqual(['Inspector', 'Blackboard'])
    expect([await page.locator('.debug-toolbar > *, .debug-crowd').count(), errors]).toEqual([0, []])
  })
})
