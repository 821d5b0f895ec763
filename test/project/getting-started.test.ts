import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { hasBrowser, launchBrowser } from '../support/browser.ts'
import { controlsOf, poll } from '../support/debugger-controls.ts'
import { blocksOf, outputsIn } from '../support/manual.ts'
import { viteProject } from '../support/vite-project.ts'

const PAGE = 'docs/getting-started.md'

/** What a reader has who saved each block of the page. The docs test holds them to examples/getting-started. */
const files = Object.fromEntries(blocksOf(PAGE).flatMap(({ file, code }) => (file ? [[basename(file), code]] : [])))

test('in Node, the wolf does what the page says, and its tree passes the check and the dry run', () => {
  const { path } = viteProject({}, files)
  const node = (...args) => spawnSync(process.execPath, args, { cwd: path('.'), encoding: 'utf8' })
  expect([
    node('main.js'),
    node('node_modules/hordetree/dist/src/cli/main.js', 'validate', 'wolf.tree.json', '--nodes', 'nodes.js'),
    node('wolf.test.js'),
  ]).toMatchObject([...outputsIn(PAGE), ''].map((stdout) => ({ status: 0, stdout, stderr: '' })))
})

test.skipIf(!hasBrowser)('with Vite, the wolf chases the pointer, and follows an edit in the editor', async () => {
  const project = viteProject({}, files)
  const { url } = await project.serve()
  const browser = await launchBrowser()
  onTestFinished(() => browser.close())
  const page = await browser.newPage({ viewport: { width: 1600, height: 900 } })
  let logs = ''
  page.on('console', (message) => (logs += message.text()))
  await page.goto(url)

  await page.locator('canvas').hover({ position: { x: 160, y: 200 } })
  await poll(() => logs).toContain('wolf/bite, entity 2: Bite!')

  await page.getByRole('button', { name: 'Edit the trees' }).click()
  const editor = controlsOf(page.frameLocator('iframe'))
  await poll(editor.state).toBe('Live')
  await poll(() => editor.box('preyNear').locator('.debug-crowd b').textContent()).toBe('1')
  await editor.select('bite')
  await editor.find.getByRole('tabpanel').getByLabel('message', { exact: true }).fill('Chomp!')
  await editor.button('Save').click()
  await poll(() => logs).toContain('wolf/bite, entity 2: Chomp!')
  expect(readFileSync(project.path('wolf.tree.json'), 'utf8')).toBe(files['wolf.tree.json'].replace('Bite!', 'Chomp!'))
})
