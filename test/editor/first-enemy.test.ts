import { createServer } from 'vite'
import { expect, onTestFinished, test } from 'vitest'
import { hasBrowser, launchBrowser } from '../support/browser.ts'
import { controlsOf, poll } from '../support/debugger-controls.ts'
import { copyProject } from '../support/demo-copy.ts'
import { shapeOf } from '../support/editor-session.ts'
import { openPage } from '../support/editor.ts'

async function serveDemo() {
  const { config, enemyFile } = copyProject()
  const server = await createServer({ ...config, server: { port: 0, host: '127.0.0.1' } })
  onTestFinished(() => server.close())
  await server.listen()
  return { url: server.resolvedUrls.local[0], enemyFile }
}

test.skipIf(!hasBrowser)(
  "a designer builds the demo's enemy from an empty canvas, saves, undoes, hits a breakpoint and reopens it",
  { timeout: 240_000 },
  async () => {
    const { url, enemyFile } = await serveDemo()
    const browser = await launchBrowser()
    onTestFinished(() => browser.close())
    const { page, errors } = await openPage(browser, `${url}?enemies=40`)
    const editor = controlsOf(page.frameLocator('#editor'))
    const { find, button } = editor
    async function openEditor() {
      await page.getByText(/^Frame \d+/).waitFor({ state: 'attached', timeout: 60_000 })
      await page.getByRole('button', { name: 'Edit the trees' }).click()
      await poll(editor.state).toBe('Live')
    }
    const field = (name) => find.getByRole('tabpanel').getByLabel(name, { exact: true })
    const doing = async (activity) =>
      Number(await page.locator(`#legend dt:has-text("${activity}") + dd`).textContent())
    async function add(type) {
      await button('Add').click()
      await page.keyboard.type(type)
      await page.keyboard.press('Enter')
    }

    await openEditor()
    await editor.select('decide')
    await page.keyboard.press('Delete')
    await find.getByText('The tree is empty. Add a node.').waitFor()
    await button('Save').click()
    await poll(() => JSON.parse(enemyFile()).nodes).toEqual([])

    await add('reactiveSelector')
    await add('guard')
    await field('when').fill('health > 0')
    await add('activity')
    await field('name').selectOption('flee')
    await add('wait')
    await field('seconds').fill('0.5')
    await editor.select('reactiveSelector')
    await add('activity')
    await field('name').selectOption('patrol')
    await add('lookAround')
    await find.getByText('No problems').waitFor()
    expect(await page.locator('vite-error-overlay').count()).toBe(0)

    // Some of the horde run other trees.
    expect(await doing('Flee')).toBeLessThan(15)
    await button('Save').click()
    await poll(() => doing('Flee')).toBeGreaterThan(30)
    const built = enemyFile()
    expect(shapeOf(JSON.parse(built))).toBe('reactiveSelector(guard(activity(wait)) activity2(lookAround))')

    await editor.select('guard')
    await page.keyboard.press('Control+ArrowDown')
    await page.keyboard.press('Control+s')
    await poll(() => doing('Patrol')).toBeGreaterThan(30)
    await page.keyboard.press('Control+z')
    await page.keyboard.press('Control+s')
    await poll(() => doing('Flee')).toBeGreaterThan(30)
    expect(enemyFile()).toBe(built)

    await editor.select('wait')
    await editor.tab('Breaks')
    await button('Set').click()
    await poll(editor.alert).toMatch(/^Breakpoint: agent \d+ entered wait/)
    await poll(editor.statuses).toMatchObject({ wait: '▶ running' })
    await poll(() => page.textContent('#pause')).toBe('Resume')

    await page.goto(`${url}__hordetree/#file=enemy.tree.json`)
    await poll(() => page.locator('.box-title').allTextContents()).toEqual([
      'reactiveSelector',
      'guard',
      'activity2',
      'activity',
      'lookAround',
      'wait',
    ])
    expect(await page.locator('.box[data-node=guard]').textContent()).toContain('health > 0')
    expect(errors).toEqual([])
  },
)
