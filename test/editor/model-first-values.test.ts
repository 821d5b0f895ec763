import { describeNodes, validateTree } from 'hordetree'
import { navigationLeaves, perceptionLeaves } from 'hordetree/navigation'
import { expect, test } from 'vitest'
import { addNode } from '../../src/editor/model/edits/add.ts'
import { casesForKey } from '../../src/editor/model/edits/cases.ts'
import { reorder } from '../../src/editor/model/edits/rearrange.ts'
import { deleteBranches } from '../../src/editor/model/edits/remove.ts'
import { inferKey } from '../../src/editor/model/keys/infer-key.ts'
import { typesFrom } from '../../src/editor/model/node-types.ts'
import { paletteFor } from '../../src/editor/model/palette.ts'
import { openSession, treeOf } from '../support/editor-session.ts'

const nodes = { ...navigationLeaves, ...perceptionLeaves }
const types = typesFrom(describeNodes(nodes))
const blackboard = {
  foe: { type: 'entity' },
  home: { type: 'vec2' },
  mood: { type: 'enum', values: ['calm', 'angry'] },
  alarm: { type: 'bool' },
}
const treeWith = (type, params, children) =>
  treeOf('t', [['top', type, children, { params }], ...(children ?? []).map((id) => [id, 'succeed'])], { blackboard })
const asking = (when) => ['check', { when }]

test.each([
  [asking('k'), 'bool'],
  [asking('!k || alarm'), 'bool'],
  [asking('k == true'), 'bool'],
  [asking('k > 3'), 'f32'],
  [asking('abs(k) == 1'), 'f32'],
  [asking('k && canSee(k)'), 'entity'],
  [asking('k != foe'), 'entity'],
  [asking('distance(k, home) < 2'), 'vec2'],
  [asking('k.z > 0'), 'vec3'],
  [asking("k == 'red' || 'blue' == k"), 'enum', ['red', 'blue']],
  [asking("k == 'red'"), 'enum', ['none', 'red']],
  [asking('k == mood'), 'enum', ['calm', 'angry']],
  [['set', { key: 'k', value: true }], 'bool'],
  [['set', { key: 'k', value: 'home' }], 'vec2'],
  [['set', { key: 'foe', value: 'k' }], 'entity'],
  [['switch', { key: 'k', cases: [1] }, ['a']], 'i32'],
  [['utilitySelector', { scores: ['k'] }, ['a']], 'f32'],
  [['limit', { times: { key: 'k' } }, ['a']], 'i32'],
  [['pickPoint', { into: { key: 'home' }, tests: [{ test: 'far', of: { key: 'k' } }] }], 'entity'],
])('a key that is used in %j becomes %s', (node, type, values) => {
  const tree = treeWith(...node)
  const k = inferKey('k', tree, [tree], types)
  expect(k).toEqual({ type, values })
  const problems = validateTree({ ...tree, blackboard: { ...blackboard, k } }, { nodes })
  expect(problems.filter(({ severity }) => severity === 'error')).toEqual([])
})

test('new nodes begin with the values that are obvious', () => {
  const tree = treeWith('semaphore', { name: 'turn' }, ['a'])
  const paramsOf = (type) => paletteFor(tree, [tree], types, true).find(({ name }) => name === type).template.params
  expect(['semaphore', 'follow', 'pickPoint', 'takeTarget', 'wander'].map(paramsOf)).toEqual([
    { name: 'turn2' },
    { target: { key: 'foe' } },
    { tests: [{ test: 'near' }] },
    undefined,
    undefined,
  ])
})

test("a switch's child for any other value stays last, and a newcomer gets a free case", async () => {
  const { run, node } = await openSession({
    't.tree.json': treeWith('switch', { key: 'mood', cases: ['calm'] }, ['a', 'b']),
  })
  const add = addNode({ id: 'c', type: 'fail' }, { target: 'top' })
  expect(run(reorder(['b'], -1))).toBe('"b" serves any other value, so it stays last. Give it a case to move it.')
  expect([run(add), node('top').params.cases]).toEqual(['top(a c b)', ['calm', 'angry']])
  expect(run(add)).toBe('"top" has a child for every value of its key, and one for any other.')
  expect([run(deleteBranches(['c'])), node('top').params.cases]).toEqual(['top(a b)', ['calm']])
})

test.each([
  [{ key: 'mood' }, ['calm', 'angry']],
  [{ key: 'mood', cases: [7, 'calm'] }, ['angry', 'calm']],
  [{ key: 'alarm', cases: ['calm', 'angry'] }, [true, false]],
])('a switch with %j gets cases that fit its key', (params, cases) => {
  const tree = treeWith('switch', params, ['a', 'b', 'c'])
  expect(casesForKey(tree.nodes[0], tree)).toEqual(cases)
})

test('a parallel that loses a child counts no more than it has, and says so', async () => {
  const { run, node, session } = await openSession({ 't.tree.json': treeWith('parallel', { success: 2 }, ['a', 'b']) })
  run(deleteBranches(['b']))
  expect([node('top').params, session.state.notice.text]).toEqual([
    { success: 1 },
    '"top" has 1 child, so its "success" went from 2 to 1. Undo brings it back.',
  ])
})
