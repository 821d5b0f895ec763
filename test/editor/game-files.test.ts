import { addEntity, createWorld } from 'bitecs'
import { addBehavior, compileTree, createBehaviorSystem, getActivePath, parseTree } from 'hordetree'
import { connectEditor } from 'hordetree/debug'
import { expect, onTestFinished, test, vi } from 'vitest'
import { GameFiles } from '../../src/debug/link/game-files.ts'
import { gameWorkspace } from '../../src/editor/debugger/link/game-workspace.ts'
import { treeText } from '../support/vite-project.ts'

const waits = (id, seconds) => ({ id, type: 'wait', params: { seconds } })
const main = (params, name = 'main') => treeText(name, [{ id: 'use', type: 'subtree', params }])
const part = (id, key, name = 'part') =>
  treeText(name, [waits(id, { key })], { blackboard: { [key]: { type: 'f32', default: 9 } } })

function start() {
  const documents = [main({ tree: 'part', span: 5 }), part('first', 'span')].map((text) => parseTree(text))
  const world = createWorld()
  const system = createBehaviorSystem(world)
  const eid = addEntity(world)
  addBehavior(world, eid, compileTree(documents[0], { subtrees: [documents[1]] }))
  const files = new GameFiles({ documents })
  return {
    world,
    files,
    save: (name, text) => files.save(world, `${name}.tree.json`, text),
    leaf: () => (system(world, 0.1), getActivePath(world, eid).at(-1).id),
  }
}

test("two edits of a game's trees that need each other go in with the second save", () => {
  const { files, save, leaf } = start()
  const before = files.textOf('main.tree.json')
  const edited = main({ tree: 'part', length: 5 })
  expect(() => save('main', edited)).toThrow(/did not take main.tree.json:\n.*"length"/)
  expect([leaf(), files.textOf('main.tree.json')]).toEqual(['first', before])
  save('part', part('second', 'length'))
  expect([leaf(), files.textOf('main.tree.json')]).toEqual(['second', edited])
})

test('a refused edit does not slip in with one that is sound alone, and a new subtree can be used', () => {
  const { save, leaf } = start()
  expect(() => save('main', main({ tree: 'extra' }))).toThrow('"extra"')
  save('extra', part('third', 'span', 'extra'))
  expect(leaf()).toBe('first')
  save('main', main({ tree: 'extra' }))
  expect(leaf()).toBe('third')
})

test('a rename, and a second tree of one name, are refused', () => {
  const { save } = start()
  expect(() => save('main', main({ tree: 'part' }, 'other'))).toThrow('running agents know it as "main"')
  expect(() => save('copy', part('fourth', 'span'))).toThrow('part.tree.json is named "part" too')
})

test('connectEditor names what is wrong with a call', () => {
  expect(() => connectEditor(createWorld())).toThrow('no behaviour system')
  expect(() => connectEditor(start().world, { handlePause: true })).toThrow('no option "handlePause"')
  expect(() => connectEditor(start().world, { trees: [] })).toThrow('"trees" must be { documents, nodes }')
})

test('the editor saves to a game all its files or none', async () => {
  const { world, files, leaf } = start()
  vi.stubGlobal('addEventListener', () => {})
  onTestFinished(() => void vi.unstubAllGlobals())
  const workspace = gameWorkspace({
    call: async (method, path, text) => (method === 'files' ? files.list() : files.save(world, path, text)),
  })
  const saveBoth = (...texts) =>
    workspace.save(
      ['main.tree.json', 'part.tree.json'].map((path, at) => ({ path, text: texts[at], expected: files.textOf(path) })),
    )
  const before = files.list().files
  await expect(saveBoth(main({ tree: 'part', span: 6 }), part('second', 'span', 'other'))).rejects.toThrow(
    'did not take',
  )
  expect([files.list().files, leaf()]).toEqual([before, 'first'])
  expect(await saveBoth(main({ tree: 'part', length: 5 }), part('second', 'length'))).toEqual({ isSaved: true })
  expect(leaf()).toBe('second')
})
