import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { ROUTES } from '../../src/editor/hosts/protocol.ts'
import { hasBrowser, launchBrowser } from '../support/browser.ts'
import { shapeOf, treeOf } from '../support/editor-session.ts'
import { GAME_NODES, gameTrees, openPage, startEditor } from '../support/editor.ts'

const sample = (name) =>
  treeOf(
    name,
    [
      ['top', 'selector', ['gate', 'steps']],
      ['gate', 'guard', ['run'], { params: { when: 'alarm' } }],
      ['run', 'succeed'],
      ['steps', 'sequence', ['one', 'two']],
      ['one', 'wait', undefined, { params: { seconds: 1 } }],
      ['two', 'fail'],
    ],
    { blackboard: { alarm: { type: 'bool' } } },
  )
const soon = (read) => expect.poll(read, { timeout: 15_000 })

describe.skipIf(!hasBrowser)('editing in Chromium', { timeout: 90_000 }, () => {
  let browser, editor
  beforeAll(async () => {
    browser = await launchBrowser()
    editor = await startEditor(gameTrees(), { nodes: GAME_NODES })
  }, 60_000)
  afterAll(() => Promise.all([browser.close(), editor.close()]))

  async function open(name, content) {
    const file = `${name}.tree.json`
    if (content) editor.write(file, content)
    const { page, errors } = await openPage(browser, `${editor.url}#file=${file}`)
    page.setDefaultTimeout(15_000)
    await page.locator('.box, .canvas-hint, .mending h2').first().waitFor()
    const box = (id) => page.locator(`.box[data-node=${JSON.stringify(id)}]`)
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key)
    }
    const centre = async (locator) => {
      await locator.hover()
      const { x, y, width, height } = await locator.boundingBox()
      return { x: x + width / 2, y: y + height / 2 }
    }
    const unsaved = page.getByRole('img', { name: 'unsaved' })
    return {
      page,
      errors,
      box,
      press,
      unsaved,
      notice: () => page.getByRole('status', { name: 'Notice' }).textContent(),
      selected: () => page.locator('.selected .box').evaluateAll((all) => all.map((each) => each.dataset.node).sort()),
      button: (label) => page.getByRole('button', { name: label, exact: true }),
      answer: async (text) => {
        await page.keyboard.type(text)
        await press('Enter')
      },
      /** To a locator or to a point of the window. */
      drag: async (from, to) => {
        const end = to.x ? to : await centre(to)
        const start = await centre(from)
        await page.mouse.down()
        await page.mouse.move(start.x + 6, start.y)
        await page.mouse.move(end.x, end.y, { steps: 6 })
        await page.mouse.up()
      },
      save: async (saved = name) => {
        await press('Control+s')
        await soon(() => unsaved.count()).toBe(0)
        return JSON.parse(editor.read(`${saved}.tree.json`))
      },
    }
  }

  test('a tree is built from an empty canvas with the mouse, and opens again', async () => {
    const { page, errors, box, button, answer, drag, save, notice } = await open('enemy')
    const entry = (name) => page.getByRole('region', { name: 'Palette' }).getByRole('button', { name, exact: true })
    await button('New tree').click()
    await answer('enemy')
    expect(await page.getByRole('dialog').textContent()).toContain('There is a tree named "enemy" already.')
    await page.getByRole('dialog').getByRole('textbox').fill('')
    await answer('scout')

    await entry('selector').dragTo(page.locator('.react-flow__pane'))
    await entry('invert').dragTo(box('selector'))
    await entry('seesAnyone').click()
    await entry('succeed').dragTo(page.locator('.react-flow__pane'), { targetPosition: { x: 500, y: 560 } })
    expect(await box('succeed').getAttribute('aria-label')).toContain('not reached')
    await drag(box('invert').locator('.source'), box('succeed'))
    expect(await notice()).toContain('"invert" takes only 1 child')
    await drag(box('selector').locator('.target'), box('invert'))
    expect(await notice()).toContain('That would make a cycle')
    await drag(box('selector').locator('.source'), box('succeed').locator('.target'))
    await drag(box('selector').locator('.source'), { x: 700, y: 180 })
    await answer('roam')

    const saved = await save('scout')
    expect([saved.root, shapeOf(saved)]).toEqual(['selector', 'selector(invert(seesAnyone) succeed roam)'])
    await page.reload()
    expect(await box('roam').locator('.box-order').textContent()).toBe('3')
    expect(errors).toEqual([])
  })

  test('a decorator dropped on a leaf wraps it, and a loose box dropped on a parent joins it', async () => {
    const { page, errors, box, button, drag, press, save } = await open('drops', sample('drops'))
    const invert = page.getByRole('region', { name: 'Palette' }).getByRole('button', { name: 'invert', exact: true })
    const isInView = async () => (await invert.boundingBox()).y < 740
    expect(await isInView()).toBe(false)
    await button('Go to Decorators').click()
    expect(await isInView()).toBe(true)
    await invert.dragTo(box('one'))
    await box('two').click()
    await press('x', 'f')
    await drag(box('two'), box('top'))
    expect(shapeOf(await save())).toBe('top(gate(run) steps(invert(one)) two)')
    expect(errors).toEqual([])
  })

  test('the keyboard alone builds, rearranges and undoes', async () => {
    const { page, errors, press, answer, save, selected, box } = await open('keys', sample('keys'))
    await press('ArrowRight', 'ArrowRight', 'ArrowDown', 'Control+ArrowUp', 'a')
    await answer('wait')
    await press('Enter')
    await page.keyboard.type('a new label')
    await press('Backspace', 'Enter', 'Escape', 'w')
    await answer('invert')
    await press('Control+ArrowLeft', 'Control+d')
    expect(shapeOf(await save())).toBe('top(steps(one two) invert(wait) invert2(wait2) gate(run))')
    expect(await box('wait2').locator('.box-title').textContent()).toBe('a new labe')

    await press('m')
    await answer('steps')
    await press('Shift+Delete', 'Control+f')
    await answer('alarm')
    expect(await selected()).toEqual(['gate'])
    await press('Shift+ArrowUp', 'Delete')
    expect(shapeOf(await save())).toBe('top(steps(one two wait2))')

    await press(...Array(9).fill('Control+z'))
    expect(await save()).toEqual(sample('keys'))
    await press('Control+Shift+z', '?')
    expect(await page.getByRole('dialog').textContent()).toContain('Run earlier')
    await press('Escape')
    expect(shapeOf(await save())).toBe('top(steps(one two) gate(run))')
    expect(errors).toEqual([])
  })

  test('a param changes one line, and a drag writes one position and no priority', async () => {
    const before = gameTrees()['enemy.tree.json'].replace('"enemy"', '"tuned"')
    const { page, box, drag, save, press } = await open('tuned', before)
    await box('recover').click()
    await page.getByRole('tabpanel').getByLabel('seconds', { exact: true }).fill('0.75')
    await save()
    const tuned = before.replace('"seconds": 0.5', '"seconds": 0.75')
    expect(editor.read('tuned.tree.json')).toBe(tuned)

    await drag(box('hurt'), { x: 420, y: 690 })
    expect((await box('runAway').boundingBox()).y).toBeGreaterThan((await box('patrolling').boundingBox()).y)
    const saved = await save()
    expect(saved.nodes.filter(({ position }) => position).map(({ id }) => id)).toEqual(['hurt'])
    expect(shapeOf(saved)).toBe(shapeOf(JSON.parse(before)))
    await press('l')
    await save()
    expect(editor.read('tuned.tree.json')).toBe(tuned)
  })

  test('selections go through the clipboard into another tree, with their keys', async () => {
    editor.write('target.tree.json', treeOf('target', [['all', 'sequence']]))
    const { page, box, press, save, selected, unsaved } = await open('source', sample('source'))
    const [first, last] = [await box('one').boundingBox(), await box('two').boundingBox()]
    await page.keyboard.down('Shift')
    await page.mouse.move(last.x + last.width + 20, last.y + last.height + 20)
    await page.mouse.down()
    await page.mouse.move(first.x + 40, first.y + 20, { steps: 4 })
    await page.mouse.up()
    await page.keyboard.up('Shift')
    await box('gate').click({ modifiers: ['Control'] })
    expect(await selected()).toEqual(['gate', 'one', 'two'])
    await press('Control+x')
    await page.getByTitle('target.tree.json').click()
    await box('all').click()
    await press('Control+v')
    await press('Escape')
    await box('two').click({ button: 'right' })
    await page.getByRole('menuitem', { name: 'Copy' }).click()
    await press('Control+v')
    expect(await unsaved.count()).toBe(2)

    const target = await save('target')
    expect([shapeOf(target), target.blackboard]).toEqual(['all(gate(run) one two two2)', { alarm: { type: 'bool' } }])
    expect(shapeOf(JSON.parse(editor.read('source.tree.json')))).toBe('top(steps)')
  })

  test('a branch collapses, is extracted, opened and left again', async () => {
    const { page, box, button, answer, save, selected } = await open('whole', sample('whole'))
    await box('steps').hover()
    await box('steps').getByRole('button', { name: 'Collapse' }).click()
    expect([await box('one').count(), await box('steps').getByRole('button').first().textContent()]).toEqual([0, '+2'])
    await box('steps').click({ button: 'right' })
    await page.getByRole('menuitem', { name: 'Extract' }).click()
    await answer('part')
    await box('steps').dblclick()
    await box('one').waitFor()
    expect(page.url()).toContain('#file=part.tree.json')
    await button('Go back').click()
    await soon(selected).toEqual(['steps'])
    expect(shapeOf(await save())).toBe('top(gate(run) steps)')
    expect(shapeOf(JSON.parse(editor.read('part.tree.json')))).toBe('steps(one two)')
  })

  test('problems show on their nodes and in a list, and any text stays text', async () => {
    const odd = '"] <img src=x>'
    const content = treeOf('faulty', [
      ['__proto__', 'sequence', ['gone']],
      [odd, 'wait'],
    ])
    const { page, errors, box, button, drag, save, selected } = await open('faulty', content)
    await button('Repair links').click()
    await drag(box('__proto__').locator('.source'), box(odd).locator('.target'))
    await box('__proto__').click()
    await page.getByRole('list', { name: 'Problems' }).getByRole('button', { name: 'seconds' }).click()
    expect(await selected()).toEqual([odd])
    expect(await box(odd).getAttribute('data-severity')).toBe('error')
    expect(await box(odd).locator('.box-title').textContent()).toBe(odd)
    expect(shapeOf(await save())).toBe(`__proto__(${odd})`)
    expect(errors).toEqual([])
  })

  test('a file that cannot be read shows its line, and opens once it is mended', async () => {
    const { page, box } = await open('torn', '{\n  "name": "torn"\n  "root": "top"\n}')
    expect(await page.locator('.mending li').textContent()).toMatch(/^Line 2, column 17: A comma is missing/)
    expect(await page.locator('.mending mark').evaluate((mark) => mark.parentElement.textContent)).toMatch(
      /^\n  "root"/,
    )
    editor.write('torn.tree.json', sample('torn'))
    await box('gate').waitFor()
  })

  test('nothing is lost to a change on disk, or to closing the page', async () => {
    const { page, box, button, press, save, unsaved } = await open('shared', sample('shared'))
    const theirs = (id) =>
      editor.write('shared.tree.json', JSON.stringify(sample('shared')).replaceAll('"two"', `"${id}"`))
    theirs('three')
    await box('three').click()
    await press('Delete')
    theirs('four')
    await button('Take theirs').click()
    await box('four').waitFor()
    expect(await unsaved.count()).toBe(0)
    // The edits come back, and their conflict with them.
    await press('Control+z')
    await button('Keep mine').click()
    theirs('five')
    await button('Keep mine').waitFor()
    await press('Control+s')
    await page.getByText('Not saved').waitFor()
    expect(shapeOf(JSON.parse(editor.read('shared.tree.json')))).toBe('top(gate(run) steps(one five))')

    const asked = page.waitForEvent('dialog')
    await page.evaluate(() => void setTimeout(() => location.reload()))
    expect((await asked).type()).toBe('beforeunload')
    await (await asked).dismiss()
    await button('Keep mine').click()
    expect(shapeOf(await save())).toBe('top(gate(run) steps(one))')
  })

  test('a failed save says why, and its text can be downloaded', async () => {
    const { page, box, button, press, unsaved } = await open('kept', sample('kept'))
    await box('two').click()
    await editor.stop()
    try {
      await press('Delete', 'Control+s')
      await page.getByRole('alert').filter({ hasText: 'kept.tree.json was not saved. ' }).waitFor()
      const [download] = await Promise.all([page.waitForEvent('download'), button('Download').click()])
      await download.saveAs(editor.path('downloaded.json'))
      expect([shapeOf(JSON.parse(editor.read('downloaded.json'))), await unsaved.count()]).toEqual([
        'top(gate(run) steps(one))',
        1,
      ])
    } finally {
      await editor.restart()
    }
    await button('Try again').click()
    await soon(() => unsaved.count()).toBe(0)
  })

  test('work that was saved to no disk is asked about until it is downloaded', async () => {
    const { page, box, button, press, save, notice } = await open('afloat', sample('afloat'))
    await page.route(`**/${ROUTES.workspace}`, async (route) => {
      const { content, revision } = await (await route.fetch()).json()
      await route.fulfill({ json: { revision, content: { ...content, isOnDisk: false } } })
    })
    await page.reload()
    const wouldAsk = () => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })))
    await box('two').click()
    expect(await wouldAsk()).toBe(false)
    await press('Delete')
    await save()
    expect([await notice(), await wouldAsk()]).toEqual([expect.stringContaining('Download to keep'), true])
    await Promise.all([page.waitForEvent('download'), button('Download').click()])
    expect(await wouldAsk()).toBe(false)
  })

  test('of 500 nodes only those in view are drawn, and an edit redraws one', async () => {
    const nodes = Array.from({ length: 500 }, (_, index) => {
      const children = [1, 2, 3, 4].map((each) => index * 4 + each).filter((each) => each < 500)
      return children.length > 0
        ? [`n${index}`, 'sequence', children.map((each) => `n${each}`)]
        : [`n${index}`, 'wait', undefined, { params: { seconds: 1 } }]
    })
    const { page, box, press, answer } = await open('large', treeOf('large', nodes))
    await press('Control+f')
    await answer('n499')
    await box('n499').click()
    expect(await page.locator('.box').count()).toBeLessThan(100)
    const touched = await page.evaluateHandle(() => {
      const ids = new Set()
      const note = ({ target }) =>
        ids.add(target.parentElement.closest('.react-flow__node')?.dataset.id ?? target.dataset.id)
      new MutationObserver((records) => records.forEach(note)).observe(
        document.querySelector('.react-flow__viewport'),
        { subtree: true, childList: true, attributes: true, characterData: true },
      )
      return ids
    })
    await page.getByRole('tabpanel').getByLabel('seconds', { exact: true }).fill('7')
    await box('n499').getByText('7 s').waitFor()
    expect(await touched.evaluate((ids) => [...ids])).toEqual(['n499'])

    await press('Enter', 'Escape', 'Shift+Space')
    await soon(() => page.locator('.box').count()).toBe(5)
  })
})
