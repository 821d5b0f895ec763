import { action, compileTree, describeNodes, parseTree, SUCCESS } from 'hordetree'
import { renderTree } from 'hordetree/debug'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { leavesOf } from '../../src/editor/debugger/state/stretches.ts'
import { describeParams } from '../../src/editor/model/describe-params.ts'
import { addNode } from '../../src/editor/model/edits/add.ts'
import { keysUsedBy } from '../../src/editor/model/keys/key-uses.ts'
import { lookOf, subtreeOf, typesFrom } from '../../src/editor/model/node-types.ts'
import { paletteFor } from '../../src/editor/model/palette.ts'
import { hasBrowser, launchBrowser } from '../support/browser.ts'
import { openSession, treeOf } from '../support/editor-session.ts'
import { openEditor } from '../support/editor.ts'

const MAIN = treeOf(
  'main',
  [
    ['top', 'sequence', ['hold', 'ask', 'use']],
    ['hold', 'Wait', undefined, { own: true, description: 'Stands still.', params: { seconds: 'long', until: 3 } }],
    ['ask', 'check', undefined, { own: true, params: { when: 'hp' } }],
    ['use', 'SubTree', undefined, { own: true, params: { tree: 'part' } }],
  ],
  { blackboard: { hp: { type: 'f32' } } },
)
const PART = treeOf('part', [['inner', 'succeed']])
const [, hold, ask, use] = MAIN.nodes

describe("a node of the game's with a built-in one's name", () => {
  test('gets none of its looks or rules', async () => {
    const types = typesFrom()
    expect([hold, { type: 'Wait' }].map((node) => lookOf(types, node))).toEqual(['unknown', 'action'])
    expect([use, { ...use, own: false }].map((node) => subtreeOf(types, node))).toEqual([undefined, 'part'])
    expect([ask, { ...ask, own: false }].map((node) => Object.keys(keysUsedBy([node], MAIN, types)))).toEqual([
      [],
      ['hp'],
    ])
    const set = { type: 'Set', params: { key: 'hp', value: 1 } }
    expect([set, { ...set, own: true }].map(describeParams)).toEqual(['hp = 1', 'hp · value 1'])
    expect(leavesOf([MAIN]).size).toBe(3)

    const { run } = await openSession({ 'main.tree.json': MAIN, 'part.tree.json': PART })
    expect(run(addNode({ id: 'new', type: 'fail' }, { target: 'hold', position: { x: 0, y: 0 } }))).toBe(
      'top(hold(new) ask use)',
    )
  })

  test('is drawn as text without the tree that a param names', () => {
    const real = { id: 'real', type: 'subtree', params: { tree: 'part' } }
    const nodes = [{ id: 'top', type: 'sequence', children: ['use', 'real'] }, use, real]
    const SubTree = action({ params: { tree: { type: 'string' } }, tick: () => SUCCESS })
    const tree = compileTree({ ...MAIN, nodes }, { nodes: { SubTree }, subtrees: [PART] })
    expect(renderTree(tree).match(/inner/g)).toEqual(['inner'])
  })

  test('is marked when it comes from the palette, and hides only its own spelling', () => {
    const templates = (types, isGameKnown) =>
      paletteFor(MAIN, [MAIN], types, isGameKnown)
        .filter(({ name }) => /^(wait|check)$/i.test(name))
        .map(({ template: { type, own } }) => (own ? `own ${type}` : type))
        .sort()
    expect(templates(typesFrom(), false)).toEqual(['Check', 'own Wait', 'own check', 'wait'])
    const types = typesFrom(
      describeNodes({ wait: action({ tick: () => SUCCESS }), check: action({ tick: () => SUCCESS }) }),
    )
    expect(templates(types, true)).toEqual(['own check', 'own wait'])
    expect([{ type: 'check' }, { type: 'Check' }].map((node) => lookOf(types, node))).toEqual(['action', 'condition'])
  })
})

describe.skipIf(!hasBrowser)('in the inspector', () => {
  let browser
  beforeAll(async () => void (browser = await launchBrowser()))
  afterAll(() => browser?.close())

  test('it keeps its mark and params through an edit, and loses the mark with its type', async () => {
    const { page, errors, read } = await openEditor(browser, { 'main.tree.json': MAIN })
    const saved = () => expect.poll(() => parseTree(read('main.tree.json')).nodes[1], { timeout: 20_000 })
    const field = (name) => page.getByRole('tabpanel').getByLabel(name, { exact: true })
    await page.locator('[data-node=hold]').click()
    expect(await field('Type').locator('option:checked').textContent()).toBe("Wait (the game's)")
    await page
      .getByRole('tabpanel')
      .getByText(`"Wait" is marked as the game's own, so the game must supply it.`)
      .waitFor()
    expect(await field('Description').inputValue()).toBe('Stands still.')
    await field('Description').fill('Rests.')
    await field('until').fill('4')
    await page.keyboard.press('Control+s')
    await saved().toEqual({ ...hold, description: 'Rests.', params: { seconds: 'long', until: 4 } })

    await field('Type').selectOption('wait')
    await page.keyboard.press('Control+s')
    await saved().toEqual({ id: 'hold', type: 'wait', description: 'Rests.', params: { seconds: 'long', until: 4 } })
    expect(errors).toEqual([])
  })
})
