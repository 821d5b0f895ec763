import { readFileSync } from 'node:fs'
import { parseTree } from 'hordetree'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { hasBrowser, launchBrowser } from '../support/browser.ts'
import { controlsOf, poll } from '../support/debugger-controls.ts'
import { treeText, viteProject } from '../support/vite-project.ts'

const TREE = 'trees/walker.tree.json'
const FILES = {
  'index.html': `<link rel="icon" href="data:,"><canvas width="300" height="300" style="margin: 40px"></canvas>
    <script type="module" src="/src/main.ts"></script>`,
  'src/nodes.ts': `import { action, condition, RUNNING } from 'hordetree'
    const optional = (type) => ({ type, optional: true })
    export const nodes = {
      isIn: condition({ params: { area: { type: 'string' } }, test: () => true }),
      walk: action({ tick: () => RUNNING, params: {
        goal: optional('point'), offset: optional('point'), area: optional('string'), team: optional('integer'),
        stops: { ...optional('list'), of: { type: 'vec2' } },
      } }),
    }`,
  'src/main.ts': `import { addEntity, createWorld } from 'bitecs'
    import { addBehavior, compileTree, createBehaviorSystem, readBlackboard } from 'hordetree'
    import { connectEditor } from 'hordetree/debug'
    import walker from '../${TREE}'
    import { nodes } from './nodes'
    const world = createWorld()
    createBehaviorSystem(world)
    const eid = addEntity(world)
    addBehavior(world, eid, compileTree(walker, { nodes }))
    const canvas = document.querySelector('canvas')
    const game = (globalThis.game = { presses: 0, home: () => ({ ...readBlackboard(world, eid).home }) })
    for (const type of ['pointerdown', 'pointerup', 'click']) canvas.addEventListener(type, () => game.presses++)
    const pointAt = (x, z) => (x > 250 ? undefined : { x: x / 10, y: z > 250 ? NaN : 7, z: z / 10 })
    connectEditor(world, { picking: { canvas, pointAt, up: 'y' }, suggestions: { area: ['mud', 'road'], team: [0, 1] } })`,
  [TREE]: treeText(
    'walker',
    [
      { id: 'gate', type: 'guard', params: { when: 'true' }, children: ['go'] },
      { id: 'go', type: 'walk' },
    ],
    { blackboard: { home: { type: 'vec2' } } },
  ),
}

describe.skipIf(!hasBrowser)('the editor beside a game that helps its fields', { timeout: 120_000 }, () => {
  let browser
  beforeAll(async () => void (browser = await launchBrowser()))
  afterAll(() => browser?.close())

  async function open() {
    const project = viteProject({}, FILES)
    const { url } = await project.serve()
    const page = await browser.newPage({ viewport: { width: 1600, height: 900 } })
    onTestFinished(() => page.close())
    await page.goto(url)
    await page.getByRole('button', { name: 'Edit the trees' }).click()
    const editor = controlsOf(page.frameLocator('iframe'))
    await poll(editor.state).toBe('Live')
    await editor.select('go')
    const hint = page.getByText('Esc cancels')
    return {
      ...editor,
      editor,
      project,
      page,
      hint,
      bar: editor.find.getByRole('status', { name: 'Picking' }),
      field: (name) => editor.find.getByRole('tabpanel').getByLabel(name, { exact: true }),
      pick: async (name) => (await editor.button(`Pick ${name} in the game`).click(), hint.waitFor()),
      click: (x, y, options) => page.locator('canvas').click({ position: { x, y }, ...options }),
      saved: () => parseTree(readFileSync(project.path(TREE), 'utf8')),
    }
  }

  test('points, routes, defaults and live keys are picked by clicks that the game does not get', async () => {
    const { page, pick, click, button, field, tab, editor, saved, bar, hint } = await open()
    expect(await button('Pick offset in the game').count()).toBe(0)
    await pick('goal')
    await click(280, 10)
    await click(100, 50)
    await bar.waitFor({ state: 'detached' })

    await pick('stops')
    const [label, canvas] = [await hint.boundingBox(), await page.locator('canvas').boundingBox()]
    expect([label.x - canvas.x, canvas.width - label.width]).toEqual([8, 16])
    await click(10, 20)
    await click(30, 40)
    await page.keyboard.press('Enter')
    await field('stops 2 x').waitFor()
    await pick('stops')
    await click(50, 60)
    await click(70, 80)
    await click(90, 100, { clickCount: 2 })
    await poll(() => field('stops 3 y').inputValue()).toBe('10')
    await button(/^Undo/).click()

    await tab('Blackboard')
    await button(/^home /).click()
    await pick('Default')
    await click(120, 130)
    await bar.waitFor({ state: 'detached' })
    await button('Save').click()
    await poll(() => saved().blackboard.home.default).toEqual([12, 13])
    expect(saved().nodes[1].params).toEqual({
      goal: [10, 7, 5],
      stops: [
        [1, 2],
        [3, 4],
      ],
    })

    await tab('Agent')
    await editor.watch(1)
    await pick('home')
    await click(200, 210)
    await poll(() => page.evaluate(() => game.home())).toEqual({ x: 20, y: 21 })
    expect([await hint.count(), await page.evaluate(() => game.presses)]).toEqual([0, 0])
    await click(10, 10)
    expect(await page.evaluate(() => game.presses)).toBe(3)
  })

  test('picking ends with nothing changed on Escape in either page, a bad point, or leaving the field', async () => {
    const { page, pick, click, button, box, bar, hint, alert } = await open()
    const endings = [
      () => button('Pick stops in the game').press('Escape'),
      () => page.locator('body').dispatchEvent('keydown', { key: 'Escape' }),
      () => button('Cancel').click(),
      async () => (await click(10, 280), poll(alert).toContain('pointAt gave (1, NaN, 28), which is no point')),
      () => box('gate').click(),
    ]
    for (const end of endings) {
      await pick('stops')
      await click(10, 20)
      await end()
      for (const sign of [bar, hint]) await sign.waitFor({ state: 'detached' })
    }
    expect(await button(/^Undo/).isDisabled()).toBe(true)
    await box('go').click()
    await pick('goal')
    await page.locator('iframe').evaluate((frame) => frame.remove())
    await hint.waitFor({ state: 'detached' })
  })

  test("the game's areas and teams are offered in fields and in expressions", async () => {
    const { field, editor, find } = await open()
    const offered = (name) => field(name).evaluate(({ list }) => Array.from(list?.options ?? [], ({ value }) => value))
    await poll(() => offered('area')).toEqual(['mud', 'road'])
    expect(await offered('team')).toEqual(['0', '1'])
    await editor.select('gate')
    await field('when').fill("isIn('")
    await poll(() => find.getByRole('listbox').getByRole('option').allTextContents()).toEqual([
      "'mud' value",
      "'road' value",
    ])
  })

  test('a file that breaks under the game is mended as text, and keeps its mark and line endings', async () => {
    const { project, find, button, box, page } = await open()
    const sound = `\uFEFF${JSON.stringify(parseTree(FILES[TREE]), null, 2).replaceAll('\n', '\r\n')}`
    project.write(TREE, sound.replace('"walker",', '"walker"'))
    const text = find.getByLabel(`Text of ${TREE}`)
    await poll(() => find.getByRole('list', { name: 'Faults' }).textContent()).toContain('A comma is missing')
    await text.evaluate(
      (area) => (area.focus(), (area.selectionStart = area.selectionEnd = area.value.indexOf('walker') + 7)),
    )
    await page.keyboard.type(',')
    await button('Save and show the tree').click()
    await box('go').waitFor()
    expect(readFileSync(project.path(TREE), 'utf8')).toBe(sound)
  })
})
