import { addEntity, removeEntity } from 'bitecs'
import {
  action,
  addBehavior,
  compileTree,
  createSnapshot,
  loadBehaviors,
  reloadTree,
  RUNNING,
  saveBehaviors,
  SUCCESS,
} from 'hordetree'
import { renderTree } from 'hordetree/debug'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { PRECOMPILED, fingerprintOf } from '../../src/engine/live/precompiled.ts'
import { generateAheadOfTime } from '../../src/engine/compiler/codegen/generate.ts'
import { compiledOf } from '../../src/engine/runtime/tree.ts'
import { debugged, KEYS, ref } from '../support/debugged.ts'
import { BACKENDS, documentOf, node } from '../support/trees.ts'

const decide = node('reactiveSelector', node('guard', { when: 'alarm' }, 'Flee'), 'Walk')
const rowOf = (debug, id) => debug.crowd().nodes.find((row) => row.node === id)

describe.each(BACKENDS)('on the %s back end', (backend) => {
  function watched(root, options) {
    const scene = debugged(root, { backend, ...options })
    scene.debug.watchCrowd(true)
    return scene
  }

  test('counts follow a crowd that grows, at intervals too, and rates are recent', () => {
    const { world, tree, debug, run } = watched(node('sequence', node('check', { when: '!alarm' }), 'Hit'))
    run(8, 0.25)
    for (let count = 0; count < 500; count++) addBehavior(world, addEntity(world), tree, { interval: 2 })
    run(12, 0.25)
    expect([debug.crowd().trees, rowOf(debug, 'Hit').entriesPerSecond]).toEqual([
      [{ name: 'test', agents: 501, awake: 501, subtrees: [] }],
      4 + 500 * 2,
    ])
  })

  test('a node of a subtree counts each agent once, over all uses and trees', () => {
    const subtrees = [documentOf('Walk', { name: 'stroll' })]
    const use = node('subtree', { tree: 'stroll' })
    const { debug, nodes, spawn, run } = watched(node('parallel', use, use), { subtrees })
    run(1)
    spawn(compileTree(documentOf(use, { name: 'later' }), { nodes, subtrees, backend }))
    run(2)
    expect([rowOf(debug, 'Walk').agents, debug.crowd().trees[1]]).toEqual([
      2,
      { name: 'later', agents: 1, awake: 1, subtrees: ['stroll'] },
    ])
    expect(debug.agentsIn(ref('Walk', 'stroll'), { limit: 1 })).toEqual({
      total: 2,
      agents: [{ ...ref('Walk', 'stroll'), entity: 1, seconds: 2 }],
    })
  })

  const stuckOf = (debug, seconds) =>
    debug
      .stuck({ seconds })
      .map((group) => `${group.node}: ${group.agents.map((row) => `${row.entity} for ${row.seconds}`).join(', ')}`)

  test('the stuck are those long in one run of an action, whatever moves or takes their ids', () => {
    const { world, debug, spawn, run, alarm } = watched(decide)
    for (let count = 0; count < 3; count++) spawn()
    run(5)
    alarm(2, true)
    removeEntity(world, 1)
    spawn()
    for (let count = 0; count < 100; count++) spawn()
    run(1)
    alarm(3, true)
    run(1)
    alarm(3, false)
    run(4)
    expect(stuckOf(debug, 6)).toEqual(['Walk: 4 for 10'])
    expect(debug.stuck({ seconds: 5, limit: 0 }).map((group) => [group.node, group.total])).toEqual([
      ['Walk', 102],
      ['Flee', 1],
    ])
  })

  test('what began before the watch counts from then, and a reload, a rollback or a load keeps times honest', () => {
    const { world, debug, run } = debugged(node('sequence', 'Walk'), { backend })
    run(50)
    debug.watchCrowd(true)
    run(3)
    reloadTree(
      world,
      documentOf(node('sequence', node('timeout', { seconds: 1 }, 'Hit'), 'Walk'), { blackboard: KEYS }),
    )
    run(1)
    expect(stuckOf(debug, 0)).toEqual(['Walk: 1 for 4'])
    const [snapshot, save] = [createSnapshot(world), saveBehaviors(world)]
    run(5)
    snapshot.restore()
    expect(stuckOf(debug, 0)).toEqual(['Walk: 1 for 4'])
    loadBehaviors(world, save)
    run(1)
    expect(stuckOf(debug, 0)).toEqual(['Walk: 1 for 1'])
  })

  test.each([
    ['a reactive selector', decide],
    ['one that halts after the tick', { ...decide, params: { preempt: 'afterTick' } }],
    ['an ifElse', node('ifElse', { when: 'alarm' }, 'Flee', 'Walk')],
    ['guards', node('selector', node('guard', { when: 'alarm' }, 'Flee'), node('guard', { when: '!alarm' }, 'Walk'))],
  ])('those that keep changing their minds under %s are flipping, until they calm down', (_, root) => {
    const { world, debug, spawn, run, alarm } = watched(root)
    const [nervous, doomed, once] = [spawn(), spawn(), spawn()]
    for (let turn = 0; turn < 12; turn++) {
      for (const eid of [nervous, doomed]) alarm(eid, turn % 2 === 1)
      alarm(once, turn === 9)
      run(4, 1 / 16)
    }
    removeEntity(world, doomed)
    spawn()
    expect(debug.flipping()).toEqual([
      {
        between: [ref('Flee'), ref('Walk')],
        total: 1,
        agents: [{ entity: nervous, flipsPerSecond: expect.closeTo(4, 0) }],
      },
    ])
    expect(debug.flipping({ perSecond: 5 })).toEqual([])
    run(4)
    expect(debug.flipping()).toEqual([])
  })

  const pause = node('wait', { seconds: 0.1 })

  test.each([
    ['a sequence', node('sequence', pause, 'Hit', pause)],
    ['a race', node('sequence', node('parallel', { success: 'one' }, 'Walk', pause), pause)],
    ['a timeout', node('selector', node('timeout', { seconds: 0.1 }, 'Walk'), pause)],
  ])('going through %s is not flipping', (_, root) => {
    const { debug, run } = watched(root)
    run(100, 0.05)
    expect([rowOf(debug, 'wait').entriesPerSecond > 2, debug.flipping({ perSecond: 0 })]).toEqual([true, []])
  })
})

// The timer is simulated, so that the figures can be exact: each reading takes 150 ns.
test.each([
  ['fine', 1e-6, 400],
  ['coarse', 0.1, 3000],
])("a leaf's cost is sampled with a %s timer, less that of the timer", (_, resolution, ticks) => {
  let time = 0
  let jitter = 1
  performance.now = () => Math.floor((time += 150e-6) / resolution) * resolution
  onTestFinished(() => delete performance.now)
  const costing = (nanoseconds, status) =>
    action({
      tick() {
        jitter = (jitter * 48271) % 2147483647
        time += nanoseconds * 1e-6 * (0.5 + jitter / 2147483647)
        return status
      },
    })
  const nodes = { Cheap: costing(200, SUCCESS), Dear: costing(3000, RUNNING) }
  const { debug, spawn, run } = debugged(node('reactiveSequence', 'Cheap', 'Dear'), { nodes })
  for (let count = 0; count < 200; count++) spawn()
  debug.watchCrowd(true)
  expect(rowOf(debug, 'Dear').nanoseconds).toBeUndefined()
  run(ticks)
  const [parent, cheap, dear] = debug.crowd().nodes.map(({ nanoseconds }) => nanoseconds)
  expect(parent).toBeUndefined()
  expect(Math.abs(cheap / 200 - 1)).toBeLessThan(0.25)
  expect(Math.abs(dear / 3000 - 1)).toBeLessThan(0.1)
})

test('no code is evaluated for a tree that was precompiled or is interpreted', () => {
  const { world, debug, nodes, tree, spawn, run } = debugged(decide, { backend: 'interpreter' })
  const code = generateAheadOfTime(compiledOf(tree).tables)
  // oxlint-disable-next-line no-implied-eval -- this stands for the build step
  const precompiled = { fingerprint: fingerprintOf(code), factory: new Function('pool', 'support', code.text) }
  const evaluations = vi.spyOn(globalThis, 'Function')
  onTestFinished(() => evaluations.mockRestore())
  const built = compileTree({ ...documentOf(decide, { blackboard: KEYS }), [PRECOMPILED]: precompiled }, { nodes })
  debug.trace(spawn(built))
  run(1)
  debug.watchCrowd(true)
  debug.addBreakpoint({ ...ref('Walk'), on: 'halt', when: 'No()' })
  run(2)
  expect([built.backend, rowOf(debug, 'guard').entriesPerSecond, evaluations.mock.calls.length]).toEqual([
    'generated',
    2,
    0,
  ])
  addBehavior(world, 1, compileTree(documentOf('Walk'), { nodes }))
  expect(evaluations).toHaveBeenCalled()
})

describe('renderTree', () => {
  const subtrees = [documentOf(node('sequence', 'Yes', 'Walk'), { name: 'stroll' })]
  const use = node('subtree', { tree: 'stroll' })
  const root = node('selector', node('guard', { when: { key: 'alarm' } }, use), use)

  test('draws a tree with its subtrees, and marks only the use that runs', () => {
    const { debug, tree, eid, run } = debugged(root, { subtrees })
    debug.trace(eid)
    run(1)
    expect(renderTree(tree, { tick: debug.timeline()[0] }).split('\n')).toEqual([
      'selector  [running]',
      '├─ guard(when: alarm)  [failure]',
      '│  └─ subtree(tree: "stroll")',
      '│     └─ sequence',
      '│        ├─ Yes',
      '│        └─ Walk',
      '└─ subtree2: subtree(tree: "stroll")  [running]',
      '   └─ sequence  [running]',
      '      ├─ Yes  [success]',
      '      └─ Walk  [running]',
    ])
    expect(renderTree(tree, { agent: debug.agent(eid) }).match(/\[\w+]/g)).toEqual(Array(4).fill('[running]'))
  })

  test("adds a crowd's counts", () => {
    const { debug, tree, spawn, run } = debugged(decide)
    spawn()
    debug.watchCrowd(true)
    run(3)
    expect(renderTree(tree, { crowd: debug.crowd() }).split('\n')).toEqual([
      'reactiveSelector  [2 agents]',
      '├─ guard(when: "alarm")  [2/s]',
      '│  └─ Flee',
      '└─ Walk  [2 agents]',
    ])
  })

  test('draws an unfinished document', () => {
    const nodes = [{ id: '__proto__', type: 'sequence', label: 'Two\nlines', children: ['gone', '__proto__'] }]
    expect(renderTree({ version: 1, name: 'draft', root: '__proto__', nodes }).split('\n')).toEqual([
      '__proto__: sequence "Two\\nlines"',
      '├─ "gone" (missing)',
      '└─ "__proto__" (again)',
    ])
    expect(() => renderTree(undefined)).toThrow('Expected a tree or a document')
  })
})
