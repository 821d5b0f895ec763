import { existsSync, readFileSync } from 'node:fs'
import { importTrees } from 'hordetree/import'
import { parseTree } from 'hordetree'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { hasBrowser, launchBrowser } from '../support/browser.ts'
import { dropFiles, holdFiles } from '../support/drop-files.ts'
import { treeOf } from '../support/editor-session.ts'
import { GAME_NODES, openEditor, openPage } from '../support/editor.ts'
import { viteProject } from '../support/vite-project.ts'

const HERE = { 'here.tree.json': treeOf('here', [['rest', 'succeed']]) }

const HUNTER = `root [chase] { action [Run, "<b>far</b>", 3] }
root {
  sequence {
    repeat [2] { branch [chase] }
    action [Bite]
  }
}`

const poll = (read) => expect.poll(read, { timeout: 20_000 })
const openName = (page) => poll(() => page.getByRole('heading', { level: 1 }).textContent())
const listed = (page) => poll(() => page.getByRole('navigation').getByRole('listitem').allTextContents())

describe.skipIf(!hasBrowser)('importing in the page', () => {
  let browser
  beforeAll(async () => void (browser = await launchBrowser()))
  afterAll(() => browser?.close())

  test('a drop is one step, with warnings and stubs, and nodes that the game lacks are saved whole', async () => {
    const { page, errors, path, read } = await openEditor(browser, HERE, { nodes: GAME_NODES })
    const fileName = '<i>hunter.mdsl'
    const { trees, main, warnings, stubs } = importTrees(HUNTER, { fileName })
    await openName(page).toBe('here')
    const scripts = () =>
      page.evaluate(() => performance.getEntriesByType('resource').filter(({ name }) => name.endsWith('.js')).length)
    const scriptsAtFirst = await scripts()

    const held = await holdFiles(page.getByRole('searchbox'), { [fileName]: HUNTER })
    await page.getByText('Drop to import').waitFor()
    await held.drop()
    await openName(page).toBe(main)
    expect(await scripts()).toBeGreaterThan(scriptsAtFirst)
    expect(await page.getByText('Drop to import').count()).toBe(0)
    const report = page.getByRole('region', { name: `Imported 2 trees from ${fileName}` })
    expect(warnings).not.toEqual([])
    expect(await report.getByRole('listitem').allTextContents()).toEqual(
      warnings.map(({ line, column, message }) => `${message} ${fileName}:${line}:${column}`),
    )

    await page
      .getByRole('list', { name: 'Problems' })
      .getByText(/"Bite".* add it to the game's nodes\.$/)
      .waitFor()

    await page.keyboard.press('Control+z')
    await listed(page).toEqual(['here'])
    expect(await report.count()).toBe(0)
    await page.keyboard.press('Control+y')
    const [download] = await Promise.all([page.waitForEvent('download'), report.getByText('Download stubs').click()])
    expect(download.suggestedFilename()).toMatch(/hunter\.nodes\.ts$/)
    expect(readFileSync(await download.path(), 'utf8')).toBe(stubs)

    expect(existsSync(path('chase.tree.json'))).toBe(false)
    await page.keyboard.press('Control+s')
    await page.getByText('Saved 2 files').waitFor()
    const saved = ['chase', 'i-hunter'].map((stem) => parseTree(read(`${stem}.tree.json`)))
    expect(new Set(saved)).toEqual(new Set(trees))
    await report.getByText('Dismiss').click()
    expect([await report.count(), errors]).toEqual([0, []])
  })

  test('the keyboard imports too, into an empty folder', async () => {
    const { page, errors } = await openEditor(browser, {})
    await page.getByText('There are no trees here yet').waitFor()
    const files = [{ name: 'hunter.mdsl', mimeType: 'text/plain', buffer: Buffer.from(HUNTER) }]
    page.on('filechooser', (chooser) => chooser.setFiles(files))
    await page.getByRole('button', { name: 'Import…' }).press('Enter')
    await openName(page).toBe('hunter')
    await poll(() => page.locator('.canvas:focus').count()).toBe(1)
    await page.keyboard.press('i')
    await listed(page).toEqual(['chase-2', 'chase', 'hunter-2', 'hunter'])
    await page.getByRole('region', { name: 'Imported' }).getByText('so the new one is "chase-2"').waitFor()
    expect(errors).toEqual([])
  })

  test('a broken file, a folder or a link gets a message, and unsaved work stays', async () => {
    const { page, errors, url } = await openEditor(browser, HERE)
    const label = page.getByLabel('Label')
    await page.locator('.box').click()
    await label.fill('Unsaved')
    const failure = page.getByRole('region', { name: 'Nothing was imported' })

    await (await holdFiles(label, { 'a.mdsl': HUNTER })).leave()
    await page.getByText('Drop to import').waitFor({ state: 'detached' })
    await dropFiles(label, { 'good.mdsl': HUNTER, 'bad.mdsl': 'root {\n  sequence {\n    jump\n  }\n}' })
    await failure.getByText('bad.mdsl:3').waitFor()
    await page.getByRole('button', { name: 'Shortcuts' }).click()
    await dropFiles(page.getByRole('dialog'), { 'a.mdsl': HUNTER }, { names: [''] })
    await failure.getByText('drop the files in it').waitFor()
    await dropFiles(page.locator('.canvas'), {}, { items: [{ mimeType: 'text/uri-list', data: `${url}elsewhere` }] })
    await page.getByText('only a link').waitFor()

    await listed(page).toEqual(['here'])
    expect([await failure.count(), await label.inputValue(), page.context().pages().length, errors]).toEqual([
      1,
      'Unsaved',
      1,
      [],
    ])
  })

  test('while the server is down a drop says so, and it works again afterwards', async () => {
    const { page, stop, restart } = await openEditor(browser, HERE)
    await openName(page).toBe('here')
    await stop()
    await dropFiles(page.locator('.canvas'), { 'hunter.mdsl': HUNTER })
    await page.getByText('The importers could not be loaded').waitFor()
    await restart()
    await dropFiles(page.locator('.canvas'), { 'hunter.mdsl': HUNTER })
    await openName(page).toBe('hunter')
    expect(await page.getByText('Nothing was imported').count()).toBe(0)
  })

  test('it works under the Vite plugin, with a base', async () => {
    const project = viteProject({ trees: 'trees' }, { 'trees/here.tree.json': JSON.stringify(HERE['here.tree.json']) })
    const { url } = await project.serve({ base: '/game/' })
    const { page, errors } = await openPage(browser, `${url}__hordetree/#file=here.tree.json`)
    await openName(page).toBe('here')
    await dropFiles(page.locator('.canvas'), { 'hunter.mdsl': HUNTER })
    await openName(page).toBe('hunter')
    await page.keyboard.press('Control+s')
    await poll(() => existsSync(project.path('trees/chase.tree.json'))).toBe(true)
    expect(errors).toEqual([])
  })
})
