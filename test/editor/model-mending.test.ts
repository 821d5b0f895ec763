import { expect, test } from 'vitest'
import { addNode } from '../../src/editor/model/edits/add.ts'
import { keepMine, revert } from '../../src/editor/model/session/files.ts'
import { redo, undo } from '../../src/editor/model/session/history.ts'
import { discardText, endMending, mend, textAt } from '../../src/editor/model/session/mending.ts'
import { hasWorkToLose } from '../../src/editor/model/session/state.ts'
import { asShown, withTyped } from '../../src/editor/model/typed-text.ts'
import { openSession } from '../support/editor-session.ts'

const A = 'a.tree.json'
const soundWith = (id) =>
  `{ "version": 1, "name": "a", "root": "${id}", "nodes": [{ "id": "${id}", "type": "sequence" }] }`
const [MINE, THEIRS] = [soundWith('mine'), soundWith('theirs')]
const TORN = MINE.slice(0, -1)

async function typing(text) {
  const opened = await openSession({ [A]: TORN })
  opened.session.apply(mend(A, text))
  return opened
}

test.each([
  ['\uFEFFa\r\nb\r\n', 'xa\nb\n', '\uFEFFxa\r\nb\r\n'],
  ['a\r\nb\nc\rd', 'a\nb,\nc\nd', 'a\r\nb,\nc\rd'],
  ['a\r\nb', 'a\n\nnew\nb', 'a\r\n\r\nnew\r\nb'],
  ['a\r\nb', 'ab', 'ab'],
  ['\uFEFFé😀', '', '\uFEFF'],
])('typing in %j keeps its mark and its line endings', (text, typed, result) => {
  expect([withTyped(text, typed), asShown(result)]).toEqual([result, typed])
})

test('a text is unsaved work until it is saved, and a tree once it can be read', async () => {
  const { session, disk, tree } = await typing(`${TORN},`)
  expect(hasWorkToLose(session.state)).toBe(true)
  await session.save()
  expect([disk.get(A), tree(), hasWorkToLose(session.state)]).toEqual([`${TORN},`, undefined, false])
  expect(session.state.notice.text).toContain(`a game cannot run ${A}`)
  session.apply(mend(A, MINE))
  await session.save()
  expect([disk.get(A), tree().root, hasWorkToLose(session.state)]).toEqual([MINE, 'mine', false])
})

test('what is typed during a save stays', async () => {
  const { session, workspace, disk } = await typing(MINE)
  workspace.beforeSave = async () => void session.apply(mend(A, `${MINE} `))
  await session.save()
  expect([disk.get(A), textAt(session.state, A), hasWorkToLose(session.state)]).toEqual([MINE, `${MINE} `, true])
})

test.each([THEIRS, '{ torn', undefined])('a file that becomes %j meanwhile is not written unasked', async (theirs) => {
  const { session, disk, tree } = await typing(MINE)
  if (theirs) disk.set(A, theirs)
  else disk.delete(A)
  await session.save()
  await session.load()
  expect([disk.get(A), textAt(session.state, A), [...session.state.conflicts.keys()]]).toEqual([theirs, MINE, [A]])
  session.apply(keepMine(A))
  await session.load()
  await session.save()
  expect([disk.get(A), tree().root]).toEqual([MINE, 'mine'])
})

test('taking theirs opens their tree, and the same mend on disk is no conflict', async () => {
  for (const text of [THEIRS, MINE]) {
    const { session, disk, tree } = await typing(MINE)
    disk.set(A, text)
    await session.load()
    if (text === THEIRS) session.apply(revert(A))
    expect([tree(), session.state.conflicts.size, hasWorkToLose(session.state)]).toEqual([JSON.parse(text), 0, false])
  }
})

test('an undo does not put a tree over the text', async () => {
  const { session, disk, run, tree } = await openSession({ [A]: MINE })
  run(addNode({ id: 'more', type: 'fail' }, { target: 'mine' }))
  disk.set(A, TORN)
  await session.load()
  session.apply(revert(A))
  session.apply(mend(A, THEIRS))
  expect([session.apply(undo), textAt(session.state, A)]).toEqual([false, THEIRS])
  session.apply(endMending(A))
  session.apply(undo)
  expect(tree().nodes).toHaveLength(2)
})

test('undo brings a discarded text back, but not over a newer one', async () => {
  const { session, disk } = await typing(MINE)
  session.apply(discardText(A))
  expect([textAt(session.state, A), hasWorkToLose(session.state)]).toEqual([TORN, false])
  session.apply(mend(A, THEIRS))
  expect([session.apply(undo), textAt(session.state, A)]).toEqual([false, THEIRS])
  session.apply(mend(A, TORN))
  session.apply(undo)
  await session.save()
  expect(disk.get(A)).toBe(MINE)
})

test.each([THEIRS, '{ torn', undefined])(
  'undo after taking %j brings back the text and the conflict',
  async (theirs) => {
    const { session, disk, tree } = await typing(MINE)
    if (theirs) disk.set(A, theirs)
    else disk.delete(A)
    await session.load()
    session.apply(revert(A))
    session.apply(undo)
    await session.save()
    expect([disk.get(A), tree(), textAt(session.state, A), session.state.path]).toEqual([theirs, undefined, MINE, A])
    session.apply(keepMine(A))
    await session.save()
    expect([disk.get(A), tree().root]).toEqual([MINE, 'mine'])
  },
)

test('a text that comes back does not write over edits that were saved since', async () => {
  const { session, disk, run } = await typing(MINE)
  session.apply(discardText(A))
  disk.set(A, THEIRS)
  await session.load()
  run(addNode({ id: 'more', type: 'fail' }, { target: 'theirs' }))
  await session.save()
  const saved = disk.get(A)
  session.apply(undo)
  session.apply(undo)
  await session.save()
  expect([disk.get(A), textAt(session.state, A), session.state.conflicts.get(A).text]).toEqual([saved, MINE, saved])
})

test('redo goes past a discarded text to the edits after it, and keeps what was typed meanwhile', async () => {
  const { session, disk, run, tree } = await typing(MINE)
  disk.set(A, THEIRS)
  await session.load()
  session.apply(revert(A))
  run(addNode({ id: 'more', type: 'fail' }, { target: 'theirs' }))
  for (const change of [undo, undo, mend(A, `${MINE} `), redo, redo]) session.apply(change)
  expect([tree().nodes.map(({ id }) => id), session.state.conflicts.size]).toEqual([['theirs', 'more'], 0])
  for (const change of [undo, undo]) session.apply(change)
  expect([tree(), textAt(session.state, A), session.state.conflicts.size]).toEqual([undefined, `${MINE} `, 1])
})

test('redo of a discard shows what the file has become', async () => {
  const { session, disk, tree } = await typing(MINE)
  for (const change of [discardText(A), undo]) session.apply(change)
  disk.set(A, THEIRS)
  await session.load()
  session.apply(redo)
  expect([tree().root, session.state.conflicts.size, hasWorkToLose(session.state)]).toEqual(['theirs', 0, false])
})
