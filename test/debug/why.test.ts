import { addEntity } from 'bitecs'
import { addBehavior, compileTree, condition, decorator, pauseBehavior, reloadTree, RUNNING, SUCCESS } from 'hordetree'
import { expect, test } from 'vitest'
import { roundRobin } from '../../examples/round-robin.ts'
import { debugged, KEYS, ref } from '../support/debugged.ts'
import { documentOf, node } from '../support/trees.ts'

const nodes = {
  roundRobin,
  lenient: decorator({ tick: (_world, _eid, _params, ctx) => (ctx.tickChild(0) === RUNNING ? RUNNING : SUCCESS) }),
  Below: condition({
    params: { value: { type: 'number' }, bound: { type: 'number' } },
    test: (_world, _eid, { value, bound }) => value < bound,
  }),
  Boom: condition({
    test() {
      throw new Error('boom')
    },
  }),
}
const blackboard = {
  ...KEYS,
  mood: { type: 'enum', values: ['calm', 'angry'] },
  foe: { type: 'entity' },
  home: { type: 'vec2' },
}
const orWalk = (branch) => node('reactiveSelector', branch, 'Walk')
const guard = (when, abort) => node('guard', { when, abort }, 'Flee')

/** Asks about Flee after two ticks. */
function ask(root, prepare = () => {}) {
  const scene = debugged(root, { nodes, blackboard })
  scene.debug.trace(scene.eid)
  scene.run(2)
  prepare(scene)
  return scene.debug.why(scene.eid, ref('Flee'))
}

const alarmed = ({ alarm, eid }) => alarm(eid, true)

test.each([
  [
    'a guard',
    'guard at guard',
    'The guard "guard" needs health < 30 || alarm, but health is 100 and alarm is false.',
    orWalk(guard('health < 30 || alarm')),
  ],
  [
    'calls',
    'guard at guard',
    'The guard "guard" needs Below(health / 2, max(1, 2)) || foe && Boom() || distance(home, home) > 1, but health is 100, foe is empty, home is (0, 0), max(1, 2) is 2, Below(health / 2, max(1, 2)) is false and distance(home, home) is 0.',
    orWalk(guard('Below(health / 2, max(1, 2)) || foe && Boom() || distance(home, home) > 1')),
  ],
  [
    'a condition',
    'condition at Below',
    'The condition "Below" is false (health is 100).',
    orWalk(node('sequence', node('Below', { value: { key: 'health' }, bound: 30 }), 'Flee')),
  ],
  [
    'an inverted check',
    'condition at check',
    'The check "check" finds that mood == \'calm\' is true (mood is "calm"). The invert "invert" makes a failure of "check".',
    orWalk(node('sequence', node('invert', node('check', { when: "mood == 'calm'" })), 'Flee')),
  ],
  [
    'a condition that throws',
    'guard at guard',
    'The guard "guard" asks alarm && Boom(), which throws "boom" (alarm is true).',
    orWalk(guard('alarm && Boom()')),
    alarmed,
  ],
  [
    'a cooldown',
    'cooldown at cooldown',
    'The cooldown "cooldown" is cooling for another 4 s.',
    orWalk(node('cooldown', { seconds: 5, after: 'start' }, node('timeout', { seconds: 0 }, 'Flee'))),
  ],
  [
    'a limit',
    'limit at limit',
    'The limit "limit" allows 1 entry, and the agent has had 1.',
    orWalk(node('limit', { times: 1 }, node('timeout', { seconds: 0 }, 'Flee'))),
  ],
  [
    'a higher priority',
    'priority at sequence',
    '"sequence" is running (at "Walk"), and has priority over "Flee".',
    node('selector', node('sequence', 'Hit', 'Walk'), 'Flee'),
  ],
  [
    'a sibling that succeeds',
    'priority at Yes',
    '"Yes" has priority over "Flee", and succeeds at once. The condition "Yes" is true.',
    node('selector', 'Yes', 'Flee'),
  ],
  [
    'a selector that does not look back',
    'order at selector',
    'The selector "selector" will not look back at "guard" while "Walk" is running. A reactiveSelector would, and so would a guard whose "abort" is "lowerPriority".',
    node('selector', guard('alarm'), 'Walk'),
    alarmed,
  ],
  [
    'an observer that is true already',
    'order at guard',
    'The guard "guard" interrupts only as it turns true, and it was true already when "Walk" took over.',
    node('selector', node('guard', { when: 'true', abort: 'both' }, node('timeout', { seconds: 0 }, 'Flee')), 'Walk'),
  ],
  [
    'an earlier step',
    'order at Walk',
    '"Walk" is running, and must succeed before the sequence "sequence" gets to "Flee".',
    node('sequence', 'Walk', 'Flee'),
  ],
  [
    'a later step',
    'order at sequence',
    'The sequence "sequence" is past "forceSuccess" until it starts over: "Walk" is running.',
    node('sequence', node('forceSuccess', node('timeout', { seconds: 0 }, 'Flee')), 'Walk'),
  ],
  [
    'an action that fails',
    'other at Miss',
    'The action "Miss" started on the agent\'s last tick, and failed at once.',
    node('sequence', 'Miss', 'Flee'),
  ],
  [
    'a lower score',
    'priority at utilitySelector',
    'The utilitySelector "utilitySelector" prefers "Walk", with a score of 2 plus 1 of inertia, to "Flee", with 0.5 (health is 100).',
    node('utilitySelector', { scores: ['health / 200', '2'], inertia: 1 }, 'Flee', 'Walk'),
  ],
  [
    'no score',
    'priority at utilitySelector',
    'The utilitySelector "utilitySelector" gives "Flee" a score of 0 (health is 100), and needs one above 0.',
    node('utilitySelector', { scores: ['health - 100', 1] }, 'Flee', 'Walk'),
  ],
  [
    'a switch',
    'condition at switch',
    'The switch "switch" finds that mood is "calm", so it takes "Walk".',
    node('switch', { key: 'mood', cases: ['angry', 'calm'] }, 'Flee', 'Walk'),
  ],
  [
    'an ifElse',
    'condition at ifElse',
    'The ifElse "ifElse" finds that !alarm is true (alarm is false), so it takes "Walk".',
    node('ifElse', { when: '!alarm' }, 'Walk', 'Flee'),
  ],
  [
    'a choice that stands',
    'order at ifElse',
    'The ifElse "ifElse" has "recheck" off, so it will not choose again while "Walk" is running.',
    node('ifElse', { when: 'alarm', recheck: false }, 'Flee', 'Walk'),
    alarmed,
  ],
  [
    'a parallel',
    'order at parallel',
    '"timeout" has failed, and will not run again until the parallel "parallel" starts over.',
    node('parallel', { failure: 'all' }, node('timeout', { seconds: 0 }, 'Flee'), 'Walk'),
  ],
  ['a delay', 'other at delay', 'The delay "delay" waits for another 4 s.', node('delay', { seconds: 5 }, 'Flee')],
  [
    'a weight',
    'other at randomSelector',
    'The randomSelector "randomSelector" gives "Flee" a weight of 0.',
    node('randomSelector', { weights: [0, 1] }, 'Flee', 'Walk'),
  ],
  [
    "the game's composite",
    'other at roundRobin',
    'The composite "roundRobin" picks by the game\'s own code, and "Walk" is running.',
    node('roundRobin', 'Walk', 'Flee'),
  ],
  [
    'two things',
    'priority at Walk, guard at guard',
    'The guard "guard" needs alarm, but alarm is false. 1 more thing is in the way.',
    node('selector', 'Walk', guard('alarm')),
  ],
  [
    'a pause',
    'other at reactiveSelector, guard at guard',
    'The agent is paused, until resumeBehavior is called. 1 more thing is in the way.',
    orWalk(guard('alarm')),
    ({ world, eid }) => pauseBehavior(world, eid),
  ],
  [
    'nothing',
    '',
    'Nothing is in the way of "Flee" now. Either it starts on the agent\'s next tick, or an action ends as soon as it starts, which tracing the agent shows.',
    orWalk(guard('alarm')),
    alarmed,
  ],
  [
    'running',
    '',
    '"Flee" is running, and has been for 3 s.',
    'Flee',
    ({ debug, run }) => (debug.watchCrowd(true), run(3)),
  ],
])('%s', (name, places, sentence, root, prepare) => {
  const { isRunning, summary, obstacles } = ask(root, prepare)
  expect([isRunning, obstacles.map(({ kind, node: id }) => `${kind} at ${id}`).join(', '), summary]).toEqual([
    name === 'running',
    places,
    (places && '"Flee" is not running. ') + sentence,
  ])
})

// It is running between ticks, and enters Hit on each tick that gets to it.
const errand = node('repeat', 'Hit')

test.each([
  ['reactiveSelector', 'priority at guard', [node('guard', { when: 'alarm' }, 'Walk'), errand]],
  ['selector', 'priority at guard', [node('guard', { when: 'alarm', abort: 'lowerPriority' }, 'Walk'), errand]],
  ['reactiveSequence', 'condition at check', [node('check', { when: '!alarm' }), errand]],
  ['guard', 'guard at guard', [{ when: '!alarm' }, errand]],
  ['guard', '', [{ when: '!alarm', abort: 'none' }, errand]],
  ['ifElse', 'condition at ifElse', [{ when: 'alarm' }, 'Walk', errand]],
  ['ifElse', '', [{ when: 'alarm', recheck: false }, 'Walk', errand]],
  ['switch', 'condition at switch', [{ key: 'alarm', cases: [true] }, 'Walk', errand]],
  ['utilitySelector', 'priority at utilitySelector', [{ scores: ['health', 101] }, 'Walk', errand]],
])('above a running branch, a change of mind at the %s gives "%s"', (type, places, rest) => {
  const { debug, eid, run, alarm, lines } = debugged(node(type, ...rest))
  const obstacles = () => debug.why(eid, ref('Hit')).obstacles.map(({ kind, node: id }) => `${kind} at ${id}`)
  run(2)
  expect(obstacles()).toEqual([])
  alarm(eid, true)
  debug.setKey(eid, 'health', 200)
  expect(obstacles().join()).toBe(places)
  debug.trace(eid)
  run(1)
  expect(lines()[0].includes('entry Hit')).toBe(places === '')
})

/** Before the agent's first tick. */
function foresee(root) {
  const { debug, eid, run } = debugged(root, { nodes, blackboard })
  const { summary, obstacles } = debug.why(eid, ref('Flee'))
  run(1)
  const places = obstacles.map(({ kind, node: id }) => `${kind} at ${id}`).join(', ')
  return { summary, places, starts: debug.why(eid, ref('Flee')).isRunning }
}

const lenient = node('lenient', 'fail')
const raise = node('set', { key: 'alarm', value: true })

test("the game's own decorator is not guessed at", () => {
  expect(foresee(node('sequence', lenient, 'Flee'))).toEqual({
    summary:
      '"Flee" is not running. The decorator "lenient" is the game\'s own code, so the debugger cannot know what it makes of the failure of "fail". "fail" always fails.',
    places: 'unknown at lenient',
    starts: true,
  })
})

test.each([
  ['a selector', 'unknown at lenient', false, node('selector', lenient, 'Flee')],
  ['an invert', 'unknown at lenient', true, node('selector', node('invert', lenient), 'Flee')],
  ['a shuffle', 'unknown at lenient', true, node('sequence', node('shuffledSequence', lenient, 'Yes'), 'Flee')],
  ['a race', 'unknown at lenient', true, node('sequence', node('parallel', { success: 'one' }, lenient, 'No'), 'Flee')],
  ['a lost parallel', 'condition at No', false, node('sequence', node('parallel', lenient, 'No'), 'Flee')],
  ['scores', 'unknown at lenient', false, node('utilitySelector', { scores: [2, 1] }, lenient, 'Flee')],
  ['a decorator above', 'unknown at lenient', true, node('lenient', 'Flee')],
  ['a composite', 'unknown at roundRobin', true, node('sequence', node('roundRobin', 'Yes', 'No'), 'Flee')],
  ['a later check', 'unknown at lenient, condition at No', false, node('sequence', lenient, 'No', 'Flee')],
  ['a set and a guard', 'unknown at guard', true, node('sequence', raise, guard('alarm'))],
  ['a set and a check', 'unknown at check', false, node('sequence', raise, node('check', { when: '!alarm' }), 'Flee')],
  [
    'a set and a switch',
    'unknown at switch',
    true,
    node(
      'sequence',
      node('set', { key: 'mood', value: "'angry'" }),
      node('switch', { key: 'mood', cases: ['angry'] }, 'Flee'),
    ),
  ],
  ['a set of another key', 'guard at guard', false, node('sequence', raise, guard('health < 30'))],
  [
    'a set that changes nothing',
    'guard at guard',
    false,
    node('sequence', node('set', { key: 'health', value: 100 }), guard('health < 30')),
  ],
])('what only the next tick can tell, with %s, gives "%s"', (_, places, starts, root) => {
  expect(foresee(root)).toMatchObject({ places, starts })
})

test('what is certain leads the summary, and a doubt is not counted', () => {
  expect(foresee(node('sequence', lenient, 'fail', 'Flee')).summary).toMatch(/not running. "fail\w*" always fails.$/)
})

test('the values are those of each key, and of each call that was reached', () => {
  expect(ask(orWalk(guard("Below(health, (3)) || foe && Boom() || event(')')"))).obstacles).toMatchObject([
    { ...ref('guard'), values: { health: 100, foe: undefined, 'Below(health, (3))': false, "event(')')": false } },
  ])
  expect(Object.keys(ask(orWalk(guard('foe && Boom()'))).obstacles[0].values)).toEqual(['foe'])
})

test('a branch is explained by what would fail inside it', () => {
  const { debug, eid, run } = debugged(orWalk(node('sequence', 'Yes', node('selector', 'No', guard('alarm')))))
  run(1)
  expect(debug.why(eid, ref('sequence')).obstacles.map(({ node: id }) => id)).toEqual(['No', 'guard'])
})

test('a delay is in the way before it has been entered', () => {
  const { debug, eid } = debugged(node('delay', { seconds: 2 }, 'Flee'))
  expect(debug.why(eid, ref('Flee')).obstacles).toMatchObject([
    { message: 'The delay "delay" will wait for 2 s before it enters "Flee".', values: { secondsLeft: 2 } },
  ])
})

test('a full semaphore tells how many are inside', () => {
  const { debug, spawn, run } = debugged(orWalk(node('semaphore', { name: 'door', permits: 2 }, 'Flee')))
  const [second, third] = [spawn(), spawn()]
  run(1)
  expect(debug.why(second, ref('Flee')).isRunning).toBe(true)
  expect(debug.why(third, ref('Flee')).obstacles).toEqual([
    {
      ...ref('semaphore'),
      kind: 'semaphore',
      message: 'The semaphore "semaphore" is full: "door" has 2 permits, and other agents of group 0 hold 2.',
      values: { inside: 2, permits: 2, group: 0 },
    },
  ])
})

test("a subtree's guard reads the keys of the use that is nearest to running", () => {
  const subtrees = [documentOf(guard('force > 5'), { name: 'escape', blackboard: { force: { type: 'f32' } } })]
  const use = (force) => node('subtree', { tree: 'escape', force })
  const { debug, eid, run } = debugged(node('reactiveSelector', node('sequence', 'No', use(1)), use(2), 'Walk'), {
    subtrees,
  })
  run(1)
  expect(debug.why(eid, ref('Flee', 'escape')).obstacles).toMatchObject([
    { ...ref('guard', 'escape'), values: { force: 2 } },
  ])
})

test("so are nodes that are no part of the agent's tree", () => {
  const { world, debug, eid, nodes: all } = debugged('Walk')
  const document = documentOf('Walk')
  reloadTree(world, { ...document, nodes: [...document.nodes, { id: 'Flee', type: 'Flee' }] })
  const other = addEntity(world)
  expect(debug.why(other, ref('Walk')).summary).toBe('Entity 2 runs no tree.')
  addBehavior(world, other, compileTree(documentOf('Walk', { name: 'boss' }), { nodes: all }))
  expect(debug.why(other, ref('Walk')).summary).toBe('Entity 2 runs the tree "boss", which does not use "test".')
  expect(debug.why(eid, ref('Flee')).summary).toMatch('The root of "test" does not reach "Flee".')
  expect(debug.why(eid, ref('Walk')).summary).toMatch('the agent has yet to tick')
  expect(() => debug.why(eid, ref('Wakl'))).toThrow('Did you mean "Walk"?')
})
