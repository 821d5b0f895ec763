import { addEntity, removeEntity } from 'bitecs'
import {
  action,
  addBehavior,
  agentKey,
  compileTree,
  composite,
  condition,
  FAILURE,
  hashState,
  pauseBehavior,
  readBlackboard,
  reloadTree,
  resetBehavior,
  RUNNING,
  sharedKey,
  SUCCESS,
  TreeError,
} from 'hordetree'
import { describe, expect, test } from 'vitest'
import { ownNodes } from '../support/random-trees.ts'
import { BACKENDS, documentOf, logged, node, stage } from '../support/trees.ts'

describe.each(BACKENDS)('%s', (backend) => {
  /** `Done` and `Done2` succeed, `Nope` fails, and the other leaves run for ever. Events leave out the one entity's id. */
  function scene(root, { hooks = {}, ...options } = {}) {
    const log = []
    const results = { Done: SUCCESS, Done2: SUCCESS, Nope: FAILURE }
    const nodes = Object.fromEntries(
      ['A', 'B', 'C', ...Object.keys(results)].map((name) => [
        name,
        logged(log, name, { tick: () => results[name], ...hooks[name] }),
      ]),
    )
    const staged = stage(root, { nodes: { ...nodes, ...ownNodes }, backend, ...options })
    const eid = staged.spawn()
    const events = () =>
      log
        .splice(0)
        .map((line) => line.replace(` ${eid}`, ''))
        .join(', ')
    const step = (dt) => (staged.tick(dt), events())
    step()
    const reload = (next, more) =>
      reloadTree(staged.world, documentOf(next, { blackboard: options.blackboard, ...more }))
    return { ...staged, nodes, eid, events, step, reload }
  }
  const guard = (abort, ...children) => node('guard', { when: 'true', abort }, ...children)
  const seq = (...children) => node('sequence', ...children)

  test.each([
    ['siblings come before and after', seq('Done', 'A'), seq('Done2', 'Done', 'A', 'B')],
    ['siblings go', seq('Done', 'Done2', 'A'), seq('A')],
    ['siblings are reordered', node('selector', 'Nope', 'A', 'B'), node('selector', 'B', 'A', 'Nope')],
    ['a guard stops asking', guard('self', 'A'), guard('none', 'A')],
    [
      'a guard begins to observe',
      node('selector', guard('none', 'Nope'), 'A'),
      node('selector', node('guard', { when: 'false', abort: 'both' }, 'Nope'), 'A'),
    ],
    ['the first event is mentioned', seq('Done', 'A'), seq('Done', 'A', node('waitForEvent', { name: 'go' }))],
    ['a random choice has more to choose from', node('randomSelector', 'A'), node('randomSelector', 'B', 'C', 'A')],
    [
      'a branch is no longer checked again',
      node('ifElse', { when: 'false' }, 'B', 'A'),
      node('ifElse', { when: 'true', recheck: false }, 'B', 'A'),
    ],
    [
      "the game's own composite has its children moved",
      node('roundRobin', 'A', 'B'),
      node('roundRobin', 'C', 'B', 'A'),
    ],
    ['a parallel loses one that has ended', node('parallel', 'Done', 'A'), node('parallel', 'A')],
  ])('a running action goes on when %s', (_, before, after) => {
    const { eid, reload, events, step } = scene(before)
    expect(reload(after)).toEqual({ trees: ['test'], kept: [{ entity: eid, tree: 'test', node: 'A' }], halted: [] })
    expect([events(), step(), step()]).toEqual(['', 'tick A', 'tick A'])
  })

  test.each([
    [
      'its sequence begins again',
      seq('Done', 'A'),
      seq('Done', 'B'),
      'start Done, tick Done, stop Done, start B, tick B',
    ],
    ['the sequence above keeps its place', seq('Done', seq('Done2', 'A')), seq('Done', seq('B')), 'start B, tick B'],
    [
      'a limit above lets the new child in',
      seq('Done', node('limit', { times: 1 }, 'A')),
      seq('Done', node('limit', { times: 1 }, 'B')),
      'start B, tick B',
    ],
    [
      'a parallel starts only what is new',
      node('parallel', 'Done', 'A'),
      node('parallel', 'B', 'Done'),
      'start B, tick B',
    ],
    ['it has moved under another parent', seq('A'), seq(node('invert', 'A')), 'start A, tick A'],
    ['the root is another', seq('A'), node('selector', 'A'), 'start A, tick A'],
    [
      'an observer is still heard',
      node('selector', node('guard', { when: 'false', abort: 'both' }, 'C'), seq('A')),
      node('selector', guard('both', 'C'), seq('B')),
      'start C, tick C',
    ],
    [
      'a later observer is not',
      node('selector', 'Nope', seq('A'), guard('both', 'C')),
      node('selector', 'Nope', seq('B'), guard('both', 'C')),
      'start B, tick B',
    ],
  ])('a running action is halted once, and %s', (_, before, after, next) => {
    const { eid, reload, events, step } = scene(before)
    expect(reload(after)).toMatchObject({ kept: [], halted: [{ entity: eid, node: 'A' }] })
    expect([events(), step()]).toEqual(['halt A', next])
  })

  test('clocks, counts and cooldowns carry over, under new params', () => {
    const tree = (seconds, ...more) =>
      node(
        'selector',
        node('cooldown', { seconds: 9, after: 'start' }, 'Nope'),
        node('timeout', { seconds }, seq(...more, 'A')),
      )
    const { reload, step } = scene(tree(100))
    step()
    reload(tree(3, 'Done'))
    expect([step(), step(), step()]).toEqual([
      'tick A',
      'tick A, halt A',
      'start Done, tick Done, stop Done, start A, tick A',
    ])
  })

  test('a wait that becomes random keeps its least span for those who are in it', () => {
    const { reload, step } = scene(seq(node('wait', { seconds: 2 }), 'A'))
    reload(seq(node('wait', { seconds: 2, upTo: 50 }), 'A'))
    expect([step(), step()]).toEqual(['', 'start A, tick A'])
  })

  test('a composite that an agent has yet to enter is still entered after a second reload', () => {
    const log = []
    const Gate = composite({ start: () => void log.push('start'), tick: () => (log.push('tick'), RUNNING) })
    const { world, nodes, tick } = scene(node('limit', { times: 1 }, 'A'))
    for (const child of ['B', 'C'])
      reloadTree(
        world,
        compileTree(documentOf(node('limit', { times: 1 }, node('Gate', child))), {
          nodes: { ...nodes, Gate },
          backend,
        }),
      )
    tick()
    expect(log).toEqual(['start', 'tick'])
  })

  test('a memory sequence remembers its next child by id', () => {
    const { reload, step } = scene(node('memorySequence', 'Done', 'Nope'))
    reload(node('memorySequence', 'Done2', 'Done', 'Nope'))
    expect(step()).toBe('start Nope, tick Nope, stop Nope')
  })

  test('a memory sequence that has got nowhere begins at whichever child is first now', () => {
    const { reload, step } = scene(node('memorySequence', 'Nope'))
    reload(node('memorySequence', 'A', 'Nope'))
    expect(step()).toBe('start A, tick A')
  })

  test('a semaphore that is renamed moves its holders', () => {
    const tree = (name) => node('selector', node('semaphore', { name }, 'A'), node('semaphore', { name: 'old' }, 'B'))
    const { reload, spawn, step } = scene(tree('old'))
    reload(tree('new'))
    spawn()
    expect(step()).toBe('tick A, start B 2, tick B 2')
  })

  test('keys carry over by name, as far as their types allow', () => {
    const moods = (...values) => ({ type: 'enum', values })
    const blackboard = {
      count: { type: 'i32' },
      mood: moods('calm', 'angry'),
      flag: { type: 'bool' },
      sky: { ...moods('day', 'night'), scope: 'shared' },
    }
    const { world, tree, eid, reload } = scene('A', { blackboard })
    const sky = sharedKey(world, tree, 'sky', 'enum')
    sky.set('night')
    for (const [name, value] of Object.entries({ count: 7, mood: 'angry', flag: true }))
      agentKey(world, tree, name, blackboard[name].type).set(eid, value)
    reload('A', {
      blackboard: {
        fresh: { type: 'f32', default: 2 },
        sky: { ...moods('dawn', 'day', 'night'), scope: 'shared' },
        flag: { type: 'string', default: 'no' },
        mood: moods('angry', 'calm'),
        count: { type: 'f32' },
      },
    })
    expect(readBlackboard(world, eid)).toEqual({ fresh: 2, count: 7, mood: 'angry', flag: 'no', sky: 'night' })
    sky.set('dawn')
    expect(readBlackboard(world, eid).sky).toBe('dawn')
  })

  test('a vector keeps the axes that it had, and a word that its enum has lost gives the default', () => {
    const { world, eid, reload } = scene('A', {
      blackboard: { at: { type: 'vec2', default: [1, 2] }, mood: { type: 'enum', values: ['angry', 'calm'] } },
    })
    reload('A', {
      blackboard: {
        at: { type: 'vec3', default: [7, 8, 9] },
        mood: { type: 'enum', values: ['calm', 'sad'], default: 'sad' },
      },
    })
    expect(readBlackboard(world, eid)).toEqual({ at: { x: 1, y: 2, z: 9 }, mood: 'sad' })
  })

  test('the old code halts and the new code ticks, and an action with new state starts again', () => {
    const { world, nodes, events, step } = scene(node('parallel', 'A', 'B'))
    const log = []
    const B = action({ state: { fuel: 'f32' }, start: () => void log.push('start new B'), tick: () => RUNNING })
    const next = compileTree(documentOf(node('parallel', 'A', 'B')), {
      nodes: { ...nodes, A: logged(log, 'new A'), B },
      backend,
    })
    reloadTree(world, next)
    expect([events(), step(), log]).toEqual(['halt B', '', ['tick new A 1', 'start new B']])
  })

  test('an action that becomes a condition is halted', () => {
    const { world, nodes, events, step } = scene(seq('A', 'B'))
    const A = condition({ test: () => true })
    reloadTree(world, compileTree(documentOf(seq('A', 'B')), { nodes: { ...nodes, A }, backend }))
    expect([events(), step()]).toEqual(['halt A', 'start B, tick B'])
  })

  test('a changed subtree reloads its users, each use with its own state, also those that come later', () => {
    const part = (...children) => documentOf(seq(...children), { name: 'part' })
    const use = node('subtree', { tree: 'part' })
    const subtrees = [part('Done', 'A')]
    const { world, nodes, tree, step } = scene(node('parallel', use, node('delay', { seconds: 2 }, use)), { subtrees })
    const later = compileTree(documentOf(use, { name: 'later' }), { nodes, subtrees, backend })
    const report = reloadTree(world, compileTree(part('A', 'B'), { nodes, backend }))
    expect(report.kept).toEqual([{ entity: 1, tree: 'part', node: 'A' }])
    expect([report.trees, step(), step()]).toEqual([['test'], 'tick A', 'tick A, start A, tick A'])
    expect(reloadTree(world, documentOf('A', { name: 'unrelated' })).trees).toEqual([])
    expect(reloadTree(world, documentOf(node('SubTree', { tree: 'part' }), { name: 'idle' })).trees).toEqual([])
    removeEntity(world, 1)
    step()
    for (const each of [tree, later]) addBehavior(world, addEntity(world), each)
    expect(step()).toBe('start A, tick A, start A 2, tick A 2')
  })

  test('an invalid tree changes nothing', () => {
    const { world, tree, nodes, spawn, reload, events, step } = scene('A', { bind: { health: new Float32Array(9) } })
    const rival = compileTree(
      documentOf('B', { name: 'rival', blackboard: { sky: { type: 'bool', scope: 'shared' } } }),
      { nodes },
    )
    sharedKey(world, rival, 'sky', 'bool')
    const before = hashState(world)
    expect(() => reload('Unknown')).toThrow(TreeError)
    expect(() => reload(node('wait', { seconds: -1 }), { name: 'unused' })).toThrow(TreeError)
    expect(() => reloadTree(world, { name: 'test' })).toThrow(TreeError)
    expect(() => reload('B', { blackboard: { sky: { type: 'f32', scope: 'shared' } } })).toThrow('"sky" is shared')
    expect(() => reload('B', { blackboard: { health: { type: 'vec3' } } })).toThrow('cannot be bound')
    expect([events(), hashState(world)]).toEqual(['', before])
    spawn(tree)
    expect(step()).toBe('tick A, start A 2, tick A 2')
  })

  test.each([
    ['removes', removeEntity, ''],
    ['resets', resetBehavior, 'start A, tick A'],
  ])('a stop that %s an agent during a reload leaves no action started', (_, meddle, next) => {
    const hooks = { B: { stop: (world, eid) => eid === 2 && meddle(world, 1) } }
    const { spawn, reload, events, step } = scene(node('parallel', 'A', 'B'), { hooks })
    spawn()
    step()
    expect(reload(node('parallel', 'A')).kept.map(({ entity }) => entity)).toEqual([2])
    expect(events()).toBe('halt B, halt B 2, halt A')
    expect(step()).toBe([next, 'tick A 2'].filter(Boolean).join(', '))
  })

  test('a stop that throws is reported once the reload is complete', () => {
    const hooks = {
      A: {
        stop: () => {
          throw new Error('Oops.')
        },
      },
    }
    const { reload, step } = scene('A', { hooks })
    expect(() => reload('B')).toThrow('Oops.')
    expect(step()).toBe('halt A, start B, tick B')
  })

  test('a stop that adds a crowd and then resets a later agent leaves that one to start again', () => {
    function stop(world, eid) {
      if (eid !== 1) return
      for (let count = 0; count < 100; count++) pauseBehavior(world, spawn())
      resetBehavior(world, 2)
    }
    const { spawn, reload, events, step } = scene(node('parallel', 'A', 'B'), { hooks: { B: { stop } } })
    spawn()
    step()
    reload(node('parallel', 'A'))
    expect([events(), step()]).toEqual(['halt B, halt A 2, halt B 2', 'tick A, start A 2, tick A 2'])
  })
})
