import { chmodSync, readFileSync, rmSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { ROUTES } from '../../src/editor/hosts/protocol.ts'
import { hasBrowser } from '../support/browser.ts'
import {
  AID,
  button,
  choose,
  editor,
  field,
  MAIN,
  notesOf,
  open,
  openKey,
  page,
  retype,
  save,
  savedNode,
  select,
  servePanels,
  showTab,
  undo,
  valueOf,
} from '../support/panels.ts'

const [MAIN_FILE, AID_FILE] = ['main.tree.json', 'aid.tree.json']
const broken = (text) => text.replace('"version": 1,', '"version": 1')
const EDITED = MAIN.replace('"seconds": 12', '"seconds": 5')

const banner = (text) => page.locator('.banner').filter({ hasText: text })
const click = (name) => page.locator('.banners').getByRole('button', { name, exact: true }).click()
const notice = () => expect.poll(() => page.getByRole('status', { name: 'Notice' }).textContent(), { timeout: 20_000 })
const wouldAsk = () => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })))

async function openEdited() {
  await open('nap')
  await retype('seconds', '5')
}

async function renameAlarm() {
  await openKey('alarm')
  await retype('Name', 'alert')
  await page.keyboard.press('Enter')
}

describe.skipIf(!hasBrowser)('no work is lost unsaid', { timeout: 90_000 }, () => {
  servePanels()

  test('a file that breaks under edits is named with its fault, and both versions survive', async () => {
    await openEdited()
    editor.write(MAIN_FILE, broken(MAIN))
    await banner('Line 2, column 15: A comma is missing').waitFor()
    const [download] = await Promise.all([page.waitForEvent('download'), click('Download theirs')])
    expect(readFileSync(await download.path(), 'utf8')).toBe(broken(MAIN))
    await click('Keep mine')
    expect(await save()).toEqual([EDITED])
  })

  test('a deleted file comes back with its comments', async () => {
    await openEdited()
    rmSync(editor.path(MAIN_FILE))
    await click('Keep mine')
    await page.keyboard.press('Control+s')
    await notice().toContain('Saved')
    expect(editor.read(MAIN_FILE)).toBe(EDITED)
  })

  test('undo brings the edits back after a broken file was taken and mended', async () => {
    await openEdited()
    editor.write(MAIN_FILE, broken(MAIN))
    await click('Take theirs')
    await page.getByRole('region', { name: 'Broken file' }).waitFor()
    editor.write(MAIN_FILE, MAIN)
    await select('nap')
    await undo()
    expect(await save()).toEqual([EDITED])
  })

  test('a discarded text comes back by undo, and keeps its line numbers beside a long line', async () => {
    await open()
    editor.write(MAIN_FILE, broken(MAIN))
    const text = page.getByLabel(`Text of ${MAIN_FILE}`)
    const typed = `${MAIN}// ${'long '.repeat(60)}`
    await text.fill(typed)
    await page.getByRole('button', { name: 'Discard my changes' }).click()
    expect(await text.inputValue()).toBe(broken(MAIN))
    await page.keyboard.press('Control+z')
    await text.press('Control+End')
    await page.keyboard.type('!')
    const [sheet, numbers] = ['.mending-sheet', '.mending-numbers'].map((name) => page.locator(name))
    await expect.poll(() => sheet.evaluate(({ scrollLeft }) => scrollLeft)).toBeGreaterThan(500)
    expect((await numbers.boundingBox()).x).toBe((await sheet.boundingBox()).x)
    expect(await save()).toEqual([`${typed}!`])
  })

  test('a shared key is not renamed while a tree that shares it is broken', async () => {
    await open()
    editor.write(AID_FILE, broken(AID))
    await page.getByRole('img', { name: 'cannot be read' }).waitFor()
    await renameAlarm()
    await notesOf('Name').toContain('aid.tree.json may use "alarm" too, and cannot be read.')
    editor.write(AID_FILE, AID)
    await page.getByRole('img', { name: 'cannot be read' }).waitFor({ state: 'detached' })
    expect(await save('main', 'aid')).toEqual([MAIN, AID].map((text) => text.replaceAll('alarm', 'alert')))
  })

  test('a renaming is saved in all files or none', async () => {
    await open()
    await renameAlarm()
    chmodSync(editor.path(MAIN_FILE), 0o444)
    try {
      await page.keyboard.press('Control+s')
      await banner('It is read-only').waitFor()
      expect([MAIN_FILE, AID_FILE].map(editor.read)).toEqual([MAIN, AID])
    } finally {
      chmodSync(editor.path(MAIN_FILE), 0o644)
    }

    const theirs = AID.replace('"default": 7', '"default": 8')
    editor.write(AID_FILE, theirs)
    await click('Take theirs')
    await page.keyboard.press('Control+s')
    await notice().toContain('Not saved. "alarm" has been renamed to "alert", but not in aid.tree.json.')
    expect(editor.read(MAIN_FILE)).toBe(MAIN)
    await click('Rename it there too')
    expect(await save('main', 'aid')).toEqual([MAIN, theirs].map((text) => text.replaceAll('alarm', 'alert')))
  })

  test("a paste does not change a key's scope", async () => {
    await open(undefined, MAIN.replace(', "scope": "shared"', ''))
    await page.getByTitle(AID_FILE).click()
    await select('ask')
    await page.keyboard.press('Control+c')
    await page.getByTitle(MAIN_FILE).click()
    await select('top')
    await page.keyboard.press('Control+v')
    await notice().toContain('"alarm" is each agent\'s bool here, so the pasted one, a shared bool, is "alarm2".')
    expect((await savedNode('ask')).params).toEqual({ when: 'alarm2 && amount > 0' })
  })

  test('cut and paste keeps a weight', async () => {
    await open(
      'go',
      MAIN.replace(/utilitySelector.*\] \}, "ch/, 'randomSelector", "params": { "weights": [2, 9, 3, 4] }, "ch'),
    )
    await page.keyboard.press('Control+x')
    await select('top')
    await page.keyboard.press('Control+v')
    expect((await savedNode('top')).params).toEqual({ weights: [2, 3, 4, 9] })
  })

  test('a save names the text that could not be applied, until it is discarded', async () => {
    await openEdited()
    await select('go')
    await retype('speed', '7x')
    await select('nap')
    expect(await save()).toEqual([EDITED])
    await notice().toContain('Saved main.tree.json without "7x" in main › go › speed')
    await banner('Type a number.').waitFor()
    expect(await wouldAsk()).toBe(true)
    await select('go')
    await valueOf('speed').toBe('7x')
    await click('Discard the text')
    await valueOf('speed').toBe('4')
    expect(await wouldAsk()).toBe(false)
  })

  test('the name of a key that is yet to be added is kept, and named by a save', async () => {
    await open()
    await showTab('Blackboard')
    await retype('Name of a new key', 'ammo')
    await showTab('Inspector')
    await page.keyboard.press('Control+s')
    await notice().toContain('Not saved: "ammo" in main › Name of a new key.')
    await showTab('Blackboard')
    await field('Name of a new key').press('Enter')
    expect((await save())[0]).toContain('"ammo"')
    expect(await banner('ammo').count()).toBe(0)
  })

  test('so is the name of a key that is being made for a param, until it is discarded', async () => {
    await open('nap')
    await button('Take seconds from a key').click()
    await button('New key for seconds').click()
    await retype('Name of the new key', 'rest')
    await page.keyboard.press('Control+s')
    await notice().toContain('"rest" in main › nap › Name of the new key')
    await click('Discard the text')
    await expect.poll(() => field('Name of the new key').count()).toBe(0)
  })

  test('Ctrl+S applies a name on a keyboard without Latin letters', async () => {
    await openEdited()
    await retype('Id', 'doze')
    await field('Id').dispatchEvent('keydown', { key: 'ы', code: 'KeyS', ctrlKey: true })
    await notice().toContain('Saved')
    expect(editor.read(MAIN_FILE)).toBe(EDITED.replaceAll('"nap"', '"doze"'))
  })

  test("another type for a key names what it drops, and keeps the key's comment", async () => {
    await open()
    await openKey('health')
    await retype('Name', 'target')
    await page.keyboard.press('Enter')
    await choose('Type', 'entity: someone or something')
    await notesOf('Type').toContain('This type has no place for "default".')
    expect((await save())[0]).toMatch(/\/\/ Out of a hundred.\n *"target"/)
  })

  test('a save that hangs says what it waits for, and can be tried again', async () => {
    await openEdited()
    await page.route(`**/${ROUTES.file}`, () => {}, { times: 1 })
    await page.keyboard.press('Control+s')
    await banner("waiting for the editor's server").waitFor()
    await click('Try again')
    await notice().toContain('Saved')
    expect([editor.read(MAIN_FILE), await page.locator('.banner').count()]).toEqual([EDITED, 0])
  })
})
