import { action, condition, SUCCESS, validateTree } from 'hordetree'
import { expect, test } from 'vitest'
import { documentOf, node } from '../support/trees.ts'

const leaf = action({ tick: () => SUCCESS })
const nodes = { A: leaf, B: leaf, C: condition({ test: () => true }) }
const blackboard = { n: { type: 'i32' }, speed: { type: 'f32' } }
const check = (root, options = { nodes }) => validateTree(documentOf(root, { blackboard }), options)
const guarded = (child) => node('guard', { when: 'C()' }, child)
const fromStart = (child) => node('cooldown', { seconds: 1, after: 'start' }, child)

test.each([
  [node('selector', node('forceSuccess', 'A'), node('invert', 'B')), 'invert', 'can never run'],
  [node('sequence', node('forceFailure', 'A'), 'B'), 'B', 'can never run'],
  [node('selector', node('wait', { seconds: 1 }), 'B'), 'B', 'can never run'],
  [node('sequence', node('repeat', 'A'), 'B'), 'B', 'can never run'],
  [node('reactiveSelector', 'succeed', 'B'), 'B', 'can never run'],
  [node('repeat', { times: 0 }, 'B'), 'B', 'can never run'],
  [node('guard', { when: 'false' }, 'B'), 'B', 'can never run'],
  [node('reactiveSelector', node('sequence', 'A', 'C'), 'B'), 'A', 'No condition comes before this action'],
  [node('reactiveSelector', node('timeout', { seconds: 1 }, 'A'), 'B'), 'A', 'No condition comes before this action'],
  [node('reactiveSequence', { preempt: 'beforeStart' }, 'A', 'B'), 'A', 'No condition comes before this action'],
  [node('chance', { probability: 0 }, 'B'), 'B', 'can never run'],
  [node('limit', { times: 0 }, 'B'), 'B', 'can never run'],
  [node('semaphore', { name: 's', permits: 0 }, 'B'), 'B', 'can never run'],
  [node('randomSelector', { weights: [1, 0] }, 'A', 'B'), 'B', 'can never run'],
  [node('utilitySelector', { scores: ['n', '0'] }, 'A', 'B'), 'B', 'can never run'],
  [
    node('reactiveSelector', node('repeat', { times: 2 }, node('memorySequence', 'succeed', 'A')), 'B'),
    'A',
    'No condition',
  ],
  [node('reactiveSelector', node('randomSelector', 'C', 'A'), 'B'), 'A', 'No condition'],
  [
    node('cooldown', { seconds: 1, after: 'end' }, node('timeout', { seconds: 1 }, guarded('A'))),
    'cooldown',
    'Put the guard above',
  ],
  [fromStart(guarded('A')), 'cooldown', 'Put the guard above the cooldown'],
  [
    fromStart(node('sequence', node('guard', { when: 'C()', abort: 'none' }, 'A'), 'B')),
    'cooldown',
    'Put the guard above',
  ],
])('warns: %#', (root, id, message) => {
  expect(check(root)).toMatchObject([{ severity: 'warning', node: id, message: expect.stringContaining(message) }])
})

test.each([
  node('selector', node('repeat', 'A'), 'B'),
  node('selector', node('timeout', { seconds: 1 }, node('wait', { seconds: 2 })), 'B'),
  node('selector', guarded('succeed'), 'B'),
  node('reactiveSelector', node('sequence', 'C', 'A'), guarded('A'), node('cooldown', { seconds: 1 }, 'A'), 'B'),
  node('reactiveSelector', { preempt: 'afterTick' }, 'A', 'B'),
  node('reactiveSequence', 'A', 'B'),
  guarded(fromStart('A')),
  fromStart(node('selector', guarded('A'), 'B')),
])('finds nothing to say of a sound tree: %#', (root) => {
  expect(check(root)).toEqual([])
})

test.each([
  [node('randomSelector', { weights: [1] }, 'A', 'B'), '"weights" has 1 entry for 2 children'],
  [node('utilitySelector', { scores: ['n', 'n'] }, 'A'), '"scores" has 2 entries for 1 child'],
  [node('utilitySelector', { scores: ['n > 1'] }, 'A'), 'Expected a number'],
  [node('switch', { key: 'n', cases: [1, 2, 3] }, 'A'), 'There are 3 cases and 1 child'],
  [node('switch', { key: 'n', cases: [1, 1] }, 'A', 'B'), 'The case 1 is listed twice'],
  [node('switch', { key: 'n', cases: ['one'] }, 'A'), 'must be a whole number'],
  [node('switch', { key: 'speed', cases: [1] }, 'A'), 'but "speed" is f32'],
  [node('ifElse', { when: 'true' }, 'A', 'B', 'C'), 'takes at most 2 children'],
  [node('wait', { seconds: 2, upTo: 1 }), 'must be at least "seconds"'],
  [node('chance', { probability: 30 }, 'A'), 'a number from 0 to 1, not 30'],
  [node('service', { run: 'A', seconds: 1 }, 'B'), '"A" is no service'],
  [node('set', { key: 'n', value: 'n > 1' }), 'Expected a number'],
  [node('repeat', { times: { key: 'speed' } }, 'A'), 'needs a key of type i32'],
])('refuses: %#', (root, message) => {
  expect(check(root)).toMatchObject([{ severity: 'error', message: expect.stringContaining(message) }])
})

test('a param outside "params", and a default under another name, are pointed out', () => {
  const document = documentOf(node('repeat', 'A'), { blackboard: { hp: { type: 'f32', value: 5 } } })
  document.nodes[0].times = 3
  expect(validateTree(document, { nodes }).map(({ message }) => message)).toEqual([
    'The field "value" has no effect. Did you mean "default"?',
    '"times" has no effect here. Move it into "params".',
  ])
})

test("without the game's nodes, unknown types are warnings, but their keys must exist", () => {
  const root = node('Wrap', node('guard', { when: 'sees(n)' }, node('wiat', { path: [{ key: 'sped' }] })))
  expect(check(root, {}).map(({ severity, message }) => `${severity}: ${message}`)).toEqual([
    'warning: "Wrap" is not built in, so the game must supply it.',
    'warning: "sees" is not built in, so the game must supply it.',
    'warning: "wiat" is not built in, so the game must supply it. Or did you mean "wait"?',
    'error: The blackboard has no key "sped". Did you mean "speed"?',
  ])
})
