import { stringifyTree } from 'hordetree'
import { expect, test } from 'vitest'
import { extract } from '../../src/editor/model/session/extract.ts'
import { addTrees, emptyTree, keepMine, revert } from '../../src/editor/model/session/files.ts'
import { undo } from '../../src/editor/model/session/history.ts'
import { openFile } from '../../src/editor/model/session/navigation.ts'
import { dirtyPaths, pathsIn } from '../../src/editor/model/session/state.ts'
import { openSession, treeOf } from '../support/editor-session.ts'

const [A, B] = ['a.tree.json', 'b.tree.json']
const waiting = (name, seconds) => stringifyTree(treeOf(name, [['w', 'wait', undefined, { params: { seconds } }]]))

async function open() {
  const opened = await openSession({ [A]: waiting('a', 1), [B]: waiting('b', 1) })
  return {
    ...opened,
    set: (seconds) => opened.run((draft) => void (draft.nodes[0].params.seconds = seconds)),
    seconds: () => opened.node('w').params.seconds,
    dirty: () => dirtyPaths(opened.session.state),
  }
}

/** Runs `meanwhile` once the save has reached the workspace. */
function saveAround({ session, workspace }, meanwhile) {
  workspace.beforeSave = async () => meanwhile()
  return session.save()
}

test('a clean file reloads, and only its own history goes', async () => {
  const { session, disk, set, seconds } = await open()
  set(2)
  session.apply(openFile(B))
  set(3)
  await session.save()
  disk.set(B, waiting('b', 9))
  await session.load()
  expect(seconds()).toBe(9)
  session.apply(undo)
  expect([session.state.path, seconds(), session.state.done]).toEqual([A, 1, []])
})

test('a reload also drops the commands that a command over two trees stood on', async () => {
  const { session, disk, set } = await open()
  set(2)
  session.apply(extract('w', 'part'))
  await session.save()
  disk.set('part.tree.json', waiting('part', 9))
  await session.load()
  expect(session.state.done).toEqual([])
})

test.each([
  ['changed', waiting('a', 9)],
  ['broken', '{ "nodes": '],
  ['deleted', undefined],
])('an edited file that was %s meanwhile waits for a choice', async (_, theirs) => {
  for (const isNoticed of [true, false]) {
    const { session, disk, set, seconds, dirty } = await open()
    set(2)
    if (theirs) disk.set(A, theirs)
    else disk.delete(A)
    if (isNoticed) await session.load()
    await session.save()
    expect([disk.get(A), seconds(), [...session.state.conflicts.keys()]]).toEqual([theirs, 2, [A]])
    expect(session.state.notice).toEqual({ text: `Not saved. Choose which version of ${A} to keep.`, isFault: true })

    session.apply(keepMine(A))
    await session.save()
    expect([JSON.parse(disk.get(A)), dirty()]).toEqual([JSON.parse(waiting('a', 2)), []])
  }
})

test('a comment that was added meanwhile is no conflict, and is kept', async () => {
  const { session, disk, set } = await open()
  set(2)
  disk.set(A, `// Mind the gap.\n${waiting('a', 1)}`)
  await session.save()
  expect(disk.get(A)).toBe(`// Mind the gap.\n${waiting('a', 2)}`)
})

test('taking theirs can be undone', async () => {
  const { session, disk, set, seconds, dirty } = await open()
  set(2)
  disk.set(A, waiting('a', 9))
  await session.load()
  session.apply(revert(A))
  expect([seconds(), dirty(), session.state.conflicts.size]).toEqual([9, [], 0])
  session.apply(undo)
  expect([seconds(), dirty()]).toEqual([2, [A]])
})

test('a conflict ends when the file goes back, or comes to equal the edits', async () => {
  const { session, disk, set, dirty } = await open()
  set(2)
  const conflictsAfter = async (seconds) => (
    disk.set(A, waiting('a', seconds)),
    await session.load(),
    session.state.conflicts.size
  )
  expect([await conflictsAfter(9), await conflictsAfter(1), await conflictsAfter(2)]).toEqual([1, 0, 0])
  expect(dirty()).toEqual([])
})

test('a failed save says why and all stays dirty', async () => {
  const { session, workspace, disk, set, dirty } = await open()
  set(2)
  session.apply(openFile(B))
  set(3)
  workspace.beforeSave = () => Promise.reject(new Error('The disk is full.'))
  await session.save()
  expect([dirty(), disk.get(B), session.state.failure]).toEqual([[A, B], waiting('b', 1), 'The disk is full.'])
})

test('an edit during a save stays dirty, and a load during it is no conflict', async () => {
  const opened = await open()
  const { session, disk, set, seconds, dirty } = opened
  const loads = []
  set(2)
  await saveAround(opened, () => (set(3), loads.push(session.load())))
  await Promise.all(loads)
  expect([disk.get(A), seconds(), dirty(), session.state.conflicts.size]).toEqual([waiting('a', 2), 3, [A], 0])
})

test('a new tree that is undone during its save stays, as its file does', async () => {
  const opened = await open()
  const { session, dirty } = opened
  session.apply(addTrees('New', [emptyTree('c')]))
  await saveAround(opened, () => session.apply(undo))
  expect([session.state.trees['c.tree.json'], dirty()]).toEqual([emptyTree('c'), []])
})

test('files come and go, and one that cannot be read is never written', async () => {
  const { session, disk, set } = await open()
  disk.delete(A)
  disk.set('c.tree.json', '{ nodes')
  await session.load()
  expect([pathsIn(session.state), session.state.path]).toEqual([[B, 'c.tree.json'], B])
  set(2)
  await session.save()
  expect(disk.get('c.tree.json')).toBe('{ nodes')
})

test('a failed load is shown, and loses no edits', async () => {
  const { session, workspace, set, seconds } = await open()
  set(2)
  workspace.load = () => Promise.reject(new Error('The server has stopped.'))
  await session.load()
  expect([session.state.faults, seconds()]).toEqual([['The server has stopped.'], 2])
})

test('a folder opens at a tree that is no subtree, unless a file is asked for', async () => {
  const files = { [A]: waiting('a', 1), [B]: treeOf('b', [['use', 'subtree', undefined, { params: { tree: 'a' } }]]) }
  expect((await openSession(files, { first: undefined })).session.state.path).toBe(B)
  expect((await openSession(files, { first: A })).session.state.path).toBe(A)
})
