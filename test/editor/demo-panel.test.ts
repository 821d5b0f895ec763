import { spawnSync } from 'node:child_process'
import { createServer, preview } from 'vite'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { hasBrowser, launchBrowser } from '../support/browser.ts'
import { ROOT } from '../support/commands.ts'
import { controlsOf, poll } from '../support/debugger-controls.ts'
import { copyProject } from '../support/demo-copy.ts'
import { dropFiles } from '../support/drop-files.ts'

const VITE = `${ROOT}node_modules/vite/bin/vite.js`
const ADDRESS = { port: 0, host: '127.0.0.1' }

describe.skipIf(!hasBrowser)("the demo's editor panel", { timeout: 180_000 }, () => {
  let browser
  beforeAll(async () => void (browser = await launchBrowser()))
  afterAll(() => browser?.close())

  async function open(server) {
    onTestFinished(() => server.close())
    const page = await browser.newPage({ viewport: { width: 1200, height: 600 } })
    onTestFinished(() => page.close())
    const errors = []
    page.on('pageerror', (error) => errors.push(error.message))
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
    await page.goto(`${server.resolvedUrls.local[0]}?enemies=40`)
    await page.getByText(/^Frame \d+/).waitFor({ timeout: 60_000 })
    expect(page.frames().map((frame) => frame.url())).toEqual([page.url(), 'about:blank'])
    await page.getByRole('button', { name: 'Edit the trees' }).click()
    const editor = controlsOf(page.frameLocator('#editor'))
    await editor.box('walkRoute').waitFor({ state: 'attached' })
    await poll(editor.state).toBe('Live')
    for (const frame of page.frames()) expect(await frame.evaluate(() => crossOriginIsolated)).toBe(true)

    await editor.select('hurt')
    async function setFleeing(when) {
      await editor.find.getByRole('tabpanel').getByLabel('when').fill(when)
      await editor.button('Save').click()
    }
    const fleeing = async () => Number(await page.locator('#legend dd').first().textContent())
    return { page, editor, errors, setFleeing, fleeing }
  }

  test('under the development server: a save changes the file and the horde, and both share the pause and the enemy', async () => {
    const { config, enemyFile } = copyProject()
    const original = enemyFile()
    const server = await createServer({ ...config, server: ADDRESS })
    const { page, editor, errors, setFleeing, fleeing } = await open(await server.listen())
    expect(await page.locator('hordetree-dock').count()).toBe(0)

    await setFleeing('health > 0')
    await poll(fleeing).toBeGreaterThan(15)
    expect(enemyFile()).toBe(original.replace('health / maxHealth < 0.3 && canFlee(player, 20)', 'health > 0'))

    await editor.button('Pause').click()
    await poll(() => page.textContent('#hash')).toMatch(/^State/)
    expect(await page.textContent('#pause')).toBe('Resume')
    const frame = async () => Number((await page.textContent('#clock')).slice('Frame '.length))
    const paused = await frame()
    await editor.button('Step').click()
    await poll(frame).toBe(paused + 1)

    // Once the camera has left the player, only the editor's pick moves it.
    await editor.button('Continue').click()
    await page.getByRole('button', { name: 'Zoom out' }).click()
    await page.keyboard.press('p')
    await poll(editor.state).toBe('Paused')
    await editor.tab('Agent')
    await editor.watch(2)
    await poll(() => page.textContent('#inspected')).toMatch(/^Enemy 2 · archer/)
    await page.evaluate(async () => {
      const glidingEnds = performance.now() + 1500
      while ((await new Promise(requestAnimationFrame)) < glidingEnds);
    })
    await editor.button('Let go').click()
    await poll(() => page.getAttribute('#inspector', 'hidden')).toBe('')
    await editor.tab('Crowd')
    await editor.button('enemy').click()

    await page.click('#arena canvas')
    await poll(editor.summary).toContain('Agent 2 runs archer')
    await poll(() => editor.find.getByRole('heading', { level: 1 }).textContent()).toBe('archer')

    await dropFiles(editor.find.locator('.canvas'), { 'hopper.mdsl': 'root { action [Hop] }' })
    await editor.box('Hop').waitFor()

    const arenaWidth = async () => (await page.locator('#arena canvas').boundingBox()).width
    const narrow = await arenaWidth()
    await page.getByRole('separator').press('ArrowRight')
    await poll(arenaWidth).toBeCloseTo(narrow + 40, -0.5)
    await page.getByRole('button', { name: 'Close the editor' }).click()
    await poll(arenaWidth).toBe(1200 - 284)
    expect([await page.isVisible('#inspector'), await page.textContent('#pause'), errors]).toEqual([true, 'Resume', []])
  })

  test('on the static site: a save reaches the horde, one that the game refuses says why, and a drop is imported', async () => {
    const { config, enemyFile } = copyProject()
    const original = enemyFile()
    const { status, stderr } = spawnSync(process.execPath, [VITE, 'build', '--config', config.configFile], {
      encoding: 'utf8',
      env: { ...process.env, NODE_ENV: 'production' },
    })
    expect({ status, stderr }).toMatchObject({ status: 0 })
    const { editor, errors, setFleeing, fleeing } = await open(await preview({ ...config, preview: ADDRESS }))

    await setFleeing('helth > 0')
    await editor.find.getByText(/The running game did not take enemy.tree.json:.*"helth"/s).waitFor()
    await editor.find.getByText('unsaved edits, which the game does not run').waitFor()
    await setFleeing('health > 0')
    await poll(fleeing).toBeGreaterThan(15)
    expect(await editor.find.getByText(/did not take|unsaved edits/).count()).toBe(0)

    await dropFiles(editor.find.locator('.canvas'), { 'hopper.mdsl': 'root { action [Hop] }' })
    await editor.find.getByText('Imported 1 tree from hopper.mdsl').waitFor()
    await editor.button('Save').click()
    await editor.find.getByText('Saved hopper.tree.json to the running game only').waitFor()
    expect([enemyFile(), errors]).toEqual([original, []])
  })
})
