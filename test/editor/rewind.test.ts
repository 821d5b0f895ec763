import { readFileSync } from 'node:fs'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { hasBrowser, launchBrowser } from '../support/browser.ts'
import { controlsOf, poll } from '../support/debugger-controls.ts'
import { RACE, runnerText } from '../support/race.ts'
import { viteProject } from '../support/vite-project.ts'

const FILE = 'trees/runner.tree.json'

/** What the game draws at a tick, if its runners rest at this many metres. */
const pictureAt = (tick, limit = 10) =>
  `${tick}: ${[1, 2, 3].map((runner) => (Math.min(tick, Math.ceil((8 * limit) / runner)) * runner) / 8).join(' ')}`

describe.skipIf(!hasBrowser)('rewinding in Chromium', { timeout: 120_000 }, () => {
  const cleanUps = []
  let browser
  let project
  let url

  beforeAll(async () => {
    browser = await launchBrowser()
    const unused = `{ "version": 1, "name": "draft", "root": "lost", "nodes": [] }`
    project = viteProject({}, { ...RACE, 'trees/draft.tree.json': unused }, (cleanUp) => cleanUps.unshift(cleanUp))
    url = (await project.serve()).url
  })

  afterAll(async () => {
    await browser?.close()
    for (const cleanUp of cleanUps) await cleanUp()
  })

  async function openRace(search = '') {
    const context = await browser.newContext({ viewport: { width: 1366, height: 768 } })
    const errors = []
    context.on('weberror', (error) => errors.push(error.error().message))
    context.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
    onTestFinished(async () => {
      await context.close()
      expect(errors).toEqual([])
    })
    const page = await context.newPage()
    await page.goto(url + search)
    await page.getByRole('button', { name: 'Edit the trees' }).click()
    const editor = controlsOf(page.frameLocator('iframe'))
    await editor.box('tired').waitFor({ state: 'attached' })
    const strip = editor.find.getByRole('slider')
    const tick = async () => Number(await strip.getAttribute('aria-valuenow'))
    await poll(tick).toBe(200)
    return {
      page,
      editor,
      strip,
      tick,
      picture: () => page.locator('pre').textContent(),
      notices: async () => (await editor.find.locator('.debug-notice').allTextContents()).join('\n'),
      comparison: editor.find.getByRole('region', { name: 'What would change' }),
      goTo: async (wanted) => {
        const { width } = await strip.boundingBox()
        await strip.click({ position: { x: (width * (wanted + 0.5)) / 201, y: 10 } })
        await poll(tick).toBe(wanted)
      },
      watch: async (eid) => {
        await editor.tab('Agent')
        await editor.watch(eid)
        await poll(editor.summary).toContain(`Agent ${eid}`)
      },
      editGuard: async (when) => {
        await editor.select('tired')
        await editor.tab('Inspector')
        await editor.find.getByRole('tabpanel').getByLabel('when', { exact: true }).fill(when)
      },
    }
  }

  test('the scrubber pauses the game and moves it with its picture, by pointer and by keys', async () => {
    const { page, editor, strip, tick, picture, notices, goTo } = await openRace()
    expect(await editor.state()).toBe('Live')
    await goTo(20)
    await poll(picture).toBe(pictureAt(20))
    expect(await editor.state()).toBe('Past')
    expect(await editor.find.locator('.debug-timeline output').textContent()).toBe('Tick 20 · 1.00 s · 9.00 s ago')
    expect(await notices()).toContain('starts a new future here, and drops the 180 later ticks')
    await poll(() => editor.box('run').locator('.debug-crowd b').textContent()).toBe('3')

    const moves = { ArrowLeft: 19, PageDown: 39, ArrowRight: 40, F10: 41, PageUp: 21, Home: 0, End: 200 }
    for (const [key, wanted] of Object.entries(moves)) {
      await strip.press(key)
      await poll(tick).toBe(wanted)
      await poll(picture).toBe(pictureAt(wanted))
    }
    expect([await editor.state(), await notices()]).toEqual(['Paused', ''])
    expect(await page.evaluate(() => game.recorder.lastTick)).toBe(200)
  })

  test('of the ticks that are wanted during a seek, only the newest is sent', async () => {
    const { page, strip, tick } = await openRace()
    await strip.evaluate(async (element) => {
      for (let press = 0; press < 30; press++) {
        element.dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowLeft', bubbles: true }))
        await Promise.resolve()
      }
    })
    await poll(tick).toBe(170)
    expect(await page.evaluate(() => game.seeks)).toBe(2)
  })

  test('goes to when an agent entered a node, and explains a past tick', async () => {
    const { editor, strip, tick, picture, goTo, watch } = await openRace()
    await watch(2)
    await editor.select('rest')
    await editor.button('Go to when it entered “Rest”').click()
    await poll(tick).toBe(41)
    await poll(picture).toBe(pictureAt(41))
    await poll(editor.statuses).toMatchObject({ rest: '▶ running', run: '■ halted' })
    expect(await editor.find.getByRole('list', { name: 'Events' }).textContent()).toContain('■Run <i>on</i>')

    await goTo(39)
    const why = editor.find.getByRole('region', { name: 'Why' })
    await poll(() => why.getByRole('listitem').first().textContent()).toMatch(/^Tiredguard.*metres9.75$/)
    await editor.button('Go to when it entered “Rest”').click()
    await poll(editor.panel).toContain('It did not enter that node')
    // The later ticks are still known, although this seek has replayed none of them.
    await strip.press('Shift+ArrowRight')
    await poll(tick).toBe(41)

    await goTo(60)
    await watch(1)
    await poll(editor.statuses).toMatchObject({ tired: '✕ failure', run: '▶ running' })
    await strip.press('End')
    await poll(tick).toBe(200)
    await watch(4)
    await goTo(100)
    await poll(editor.summary).toBe('Agent 4 It is not there at this tick, or has no tree.')
    await goTo(155)
    await poll(editor.summary).toContain('At this tick in Run')
  })

  test('says what an unsaved edit would change, and leaves the game and the file as they are', async () => {
    const { page, editor, tick, picture, comparison, goTo, editGuard } = await openRace()
    const ask = () => editor.button('What would change?').click()
    await ask()
    await poll(() => comparison.textContent()).toContain('from tick 0 to 200✕Nothing would change')

    await editGuard('metres >= 6')
    await poll(() => comparison.textContent()).toContain('edited since')
    await ask()
    const run = (name) => comparison.getByRole('region', { name }).textContent()
    await poll(() => run('As recorded')).toMatch(
      /Tiredfailure.*metres >= 10.*metres6.*Ends the tick in Run <i>on<\/i>$/,
    )
    expect(await run('With the edit')).toMatch(/metres >= 6.*metres6.*■Run <i>on<\/i>.*Ends the tick in Rest$/)
    // They rest 32, 16, 11 and 8 ticks sooner.
    expect(await comparison.getByRole('row', { name: /^Rest/ }).textContent()).toMatch(/\+3\.35 s$/)
    expect([await tick(), await picture(), readFileSync(project.path(FILE), 'utf8')]).toEqual([
      200,
      pictureAt(200),
      runnerText(),
    ])

    await editor.button('Go to agent 3 at tick 17').click()
    await poll(editor.summary).toContain('Agent 3')
    await poll(picture).toBe(pictureAt(17))
    await goTo(50)
    await ask()
    await poll(() => comparison.textContent()).toContain('from tick 50 to 200Go to agent 1 at tick 51')

    await editGuard('meters >= 6')
    await ask()
    await poll(() => comparison.getByRole('alert').textContent()).toContain('Did you mean "metres"?')
    expect(await page.evaluate(() => [game.recorder.tick, game.recorder.lastTick])).toEqual([50, 200])
  })

  test('a long comparison shows its progress, and can be cancelled', async () => {
    const { page, editor, comparison, goTo, picture } = await openRace()
    await page.evaluate(() => (game.stepMs = 15))
    await editor.button('What would change?').evaluate(
      (button) =>
        new Promise((resolve) => {
          new MutationObserver(() => {
            const progress = document.querySelector('progress')
            if (progress?.value > 0) resolve(progress.nextElementSibling.click())
          }).observe(document.body, { subtree: true, attributes: true })
          button.click()
        }),
    )
    await page.evaluate(() => (game.stepMs = 0))
    await goTo(10)
    await poll(picture).toBe(pictureAt(10))
    expect(await comparison.count()).toBe(0)
  })

  test('the time that a comparison takes is not given to the first frame after the pause', async () => {
    const { page, editor, comparison } = await openRace()
    await page.evaluate(() => (game.stepMs = 10))
    await editor.button('What would change?').click()
    await poll(() => comparison.textContent()).toContain('Nothing would change')
    await page.evaluate(() =>
      Object.assign(game, { stepMs: 0 })
        .debug()
        .onPauseChange(() => (game.until = 201)),
    )
    await editor.button('Continue').click()
    // The replay has taken 2,000 ms at the least.
    await poll(() => page.evaluate(() => game.recorder.tick)).toBe(201)
    expect(await page.evaluate(() => game.gapMs)).toBeLessThan(1000)
  })

  test('continuing from the past starts a future with the latest trees and with a key that was set', async () => {
    const { page, editor, strip, tick, picture, notices, watch } = await openRace()
    onTestFinished(() => project.write(FILE, runnerText()))
    await watch(1)
    project.write(FILE, runnerText(12))
    await poll(() => editor.box('tired').textContent()).toContain('12')
    await poll(() => editor.summary()).toContain('Agent 1')
    await page.evaluate(() => (game.until = 1e9))
    await poll(picture).toMatch(/: 12 12 12$/)
    await page.evaluate(() => (game.until = 0))
    await strip.press('Home')
    await poll(tick).toBe(0)
    await strip.press('PageDown')
    await poll(tick).toBe(20)
    expect(await notices()).toContain('This tick ran older trees')

    await editor.setKey('luck', '7')
    await poll(() => page.evaluate(() => game.debug().agent(1).keys.at(-1).value)).toBe(7)
    await page.evaluate(() => (game.until = 100))
    await editor.button('Continue').click()
    await poll(picture).toBe(pictureAt(100, 12))
    await poll(() => strip.getAttribute('aria-valuemax')).toBe('100')
    expect([await editor.state(), await notices()]).toEqual(['Live', ''])
    await strip.press('Shift+ArrowLeft')
    await poll(tick).toBe(97)
    expect(await editor.find.getByRole('textbox', { name: 'luck' }).inputValue()).toBe('7')
  })

  test("an agent's records line up with a recorder that began later, and whose frames tick the trees twice", async () => {
    const { page, editor, strip, tick, watch } = await openRace()
    await watch(1)
    await page.evaluate(() => (game.until = 205))
    await poll(tick).toBe(205)
    await page.evaluate(() => game.restartAtDoubleSpeed())
    await poll(tick).toBe(50)
    await strip.press('Shift+ArrowLeft')
    await poll(tick).toBe(41)
    expect(await editor.find.getByRole('list', { name: 'Events' }).textContent()).toBe('↘Tired↘Rest■Run <i>on</i>')
    await strip.press('ArrowLeft')
    await poll(editor.statuses).toEqual({ decide: '▶ running', tired: '✕ failure', run: '▶ running' })
  })

  test('closing the editor in the past returns the game to the present', async () => {
    const { page, picture, goTo } = await openRace()
    await goTo(20)
    await page.getByRole('button', { name: 'Close the editor' }).click()
    await poll(picture).toBe(pictureAt(200))
    expect(await page.evaluate(() => [game.debug().isPaused, game.recorder.lastTick])).toEqual([false, 200])
  })

  test("an editor that ends its pause by closing drops no ticks of a past that is another's", async () => {
    const { page, editor, picture } = await openRace()
    await editor.button('Pause').click()
    await poll(editor.state).toBe('Paused')
    await page.evaluate(() => game.recorder.seek(20))
    await poll(picture).toBe(pictureAt(20))
    await page.evaluate(() => (game.until = 30))
    await page.getByRole('button', { name: 'Close the editor' }).click()
    await poll(() => page.evaluate(() => game.debug().isPaused)).toBe(false)
    await poll(picture).toBe(pictureAt(200))
    expect(await page.evaluate(() => game.recorder.lastTick)).toBe(200)
  })

  test('a past that does not repeat is reported, and not shown', async () => {
    const { editor, strip, tick, picture } = await openRace('?leaks')
    await strip.press('PageUp')
    await poll(editor.alert).toMatch(/^The replay does not repeat: .*"Score"/)
    await strip.press('ArrowLeft')
    await poll(() => editor.find.getByRole('region', { name: 'Timeline' }).getAttribute('aria-busy')).toBe('false')
    expect([await tick(), await picture(), await editor.state()]).toEqual([200, pictureAt(200), 'Paused'])
  })

  test('saves a recording that loads again, and shows no scrubber once the recorder has stopped', async () => {
    const { page, editor, strip, tick } = await openRace()
    const [download] = await Promise.all([page.waitForEvent('download'), editor.button('Save recording').click()])
    expect(download.suggestedFilename()).toBe('the-race.recording')
    const bytes = [...readFileSync(await download.path())]
    await page.evaluate((bytes) => (game.debug().pause(), game.recorder.load(new Uint8Array(bytes))), bytes)
    await poll(tick).toBe(0)
    expect(await strip.getAttribute('aria-valuemax')).toBe('200')

    await page.evaluate(() => ((game.until = 0), game.recorder.stop()))
    await poll(() => strip.count()).toBe(0)
    expect(await editor.button('What would change?').count()).toBe(0)
  })
})
