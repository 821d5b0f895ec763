import { addEntity, createEntityIndex, createWorld, removeEntity, withVersioning } from 'bitecs'
import {
  action,
  addBehavior,
  agentKey,
  compileTree,
  condition,
  createBehaviorSystem,
  FAILURE,
  getActivePath,
  getStatus,
  hashState,
  promiseAction,
  RUNNING,
  sendEvent,
  SUCCESS,
  wake,
} from 'hordetree'
import { attachDebugger } from 'hordetree/debug'
import { describe, expect, test } from 'vitest'
import { BACKENDS, documentOf, node, stage } from '../support/trees.ts'

const times = (count, work) => Array.from({ length: count }, () => work())
const tipOf = (world, eid) => getActivePath(world, eid).at(-1)?.id

describe.each(BACKENDS)('on the %s back end', (backend) => {
  /** `visited` runs a tick, and gives those whose passes reached the tree. */
  function dormitory(root, { nodes, ...options } = {}) {
    const visits = []
    const Visit = action({ tick: (_world, eid) => (visits.push(eid), RUNNING), canSleep: () => true })
    const staged = stage(node('parallel', { success: 'one' }, 'Visit', root), {
      nodes: { ...nodes, Visit },
      backend,
      ...options,
    })
    function visited(dt = 0.1) {
      visits.length = 0
      staged.tick(dt)
      return [...visits]
    }
    return { ...staged, visited, settle: () => times(100, () => visited(0)).at(-1) }
  }

  test('by default, a waiting crowd is soon left alone, and each is visited on the tick on which its time is up', () => {
    const { spawn, visited, settle, world } = dormitory(node('wait', { seconds: 1 }))
    const crowd = times(1000, spawn)
    expect(settle()).toEqual([])
    expect(times(9, visited).flat()).toEqual([])
    expect([visited(), getStatus(world, crowd[999])]).toEqual([crowd, SUCCESS])
  })

  test('with sleep: false, all are visited', () => {
    const { spawn, settle } = dormitory(node('wait', { seconds: 1 }), { sleep: false })
    expect([times(3, spawn)]).toEqual([settle()])
  })

  test('an event, a key, a bound array and wake each wake their agent alone', () => {
    const health = new Float32Array(100).fill(100)
    const { spawn, visited, settle, world, tree } = dormitory(
      node('guard', { when: 'health > 0 && !alarm' }, node('waitForEvent', { name: 'bell' })),
      { blackboard: { health: { type: 'f32' }, alarm: { type: 'bool' } }, bind: { health } },
    )
    times(70, spawn)
    settle()
    sendEvent(world, 64, 'bell')
    agentKey(world, tree, 'alarm', 'bool').set(3, true)
    health[32] = 0
    wake(world, 70)
    expect([visited(), [3, 32, 64, 70].map((eid) => getStatus(world, eid))]).toEqual([
      [3, 32, 64, 70],
      [FAILURE, FAILURE, SUCCESS, RUNNING],
    ])
  })

  test('a write by one agent reaches later sleepers in the same tick, and earlier ones in the next', () => {
    const health = [0, 9, 9, 9]
    let isStriking = false
    const Strike = action({
      tick(_world, eid) {
        if (isStriking && eid === 2) health[1] = health[3] = 0
        return RUNNING
      },
      canSleep: (_world, eid) => eid !== 2,
    })
    const { spawn, visited, settle } = dormitory(node('guard', { when: 'health > 0' }, 'Strike'), {
      nodes: { Strike },
      blackboard: { health: { type: 'f32' } },
      bind: { health },
    })
    times(3, spawn)
    settle()
    isStriking = true
    expect([visited(), visited()]).toEqual([
      [2, 3],
      [1, 2, 3],
    ])
  })

  test('a key that holds an entity wakes its agent when that is removed, however high its id', () => {
    const { spawn, visited, settle, world, tree } = dormitory(node('guard', { when: 'foe' }, 'Visit'), {
      blackboard: { foe: { type: 'entity' } },
    })
    const foe = agentKey(world, tree, 'foe', 'entity')
    for (const eid of times(300, spawn)) foe.set(eid, eid === 1 ? 200 : 300)
    settle()
    removeEntity(world, 200)
    visited()
    expect([getStatus(world, 1), getStatus(world, 2)]).toEqual([FAILURE, RUNNING])
  })

  test('a node that says nothing is polled, but only while the pass reaches it', () => {
    const Polled = condition({ test: () => true })
    const { spawn, settle, world, tree } = dormitory(node('guard', { when: 'isCalm || Polled()' }, 'Visit'), {
      nodes: { Polled },
      blackboard: { isCalm: { type: 'bool', default: true } },
    })
    times(3, spawn)
    agentKey(world, tree, 'isCalm', 'bool').set(2, false)
    expect(settle()).toEqual([2, 2])
  })

  test.each([
    ['gap < 6 && alarm', true],
    ['!(gap >= 6 || !alarm)', true],
    ['gap > 6 && Quiet()', true],
    ['gap < 6 && Quiet()', false],
    ['gap < 6 && !alarm', false],
    ['gap < 6 || alarm', false],
  ])('whether an agent sleeps under %s while its gap changes is %s', (when, sleeps) => {
    const gap = new Float32Array(8).fill(10)
    let asked = 0
    const Quiet = condition({ test: () => (asked++, false), canSleep: () => true })
    const { spawn, visited, settle } = dormitory(
      node('reactiveSelector', node('guard', { when }, node('succeed')), node('wait', { seconds: 9 })),
      { nodes: { Quiet }, blackboard: { gap: { type: 'f32' }, alarm: { type: 'bool' } }, bind: { gap } },
    )
    const eid = spawn()
    settle()
    gap[eid] = 11
    expect(visited()).toEqual(sleeps ? [] : [eid])
    // A condition of the game's is never asked where a pass would not ask it.
    expect(asked > 0).toBe(when === 'gap > 6 && Quiet()')
  })

  test.each([Float32Array, Float64Array, Int32Array, Uint8Array, Int16Array])(
    'in a crowd that watches a %o, each change wakes its own agent alone',
    (Numbers) => {
      // It starts within its buffer.
      const gap = new Numbers(120).subarray(8)
      const { spawn, visited, settle } = dormitory(node('guard', { when: 'gap < 50' }, node('wait', { seconds: 99 })), {
        blackboard: { gap: { type: 'i32' } },
        bind: { gap },
        sleep: 'eager',
      })
      const crowd = times(100, spawn)
      settle()
      for (const eid of crowd) {
        gap[eid] = 1
        expect([visited(), visited()]).toEqual([[eid], []])
      }
    },
  )

  test('a promise wakes its agent when it settles', async () => {
    let resolve
    const Ask = promiseAction({ start: () => new Promise((given) => (resolve = given)) })
    const { spawn, visited, settle, world } = dormitory('Ask', { nodes: { Ask } })
    const eid = spawn()
    expect(settle()).toEqual([])
    resolve()
    await Promise.resolve()
    expect([visited(), getStatus(world, eid)]).toEqual([[eid], SUCCESS])
  })

  test('what a later node changes in the pass before a sleep is not slept through', () => {
    const flags = [0, 0]
    let isLate = false
    const Await = action({
      tick: (_world, eid) => (flags[eid] ? SUCCESS : RUNNING),
      canSleep: (_world, eid, _params, ctx) => ctx.wakeOnChange(flags, eid),
    })
    const Raise = action({ tick: (_world, eid) => ((flags[eid] = +isLate), RUNNING), canSleep: () => true })
    const { spawn, visited, world } = dormitory(node('parallel', { success: 'one' }, 'Await', 'Raise'), {
      nodes: { Await, Raise },
      sleep: 'eager',
    })
    const eid = spawn()
    visited()
    isLate = true
    times(2, visited)
    expect(getStatus(world, eid)).toBe(SUCCESS)
  })

  test('those who watch more arrays than a tree has room for stay awake', () => {
    const arrays = times(50, () => [0])
    const Await = action({
      tick: (_world, eid) => (arrays[eid][0] ? SUCCESS : RUNNING),
      canSleep: (_world, eid, _params, ctx) => ctx.wakeOnChange(arrays[eid], 0),
    })
    const { spawn, visited, settle, world } = dormitory('Await', { nodes: { Await } })
    const crowd = times(40, spawn)
    expect(settle()).toHaveLength(8)
    for (const array of arrays) array[0] = 1
    visited()
    expect(crowd.map((eid) => getStatus(world, eid))).toEqual(crowd.map(() => SUCCESS))
  })

  test.each([
    [() => undefined, 'canSleep returned undefined, but must return true or false.'],
    [(_world, _eid, _params, ctx) => ctx.wakeAt(NaN), 'wakeAt needs a time in seconds, not NaN.'],
    [(_world, _eid, _params, ctx) => ctx.wakeOnChange([1]), 'wakeOnChange needs an array and an index'],
    [(_world, eid, _params, ctx) => ctx.wakeOnChange(new Map(), eid), 'wakeOnChange cannot see into a Map or a Set'],
    [(_world, _eid, _params, ctx) => ctx.wakeOnChange(new Set(), 'go'), 'wakeOnChange cannot see into a Map or a Set'],
  ])('a faulty canSleep is an error of its node, which goes on running: %#', (canSleep, message) => {
    const Doze = action({ tick: () => RUNNING, canSleep })
    const { spawn, settle, world } = dormitory('Doze', { nodes: { Doze } })
    const eid = spawn()
    expect(settle).toThrow(`node "Doze" (Doze), entity 1: ${message}`)
    expect(tipOf(world, eid)).toBe('Doze')
  })

  test.each([
    ['draws while it cannot sleep', (ctx) => ctx.random() < 0.1, false],
    ['counts while it cannot sleep', (ctx) => ++ctx.state.calls % 7 === 0, false],
    ['draws although it says that it can sleep', (ctx) => ctx.random() < 0.1, true],
  ])('neither sleep nor the debugger disturbs a condition that %s', (_, answer, promise) => {
    const Flinch = condition({
      state: { calls: 'i32' },
      test: (_world, _eid, _params, ctx) => answer(ctx),
      canSleep: () => promise,
    })
    function hashAfter(sleep, isInspected) {
      const root = node('reactiveSelector', 'Flinch', node('wait', { seconds: 99 }))
      const { spawn, tick, world } = stage(root, { backend, nodes: { Flinch }, sleep })
      times(10, spawn)
      times(50, () => tick())
      if (isInspected) attachDebugger(world).crowd()
      return hashState(world)
    }
    expect([hashAfter(true), hashAfter('eager'), hashAfter(false, true)]).toEqual(times(3, () => hashAfter(false)))
  })

  test('a condition whose test and canSleep both throw gives one error in a pass', () => {
    const errors = []
    const Broken = condition({ test: (world) => world.food.isLow, canSleep: (world) => world.food.isStill })
    const { spawn, tick } = stage('Broken', {
      backend,
      nodes: { Broken },
      sleep: 'eager',
      onError: ({ cause }) => errors.push(cause.message),
    })
    spawn()
    times(2, () => tick())
    expect(errors).toEqual(times(2, () => expect.stringContaining('isLow')))
  })

  test('the debugger tells who is awake and why, and still traces a sleeper', () => {
    const Polled = action({ tick: () => RUNNING })
    const { spawn, visited, settle, world, tree } = dormitory(
      node('ifElse', { when: 'isBusy' }, 'Polled', node('wait', { seconds: 99 })),
      { nodes: { Polled }, blackboard: { isBusy: { type: 'bool' } } },
    )
    times(10, spawn)
    const debug = attachDebugger(world)
    agentKey(world, tree, 'isBusy', 'bool').set(4, true)
    settle()
    debug.setKey(5, 'isBusy', true)
    visited()
    const { trees, nodes } = debug.crowd()
    const keepers = nodes.filter(({ keepsAwake }) => keepsAwake > 0).map((each) => [each.node, each.keepsAwake])
    expect([trees[0].awake, keepers]).toEqual([2, [['Polled', 2]]])
    debug.trace(9)
    expect([times(3, visited).at(-1), debug.timeline().length]).toEqual([[4, 5, 9], 3])
  })
})

test('a wrong "sleep" is refused', () => {
  expect(() => createBehaviorSystem(createWorld(), { sleep: 'no' })).toThrow(
    '"sleep" must be true, false or "eager", not "no".',
  )
})

test('with versioned ids, canSleep gets the whole id, and only that id wakes the agent', () => {
  const world = createWorld(createEntityIndex(withVersioning(8)))
  const system = createBehaviorSystem(world, { sleep: 'eager' })
  const [asked, ticked] = [new Set(), []]
  const Doze = action({
    tick: (_world, eid) => (ticked.push(eid), RUNNING),
    canSleep: (_world, eid) => (asked.add(eid), true),
  })
  const former = addEntity(world)
  removeEntity(world, former)
  const eid = addEntity(world)
  addBehavior(world, eid, compileTree(documentOf('Doze'), { nodes: { Doze } }))
  const ticksAfterWaking = (id) => (wake(world, id), (ticked.length = 0), system(world, 1), [...ticked])
  times(3, () => system(world, 1))
  expect([[...asked], ticksAfterWaking(former), ticksAfterWaking(eid)]).toEqual([[eid], [], [eid]])
})

test('in a large crowd, each wakes on its own tick', () => {
  const rung = []
  const Ring = action({ tick: (_world, eid, _params, { now }) => (rung.push([eid, now]), SUCCESS) })
  const root = node(
    'sequence',
    node('wait', { seconds: { key: 'nap' } }),
    'Ring',
    node('waitForEvent', { name: 'end' }),
  )
  const { world, tree, tick } = stage(root, { nodes: { Ring }, blackboard: { nap: { type: 'i32' } }, sleep: 'eager' })
  const naps = Array.from({ length: 9000 }, (_, index) => (index % 7 === 0 || index > 5000 ? 3 + (index % 11) : 99))
  for (const nap of naps) addBehavior(world, addEntity(world), tree, { values: { nap } })
  times(20, tick)
  const due = naps.map((nap, index) => [index + 1, nap + 1]).filter(([, time]) => time < 20)
  expect(rung).toEqual(due.sort((a, b) => a[1] - b[1]))
})

test('with versioned ids, watching a typed array at a whole id is refused, as it would never wake the agent', () => {
  const world = createWorld(createEntityIndex(withVersioning(8)))
  const system = createBehaviorSystem(world, { sleep: 'eager' })
  const food = new Float32Array(10)
  const Doze = action({ tick: () => RUNNING, canSleep: (_world, eid, _params, ctx) => ctx.wakeOnChange(food, eid) })
  removeEntity(world, addEntity(world))
  addBehavior(world, addEntity(world), compileTree(documentOf('Doze'), { nodes: { Doze } }))
  system(world, 1)
  expect(() => system(world, 1)).toThrow('is an id with a version. Pass getId(entityIndex, eid).')
})
