import { cpSync, symlinkSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { hasBrowser, launchBrowser } from '../support/browser.ts'
import { ROOT } from '../support/commands.ts'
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

test.skipIf(!hasBrowser)(
  'a copy of the siege draws both armies, zooms, starts again and docks the editor',
  async () => {
    const project = viteProject()
    cpSync(`${ROOT}examples/siege`, project.path('siege'), { recursive: true })
    symlinkSync(`${ROOT}node_modules/pixi.js`, project.path('node_modules/pixi.js'), 'junction')
    const { url, log } = await project.serve({ root: project.path('siege') })
    const browser = await launchBrowser()
    onTestFinished(() => browser.close())
    const page = await browser.newPage({ viewport: { width: 800, height: 500 } })
    const errors = []
    page.on('pageerror', (error) => errors.push(error.message))
    await page.goto(url)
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
