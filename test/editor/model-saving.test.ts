import { afterEach, describe, expect, test, vi } from 'vitest'
import { deleteBranches } from '../../src/editor/model/edits/remove.ts'
import { renameNode, renameTree } from '../../src/editor/model/rename.ts'
import { addTrees, emptyTree, keepMine, revert } from '../../src/editor/model/session/files.ts'
import { finishRenaming, halfRenamings } from '../../src/editor/model/session/half-renamings.ts'
import { command, redo, undo } from '../../src/editor/model/session/history.ts'
import { openFile } from '../../src/editor/model/session/navigation.ts'
import { renameKeyAt, renameValueAt, whyOutOfReach } from '../../src/editor/model/session/renamings.ts'
import { PATIENCE_MS } from '../../src/editor/model/session/session.ts'
import { dirtyPaths, hasWorkToLose } from '../../src/editor/model/session/state.ts'
import { holdText } from '../../src/editor/model/session/unapplied.ts'
import { openSession, treeOf } from '../support/editor-session.ts'

const [A, B, C] = ['a.tree.json', 'b.tree.json', 'c.tree.json']
const textOf = (name, seconds = 1) => `// The tree ${name}.
{
  "version": 1,
  "name": "${name}",
  "root": "top",
  "blackboard": {
    // Set by the bell.
    "alarm": { "type": "bool", "scope": "shared" }
  },
  "nodes": [
    { "id": "top", "type": "sequence", "children": ["ask", "nap"] },
    // Not too long.
    { "id": "nap", "type": "wait", "params": { "seconds": ${seconds} } },
    { "id": "ask", "type": "check", "params": { "when": "alarm" } } // first
  ]
}
`
const broken = (text) => text.replace('"top",', '"top"')
const renamed = (text) => text.replaceAll('"alarm"', '"alert"')

async function open(files = {}, content) {
  const opened = await openSession({ [A]: textOf('a'), [B]: textOf('b'), ...files }, content)
  const { session, disk } = opened
  return {
    ...opened,
    set: (seconds) => opened.run((draft) => void (draft.nodes[1].params.seconds = seconds)),
    seconds: () => opened.node('nap').params.seconds,
    conflicts: () => [...session.state.conflicts.keys()],
    notice: () => session.state.notice.text,
    /** Changes a file outside the editor, which then hears of it. */
    outside: (path, text) => (text === undefined ? disk.delete(path) : disk.set(path, text), session.load()),
  }
}

const MISHAPS = [
  ['broken', broken(textOf('a'))],
  ['emptied', ''],
  ['deleted', undefined],
]

describe('unsaved edits, and a file that changes', () => {
  test.each(MISHAPS)('keeping mine over a file that was %s keeps every comment', async (_, theirs) => {
    const { session, disk, set, outside } = await open()
    set(2)
    await outside(A, theirs)
    session.apply(keepMine(A))
    session.apply(addTrees('New', [emptyTree('c')]))
    await session.save()
    expect(disk.get(A)).toBe(textOf('a', 2))
  })

  test.each(MISHAPS)('taking a file that was %s can be undone, however often it changes', async (_, theirs) => {
    const { session, disk, set, seconds, conflicts, outside } = await open()
    set(2)
    set(3)
    await outside(A, theirs)
    session.apply(revert(A))
    await outside(A, textOf('a', 8))
    await outside(A, textOf('a', 9))
    session.apply(undo)
    expect([session.state.path, seconds(), conflicts()]).toEqual([A, 3, [A]])
    await session.save()
    expect(disk.get(A)).toBe(textOf('a', 9))
    session.apply(redo)
    expect([seconds(), conflicts(), dirtyPaths(session.state)]).toEqual([9, [], []])

    session.apply(undo)
    session.apply(undo)
    session.apply(keepMine(A))
    await session.save()
    expect(disk.get(A)).toBe(textOf('a', 2))
  })

  test('a file that is mended to what it was is no conflict, also for edits that were put aside', async () => {
    const { session, disk, set, conflicts, outside } = await open()
    set(2)
    await outside(A, broken(textOf('a')))
    expect(session.state.conflicts.get(A).problems).toMatchObject([{ line: 5, message: 'A comma is missing here.' }])
    session.apply(revert(A))
    await outside(A, `// Mended.\n${textOf('a')}`)
    session.apply(undo)
    await session.save()
    expect([conflicts(), disk.get(A)]).toEqual([[], `// Mended.\n${textOf('a', 2)}`])
  })

  test('discarded edits outlast later saves and a reload', async () => {
    const { session, set, seconds, conflicts, outside } = await open()
    set(2)
    session.apply(revert(A))
    set(3)
    await session.save()
    await outside(A, textOf('a', 9))
    session.apply(undo)
    expect([seconds(), conflicts()]).toEqual([2, [A]])
  })

  test('keeping mine keeps the comments of the nodes and keys that theirs lacks, and their new ones', async () => {
    const { session, disk, set, outside } = await open()
    set(2)
    const theirs = textOf('a')
      .replace(/ +\/\/ Not too.*\n.*\n/, '')
      .replace(/ +\/\/ Set by.*\n.*\n/, '')
    await outside(A, theirs.replace('// first', '// theirs'))
    session.apply(keepMine(A))
    await session.save()
    expect(disk.get(A)).toBe(textOf('a', 2).replace('// first', '// theirs'))
  })

  test('what was saved only to a game is not replaced when the game starts afresh', async () => {
    const { session, set, seconds, conflicts, outside } = await open({}, { isOnDisk: false })
    set(2)
    await session.save()
    await outside(A, textOf('a'))
    expect([seconds(), conflicts()]).toEqual([2, [A]])
  })

  test('a comment that is removed outside stays removed', async () => {
    const { session, disk, set, run, outside } = await open()
    set(2)
    await outside(A, textOf('a').replace(' // first', ''))
    run((draft) => (renameNode('ask', 'idle', draft), void Object.assign(draft.nodes[2], { type: 'fail', params: {} })))
    await session.save()
    expect(disk.get(A)).not.toContain('first')
  })
})

test('comments follow a node or a key of which everything has changed', async () => {
  const { session, disk, run } = await open()
  session.apply(renameKeyAt(A, 'alarm', 'noise'))
  run((draft) => {
    renameNode('ask', 'idle', draft)
    Object.assign(draft.nodes[2], { type: 'wait', params: { seconds: 4 } })
    draft.blackboard.noise.type = 'f32'
  })
  await session.save()
  expect(disk.get(A)).toMatch(/\/\/ Set by the bell.\n.*"noise"[^]*\/\/ first\n.*"idle"/)
})

describe('a shared key is renamed in all files or none', () => {
  test('in all', async () => {
    const { session, disk } = await open({ [C]: '{ "name": "unrelated" ' })
    session.apply(renameKeyAt(A, 'alarm', 'alert'))
    await session.save()
    expect([disk.get(A), disk.get(B)]).toEqual([renamed(textOf('a')), renamed(textOf('b'))])
  })

  test.each([
    ['is broken', { [B]: broken(textOf('b')) }],
    ['is in another encoding', {}, { unopened: [{ path: C, text: textOf('c') }] }],
  ])('not while a file that shares it %s', async (_, files, content) => {
    const { session, notice } = await open(files, content)
    expect(session.apply(renameKeyAt(A, 'alarm', 'alert'))).toBe(false)
    expect(notice()).toMatch(/^[bc].tree.json may use "alarm" too, and cannot be read. Mend it first.$/)
  })

  test('not while one is cut short, or in conflict', async () => {
    const { session, set, outside } = await open()
    await outside(B, '{ "version": ')
    expect(whyOutOfReach(session.state, A, 'alarm')).toContain('cannot be read')
    await outside(B, textOf('b'))
    session.apply(openFile(B))
    set(2)
    await outside(B, textOf('b', 9))
    expect(whyOutOfReach(session.state, A, 'alarm')).toContain('Settle that first')
  })

  test("nor is a tree, or an agent's key, that a broken file may name", async () => {
    const own = textOf('a').replace(', "scope": "shared"', '')
    const { session, outside } = await open({ [A]: own, [B]: broken(textOf('b')) })
    const faults = () => [whyOutOfReach(session.state, A), whyOutOfReach(session.state, A, 'alarm')]
    expect(faults()).toEqual([undefined, undefined])
    await outside(B, '{ "params": { "tree": "a", "alarm": true ')
    expect(faults()).toEqual([expect.stringContaining(B), expect.stringContaining(B)])
  })

  test.each([true, false])('a change to one file before the save holds back all (noticed: %s)', async (isNoticed) => {
    const { session, disk } = await open()
    session.apply(renameKeyAt(A, 'alarm', 'alert'))
    disk.set(B, textOf('b', 9))
    if (isNoticed) await session.load()
    await session.save()
    expect([disk.get(A), disk.get(B)]).toEqual([textOf('a'), textOf('b', 9)])
  })

  test.each([
    [
      'theirs is taken',
      B,
      async ({ session, outside }) => (await outside(B, textOf('b', 9)), session.apply(revert(B))),
    ],
    ['its edits are discarded', B, ({ session }) => session.apply(revert(B))],
    ['a new file arrives', C, ({ outside }) => outside(C, textOf('c'))],
  ])('the save waits for a file that has the old name because %s', async (_, path, happen) => {
    const opened = await open()
    const { session, disk, notice } = opened
    session.apply(renameKeyAt(A, 'alarm', 'siren'))
    session.apply(renameKeyAt(A, 'siren', 'alert'))
    await happen(opened)
    const before = new Map(disk)
    await session.save()
    expect([disk, notice()]).toEqual([before, `Not saved. "alarm" has been renamed to "alert", but not in ${path}.`])
    session.apply(finishRenaming(halfRenamings(session.state)[0]))
    await session.save()
    expect([...disk.values()]).toEqual([...before.values()].map(renamed))
  })

  test('the save waits for a broken file that was taken, and for a renaming that is half undone', async () => {
    const { session, disk, notice, outside } = await open()
    session.apply(renameKeyAt(A, 'alarm', 'alert'))
    await session.save()
    session.apply(undo)
    await outside(B, broken(disk.get(B)))
    session.apply(revert(B))
    await session.save()
    expect([disk.get(A), notice()]).toEqual([renamed(textOf('a')), expect.stringContaining(`${B}, which cannot be`)])
  })

  test('the old name can be given to a new key, or the key deleted from one tree', async () => {
    const { session, run } = await open()
    session.apply(renameKeyAt(A, 'alarm', 'alert'))
    run((draft) => void (draft.blackboard.alarm = { type: 'f32', scope: 'shared' }))
    expect(halfRenamings(session.state)).toEqual([])
    session.apply(undo)
    session.apply(undo)
    run((draft) => void (draft.blackboard = {}))
    expect(halfRenamings(session.state)).toEqual([])
  })
})

describe('so is any other name that several files hold', () => {
  const mood = { type: 'enum', values: ['calm', 'angry'], scope: 'shared' }
  const FILES = {
    [A]: treeOf('part', [['top', 'succeed']], { blackboard: { mood, span: { type: 'f32' } } }),
    [B]: treeOf('b', [['top', 'subtree', undefined, { params: { tree: 'part', span: 2 } }]], { blackboard: { mood } }),
  }
  const renamePart = (state) =>
    command('', (trees) => renameTree('other', trees[A], Object.values(trees), state.types))(state)

  test.each([
    ['part', renamePart],
    ['span', renameKeyAt(A, 'span', 'other')],
    ['calm', renameValueAt(A, 'mood', 'calm', 'other')],
  ])('the save waits for a file that has %s again', async (from, rename) => {
    const { session, disk, notice } = await open(FILES)
    const before = new Map(disk)
    session.apply(rename)
    expect(halfRenamings(session.state)).toEqual([])
    session.apply(revert(B))
    await session.save()
    expect([disk, notice()]).toEqual([before, `Not saved. "${from}" has been renamed to "other", but not in ${B}.`])
    session.apply(finishRenaming(halfRenamings(session.state)[0]))
    await session.save()
    expect([...disk.values()]).toEqual([...before.values()].map((text) => text.replaceAll(from, 'other')))
  })
})

test('a save names the text that it goes without', async () => {
  const { session, set } = await open()
  session.apply(holdText('field', { text: '7x', place: 'a › nap › seconds', reason: 'Type a number.', over: '1' }))
  expect(hasWorkToLose(session.state)).toBe(true)
  await session.save()
  expect(session.state.notice).toEqual({ text: 'Not saved: "7x" in a › nap › seconds.', isFault: true })
  set(2)
  await session.save()
  expect(session.state.notice).toEqual({ text: `Saved ${A} without "7x" in a › nap › seconds.`, isFault: true })
})

describe('a workspace that does not answer', () => {
  afterEach(() => void vi.useRealTimers())

  test.each(['save', 'load'])('a save behind a %s that hangs says so, and can be tried again', async (method) => {
    const { session, workspace, disk, run } = await open()
    vi.useFakeTimers()
    vi.spyOn(workspace, method).mockReturnValueOnce(new Promise(() => {}))
    run(deleteBranches(['ask']))
    const hanging = [method === 'load' && session.load(), session.save()]
    await vi.advanceTimersByTimeAsync(PATIENCE_MS - 1)
    expect(session.state).toMatchObject({ isSaving: true, isStalled: false })
    await vi.advanceTimersByTimeAsync(1)
    expect(session.state).toMatchObject({ isSaving: true, isStalled: true })
    await Promise.all([...hanging, session.save()])
    expect(session.state).toMatchObject({ isSaving: false, isStalled: false, failure: undefined, faults: [] })
    expect([disk.get(A).includes('ask'), session.state.notice.text]).toEqual([false, `Saved ${A}.`])
  })
})
