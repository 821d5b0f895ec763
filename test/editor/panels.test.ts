import { pathToFileURL } from 'node:url'
import { parseTree } from 'hordetree'
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest'
import { hasBrowser, launchBrowser } from '../support/browser.ts'
import { ROOT } from '../support/commands.ts'
import { startEditor } from '../support/editor.ts'

const NODES = `
import { action, condition, service, SUCCESS } from '${pathToFileURL(`${ROOT}dist/src/index.js`).href}'
const tick = () => SUCCESS
export const nodes = {
  canSee: condition({ params: { target: { type: 'entity' } }, test: () => true }),
  scan: service({ run() {} }),
  walk: action({ tick, params: {
    speed: { type: 'number', min: 0, default: 3, description: 'Metres a second.' },
    turn: { type: 'number', optional: true },
    to: { type: 'vec3' },
  } }),
  run: action({ tick, params: { speed: { type: 'number', default: 6 }, to: { type: 'entity' } } }),
  cast: action({ tick, params: {
    at: { type: 'entity' },
    data: { type: 'object', optional: true },
    loud: { type: 'boolean', default: false },
    school: { type: 'enum', values: ['fire', 'ice'] },
    shout: { type: 'string', default: 'Ha' },
    sound: { type: 'asset', kind: 'sound' },
    spread: { type: 'vec2', default: { x: 1, y: 2 } },
    waves: { type: 'list', of: { type: 'record', fields: {
      count: { type: 'integer', or: ['all'] },
      gaps: { type: 'list', of: { type: 'number' }, default: [] },
    } } },
  } }),
}`

const MAIN = `{
  "version": 1,
  "name": "main",
  "root": "top",
  "blackboard": {
    "alarm": { "type": "bool", "scope": "shared" },
    "foe": { "type": "entity" },
    // Out of a hundred.
    "health": { "type": "f32", "default": 100 },
    "home": { "type": "vec3" },
    "mood": { "type": "enum", "values": ["calm", "angry"] }
  },
  "nodes": [
    { "id": "top", "type": "utilitySelector", "params": { "scores": ["100 - health", 2, 3, 4] }, "children": ["hurt", "go", "spell", "help"] },
    { "id": "hurt", "type": "guard", "params": { "when": "health < 30 && mood == 'calm'" }, "children": ["nap"] },
    // Long enough to heal.
    { "id": "nap", "type": "wait", "params": { "seconds": 12 } },
    { "id": "go", "type": "walk", "params": { "to": { "x": 1, "y": 0, "z": 2 }, "speed": 4 } },
    { "id": "spell", "type": "cast" },
    { "id": "help", "type": "subtree", "params": { "tree": "aid", "amount": { "key": "health" } } },
    { "id": "odd", "type": "mystery", "params": { "deep": { "list": [1, { "key": "health" }] } } },
    { "id": "loose", "type": "wait", "params": { "seconds": 1, "secnods": [5] } }
  ]
}
`

const AID = `{
  "version": 1,
  "name": "aid",
  "root": "ask",
  "blackboard": {
    "alarm": { "type": "bool", "scope": "shared" },
    "amount": { "type": "f32", "default": 7 }
  },
  "nodes": [{ "id": "ask", "type": "check", "params": { "when": "alarm && amount > 0" } }]
}
`

const PATIENCE = { timeout: 20_000 }

describe.skipIf(!hasBrowser)('the panels', () => {
  let browser, editor, page
  const errors = []

  beforeAll(async () => {
    const files = { 'nodes.mjs': NODES, 'main.tree.json': MAIN, 'aid.tree.json': AID }
    ;[browser, editor] = await Promise.all([launchBrowser(), startEditor(files, { nodes: 'nodes.mjs' })])
  })
  afterAll(() => Promise.all([browser?.close(), editor?.close()]))
  afterEach(async () => {
    await page.close()
    if (errors.length > 0) throw new Error(`The page threw: ${errors.splice(0).join('\n')}`)
  })

  const field = (label) =>
    page.locator('.form').getByLabel(label, { exact: true }).and(page.locator('input, select, textarea'))
  const button = (name) => page.locator('.form').getByRole('button', { name, exact: typeof name === 'string' })
  const select = (id, options) => page.locator(`.react-flow__node[data-id="${id}"]`).click(options)
  const choose = (label, option) => field(label).selectOption({ label: option })
  const options = (label) => field(label).locator('option:enabled').allTextContents()
  const valueOf = (label) => expect.poll(() => field(label).inputValue(), PATIENCE)
  /** All that is said under a field. */
  const notesOf = (label) =>
    expect.poll(() => field(label).evaluate((box) => box.closest('.form-field').innerText), PATIENCE)
  const showTab = (name) => page.getByRole('tab', { name }).click()
  const openKey = async (name) => {
    await showTab('Blackboard')
    await button(new RegExp(`^${name} `)).click()
  }
  const undo = () => page.getByRole('button', { name: 'Undo' }).click()
  async function retype(label, text) {
    await field(label).focus()
    await page.keyboard.press('Control+a')
    await page.keyboard.type(text)
  }

  async function open(id, main = MAIN) {
    editor.write('main.tree.json', main)
    editor.write('aid.tree.json', AID)
    page = await browser.newPage({ viewport: { width: 1366, height: 768 } })
    page.setDefaultTimeout(PATIENCE.timeout)
    page.on('pageerror', (error) => errors.push(error.message))
    await page.goto(`${editor.url}#file=main.tree.json`)
    await (id ? select(id) : field('Tree name').waitFor())
  }

  /** Presses Ctrl+S wherever the focus is, and waits until each of these files has changed. */
  async function save(...names) {
    const files = (names.length > 0 ? names : ['main']).map((name) => `${name}.tree.json`)
    const before = files.map(editor.read)
    await page.keyboard.press('Control+s')
    await expect.poll(() => files.every((file, at) => editor.read(file) !== before[at]), PATIENCE).toBe(true)
    return files.map(editor.read)
  }
  const saved = async () => parseTree((await save())[0])
  const savedNode = async (id) => (await saved()).nodes.find((node) => node.id === id)

  test('numbers stay as they are typed, and the file gets only what can be read', async () => {
    await open('go')
    await field('turn').focus()
    let typed = ''
    for (const character of '-1.50') {
      await page.keyboard.type(character)
      await valueOf('turn').toBe((typed += character))
    }
    await page.keyboard.press('Home')
    await page.keyboard.press('ArrowRight')
    await page.keyboard.type('23')
    await valueOf('turn').toBe('-231.50')
    await retype('to y', '1,5')
    await retype('speed', '7x')
    await notesOf('speed').toContain('Type a number.')
    expect((await savedNode('go')).params).toEqual({ turn: -231.5, to: { x: 1, y: 1.5, z: 2 }, speed: 4 })

    await select('nap')
    await showTab('Blackboard')
    await showTab('Inspector')
    await select('go')
    await valueOf('speed').toBe('7x')
    await field('speed').press('Escape')
    await valueOf('speed').toBe('4')
    await retype('speed', '1,000')
    await notesOf('speed').toContain('Write 1000 or 1.000.')
    await retype('speed', '-2')
    await notesOf('speed').toContain('must be a number of at least 0, not -2')
    await field('speed').fill('')
    expect(await field('speed').getAttribute('placeholder')).toBe('3 (default)')
    await field('speed').press('ArrowUp')
    await valueOf('speed').toBe('4')
    await button('Reset speed to 3').click()
    expect(await savedNode('go')).not.toHaveProperty('params.speed')
  })

  test('a visit to a field is one step of undo, which the field follows', async () => {
    await open('nap')
    await retype('seconds', '345')
    await retype('Label', 'Have a nap')
    await field('seconds').focus()
    await page.keyboard.press('End')
    await page.keyboard.type('.25')
    await undo()
    await valueOf('seconds').toBe('345')
    await undo()
    await valueOf('Label').toBe('')
    await undo()
    await valueOf('seconds').toBe('12')

    await retype('Id', 'doze')
    await page.keyboard.press('Enter')
    await page.keyboard.press('Control+z')
    await valueOf('Id').toBe('nap')
    expect(await page.locator('.react-flow__node[data-id="nap"]').count()).toBe(1)
  })

  test('a new id is kept on Ctrl+S, Enter or a click elsewhere, and one that is taken is refused', async () => {
    await open('nap')
    await retype('Id', 'go')
    await notesOf('Id').toContain('There is a node with the id "go" already.')
    await page.keyboard.type('ToSleep')
    expect(await save()).toEqual([MAIN.replaceAll('"nap"', '"goToSleep"')])

    await page.keyboard.type('Now')
    await page.keyboard.press('Enter')
    await page.keyboard.type('!')
    await select('top')
    await valueOf('Id').toBe('top')
    await retype('Id', '__proto__')
    expect(await save()).toEqual([MAIN.replaceAll('"nap"', '"goToSleepNow!"').replaceAll('"top"', '"__proto__"')])
  })

  test('every kind of param can be filled in without JSON', async () => {
    await open('spell')
    await notesOf('at').toMatch(/required.*Choose a key/s)
    expect(await options('at')).toEqual(['foe (entity)'])
    await choose('at', 'foe (entity)')
    await button('New key for data').click()
    await page.keyboard.press('Enter')
    await choose('loud', 'true')
    await choose('school', 'ice')
    await retype('shout', '<b>Boo</b>')
    await retype('sound', 'crack')
    await retype('spread y', '5')
    for (const index of [1, 2]) {
      await button('Add to waves').click()
      await retype(`waves ${index} count`, index === 1 ? '2.5' : 'all')
    }
    await notesOf('waves 1 count').toContain('a whole number, not 2.5')
    await notesOf('waves 2 count').not.toContain('must')
    await retype('waves 1 count', '2')
    await button('Add to waves 2 gaps').click()
    await button('Add to waves 2 gaps').click()
    await button('Take waves 2 gaps 2 from a key').click()
    await choose('waves 2 gaps 2', 'health (f32)')
    await button('Remove waves 2 gaps 1').click()
    await button('Move waves 2 up').click()

    const document = await saved()
    expect(document.blackboard.data).toEqual({ type: 'object' })
    expect(document.nodes[4].params).toEqual({
      at: { key: 'foe' },
      data: { key: 'data' },
      loud: true,
      school: 'ice',
      shout: '<b>Boo</b>',
      sound: 'crack',
      spread: [1, 5],
      waves: [{ count: 'all', gaps: [{ key: 'health' }] }, { count: 2 }],
    })
    expect(await page.locator('.form .form-error').count()).toBe(0)
    const unnamed = (await page.locator('.form').ariaSnapshot()).match(/- (textbox|combobox|button|checkbox)(?! ")/g)
    expect(unnamed).toBeNull()
  })

  test('a literal becomes a new key with its value, in one step, and can come back', async () => {
    await open('go')
    await button('Take speed from a key').click()
    expect(await options('speed')).toEqual(['health (f32)'])
    await button('New key for speed').click()
    await page.keyboard.type('my pace')
    await notesOf('speed').toContain('use only letters, digits and _')
    await retype('Name of the new key', 'pace')
    await page.keyboard.press('Enter')
    const document = await saved()
    expect([document.blackboard.pace, document.nodes[3].params.speed]).toEqual([
      { type: 'f32', default: 4 },
      { key: 'pace' },
    ])
    await button('Take speed from a key').click()
    await valueOf('speed').toBe('4')
    await undo()
    await undo()
    await valueOf('speed').toBe('4')
    expect(await save()).toEqual([MAIN])
  })

  test('expressions are checked and completed as they are typed', async () => {
    await open('hurt')
    await retype('when', 'health')
    await notesOf('when').toContain('Expected true or false')
    for (const text of [
      ' > ho',
      'Enter',
      '.',
      'ArrowUp',
      'Enter',
      ' and',
      'Enter',
      'mood == ',
      'ArrowDown',
      'ArrowDown',
      'Enter',
      ' && see',
      'Enter',
      'f',
      'Enter',
    ])
      await (/^[A-Z]/.test(text) ? page.keyboard.press(text) : page.keyboard.type(text))
    await valueOf('when').toBe("health > home.z && mood == 'angry' && canSee(foe)")
    expect(await field('when').getAttribute('aria-invalid')).toBe('false')

    await retype('when', 'ammo > 0')
    await notesOf('when').toContain('The blackboard has no key "ammo".')
    await button('New key "ammo"…').click()
    await choose('Type of the new key', 'i32: whole number')
    await button('Create key').click()
    await notesOf('when').not.toContain('no key')
    expect((await saved()).blackboard.ammo).toEqual({ type: 'i32' })

    await select('top')
    await retype('scores 2', 'alarm')
    await notesOf('scores 2').toMatch(/2\. go.*Expected a number/s)
    await notesOf('scores 1').not.toContain('Expected')
  })

  test('what no description covers is checked, shown as JSON and kept', async () => {
    await open('loose')
    await notesOf('secnods').toContain('There is no param "secnods".')
    await retype('seconds', '2')
    await select('odd')
    await valueOf('deep').toBe('{"list":[1,{"key":"health"}]}')
    await retype('deep', '{ "list": [')
    await notesOf('deep').toContain('A closing ] is missing.')
    await select('loose')
    await select('odd')
    await field('deep').focus()
    await page.keyboard.press('End')
    await page.keyboard.type('2] }')
    expect((await saved()).nodes.slice(6).map(({ params }) => params)).toEqual([
      { deep: { list: [2] } },
      { seconds: 2, secnods: [5] },
    ])
  })

  test('another type keeps the params that fit, and passing through one loses nothing', async () => {
    await open('go')
    await choose('Type', 'fail')
    await choose('Type', 'run')
    await notesOf('Type').toContain('no place for "to"')
    expect(await savedNode('go')).toEqual({ id: 'go', type: 'run', params: { speed: 4 } })
    await choose('Type', 'walk')
    expect(await saved()).toEqual(parseTree(MAIN))
    await select('top')
    expect(await options('Type')).toContain('sequence')
    expect(await options('Type')).not.toContain('guard')
  })

  test("a switch's cases are chosen from its key's values", async () => {
    await open('top')
    await choose('Type', 'switch')
    expect(await options('key')).toEqual(['alarm (bool)', 'mood (enum)'])
    await choose('key', 'mood (enum)')
    await button('Add to cases').click()
    for (const index of [4, 3]) await button(`Remove cases ${index}`).click()
    expect(await options('cases 2')).toEqual(['calm', 'angry'])
    expect((await savedNode('top')).params).toEqual({ key: 'mood', cases: ['calm', 'angry'] })
    await notesOf('cases 1').toContain('1. hurt')
    expect(await page.getByRole('group', { name: 'cases' }).innerText()).toContain('There are 2 cases and 4 children.')
  })

  test('values of the wrong shape are shown, and left as they are', async () => {
    const junk = [null, '', 7, true, [null, {}], { key: 'gone' }, { key: 5 }, { x: 1 }]
    const names = ['at', 'loud', 'school', 'shout', 'sound', 'spread', 'waves', 'key', 'cases', 'value', 'tree']
    const nodes = junk.flatMap((value, index) =>
      ['cast', 'switch', 'set', 'subtree'].map((type) => ({
        id: `${type}${index}`,
        type,
        params: Object.fromEntries(names.map((name) => [name, value])),
      })),
    )
    const blackboard = Object.fromEntries(
      junk.map((value, index) => [
        `k${index}`,
        {
          type: ['vec2', 'enum', 'entity', 'what'][index % 4],
          scope: value,
          default: value,
          description: value,
          sync: value,
        },
      ]),
    )
    await open(
      undefined,
      JSON.stringify({ version: 1, name: 'main', description: {}, root: 'cast0', blackboard, nodes }),
    )
    for (const { id } of nodes) {
      await page.locator(`.react-flow__node[data-id="${id}"]`).dispatchEvent('click')
      await valueOf('Id').toBe(id)
      if (id === 'cast7') await valueOf('spread').toBe('{"x":1}')
    }
    for (const name of Object.keys(blackboard)) {
      await openKey(name)
      await valueOf('Name').toBe(name)
    }
    expect(await page.getByRole('button', { name: 'Undo' }).isDisabled()).toBe(true)
  })

  test('a child moves by keyboard, with its score', async () => {
    await open('top')
    await button('Move hurt down').press('Enter')
    await page.keyboard.press('Space')
    expect(await savedNode('top')).toMatchObject({
      children: ['go', 'spell', 'hurt', 'help'],
      params: { scores: [2, 3, '100 - health', 4] },
    })
  })

  test('several nodes are edited together', async () => {
    await open('nap')
    await select('loose', { modifiers: ['Shift'] })
    expect(await field('seconds').getAttribute('placeholder')).toBe('Differs')
    await retype('seconds', '3x')
    await retype('upTo', '40')
    const seconds = ({ nodes }) => [nodes[2].params, nodes[7].params].map(({ seconds, upTo }) => [seconds, upTo])
    expect(seconds(await saved())).toEqual([
      [12, 40],
      [1, 40],
    ])
    await retype('seconds', '30')
    expect(seconds(await saved())).toEqual([
      [30, 40],
      [30, 40],
    ])
  })

  test("a subtree node shows its tree's keys, opens it, and follows its renamings", async () => {
    await open('help')
    expect(await options('tree')).toEqual(['aid'])
    expect(await options('amount')).toEqual(['health (f32)'])
    await choose('alarm', 'true')
    await button(/^Open aid/).click()
    await retype('Tree name', 'main')
    await notesOf('Tree name').toContain('There is a tree named "main" already.')
    await retype('Tree name', 'firstAid')
    await openKey('amount')
    await retype('Name', 'dose')
    const [main, aid] = await save('main', 'aid')
    expect(aid).toBe(AID.replace('"aid"', '"firstAid"').replaceAll('amount', 'dose'))
    expect(parseTree(main).nodes[5].params).toEqual({ tree: 'firstAid', alarm: true, dose: { key: 'health' } })
  })

  test('renaming a key or a value changes its uses and nothing else in the files', async () => {
    await open()
    await openKey('health')
    await retype('Name', 'home')
    await notesOf('Name').toContain('There is a key named "home" already.')
    await retype('Name', 'constructor')
    await openKey('mood')
    await retype('Value 1', 'idle')
    await openKey('alarm')
    await retype('Name', 'siren')
    const renamed = (text) =>
      text.replaceAll('health', 'constructor').replaceAll('calm', 'idle').replaceAll('alarm', 'siren')
    expect(await save('main', 'aid')).toEqual([MAIN, AID].map(renamed))
    for (let step = 0; step < 3; step++) await undo()
    expect(await save('main', 'aid')).toEqual([MAIN, AID])
  })

  test('a key is added and described', async () => {
    await open()
    await showTab('Blackboard')
    await retype('Name of a new key', '__proto__')
    await page.keyboard.press('Enter')
    await retype('Default', '2.5')
    await choose('Type', 'enum: one of a list')
    await retype('A new value', 'third')
    await page.keyboard.press('Enter')
    await button('Remove first').click()
    await choose('Default', 'third')
    await choose('Scope', 'group: one for each group')
    await retype('Description', 'Whose turn it is')
    await field('Sync to clients').check()
    expect(Object.entries((await saved()).blackboard).find(([name]) => name === '__proto__')[1]).toEqual({
      type: 'enum',
      scope: 'group',
      values: ['second', 'third'],
      default: 'third',
      description: 'Whose turn it is',
      sync: true,
    })
    await button('Remove third').click()
    await notesOf('Default').toContain('must be "second", not "third"')

    await openKey('alarm')
    await choose('Type', 'i32: whole number')
    await notesOf('Scope').toContain('In "aid" it is shared bool.')
  })

  test('deleting a key tells its uses, which lead to their nodes', async () => {
    await open()
    await openKey('health')
    await button('Delete key').click()
    expect(await page.getByRole('alertdialog').innerText()).toContain('"health" has 4 uses.')
    await button('Delete anyway').click()
    expect((await saved()).blackboard).not.toHaveProperty('health')
    await page
      .getByRole('region', { name: 'Used, but not declared' })
      .getByRole('button', { name: 'hurt when' })
      .click()
    await showTab('Inspector')
    await notesOf('when').toContain('The blackboard has no key "health".')
  })
})
