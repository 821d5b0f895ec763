import { spawnSync } from 'node:child_process'
import { cpSync, readFileSync } from 'node:fs'
import { preview } from 'vite'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { hasBrowser, launchBrowser } from '../support/browser.ts'
import { folderWith, ROOT } from '../support/commands.ts'
import { viteProject } from '../support/vite-project.ts'

const FOLDER = `${ROOT}examples/stealth`
const THIEF_COLOUR = [0x6e, 0xf0, 0xa5, 0xff]

const poll = (read) => expect.poll(read, { timeout: 40_000 })

describe.skipIf(!hasBrowser)("the stealth game's page", () => {
  let browser
  beforeAll(async () => void (browser = await launchBrowser()))
  afterAll(() => browser?.close())

  async function open(url) {
    const page = await browser.newPage({ viewport: { width: 900, height: 500 } })
    onTestFinished(() => page.close())
    const errors = []
    page.on('pageerror', (error) => errors.push(error.message))
    await page.goto(url)
    const shows = (id) => poll(() => page.textContent(id))
    await shows('#goal').toBe('Find the key to the vault')
    return { page, errors, shows }
  }

  test('builds with its own config, and is played with keys and the pointer', async () => {
    const outDir = folderWith({}).cwd
    const { status, stderr } = spawnSync(
      process.execPath,
      [`${ROOT}node_modules/vite/bin/vite.js`, 'build', FOLDER, '--outDir', outDir, '--emptyOutDir'],
      { encoding: 'utf8', env: { ...process.env, NODE_ENV: 'production' } },
    )
    expect([status, stderr]).toEqual([0, expect.not.stringContaining('.tree.json')])
    const server = await preview({ configFile: false, build: { outDir }, preview: { port: 0, host: '127.0.0.1' } })
    onTestFinished(() => server.close())
    const { page, errors, shows } = await open(server.resolvedUrls.local[0])

    const colourAtStart = () =>
      page.locator('canvas').evaluate((canvas) => {
        const metre = canvas.width / 36
        return Array.from(canvas.getContext('2d').getImageData(4.35 * metre, 18.5 * metre, 1, 1).data)
      })
    await poll(colourAtStart).toEqual(THIEF_COLOUR)
    await page.keyboard.down('w')
    await poll(colourAtStart).not.toEqual(THIEF_COLOUR)
    await page.keyboard.up('w')
    await page.click('canvas')
    await shows('#stones').toBe('Stones: 2')

    await page.keyboard.press('r')
    await poll(colourAtStart).toEqual(THIEF_COLOUR)
    await shows('#stones').toBe('Stones: 3')
    expect(errors).toEqual([])
  }, 120_000)

  test('runs as a copy outside the checkout, where a saved tree is reloaded and the editor docks', async () => {
    const project = viteProject()
    const { path, write } = project
    cpSync(FOLDER, path('stealth'), { recursive: true })
    const { url, log } = await project.serve({ root: path('stealth') })
    const { page, errors, shows } = await open(url)
    await page.evaluate(() => (globalThis.isFirstLoad = true))

    await page.getByText('Edit the trees').click()
    await page.frameLocator('iframe').getByText('Live', { exact: true }).waitFor()

    const guard = readFileSync(`${FOLDER}/trees/guard.tree.json`, 'utf8')
    write(
      'stealth/trees/guard.tree.json',
      guard.replace(/"type": "wait", "params": \{ "seconds": 1.5 \}/, '"type": "arrest"'),
    )
    await shows('#ending').toBe('Caught!')
    expect([await page.evaluate(() => globalThis.isFirstLoad), errors, log]).toEqual([true, [], []])
  }, 120_000)
})
