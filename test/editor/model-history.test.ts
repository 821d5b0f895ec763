import fc from 'fast-check'
import { parseTree, stringifyTree, validateTree } from 'hordetree'
import { expect, test } from 'vitest'
import { addNode, wrapNodes } from '../../src/editor/model/edits/add.ts'
import { copyText, duplicate } from '../../src/editor/model/edits/clipboard.ts'
import {
  disconnect,
  moveBoxes,
  moveIn,
  moveOut,
  reorder,
  reparent,
  setRoot,
  tidy,
} from '../../src/editor/model/edits/rearrange.ts'
import { deleteBranches, dissolve } from '../../src/editor/model/edits/remove.ts'
import { renameNode } from '../../src/editor/model/rename.ts'
import { extract } from '../../src/editor/model/session/extract.ts'
import { addTrees, emptyTree, revert } from '../../src/editor/model/session/files.ts'
import { edit, redo, undo } from '../../src/editor/model/session/history.ts'
import { openFile, select } from '../../src/editor/model/session/navigation.ts'
import { pasteText } from '../../src/editor/model/session/paste.ts'
import { dirtyPaths, openTree, pathsIn } from '../../src/editor/model/session/state.ts'
import { openSession, treeOf } from '../support/editor-session.ts'
import { gameTrees } from '../support/editor.ts'

const MOST_CHILDREN = {
  wait: 0,
  succeed: 0,
  subtree: 0,
  invert: 1,
  guard: 1,
  ifElse: 2,
  sequence: Infinity,
  randomSelector: Infinity,
}
const TYPES = Object.keys(MOST_CHILDREN)
const ODD = treeOf(
  'odd',
  [
    ['__proto__', 'randomSelector', ['constructor', 'a "b"'], { params: { weights: [2, 3] } }],
    ['constructor', 'guard', ['7'], { params: { when: 'constructor' } }],
    ['7', 'succeed'],
    ['a "b"', 'ifElse', undefined, { position: { x: 1, y: 2 }, foreign: [1] }],
  ],
  { blackboard: JSON.parse('{ "__proto__": { "type": "f32" }, "constructor": { "type": "bool" } }') },
)

/** Checked without the editor's own outline. */
function expectSound({ nodes, root }) {
  const byId = new Map(nodes.map((node) => [node.id, node]))
  const links = nodes.flatMap(({ children = [] }) => children)
  const reached = nodes.filter(({ id }) => !links.includes(id))
  for (const { children = [] } of reached) reached.push(...children.map((id) => byId.get(id)))
  expect(byId.size).toBe(nodes.length)
  expect(new Set(links).size).toBe(links.length)
  expect(reached.length).toBe(nodes.length)
  expect(root === '' || (byId.has(root) && !links.includes(root))).toBe(true)
  expect(nodes.filter(({ type, children = [] }) => children.length > MOST_CHILDREN[type])).toEqual([])
  expect(
    nodes.filter(({ params, children = [] }) => params?.weights && params.weights.length !== children.length),
  ).toEqual([])
}

function changeFrom([kind, a, b, c], state, clipboard) {
  const tree = openTree(state)
  const idAt = (index) => tree.nodes[index % tree.nodes.length].id
  const type = TYPES[c % TYPES.length]
  if (tree.nodes.length === 0) return edit('', addNode({ id: type, type }, {}))
  const [id, other] = [idAt(a), idAt(b)]
  const ids = c % 3 === 0 ? [...new Set([id, idAt(a + c)])] : [id]
  const edits = [
    addNode({ id: type, type }, { target: id }),
    addNode({ id: type, type }, { position: { x: a, y: b } }),
    wrapNodes(ids, { id: 'wrap', type: c % 2 ? 'invert' : 'sequence' }),
    reparent(ids, other),
    reorder(ids, b % 2 ? 1 : -1),
    moveIn(ids),
    moveOut(ids),
    disconnect(ids),
    setRoot(id),
    duplicate(ids),
    deleteBranches(ids),
    dissolve(ids),
    moveBoxes(new Map([[id, { x: a, y: b }]])),
    tidy,
    (draft) => Object.values(draft.blackboard ?? {}).forEach((key) => (key.description = String(a))),
  ]
  const changes = [
    ...edits.map((each) => edit('', each, b % 4 === 0 ? 'gesture' : undefined)),
    pasteText(clipboard.text, { target: id }),
    (same) => ((clipboard.text = copyText(tree, ids, state.types)), same),
    extract(id, `part${c}`),
    addTrees('', [emptyTree(`new${a}`), emptyTree(`new${b}`)]),
    openFile(pathsIn(state)[a % pathsIn(state).length]),
    revert(state.path),
    undo,
    redo,
  ]
  return changes[kind % changes.length]
}

test('any commands keep the trees sound, undo to the originals, redo to the result, and save as they are', async () => {
  const number = fc.noBias(fc.nat(229))
  let commands = 0
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(number, number, number, number), { minLength: 10, maxLength: 40 }),
      async (steps) => {
        const { session, disk } = await openSession({
          'odd.tree.json': ODD,
          'melee.tree.json': gameTrees()['melee.tree.json'],
        })
        const textsNow = () =>
          Object.fromEntries(Object.entries(session.state.trees).map(([path, tree]) => [path, stringifyTree(tree)]))
        const original = textsNow()
        const clipboard = { text: stringifyTree(ODD) }
        for (const step of steps) {
          session.apply(changeFrom(step, session.state, clipboard))
          expectSound(openTree(session.state))
        }
        Object.values(session.state.trees).forEach(expectSound)
        const result = textsNow()
        const { length } = session.state.done
        commands += length

        for (let count = 0; count < length; count++) session.apply(undo)
        expect(textsNow()).toEqual(original)
        expect(dirtyPaths(session.state)).toEqual([])
        for (let count = 0; count < length; count++) session.apply(redo)
        expect(textsNow()).toEqual(result)

        await session.save()
        expect(Object.fromEntries(Array.from(disk, ([path, text]) => [path, stringifyTree(parseTree(text))]))).toEqual(
          result,
        )
      },
    ),
    { seed: 6, numRuns: 150 },
  )
  expect(commands).toBeGreaterThan(1000)
})

const TWO = treeOf('two', [
  ['top', 'sequence', ['pause']],
  ['pause', 'wait', undefined, { params: { seconds: 1 } }],
])
const setSeconds = (seconds) => (draft) => void (draft.nodes[1].params.seconds = seconds)

test('a command holds only the difference, and a gesture is one command', async () => {
  const { session, run, node } = await openSession({ 'two.tree.json': TWO })
  run(setSeconds(2), 'typing')
  expect(session.state.done[0].patches).toEqual([
    { op: 'replace', path: ['two.tree.json', 'nodes', 1, 'params', 'seconds'], value: 2 },
  ])
  run(setSeconds(25), 'typing')
  await session.save()
  run(setSeconds(250), 'typing')
  session.apply(undo)
  expect(node('pause').params.seconds).toBe(25)
  session.apply(undo)
  expect(node('pause').params.seconds).toBe(1)
})

test('a renamed node stays selected, through undo too', async () => {
  const { session, run } = await openSession({ 'two.tree.json': TWO })
  session.apply(select(['pause']))
  run((draft) => renameNode('pause', 'rest', draft))
  expect(session.state.selected).toEqual(['rest'])
  session.apply(undo)
  expect(session.state.selected).toEqual(['pause'])
})

test('extracting is one command over two trees, and undo keeps a file that was saved', async () => {
  const { session, tree } = await openSession({ 'ai/two.tree.json': TWO })
  session.apply(extract('pause', 'a rest'))
  expect(dirtyPaths(session.state)).toEqual(['ai/two.tree.json', 'ai/a-rest.tree.json'])
  expect(validateTree(tree(), { subtrees: Object.values(session.state.trees) })).toEqual([])
  session.apply(undo)
  expect(session.state.trees).toEqual({ 'ai/two.tree.json': TWO })

  session.apply(redo)
  await session.save()
  session.apply(undo)
  expect(tree()).toEqual(TWO)
  expect(session.state.trees['ai/a-rest.tree.json'].root).toBe('pause')
})

test.each([
  [['two'], 'There is a tree named "two" already.'],
  [['x', 'x'], 'There is a tree named "x" already.'],
  [['x', '../Broken'], 'There is a file Broken.tree.json already.'],
  [[' '], 'A tree needs a name.'],
])('new trees %j are refused as a whole', async (names, text) => {
  const { session } = await openSession({ 'two.tree.json': TWO, 'broken.tree.json': '{' })
  session.apply(addTrees('Import', names.map(emptyTree)))
  expect(session.state.notice).toEqual({ text, isFault: true })
  expect(dirtyPaths(session.state)).toEqual([])
})
