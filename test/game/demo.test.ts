import { createServer } from 'vite'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { hasBrowser, launchBrowser } from '../support/browser.ts'
import { ROOT } from '../support/commands.ts'
import { countChangedPixels, exposeRecorder } from '../support/rewinding.ts'

describe.skipIf(!hasBrowser)('the demo in Chromium', { timeout: 120_000 }, () => {
  let server
  let browser

  beforeAll(async () => {
    server = await createServer({
      configFile: `${ROOT}vite.config.ts`,
      logLevel: 'error',
      server: { port: 0, host: '127.0.0.1' },
    })
    await server.listen()
    browser = await launchBrowser()
  })

  afterAll(async () => {
    await browser?.close()
    await server?.close()
  })

  async function open(search) {
    const page = await browser.newPage({ viewport: { width: 900, height: 720 } })
    const errors = []
    page.on('pageerror', (error) => errors.push(error.message))
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
    await exposeRecorder(page)
    await page.goto(server.resolvedUrls.local[0] + search)
    await page.getByText(/^Frame \d+/).waitFor({ timeout: 60_000 })
    const poll = (read) => expect.poll(read, { timeout: 60_000 })
    const frame = async () => Number((await page.textContent('#clock')).slice('Frame '.length))
    const counts = async () =>
      (await page.locator('#legend dd').allTextContents()).map((text) => Number(text.replace(',', '')))
    const total = async () => (await counts()).reduce((sum, count) => sum + count)
    /** The panel refreshes only now and then. */
    const settle = () =>
      page.evaluate(async () => {
        await new Promise((resolve) => setTimeout(resolve, 150))
        for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame)
      })
    /** The arena's pixels of one colour, leaving out the cards above it. */
    const pixelsOf = async (colour) => {
      const image = await page.screenshot({
        clip: { x: 0, y: 0, width: 616, height: 640 },
        style: '.card { opacity: 0 }',
      })
      return page.evaluate(
        async ([base64, rgb]) => {
          const bitmap = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob())
          const pen = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d')
          pen.drawImage(bitmap, 0, 0)
          const { data } = pen.getImageData(0, 0, bitmap.width, bitmap.height)
          const found = []
          for (let at = 0; at < data.length / 4; at++) {
            if (rgb.every((value, part) => Math.abs(data[at * 4 + part] - value) < 8))
              found.push([at % bitmap.width, Math.floor(at / bitmap.width)])
          }
          return found
        },
        [image.toString('base64'), colour],
      )
    }
    return { page, errors, poll, frame, counts, total, settle, pixelsOf }
  }

  const PATROL_BLUE = [0x4d, 0x8e, 0xf7]
  const PLAYER_WHITE = [255, 255, 255]

  test('draws 2,000 enemies that run their tree, pauses, steps, and shows the inside of a clicked one', async () => {
    const { page, errors, poll, frame, counts, total, settle, pixelsOf } = await open('')
    await poll(async () => (await counts())[1]).toBeGreaterThan(0)
    expect(await total()).toBe(2000)
    expect(await page.locator('#timings dt').allTextContents()).toEqual(
      expect.arrayContaining(['behavior', 'navigation', 'perception', 'render']),
    )

    await page.click('#pause')
    await page.uncheck('#follow')
    await settle()
    const paused = await frame()
    await page.click('#step')
    await settle()
    expect(await frame()).toBe(paused + 1)

    const blue = await pixelsOf(PATROL_BLUE)
    expect(blue.length).toBeGreaterThan(50)
    await page.mouse.click(...blue[blue.length >> 1])
    expect(await page.textContent('#inspected')).toMatch(/^Enemy \d+/)
    expect(await page.locator('#branch li').first().textContent()).toBe('decidereactiveSelector')
    expect(await page.locator('#blackboard dt').allTextContents()).toContain('post1')
    expect(errors).toEqual([])
    await page.close()
  })

  test('pans, zooms and overlays the navmesh', async () => {
    const { page, errors, settle, pixelsOf } = await open('?enemies=100')
    await page.click('#pause')
    await page.uncheck('#follow')
    await settle()
    const before = await pixelsOf(PLAYER_WHITE)
    await page.mouse.move(100, 100)
    await page.mouse.down()
    await page.mouse.move(160, 140)
    await page.mouse.up()
    await settle()
    const [x, y] = (await pixelsOf(PLAYER_WHITE))[0]
    expect([x - before[0][0], y - before[0][1]]).toEqual([60, 40])

    await page.mouse.move(x, y)
    await page.mouse.wheel(0, -500)
    await settle()
    expect((await pixelsOf(PLAYER_WHITE)).length).toBeGreaterThan(before.length * 2)

    const floor = async () => (await pixelsOf([0x11, 0x17, 0x26])).length
    const bare = await floor()
    await page.check('#navmesh')
    await settle()
    expect(await floor()).toBeLessThan(bare / 2)
    expect(errors).toEqual([])
    await page.close()
  })

  test('the player moves by keys, makes noise, fights, dies and comes back', async () => {
    const { page, errors, poll, counts, settle, pixelsOf } = await open('?enemies=200')
    await page.keyboard.press('p')
    await page.keyboard.down('d')
    expect(await page.isChecked('#autopilot')).toBe(false)
    await page.uncheck('#follow')
    await settle()
    const [x] = (await pixelsOf(PLAYER_WHITE))[0]
    for (let step = 0; step < 20; step++) await page.keyboard.press('.')
    await settle()
    expect((await pixelsOf(PLAYER_WHITE))[0][0]).toBeGreaterThan(x + 10)
    await page.keyboard.up('d')
    await page.keyboard.press('p')

    await page.keyboard.press('e')
    await poll(async () => (await counts())[2]).toBeGreaterThan(30)
    await poll(async () => (await counts())[1]).toBeGreaterThan(10)
    await page.keyboard.down('Space')
    await poll(async () => (await counts())[0]).toBeGreaterThan(0)
    await page.keyboard.up('Space')
    // A busy machine draws too few frames to get there in time, so each is made to take many steps.
    const shoutAndWait = async () => {
      await page.keyboard.press('e')
      await page.$eval('#step', (button) => Array.from({ length: 120 }, () => button.click()))
      await settle()
      return page.textContent('#score')
    }
    await poll(shoutAndWait).toMatch(/Deaths [1-9]/)
    expect(errors).toEqual([])
    await page.close()
  })

  test('a save outlasts the page, and the game goes on from it to the very same state', async () => {
    const { page, errors, frame, settle } = await open('?enemies=150')
    const stateAfterSteps = async (count = 12) => {
      for (let step = 0; step < count; step++) await page.keyboard.press('.')
      await settle()
      return [await frame(), await page.textContent('#hash')]
    }
    await page.click('#pause')
    await page.click('#load')
    await page.getByText('There is no save').waitFor()
    await page.click('#save')
    await page.getByText(/^Saved frame/).waitFor()
    const uninterrupted = await stateAfterSteps()
    expect(uninterrupted[1]).toMatch(/^State [\da-f]+$/)

    await page.reload()
    await page.getByText(/^Frame \d+/).waitFor()
    await page.click('#pause')
    const beforeLoad = await stateAfterSteps(3)
    await page.click('#load')
    await page.getByText(/^Loaded frame/).waitFor()
    expect(await stateAfterSteps()).toEqual(uninterrupted)

    // The recording holds the load too.
    await page.evaluate(() => recorder.seek(recorder.lastTick - 12))
    expect(await stateAfterSteps(0)).toEqual(beforeLoad)
    await page.evaluate(() => recorder.seek(recorder.lastTick - 11))
    expect(await stateAfterSteps(11)).toEqual(uninterrupted)
    expect(errors).toEqual([])
    await page.close()
  })

  test('a seek brings back the picture, the panel and a dead enemy, and the game goes on from there', async () => {
    const { page, errors, poll, frame, settle } = await open('?enemies=150')
    const seek = (tick) => page.evaluate((to) => recorder.seek(to), tick).then(settle)
    const step = (count) =>
      page.$eval('#step', (button, length) => Array.from({ length }, () => button.click()), count).then(settle)
    const picture = () => page.locator('canvas').screenshot({ style: '.card { opacity: 0 }' })
    const texts = () => page.locator('#hash, #clock, #score, #legend, #inspector:visible').allTextContents()
    await page.click('#pause')
    await page.click('#fit')
    await seek(0)
    await page.uncheck('#autopilot')
    await step(5)
    // The player is in the middle, so the enemy nearest to that is the first to die.
    const { x, y, width, height } = await page.locator('canvas').boundingBox()
    for (let away = 0; !(await page.isVisible('#inspector')); away += 6)
      await page.mouse.click(x + width / 2 + away, y + height / 2)
    await seek(5)
    const [early, earlyTexts] = [await picture(), await texts()]

    await page.check('#tiers')
    await page.keyboard.press('e')
    await page.keyboard.down('Space')
    await poll(() => step(120).then(() => page.isVisible('#inspector'))).toBe(false)
    await page.keyboard.up('Space')
    const [late, lateTexts, last] = [await picture(), await texts(), await frame()]

    await seek(5)
    expect([await texts(), await page.isChecked('#tiers')]).toEqual([earlyTexts, false])
    expect(await countChangedPixels(page, early, await picture())).toBeLessThan(
      (await countChangedPixels(page, early, late)) / 50,
    )
    await seek(last)
    expect([await texts(), await page.isChecked('#tiers')]).toEqual([lateTexts, true])

    await seek(5)
    await step(1)
    expect(await page.evaluate(() => recorder.lastTick)).toBe(6)
    await seek(2)
    await page.click('#pause')
    await poll(frame).toBeGreaterThan(10)
    expect(errors).toEqual([])
    await page.close()
  })

  test('the count comes from the URL or the form, and a bad one is shown as text', async () => {
    const { page, poll, total } = await open('?enemies=<b>many</b>')
    expect(await page.textContent('#notice')).toContain('not "<b>many</b>"')
    await page.fill('#enemies', '37')
    await page.press('#enemies', 'Enter')
    await page.waitForURL(/enemies=37/)
    await page.getByText(/^Frame \d+/).waitFor()
    await poll(total).toBe(37)
    await page.close()
  })

  test('a switch restarts it on two threads, and back', async () => {
    const { page, errors, poll, frame } = await open('?enemies=1500')
    for (const workers of [1, 0]) {
      await page.click('#threads')
      await page.waitForURL(workers ? /enemies=1500&threads=2$/ : /enemies=1500$/)
      await poll(frame).toBeGreaterThan(20)
      expect([page.workers().length, await page.isChecked('#threads'), errors]).toEqual([workers, workers === 1, []])
    }
    await page.close()
  })
})
