import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { listWorkspace } from '../../src/cli/edit/list-workspace.ts'
import { TreeFolder } from '../../src/cli/edit/tree-folder.ts'
import { extract } from '../../src/editor/model/session/extract.ts'
import { edit, undo } from '../../src/editor/model/session/history.ts'
import { Session } from '../../src/editor/model/session/session.ts'
import { hasBrowser, launchBrowser } from '../support/browser.ts'
import { folderWith } from '../support/commands.ts'
import { openEditor, openPage } from '../support/editor.ts'
import { viteProject } from '../support/vite-project.ts'

const GUARD = `\uFEFF// The gate's guard.
{
\t"version": 1,
\t"name": "guard",
\t"root": "decide",
\t"nodes": [
\t\t{ "id": "decide", "type": "sequence", "children": ["rest", "done"] },
\t\t// Twice is enough.
\t\t{ "id": "rest", "type": "repeat", "params": { "times": 2 }, "children": ["nap"] },
\t\t{ "id": "nap", "type": "wait", "label": "Doze off", "params": { "seconds": 2.0 } }, // yawn
\t\t{ "id": "done", "type": "succeed" },
\t],
}
`.replaceAll('\n', '\r\n')

const poll = (read) => expect.poll(read, { timeout: 20_000 })

// A name that is not UTF-8 cannot be opened again by its text, even by root, whom permissions do not stop.
test.runIf(process.platform === 'linux')('a folder that cannot be read is named, and the other trees open', () => {
  const { cwd } = folderWith({ 'guard.tree.json': GUARD })
  mkdirSync(join(cwd, 'more'))
  writeFileSync(join(cwd, 'more/guard.tree.json'), GUARD)
  const folder = new TreeFolder(cwd)
  const before = listWorkspace(folder, { faults: [] })
  mkdirSync(Buffer.concat([Buffer.from(join(cwd, 'caf')), Buffer.of(0xe9)]))
  const { content, revision } = listWorkspace(folder, { faults: [] })
  expect(content.files.map(({ path }) => path)).toEqual(['guard.tree.json', 'more/guard.tree.json'])
  expect(content.faults).toEqual([expect.stringMatching(/^The folder caf. cannot be opened/)])
  expect(revision).not.toBe(before.revision)
})

test('an extracted branch takes its comments to its file, and undo brings them back', async () => {
  const { cwd } = folderWith({ 'guard.tree.json': GUARD })
  const folder = new TreeFolder(cwd)
  const read = (name) => readFileSync(join(cwd, `${name}.tree.json`), 'utf8')
  const session = new Session({
    load: async () => listWorkspace(folder, { faults: [] }).content,
    save: async (files) => folder.save(files),
  })
  await session.load()
  session.apply(edit('Rename', ({ nodes }) => void (nodes[2].id = nodes[1].children[0] = 'doze')))
  session.apply(extract('rest', 'resting'))
  await session.save()
  expect(read('resting')).toMatch(/\r\n\t\t\/\/ Twice is enough.\r\n.*"rest".*\r\n.*"doze".*2\.0.* \/\/ yawn\r\n/)
  expect(read('guard')).not.toContain('yawn')

  await session.load()
  session.apply(undo)
  session.apply(undo)
  await session.save()
  expect(read('guard')).toBe(GUARD)
})

describe.skipIf(!hasBrowser)('the served page', () => {
  let browser
  beforeAll(async () => void (browser = await launchBrowser()))
  afterAll(() => browser?.close())

  test('a deletion that is saved and then undone leaves the very bytes, also across a restart', async () => {
    const { page, errors, read, write, stop, restart } = await openEditor(browser, { 'guard.tree.json': GUARD })
    await page.getByText('Doze off').click()
    await page.keyboard.press('Delete')
    await page.keyboard.press('Control+s')
    await poll(() => read('guard.tree.json')).not.toContain('yawn')
    expect(errors).toEqual([])

    await stop()
    await page.keyboard.press('Control+z')
    await page.keyboard.press('Control+s')
    await page.getByText('server does not answer').waitFor()
    await restart()
    await page.getByRole('button', { name: 'Try again' }).click()
    await poll(() => read('guard.tree.json')).toBe(GUARD)

    write('guard.tree.json', GUARD.replace('Doze off', 'Nod off'))
    await page.getByText('Nod off').waitFor()
  })

  test("it works under Vite's base", async () => {
    const project = viteProject({ trees: 'trees' }, { 'trees/guard.tree.json': GUARD })
    const { url } = await project.serve({ base: '/game/' })
    const { page, errors } = await openPage(browser, `${url}__hordetree#file=guard.tree.json`)
    await page.getByText('Doze off').click()
    await page.keyboard.press('Delete')
    await page.keyboard.press('Control+s')
    await poll(() => readFileSync(project.path('trees/guard.tree.json'), 'utf8')).not.toContain('Doze off')
    expect(errors).toEqual([])
  })
})
