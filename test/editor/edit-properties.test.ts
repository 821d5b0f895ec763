import fc from 'fast-check'
import { validateTree } from 'hordetree'
import { expect, test } from 'vitest'
import { addNode, wrapNodes } from '../../src/editor/model/edits/add.ts'
import { duplicate } from '../../src/editor/model/edits/clipboard.ts'
import { disconnect, moveIn, moveOut, reorder, reparent, setRoot } from '../../src/editor/model/edits/rearrange.ts'
import { deleteBranches, dissolve } from '../../src/editor/model/edits/remove.ts'
import { setType } from '../../src/editor/model/edits/set-type.ts'
import { renameNode } from '../../src/editor/model/rename.ts'
import { extract } from '../../src/editor/model/session/extract.ts'
import { edit } from '../../src/editor/model/session/history.ts'
import { openFile } from '../../src/editor/model/session/navigation.ts'
import { pasteText } from '../../src/editor/model/session/paste.ts'
import { renameKeyAt, renameValueAt } from '../../src/editor/model/session/renamings.ts'
import { openSession } from '../support/editor-session.ts'

const PATH = 'a.tree.json'
const OPTIONS = { seed: 7, numRuns: 400 }
const blackboard = {
  mood: { type: 'enum', values: ['calm', 'angry', 'scared'] },
  alarm: { type: 'bool' },
  wave: { type: 'i32' },
  word: { type: 'string' },
}
const CASES = { mood: blackboard.mood.values, alarm: [false, true], wave: [3, 0, 1], word: ['x', 'y', 'z'] }

/** Each gives a node's type and params, for its number of children and a random number. */
const PARENTS = [
  () => ['sequence'],
  () => ['selector'],
  (count) => ['parallel', { success: count, failure: count }],
  (count, dice) => ['randomSelector', dice % 2 ? { weights: [4, 0.5, 2].slice(0, count) } : undefined],
  (count) => ['utilitySelector', { scores: ['wave + 1', 2, 3].slice(0, count) }],
  (count) => (count === 2 ? ['windDown'] : ['selector']),
  (count) => (count <= 2 ? ['ifElse', { when: 'alarm' }] : ['selector']),
  ...Object.keys(CASES).map((key) => (count, dice) => [
    'switch',
    { key, cases: CASES[key].slice(0, count - (dice % 2)) },
  ]),
]

const { shape } = fc.letrec((tie) => ({
  shape: fc.record({
    kind: fc.nat(PARENTS.length - 1),
    dice: fc.nat(5),
    below: fc.array(fc.oneof({ maxDepth: 2 }, fc.constant(undefined), tie('shape')), { minLength: 1, maxLength: 3 }),
  }),
}))

const trees = shape.map((top) => {
  const nodes = []
  function add(type, params, makeChildren) {
    const node = { id: `n${nodes.length}`, type, ...(params && { params }) }
    nodes.push(node)
    if (makeChildren) node.children = makeChildren()
    return node.id
  }
  function build(each) {
    if (!each) return add('succeed')
    const [type, params] = PARENTS[each.kind](each.below.length, each.dice)
    const guarded = (child) =>
      add('guard', { when: "mood == 'calm'", abort: each.dice % 2 ? 'both' : 'lowerPriority' }, () => [build(child)])
    return add(type, params, () => each.below.map(type === 'selector' ? guarded : build))
  }
  return { version: 1, name: 'a', root: build(top), blackboard, nodes }
})

const LEAF = { id: 'fresh', type: 'succeed' }
const PLAIN_TYPES = ['sequence', 'selector', 'parallel', 'randomSelector', 'utilitySelector']
const editing = (make) => (given) => edit('Edit', make(given))

const EDITS = {
  add: editing(({ id }) => addNode(LEAF, { target: id })),
  remove: editing(({ id }) => deleteBranches([id])),
  dissolve: editing(({ id }) => dissolve([id])),
  disconnect: editing(({ id }) => disconnect([id])),
  earlier: editing(({ id }) => reorder([id], -1)),
  later: editing(({ id }) => reorder([id], 1)),
  move: editing(({ id, other }) => reparent([id], other)),
  moveIn: editing(({ id }) => moveIn([id])),
  moveOut: editing(({ id }) => moveOut([id])),
  setRoot: editing(({ id }) => setRoot(id)),
  duplicate: editing(({ id }) => duplicate([id])),
  wrap: editing(({ id, type }) => wrapNodes([id], { id: 'around', type })),
  retype: editing(({ id, type, tree }) => setType(id, { type }, tree())),
  renameNode: editing(
    ({ id, step }) =>
      (draft) =>
        renameNode(id, `step${step}Name`, draft),
  ),
  paste: ({ id, other, copy }) => pasteText(copy(id), { target: other }),
  extract: ({ id, step }) => extract(id, `part${step}`),
  renameKey: ({ step }) => renameKeyAt(PATH, 'wave', `wave${step}`),
  renameValue: ({ step }) => renameValueAt(PATH, 'mood', 'calm', `calm${step}`),
}

const errorsIn = ({ session, tree }) =>
  validateTree(tree(), { subtrees: Object.values(session.state.trees).filter((each) => each !== tree()) })
    .filter(({ severity }) => severity === 'error')
    .map(({ message }) => message)

/** Whoever takes away the root, or a child that a node needs, has made that error. */
const isUnfinished = ({ session, tree }) =>
  tree().root === '' ||
  tree().nodes.some(({ type, children = [] }) => children.length < session.state.types.get(type).children.min)

const steps = fc.record({
  name: fc.constantFrom(...Object.keys(EDITS)),
  at: fc.nat(),
  to: fc.nat(),
  type: fc.constantFrom(...PLAIN_TYPES),
})

test('no run of edits leaves an error that the user did not make', async () => {
  const made = new Set()
  const property = fc.asyncProperty(trees, fc.array(steps, { minLength: 3, maxLength: 8 }), async (document, run) => {
    const opened = await openSession({ [PATH]: document })
    const { session, tree } = opened
    expect(errorsIn(opened)).toEqual([])
    for (const [step, { name, at, to, type }] of run.entries()) {
      const before = session.state
      const [id, other] = [at, to].map((number) => tree().nodes[number % tree().nodes.length].id)
      if (session.apply(EDITS[name]({ ...opened, id, other, type, step }))) made.add(name)
      session.apply(openFile(PATH))
      if (isUnfinished(opened)) session.apply(() => before)
      expect(errorsIn(opened), `${name} ${id} ${other}`).toEqual([])
    }
  })
  await fc.assert(property, OPTIONS)
  expect(made).toEqual(new Set(Object.keys(EDITS)))
}, 120_000)

const INVERSES = {
  'earlier and later': (id) => [reorder([id], -1), reorder([id], 1)],
  'later and earlier': (id) => [reorder([id], 1), reorder([id], -1)],
  'add and delete': (id) => [addNode(LEAF, { target: id }), deleteBranches([LEAF.id])],
  'duplicate and delete': (id, selected) => [duplicate([id]), (...args) => deleteBranches(selected())(...args)],
  'wrap and unwrap': (id) => [wrapNodes([id], { id: 'around', type: 'utilitySelector' }), dissolve(['around'])],
}

test.each(Object.keys(INVERSES))(
  '%s gives the tree back, or says what has changed',
  async (name) => {
    let restored = 0
    const property = fc.asyncProperty(trees, fc.nat(), async (document, at) => {
      const opened = await openSession({ [PATH]: document })
      const { session, tree } = opened
      const before = tree()
      const [there, back] = INVERSES[name](before.nodes[at % before.nodes.length].id, () => session.state.selected)
      const isMade = session.apply(edit('There', there))
      const isTold = session.state.notice?.text.includes('is not directly under a selector') ?? false
      expect(isMade && session.apply(edit('Back', back))).toBe(isMade)
      expect(errorsIn(opened)).toEqual([])
      if (isTold) return
      expect(tree()).toEqual(before)
      if (isMade) restored++
    })
    await fc.assert(property, OPTIONS)
    expect(restored).toBeGreaterThan(50)
  },
  120_000,
)
