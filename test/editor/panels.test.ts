import { parseTree } from 'hordetree'
import { describe, expect, test } from 'vitest'
import { hasBrowser } from '../support/browser.ts'
import {
  AID,
  button,
  choose,
  field,
  MAIN,
  notesOf,
  open,
  openKey,
  options,
  page,
  retype,
  save,
  saved,
  savedNode,
  select,
  servePanels,
  showTab,
  undo,
  valueOf,
} from '../support/panels.ts'

describe.skipIf(!hasBrowser)('the panels', () => {
  servePanels()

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

  test('another type begins with the values that a new node has, and leaves none behind', async () => {
    await open('hurt')
    await choose('Type', 'semaphore')
    expect((await savedNode('hurt')).params).toEqual({ name: 'turn' })
    await select('nap')
    await choose('Type', 'run')
    expect((await savedNode('nap')).params).toEqual({ to: { key: 'foe' } })
    await choose('Type', 'wait')
    expect((await savedNode('nap')).params).toEqual({ seconds: 12 })
  })

  test("a switch's cases are chosen from its key's values", async () => {
    await open('top')
    await choose('Type', 'switch')
    expect(await options('key')).toEqual(['alarm (bool)', 'mood (enum)'])
    await choose('key', 'mood (enum)')
    for (const index of [3, 2]) await button(`Remove cases ${index}`).click()
    await button('Add to cases').click()
    expect(await button('Add to cases').count()).toBe(0)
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
