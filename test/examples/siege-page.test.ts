import { cpSync, symlinkSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { hasBrowser, launchBrowser } from '../support/browser.ts'
import { ROOT } from '../support/commands.ts'
import { countChangedPixels, exposeRecorder } from '../support/rewinding.ts'
import { viteProject } from '../support/vite-project.ts'

/** How many of a picture's pixels have each team's colour, and that of grass. */
async function countColours(base64) {
  const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]))
  const pen = new OffscreenCanvas(image.width, image.height).getContext('2d')
  pen.drawImage(image, 0, 0)
  const { data } = pen.getImageData(0, 0, image.width, image.height)
  const counts = { red: 0, blue: 0, grass: 0 }
  for (let at = 0; at < data.length; at += 4) {
    const [red, green, blue] = data.subarray(at, at + 3)
    if (red > 130 && red > 2 * green) counts.red++
    else if (blue > 150 && blue > 1.5 * green) counts.blue++
    else if (green > 1.2 * red && green > 1.5 * blue) counts.grass++
  }
  return counts
}

async function openSiege() {
  const project = viteProject()
  cpSync(`${ROOT}examples/siege`, project.path('siege'), { recursive: true })
  symlinkSync(`${ROOT}node_modules/pixi.js`, project.path('node_modules/pixi.js'), 'junction')
  const { url, log } = await project.serve({ root: project.path('siege') })
  const browser = await launchBrowser()
  onTestFinished(() => browser.close())
  const page = await browser.newPage({ viewport: { width: 800, height: 500 } })
  const errors = []
  page.on('pageerror', (error) => errors.push(error.message))
  await exposeRecorder(page)
  await page.goto(url)
  return { page, errors, log }
}

test.skipIf(!hasBrowser)(
  'a copy of the siege draws both armies, zooms, starts again and docks the editor',
  async () => {
    const { page, errors, log } = await openSiege()
    const clock = () => expect.poll(() => page.textContent('#clock'), { timeout: 60_000, interval: 20 })
    const colours = async () => page.evaluate(countColours, (await page.screenshot()).toString('base64'))

    await clock().toMatch(/in 2:5/)
    const whole = await colours()
    expect(Math.min(whole.red, whole.blue, whole.grass / 50)).toBeGreaterThan(1000)
    await page.mouse.move(100, 250)
    await page.mouse.wheel(0, -1000)
    await expect.poll(async () => (await colours()).blue).toBeLessThan(whole.blue / 10)
    await page.mouse.click(100, 250)
    await page.keyboard.press('r')
    await clock().toBe('Nightfall in 3:00')

    await page.getByText('Edit the trees').click()
    await page.frameLocator('iframe').getByText('Live', { exact: true }).waitFor({ timeout: 60_000 })
    await expect.poll(async () => (await page.locator('canvas').boundingBox()).width).toBeLessThan(800)
    expect([errors, log]).toEqual([[], []])
  },
  180_000,
)

test.skipIf(!hasBrowser)(
  'in a pause, the picture and the status follow a seek across a battle, and the camera moves',
  async () => {
    const { page, errors } = await openSiege()
    await page.getByText(/Nightfall in/).waitFor({ timeout: 60_000 })
    async function look() {
      await page.evaluate(() => new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame)))
      return { picture: await page.screenshot(), status: await page.textContent('header') }
    }
    const seek = (tick) => page.evaluate((to) => recorder.seek(to), tick).then(look)
    /** Faster than the page would. */
    const play = (frames) =>
      page.evaluate((count) => {
        debug.resume()
        for (let frame = 0; frame < count; frame++) recorder.step(1 / 15, {})
        debug.pause()
        return recorder.tick
      }, frames)
    const [earlyTick, early] = [await play(1), await look()]
    const [lateTick, late] = [await play(500), await look()]
    expect(late.status).not.toContain(/Attackers [\d,]+/.exec(early.status)[0])
    const moved = await countChangedPixels(page, early.picture, late.picture)

    for (const [tick, { picture, status }] of [
      [earlyTick, early],
      [lateTick, late],
    ]) {
      const again = await seek(tick)
      expect(again.status).toBe(status)
      expect(await countChangedPixels(page, picture, again.picture)).toBeLessThan(moved / 20)
    }
    await page.mouse.move(100, 250)
    await page.mouse.wheel(0, -1000)
    await expect.poll(async () => countChangedPixels(page, late.picture, (await look()).picture)).toBeGreaterThan(moved)
    expect([await page.evaluate(() => recorder.tick), errors]).toEqual([lateTick, []])
  },
  180_000,
)
