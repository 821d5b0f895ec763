import { describe, expect, test } from 'vitest'
import { hasBrowser } from '../support/browser.ts'
import {
  button,
  choose,
  field,
  MAIN,
  notesOf,
  open,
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

describe.skipIf(!hasBrowser)("the inspector's fields", () => {
  servePanels()

  test('a point has a z only while one is typed, and a new key or entry has as many axes', async () => {
    const params = async () => (await savedNode('go')).params
    await open('go')
    await retype('via x', '3')
    await retype('via y', '4')
    expect((await params()).via).toEqual([3, 4])
    await retype('via z', '5')
    expect((await params()).via).toEqual([3, 4, 5])
    await field('via z').fill('')
    await button('Add to stops').click()
    await retype('stops 1 z', '7')
    await button('Add to stops').click()
    expect(await params()).toMatchObject({
      via: [3, 4],
      stops: [
        [0, 0, 7],
        [0, 0, 0],
      ],
    })
    await button('Take via from a key').click()
    await button('New key for via').click()
    await button('Create key').click()
    expect((await saved()).blackboard.via).toEqual({ type: 'vec2', default: [3, 4] })
  })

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
})
