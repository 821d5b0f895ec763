import { action, describeNodes, service } from 'hordetree'
import { describe, expect, test } from 'vitest'
import { addNode, wrapNodes } from '../../src/editor/model/edits/add.ts'
import { duplicate, readClipping } from '../../src/editor/model/edits/clipboard.ts'
import {
  disconnect,
  moveBoxes,
  moveIn,
  moveOut,
  reorder,
  reparent,
  repairLinks,
  setRoot,
  tidy,
} from '../../src/editor/model/edits/rearrange.ts'
import { deleteBranches, dissolve } from '../../src/editor/model/edits/remove.ts'
import { BOX, flowOf, layOut } from '../../src/editor/model/layout.ts'
import { typesFrom } from '../../src/editor/model/node-types.ts'
import { outlineOf } from '../../src/editor/model/outline.ts'
import { paletteFor, search } from '../../src/editor/model/palette.ts'
import { checker, problemsByNode } from '../../src/editor/model/problems.ts'
import { dropBoxes } from '../../src/editor/model/session/drop-boxes.ts'
import { emptyTree } from '../../src/editor/model/session/files.ts'
import { openFile, seek, toggleCollapsed, walk } from '../../src/editor/model/session/navigation.ts'
import { collapsedIn } from '../../src/editor/model/session/state.ts'
import { openSession, shapeOf, treeOf } from '../support/editor-session.ts'
import { gameTrees } from '../support/editor.ts'

const SAMPLE = treeOf(
  'sample',
  [
    ['top', 'selector', ['gate', 'steps', 'idle']],
    ['gate', 'guard', ['run'], { params: { when: 'alarm' } }],
    ['run', 'succeed'],
    ['steps', 'sequence', ['one', 'two']],
    ['one', 'wait', undefined, { params: { seconds: { key: 'pause' } } }],
    ['two', 'fail'],
    ['idle', 'succeed'],
  ],
  { blackboard: { alarm: { type: 'bool' }, pause: { type: 'f32' }, spare: { type: 'i32' } } },
)
const open = (document = SAMPLE) => openSession({ 'a.tree.json': document })
const made = (type) => ({ id: type, type })
const placesOf = (document, collapsed = []) => layOut(outlineOf(document), new Set(collapsed))
const overlaps = (places) =>
  [...places].flatMap(([id, a]) =>
    [...places].filter(
      ([other, b]) => id < other && Math.abs(a.x - b.x) < BOX.width && Math.abs(a.y - b.y) < BOX.height,
    ),
  )

test.each([
  ['add under', addNode(made('wait'), { target: 'steps' }), 'top(gate(run) steps(one two wait) idle)'],
  ['add after a leaf', addNode(made('wait'), { target: 'one' }), 'top(gate(run) steps(one wait two) idle)'],
  ['add after a full decorator', addNode(made('wait'), { target: 'gate' }), 'top(gate(run) wait steps(one two) idle)'],
  ['add loose', addNode({ id: 'idle', type: 'fail' }, {}), 'top(gate(run) steps(one two) idle) idle2'],
  ['wrap', wrapNodes(['steps', 'one', 'idle'], made('invert')), 'top(gate(run) invert(steps(one two)) invert2(idle))'],
  ['wrap the root', wrapNodes(['top'], made('repeat')), 'repeat(top(gate(run) steps(one two) idle))'],
  ['reparent', reparent(['idle', 'gate'], 'steps'), 'top(steps(one two gate(run) idle))'],
  ['earlier', reorder(['steps', 'idle'], -1), 'top(steps(one two) idle gate(run))'],
  ['later', reorder(['gate', 'steps'], 1), 'top(idle gate(run) steps(one two))'],
  ['move out', moveOut(['one']), 'top(gate(run) steps(two) one idle)'],
  ['move in', moveIn(['idle']), 'top(gate(run) steps(one two idle))'],
  ['disconnect', disconnect(['steps']), 'top(gate(run) idle) steps(one two)'],
  ['set as root', setRoot('steps'), 'steps(one two) top(gate(run) idle)'],
  ['duplicate', duplicate(['steps']), 'top(gate(run) steps(one two) steps2(one2 two2) idle)'],
  ['delete', deleteBranches(['steps', 'run']), 'top(gate idle)'],
  ['dissolve', dissolve(['gate', 'steps']), 'top(run one two idle)'],
])('%s', async (_, change, shape) => {
  expect((await open()).run(change)).toBe(shape)
})

test.each([
  [reparent(['top'], 'steps'), 'That would make a cycle: "steps" is already below "top".'],
  [reparent(['steps'], 'steps'), '"steps" cannot be its own child.'],
  [reparent(['one'], 'idle'), '"idle" is a leaf, so it cannot have children.'],
  [reparent(['one'], 'gate'), '"gate" takes only 1 child.'],
  [reparent(['one'], 'steps'), '"one" is already a child of "steps".'],
  [addNode(made('wait'), { target: 'run' }), '"run" is a leaf'],
  [duplicate(['idle', 'run']), '"gate" takes only 1 child.'],
  [reorder(['gate'], -1), '"gate" is already first.'],
  [reorder(['gate', 'one'], 1), 'Select nodes that have the same parent.'],
  [moveOut(['gate']), '"top" has no parent.'],
  [(_, types) => readClipping('a shopping list', types), 'The clipboard holds no nodes.'],
])('refusal %#, which changes nothing', async (change, reason) => {
  const { run, tree, session } = await open()
  expect(run(change)).toContain(reason)
  expect(tree()).toEqual(SAMPLE)
  expect(session.state.done).toEqual([])
})

test('the first node becomes the root, and a new parent of the root does', async () => {
  const { run, tree } = await open(emptyTree('new'))
  run(addNode(made('wait'), { position: { x: 5, y: 5 } }))
  expect(tree()).toMatchObject({ root: 'wait', nodes: [made('wait')] })
  run(addNode(made('sequence'), {}))
  expect(run(reparent(['wait'], 'sequence'))).toBe('sequence(wait)')
  expect(tree().root).toBe('sequence')
})

test('a node of an unknown type counts as a leaf until it is given a child', async () => {
  const { run } = await open(
    treeOf('t', [
      ['top', 'sequence', ['own']],
      ['own', 'roar'],
    ]),
  )
  expect(run(addNode(made('fail'), { target: 'own' }))).toBe('top(own fail)')
  run(reparent(['fail'], 'own'))
  expect(run(addNode(made('wait'), { target: 'own' }))).toBe('top(own(fail wait))')
})

test('a child keeps its weight or its case', async () => {
  const leaves = ['a', 'b', 'c'].map((id) => [id, 'succeed'])
  const random = await open(
    treeOf('t', [['top', 'randomSelector', ['a', 'b', 'c'], { params: { weights: [5, 6, 7] } }], ...leaves]),
  )
  random.run(reorder(['c'], -1))
  random.run(addNode(made('fail'), { target: 'a' }))
  random.run(deleteBranches(['a']))
  expect(random.run(wrapNodes(['b'], made('invert')))).toBe('top(fail c invert(b))')
  expect(random.run(dissolve(['invert']))).toBe('top(fail c b)')
  expect(random.node('top').params.weights).toEqual([1, 7, 6])

  const choice = await open(
    treeOf('t', [['top', 'switch', ['a', 'b', 'c'], { params: { cases: ['x', 'y'] } }], ...leaves]),
  )
  choice.run(reorder(['a'], 1))
  expect(choice.node('top')).toMatchObject({ children: ['b', 'a', 'c'], params: { cases: ['y', 'x'] } })
})

test('pasting into another tree brings only the keys that are used and lacking', async () => {
  const other = treeOf('other', [['one', 'sequence']], { blackboard: { pause: { type: 'f64', default: 3 } } })
  const { session, copy, paste, tree } = await openSession({ 'a.tree.json': SAMPLE, 'b.tree.json': other })
  const text = copy('steps', 'gate', 'two')
  session.apply(openFile('b.tree.json'))
  expect(paste(text, 'one')).toBe('one(gate(run) steps(one2 two))')
  expect(tree().blackboard).toEqual({ pause: { type: 'f64', default: 3 }, alarm: { type: 'bool' } })
  expect(session.state.selected).toEqual(['gate', 'steps'])
})

test('faulty links are drawn as a forest, and can be repaired', async () => {
  const { run, tree } = await open(
    treeOf('t', [
      ['top', 'sequence', ['a', 'gone', 'a', 'top']],
      ['a', 'succeed'],
      ['b', 'sequence', ['c']],
      ['c', 'sequence', ['b', 'a']],
    ]),
  )
  expect([shapeOf(tree()), outlineOf(tree()).isBroken]).toEqual(['top(a) b(c)', true])
  expect(run(repairLinks)).toBe('top(a) b(c)')
  expect(tree().nodes.map(({ children }) => children)).toEqual([['a'], undefined, ['c'], undefined])
})

describe('the layout', () => {
  test.each(Object.entries(gameTrees()))('of %s flows right, in order, without overlaps', (_, text) => {
    const document = JSON.parse(text)
    const places = placesOf(document)
    expect(overlaps(places)).toEqual([])
    for (const { id, children = [] } of document.nodes) {
      const rows = children.map((child) => places.get(child).y)
      expect(rows).toEqual(rows.toSorted((a, b) => a - b))
      for (const child of children) expect(places.get(child).x).toBeGreaterThan(places.get(id).x + BOX.width)
    }
  })

  test('a moved box takes its branch along, and changes no order and no other box', async () => {
    const { run, tree } = await open()
    const before = placesOf(tree())
    const { x, y } = before.get('steps')
    expect(run(moveBoxes(new Map([['steps', { x, y: y - 900 }]])))).toBe(shapeOf(SAMPLE))
    const shifts = Array.from(placesOf(tree()), ([id, place]) => [id, place.y - before.get(id).y])
    expect(Object.fromEntries(shifts)).toEqual({ top: 0, gate: 0, run: 0, steps: -900, one: -900, two: -900, idle: 0 })
    expect(tree().nodes.filter(({ position }) => position)).toHaveLength(1)
    run(tidy)
    expect(tree()).toEqual(SAMPLE)
  })

  test('new nodes find free places in a file that was drawn top-down', async () => {
    const at = (x, y) => ({ position: { x, y } })
    const { run, tree } = await open(
      treeOf('t', [
        ['top', 'selector', ['a', 'b'], at(0, 0)],
        ['a', 'fail', undefined, at(-100, 130)],
        ['b', 'fail', undefined, at(200, 130)],
      ]),
    )
    run(addNode(made('wait'), { target: 'top' }))
    run(wrapNodes(['a'], made('invert')))
    const places = placesOf(tree())
    expect(flowOf(outlineOf(tree()))).toBe('down')
    expect(overlaps(places)).toEqual([])
    expect(places.get('wait').y).toBeGreaterThan(BOX.height)
    expect(places.get('a').y).toBeGreaterThan(places.get('invert').y + BOX.height)
  })
})

test('arrows walk the tree, past closed branches, which open for what is sought', async () => {
  const { session } = await open()
  const go = (...steps) => steps.map((step) => (session.apply(walk(step)), session.state.selected.join()))
  expect(go('child', 'child', 'child', 'next', 'next', 'next', 'parent')).toEqual([
    'top',
    'gate',
    'run',
    'one',
    'two',
    'two',
    'steps',
  ])
  session.apply(toggleCollapsed(['steps']))
  expect([...placesOf(SAMPLE, collapsedIn(session.state)).keys()].sort()).toEqual([
    'gate',
    'idle',
    'run',
    'steps',
    'top',
  ])
  expect(go('previous', 'child', 'next')).toEqual(['gate', 'run', 'run'])
  session.apply(seek(['two']))
  expect(collapsedIn(session.state).size).toBe(0)
})

test("the palette offers the game's nodes, and no tree that would run the open one", () => {
  const types = typesFrom(describeNodes({ scan: service({ description: 'Looks about.', run() {} }) }))
  const user = treeOf('user', [['it', 'subtree', undefined, { params: { tree: 'sample' } }]])
  const entries = paletteFor(SAMPLE, [SAMPLE, user, emptyTree('free')], types, true)
  expect(entries.filter(({ template }) => template.params?.tree).map(({ template }) => template)).toEqual([
    { id: 'free', type: 'subtree', params: { tree: 'free' } },
  ])
  expect(search(entries, 'Sequence')[0].name).toBe('sequence')
  expect(search(entries, 'about looks').map(({ name }) => name)).toEqual(['scan'])
})

test("problems are the open tree's and its subtrees', and no other's", () => {
  const faulty = (name) => treeOf(name, [['w', 'wait']], { blackboard: { bad: { type: 'float' } } })
  const main = treeOf('main', [['it', 'subtree', undefined, { params: { tree: 'used' } }]])
  const check = checker(undefined, typesFrom())
  expect(new Set(check(main, [faulty('used'), faulty('other')]).map(({ tree }) => tree))).toEqual(new Set(['used']))
  const marks = problemsByNode(check(main, [faulty('used')]), main, [faulty('used')], typesFrom())
  expect([...marks.keys()]).toEqual(['it'])
  expect(marks.get('it').at(-1).message).toContain('In used: "seconds" is missing')
  expect(check(emptyTree('new'), [])).toMatchObject([{ message: 'The tree is empty. Add a node.' }])
})

test("a missing value's problem does not ask for the quotes and braces of a file", () => {
  const nodes = describeNodes({
    chase: action({ description: 'Chases.', params: { target: { type: 'entity' } }, tick: () => 0 }),
  })
  const tree = treeOf('main', [
    ['gate', 'guard', ['hunt']],
    ['hunt', 'chase'],
  ])
  expect(checker(nodes, typesFrom(nodes))(tree, []).map(({ message }) => message)).toEqual([
    '"when" is missing. It must be an expression, such as health < 30.',
    '"target" is missing. It must be a key.',
  ])
})

describe('dropping a box', () => {
  async function opened() {
    const tree = treeOf('drops', [
      ['top', 'selector', ['steps', 'idle']],
      ['steps', 'sequence'],
      ['idle', 'succeed'],
      ['spare', 'fail', undefined, { position: { x: 600, y: 600 } }],
    ])
    const editor = await openSession({ 'drops.tree.json': tree })
    function drop(id, near, down = 10) {
      const { x, y } = layOut(outlineOf(editor.tree()), new Set()).get(near)
      editor.session.apply(dropBoxes(new Map([[id, { x, y: y + down }]])))
      return [shapeOf(editor.tree()), editor.session.state.notice?.text]
    }
    return { ...editor, drop }
  }

  test('connects a loose one or says why not, and the next edit ends the notice', async () => {
    const { drop, node } = await opened()
    expect(drop('spare', 'idle')).toEqual(['top(steps idle) spare', '"idle" is a leaf, so it cannot have children.'])
    expect(node('spare').position).toEqual({ x: 600, y: 600 })
    expect(drop('spare', 'steps')).toEqual(['top(steps(spare) idle)', undefined])
    expect(node('spare').position).toBeUndefined()
  })

  test('changes neither the parent nor the priority of any other, and says how to', async () => {
    const { drop } = await opened()
    expect(drop('idle', 'steps')).toEqual(['top(steps idle) spare', expect.stringContaining('drag a link')])
    expect(drop('idle', 'idle')).toEqual(['top(steps idle) spare', undefined])
    expect(drop('idle', 'steps', -100)).toEqual([
      'top(steps idle) spare',
      expect.stringContaining('"idle" is still number 2.'),
    ])
  })
})

test('a save says whether a game can run the tree', async () => {
  const { session, run } = await openSession({ 'a.tree.json': treeOf('a', [['top', 'sequence']]) })
  run(addNode({ id: 'one', type: 'succeed' }, { target: 'top' }))
  await session.save()
  expect(session.state.notice.text).toBe('Saved a.tree.json.')
  run(addNode({ id: 'two', type: 'wait' }, { target: 'top' }))
  await session.save()
  expect(session.state.notice.text).toBe('Saved a.tree.json, but a game cannot run "a" until the errors are mended.')
})

test.each([
  ['ifElse', '"b" was the "else" of "top", and is now its "then". Undo brings it back.'],
  ['windDown', '"b" was the "exit" of "top", and is now its "body". Undo brings it back.'],
])('a child of %s that takes over the role of a sibling is named', async (type, notice) => {
  const tree = treeOf('a', [
    ['top', type, ['a', 'b']],
    ['a', 'succeed'],
    ['b', 'fail'],
  ])
  const noticeOf = async (change) => {
    const { session, run } = await openSession({ 'a.tree.json': tree })
    run(change)
    return session.state.notice?.text
  }
  const changes = [deleteBranches(['a']), disconnect(['a']), deleteBranches(['b']), reorder(['b'], -1)]
  expect(await Promise.all(changes.map(noticeOf))).toEqual([notice, notice, undefined, undefined])
})
