import { pathToFileURL } from 'node:url'
import { parseTree } from 'hordetree'
import { afterAll, afterEach, beforeAll, expect } from 'vitest'
import { launchBrowser } from './browser.ts'
import { ROOT } from './commands.ts'
import { startEditor } from './editor.ts'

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
    via: { type: 'point', optional: true },
    stops: { type: 'list', of: { type: 'point' }, optional: true },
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

export const MAIN = `{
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

export const AID = `{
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

export let editor
/** The one that `open` has opened for the running test. */
export let page
let browser
const errors = []

/** Serves the editor over `MAIN` and `AID` for a suite, and fails a test whose page throws. */
export function servePanels() {
  beforeAll(async () => {
    const files = { 'nodes.mjs': NODES, 'main.tree.json': MAIN, 'aid.tree.json': AID }
    ;[browser, editor] = await Promise.all([launchBrowser(), startEditor(files, { nodes: 'nodes.mjs' })])
  })
  afterAll(() => Promise.all([browser?.close(), editor?.close()]))
  afterEach(async () => {
    await page.close()
    if (errors.length > 0) throw new Error(`The page threw: ${errors.splice(0).join('\n')}`)
  })
}

export const field = (label) =>
  page.locator('.form').getByLabel(label, { exact: true }).and(page.locator('input, select, textarea'))
export const button = (name) => page.locator('.form').getByRole('button', { name, exact: typeof name === 'string' })
export const select = (id, options) => page.locator(`.react-flow__node[data-id="${id}"]`).click(options)
export const choose = (label, option) => field(label).selectOption({ label: option })
export const options = (label) => field(label).locator('option:enabled').allTextContents()
export const valueOf = (label) => expect.poll(() => field(label).inputValue(), PATIENCE)
/** All that is said under a field. */
export const notesOf = (label) =>
  expect.poll(() => field(label).evaluate((box) => box.closest('.form-field').innerText), PATIENCE)
export const showTab = (name) => page.getByRole('tab', { name }).click()
export const openKey = async (name) => {
  await showTab('Blackboard')
  await button(new RegExp(`^${name} `)).click()
}
export const undo = () => page.getByRole('button', { name: 'Undo' }).click()
export async function retype(label, text) {
  await field(label).focus()
  await page.keyboard.press('Control+a')
  await page.keyboard.type(text)
}

export async function open(id, main = MAIN) {
  editor.write('main.tree.json', main)
  editor.write('aid.tree.json', AID)
  page = await browser.newPage({ viewport: { width: 1366, height: 768 } })
  page.setDefaultTimeout(PATIENCE.timeout)
  page.on('pageerror', (error) => errors.push(error.message))
  await page.goto(`${editor.url}#file=main.tree.json`)
  await (id ? select(id) : field('Tree name').waitFor())
}

/** Presses Ctrl+S wherever the focus is, and waits until each of these files has changed. */
export async function save(...names) {
  const files = (names.length > 0 ? names : ['main']).map((name) => `${name}.tree.json`)
  const before = files.map(editor.read)
  await page.keyboard.press('Control+s')
  await expect.poll(() => files.every((file, at) => editor.read(file) !== before[at]), PATIENCE).toBe(true)
  return files.map(editor.read)
}
export const saved = async () => parseTree((await save())[0])
export const savedNode = async (id) => (await saved()).nodes.find((node) => node.id === id)
