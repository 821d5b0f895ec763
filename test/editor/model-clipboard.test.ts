import { validateTree } from 'hordetree'
import { describe, expect, test } from 'vitest'
import { duplicate } from '../../src/editor/model/edits/clipboard.ts'
import { disconnect, moveOut, reparent } from '../../src/editor/model/edits/rearrange.ts'
import { deleteBranches, dissolve } from '../../src/editor/model/edits/remove.ts'
import { wrapNodes } from '../../src/editor/model/edits/add.ts'
import { extract } from '../../src/editor/model/session/extract.ts'
import { openFile } from '../../src/editor/model/session/navigation.ts'
import { openSession, treeOf } from '../support/editor-session.ts'

const [A, B] = ['a.tree.json', 'b.tree.json']

describe('a pasted key whose name is taken', () => {
  const asking = (name, blackboard) =>
    treeOf(
      name,
      [
        ['top', 'sequence', ['ask']],
        ['ask', 'check', undefined, { params: { when: 'alarm == alarm' } }],
      ],
      { blackboard },
    )
  async function pasteOver(pasted, present, more) {
    const opened = await openSession({ [A]: asking('a', { alarm: pasted }), [B]: asking('b', present), ...more })
    const text = opened.copy('ask')
    opened.session.apply(openFile(B))
    opened.paste(text, 'top')
    return { ...opened, text }
  }
  const [OWN, SHARED] = [{ type: 'bool' }, { type: 'bool', scope: 'shared' }]
  const moods = (...values) => ({ type: 'enum', values })

  test.each([
    [SHARED, OWN],
    [OWN, SHARED],
    [{ type: 'bool', scope: 'group' }, SHARED],
    [{ type: 'f32' }, { type: 'i32' }],
    [moods('calm', 'angry'), moods('calm')],
  ])('%j does not become %j, but gets a new name', async (pasted, present) => {
    const { session, tree, node, paste, text } = await pasteOver(pasted, { alarm: present })
    expect(session.state.notice.text).toContain('is "alarm2".')
    paste(text, 'top')
    expect(tree().blackboard).toEqual({ alarm: present, alarm2: pasted })
    const whens = ['ask', 'ask2', 'ask3'].map((id) => node(id).params.when)
    expect(whens).toEqual(['alarm == alarm', 'alarm2 == alarm2', 'alarm2 == alarm2'])
  })

  test.each([
    [SHARED, { ...SHARED, default: true }],
    [moods('calm'), moods('angry', 'calm')],
  ])('%j is served by %j', async (pasted, present) => {
    const { session, tree } = await pasteOver(pasted, { alarm: present })
    expect([tree().blackboard, session.state.notice]).toEqual([{ alarm: present }, undefined])
  })

  test("the new name is neither the tree's own nor one that other trees share", async () => {
    const more = { 'c.tree.json': asking('c', { alarm3: SHARED }) }
    const { session, tree } = await pasteOver(SHARED, { alarm: OWN, alarm2: OWN }, more)
    expect(tree().blackboard.alarm4).toEqual(SHARED)
    expect(session.state.notice.text).toContain('It is not the "alarm" of other trees.')
  })
})

describe('a weight, score or case goes with its child', () => {
  const open = (type, inner, outer, fields) =>
    openSession({
      [A]: treeOf(
        'a',
        [
          ['top', type, ['left', 'plain'], { params: outer }],
          ['left', type, ['x', 'y'], { params: inner }],
          ['plain', 'sequence', ['z']],
          ...['x', 'y', 'z'].map((id) => [id, 'succeed']),
        ],
        fields,
      ),
      [B]: treeOf('b', [['top', type]], { blackboard: { fear: { type: 'bool' } } }),
    })
  const cutAndPaste = (id, target) => (opened) => {
    const text = opened.copy(id)
    opened.run(deleteBranches([id]))
    opened.paste(text, target)
  }
  const running = (edit) => (opened) => opened.run(edit)

  test.each([
    ['cut and paste', cutAndPaste('y', 'top'), [2, 3, 9]],
    ['a new parent', running(reparent(['y'], 'top')), [2, 3, 9]],
    ['moving out', running(moveOut(['y'])), [2, 9, 3]],
    ['duplicating', running(duplicate(['left'])), [2, 2, 3]],
    ['deleting the parent', running(dissolve(['left'])), [2, 9, 3]],
    ['wrapping', running(wrapNodes(['left'], { id: 'not', type: 'invert' })), [2, 3]],
  ])('through %s', async (_, act, weights) => {
    const opened = await open('randomSelector', { weights: [5, 9] }, { weights: [2, 3] })
    act(opened)
    expect([opened.node('top').params, opened.session.state.notice]).toEqual([{ weights }, undefined])
  })

  test('to a parent that had no weights', async () => {
    const opened = await open('randomSelector', { weights: [5, 9] })
    cutAndPaste('y', 'top')(opened)
    expect(opened.node('top').params).toEqual({ weights: [1, 1, 9] })
  })

  test('but no case is given twice', async () => {
    const opened = await open('switch', { cases: ['p', 'q'] }, { cases: ['p', 'r'] })
    cutAndPaste('y', 'top')(opened)
    cutAndPaste('x', 'top')(opened)
    expect(opened.node('top').params).toEqual({ cases: ['p', 'r', 'q'] })
  })

  test('a score brings its keys, under new names if need be', async () => {
    const blackboard = { fear: { type: 'f32' }, rage: { type: 'f32' } }
    const { session, copy, paste, tree } = await open(
      'utilitySelector',
      { scores: [1, 'fear + rage'] },
      {},
      { blackboard },
    )
    const text = copy('y')
    session.apply(openFile(B))
    expect(paste(text, 'top')).toBe('top(y)')
    expect([tree().nodes[0].params, Object.keys(tree().blackboard)]).toEqual([
      { scores: ['fear2 + rage'] },
      ['fear', 'fear2', 'rage'],
    ])
    expect(validateTree(tree()).filter(({ severity }) => severity === 'error')).toEqual([])
  })

  test.each([
    ['pasted', cutAndPaste('y', 'plain')],
    ['moved', running(reparent(['y'], 'plain'))],
    ['disconnected', running(disconnect(['y']))],
  ])('one that cannot is named when the child is %s', async (_, act) => {
    const opened = await open('randomSelector', { weights: [5, 9] })
    act(opened)
    expect(opened.session.state.notice.text).toContain('"y" had the weight 9')
  })
})

describe('comments and long numbers', () => {
  const NAP = `{ "id": "nap", "type": "wait", "params": { "seconds": { "key": "rest" } }, "ids": [9007199254740992, 9007199254740993] }`
  const SOURCE = `{
  "version": 1,
  "name": "a",
  "root": "top",
  "blackboard": {
    "rest": { "type": "f32" } // in seconds
  },
  "nodes": [
    { "id": "top", "type": "sequence", "children": ["nap"] },
    /* Not too
       long. */
    ${NAP} // yawn
  ]
}
`
  const TARGETS = [
    ['a plain file', treeOf('b', [['top', 'sequence']])],
    ['a file on one line', JSON.stringify(treeOf('b', [['top', 'sequence']], { blackboard: {} }))],
    [
      'a file from Windows',
      SOURCE.replace('"a"', '"b"')
        .replace(/\/\/.*|\/\*[^]*?\*\//g, '')
        .replaceAll('\n', '\r\n'),
    ],
    ['an empty file', ''],
  ]

  test.each(TARGETS)('are cut and pasted into %s', async (name, target) => {
    const { session, disk, copy, paste, run, tree } = await openSession({ [A]: SOURCE, [B]: target })
    const text = copy('nap')
    run(deleteBranches(['nap']))
    session.apply(openFile(B))
    paste(text, tree().root || undefined)
    await session.save()
    const saved = disk.get(B)
    expect(saved).toMatch(/\/\* Not too\s+long. \*\/[^{]*\{ ?"id": ?"nap2?".*740992, ?9007199254740993\]/)
    expect(saved.match(/\/\/ yawn/g)).toHaveLength(1)
    // The file from Windows has the key already.
    const isFromWindows = name.includes('Windows')
    expect(/[^\r]\n/.test(saved)).toBe(!isFromWindows)
    expect(/\/\/ in seconds\s+"rest"/.test(saved)).toBe(!isFromWindows)
    expect((await openSession({ [B]: saved })).tree().nodes).toHaveLength(tree().nodes.length)
  })

  test('are as they were after a cut and a paste in place, and are duplicated', async () => {
    const { session, disk, copy, paste, run } = await openSession({ [A]: SOURCE })
    const text = copy('nap')
    run(deleteBranches(['nap']))
    paste(text, 'top')
    run((draft) => void (draft.name = 'c'))
    await session.save()
    expect(disk.get(A)).toBe(SOURCE.replace('"a"', '"c"'))
    run(duplicate(['nap']))
    await session.save()
    expect([/yawn/g, /740992, 9007199254740993/g].map((each) => disk.get(A).match(each).length)).toEqual([2, 2])
  })

  test('come with a node that takes the id of a deleted one', async () => {
    const target = treeOf('b', [
      ['top', 'sequence', ['nap']],
      ['nap', 'succeed'],
    ])
    const { session, disk, copy, paste, run } = await openSession({ [A]: SOURCE, [B]: target })
    const text = copy('nap')
    session.apply(openFile(B))
    run(deleteBranches(['nap']))
    expect(paste(text, 'top')).toBe('top(nap)')
    await session.save()
    expect(disk.get(B)).toMatch(/yawn\n.*"nap".*9007199254740993/)
  })

  test("a key's go to an extracted subtree", async () => {
    const { session, disk } = await openSession({ [A]: SOURCE })
    session.apply(extract('nap', 'b'))
    await session.save()
    expect([disk.get(B).match(/\/\/.*/g), disk.get(B)]).toEqual([
      ['// in seconds', '// yawn'],
      expect.stringContaining(NAP),
    ])
  })
})
