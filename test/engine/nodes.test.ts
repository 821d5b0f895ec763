import { addEntity, removeEntity } from 'bitecs'
import {
  action,
  addBehavior,
  clearCooldown,
  compileTree,
  condition,
  FAILURE,
  getActivePath,
  getCooldown,
  getStatus,
  pauseBehavior,
  resumeBehavior,
  RUNNING,
  sendEvent,
  sendGroupEvent,
  service,
  setGroup,
  SUCCESS,
} from 'hordetree'
import { dryRun } from 'hordetree/testing'
import { describe, expect, test, vi } from 'vitest'
import { recovery } from '../../examples/recovery.ts'
import { roundRobin } from '../../examples/round-robin.ts'
import { BACKENDS, documentOf, lines, logged, node, stage } from '../support/trees.ts'

const countsOf = (values) => values.reduce((counts, value) => ({ ...counts, [value]: (counts[value] ?? 0) + 1 }), {})
const startsOf = ({ events }) =>
  events.flatMap((event) => (event.startsWith('start ') ? [event.slice(6)] : [])).join('')
const near = (expected) => expect.toSatisfy((count) => Math.abs(count - expected) < 4 * Math.sqrt(expected))

describe.each(BACKENDS)('%s', (backend) => {
  const run = (root, script, blackboard) =>
    dryRun(documentOf(root, { blackboard }), { dt: 1, ...script }, { backend, nodes: { recovery, roundRobin } })

  test('randomSelector draws by weight, again after each failure, and never a child of weight 0', () => {
    const root = node('randomSelector', { weights: [1, 0, { key: 'odds' }] }, 'A', 'B', 'C')
    const trace = run(root, { ticks: 4000, actions: { A: 'F', B: 'S', C: 'F' } }, { odds: { type: 'f32', default: 3 } })
    expect(countsOf(trace.map((entry) => `${startsOf(entry)} ${entry.status}`))).toEqual({
      'AC failure': near(1000),
      'CA failure': near(3000),
    })
  })

  test('randomSelector stays with a running child', () => {
    const trace = run(node('randomSelector', 'A', 'B', 'C'), { ticks: 50, actions: { A: 'R', B: 'R', C: 'R' } })
    expect(trace.map(startsOf).join('')).toHaveLength(1)
  })

  test('shuffledSequence runs each child once, in every order equally often, and stops at a failure', () => {
    const root = node('shuffledSequence', 'A', 'B', 'C')
    const orders = countsOf(run(root, { ticks: 3000, actions: { A: 'S', B: 'S', C: 'S' } }).map(startsOf))
    expect(orders).toEqual(
      Object.fromEntries(['ABC', 'ACB', 'BAC', 'BCA', 'CAB', 'CBA'].map((order) => [order, near(500)])),
    )
    const failing = run(root, { ticks: 100, actions: { A: 'S', B: 'F', C: 'S' } })
    expect(new Set(failing.map((entry) => `${startsOf(entry).at(-1)} ${entry.status}`))).toEqual(new Set(['B failure']))
  })

  test('chance draws once for each entry', () => {
    const outcomes = (probability, A) =>
      countsOf(run(node('chance', { probability }, 'A'), { ticks: 2000, actions: { A } }).map(({ status }) => status))
    expect([outcomes(0.25, 'S'), outcomes(0, 'S'), outcomes(1, 'S')]).toEqual([
      { success: near(500), failure: near(1500) },
      { failure: 2000 },
      { success: 2000 },
    ])
    expect(outcomes(0.5, 'R').running).toBeGreaterThan(1980)
  })

  test('wait draws a time in its range for each entry', () => {
    const ticks = run(node('wait', { seconds: 1, upTo: 3 }), { dt: 0.5, ticks: 5500 })
      .map(({ status }) => status[0])
      .join('')
    const waits = countsOf(
      ticks
        .split('s')
        .slice(0, -1)
        .map((wait) => wait.length / 2),
    )
    expect(waits).toEqual({ 1.5: near(250), 2: near(250), 2.5: near(250), 3: near(250) })
  })

  test('utilitySelector switches only when a score beats the running one and the inertia', () => {
    const root = node('utilitySelector', { scores: ['hunger', '0.5'], inertia: 0.25 }, 'Eat', 'Play')
    const set = { 2: { hunger: 0.7 }, 3: { hunger: 0.8 }, 4: { hunger: 0.3 }, 5: { hunger: 0 } }
    expect(lines(run(root, { ticks: 5, actions: { Eat: 'R', Play: 'R' }, set }, { hunger: { type: 'f64' } }))).toEqual([
      'running: start Play, tick Play',
      'running: tick Play',
      'running: halt Play, start Eat, tick Eat',
      'running: tick Eat',
      'running: halt Eat, start Play, tick Play',
    ])
  })

  test('utilitySelector leaves the running child alone while a better one refuses to run', () => {
    const root = node('utilitySelector', { scores: [2, 1] }, node('guard', { when: 'Ready()' }, 'Slam'), 'Swipe')
    expect(lines(run(root, { ticks: 3, actions: { Slam: 'R', Swipe: 'R' }, conditions: { Ready: 'FFS' } }))).toEqual([
      'running: start Swipe, tick Swipe',
      'running: tick Swipe',
      'running: halt Swipe, start Slam, tick Slam',
    ])
  })

  test.each([
    [{ type: 'enum', values: ['x', 'y', 'z'] }, ['x', 'y', 'z']],
    [{ type: 'string' }, ['x', 'y', 'z']],
    [{ type: 'i32' }, [-1, 5, 0]],
  ])('switch follows a key of %j', (mode, [first, second, other]) => {
    const root = node('switch', { key: 'mode', cases: [first, second] }, 'A', 'B', 'fail')
    const set = { 1: { mode: second }, 2: { mode: first }, 3: { mode: other } }
    expect(lines(run(root, { ticks: 3, actions: { A: 'R', B: 'R' }, set }, { mode }))).toEqual([
      'running: start B, tick B',
      'running: halt B, start A, tick A',
      'failure: halt A',
    ])
  })

  test('memorySequence keeps its place across a failure and a halt', () => {
    const root = node('guard', { when: 'On()' }, node('memorySequence', 'A', 'B'))
    expect(lines(run(root, { ticks: 5, actions: { A: 'S', B: 'FRRSR' }, conditions: { On: 'SSFS' } }))).toEqual([
      'failure: start A, tick A, stop A, start B, tick B, stop B',
      'running: start B, tick B',
      'failure: halt B',
      'success: start B, tick B, stop B',
      'running: start A, tick A, stop A, start B, tick B',
    ])
  })

  test('throttle asks once a period, spread evenly over agents, and repeats the answer in between', () => {
    const asked = []
    const costly = condition({ test: (_world, eid, _params, { now }) => (asked.push({ eid, now }), now > 15) })
    const { world, spawn, tick } = stage(node('throttle', { seconds: 10 }, 'costly'), { backend, nodes: { costly } })
    for (let agent = 0; agent < 1000; agent++) spawn()
    tick()
    expect(asked.splice(0)).toHaveLength(1000)
    const statuses = Array.from({ length: 30 }, () => (tick(), getStatus(world, 1)))
    expect(Object.values(countsOf(asked.map(({ now }) => now)))).toEqual(Array.from({ length: 30 }, () => near(100)))
    const times = asked.filter(({ eid }) => eid === 1).map(({ now }) => now)
    expect(times).toEqual([times[0], times[0] + 10, times[0] + 20])
    expect(statuses).toEqual(
      statuses.map((_, index) => (index + 2 >= times.find((now) => now > 15) ? SUCCESS : FAILURE)),
    )
  })

  test('throttle never holds up a running child, and with 0 seconds does nothing', () => {
    const root = (seconds) => node('throttle', { seconds }, 'A')
    expect(lines(run(root(1e6), { ticks: 3, actions: { A: 'RS' } }))).toEqual([
      'running: start A, tick A',
      'success: tick A, stop A',
      'success:',
    ])
    expect(run(root(0), { ticks: 3, actions: { A: 'SFS' } }).map(({ status }) => status)).toEqual([
      'success',
      'failure',
      'success',
    ])
  })

  test('service calls its function with arguments, before the child, and only while the branch is active', () => {
    const log = []
    const scan = service({
      params: { range: { type: 'number' }, found: { type: 'integer', write: true } },
      run: (_world, _eid, params, { now }) => void log.push(`${now}: ${params.range} ${params.found++}`),
    })
    const root = node(
      'sequence',
      node('service', { run: 'scan(2 * 5, sweeps)', seconds: 2 }, node('wait', { seconds: 4 })),
      node('wait', { seconds: 9 }),
    )
    const { spawn, tick } = stage(root, { backend, nodes: { scan }, blackboard: { sweeps: { type: 'i32' } } })
    spawn()
    for (let count = 0; count < 10; count++) tick()
    expect(log).toEqual(['1: 10 0', '3: 10 1', '5: 10 2'])
  })

  test('a semaphore admits so many of each group, across trees, and gets a permit back however it is left', () => {
    const done = new Set()
    const nodes = { A: action({ tick: (_world, eid) => (done.has(eid) ? SUCCESS : RUNNING) }) }
    const root = node('semaphore', { name: 'attack', permits: 2 }, 'A')
    const { world, tree, tick } = stage(root, { backend, nodes })
    const other = compileTree(documentOf(root, { name: 'other' }), { backend, nodes })
    for (const [index, group] of [1, 1, 1, 1, 1, 1, 2].entries())
      addBehavior(world, addEntity(world), index < 3 ? tree : other, { group })
    const insideAfterTick = () => (tick(), [1, 2, 3, 4, 5, 6, 7].filter((eid) => getActivePath(world, eid).length > 0))
    expect(insideAfterTick()).toEqual([1, 2, 7])
    removeEntity(world, 1)
    expect(insideAfterTick()).toEqual([2, 3, 7])
    pauseBehavior(world, 2, { halt: true })
    expect(insideAfterTick()).toEqual([3, 4, 7])
    setGroup(world, 3, 2)
    expect(insideAfterTick()).toEqual([3, 4, 5, 7])
    done.add(4)
    expect(insideAfterTick()).toEqual([3, 5, 6, 7])
  })

  test('an agent that holds a permit counts once, and can move to a better branch of the same semaphore', () => {
    const log = []
    const nodes = {
      urgent: condition({ test: (_world, _eid, _params, { now }) => now > 1 }),
      A: logged(log, 'A'),
      B: logged(log, 'B'),
    }
    const inside = (child) => node('semaphore', { name: 'attack' }, child)
    const { spawn, tick } = stage(
      node('reactiveSelector', node('guard', { when: 'urgent()' }, inside('A')), inside('B')),
      { backend, nodes },
    )
    spawn()
    spawn()
    tick()
    tick()
    expect(log).toEqual(['start B 1', 'tick B 1', 'halt B 1', 'start A 1', 'tick A 1'])
  })

  test('of two named cooldowns that begin, the later end holds', () => {
    const cooling = (seconds, after, child) => node('cooldown', { name: 'c', seconds, after }, child)
    const root = node(
      'reactiveSelector',
      node('guard', { when: 'Go()' }, cooling(10, 'start', 'A')),
      cooling(1, 'end', 'B'),
    )
    const trace = run(root, { ticks: 12, actions: { A: 'S', B: 'R' }, conditions: { Go: 'FS' } })
    expect(trace.map(startsOf).join()).toBe('B,A,,,,,,,,,,A')
  })

  test('an event is pending for exactly the first pass that begins after it was sent', () => {
    const heard = []
    const nodes = {
      hear: action({ tick: (_world, eid, _params, { now }) => (heard.push(`${eid} at ${now}`), SUCCESS) }),
      shout: condition({
        test: (world, eid, _params, { now }) => eid !== 2 || now !== 3 || sendGroupEvent(world, 0, 'go') === 3,
      }),
    }
    const { world, spawn, tick } = stage(node('sequence', 'shout', node('guard', { when: "event('go')" }, 'hear')), {
      backend,
      nodes,
    })
    const agents = [spawn(), spawn(), spawn()]
    expect([
      sendEvent(world, 1, 'go'),
      sendEvent(world, 1, 'go'),
      sendEvent(world, 1, 'og'),
      sendEvent(world, 9, 'go'),
    ]).toEqual([true, true, false, false])
    for (let count = 0; count < 5; count++) tick()
    expect(heard.splice(0)).toEqual(['1 at 1', '3 at 3', '1 at 4', '2 at 4'])

    pauseBehavior(world, agents[0])
    setGroup(world, agents[1], 5)
    expect(sendGroupEvent(world, 0, 'go')).toBe(2)
    tick()
    resumeBehavior(world, agents[0])
    tick()
    expect(heard).toEqual(['3 at 6', '1 at 7'])
  })

  test('waitForEvent misses an event that came before it was entered', () => {
    const root = node('sequence', node('wait', { seconds: 1 }), node('waitForEvent', { name: 'go' }))
    expect(run(root, { ticks: 4, events: { 1: ['go'], 4: ['go'] } }).map(({ status }) => status)).toEqual([
      'running',
      'running',
      'running',
      'success',
    ])
  })

  test('cooldowns of one name cool together, and game code reads and clears them', () => {
    const log = []
    const nodes = { A: logged(log, 'A', { tick: () => SUCCESS }), B: logged(log, 'B') }
    const root = node(
      'selector',
      node('cooldown', { name: 'spell', seconds: 5 }, 'A'),
      node('cooldown', { name: 'spell', seconds: 1 }, 'B'),
    )
    const { world, spawn, tick } = stage(root, { backend, nodes })
    const eid = spawn()
    expect(getCooldown(world, eid, 'spell')).toBe(0)
    tick()
    tick(2)
    expect([getCooldown(world, eid, 'spell'), getStatus(world, eid), log.length]).toEqual([3, FAILURE, 3])
    clearCooldown(world, eid, 'spell')
    tick()
    expect(getStatus(world, eid)).toBe(SUCCESS)
    expect(() => getCooldown(world, eid, 'spel')).toThrow('Did you mean "spell"?')
  })

  test('log hands over its message and keys, by default to the console as plain text', () => {
    const blackboard = { hp: { type: 'i32', default: 3 }, at: { type: 'vec2' } }
    const root = node('log', { message: '100%d ${hp}', keys: ['hp', 'at'] })
    const entries = []
    const print = vi.spyOn(console, 'log').mockReturnValue()
    for (const { spawn, tick } of [
      stage(root, { backend, blackboard, onLog: (entry) => entries.push(entry) }),
      stage(root, { backend, blackboard }),
    ]) {
      spawn()
      tick()
    }
    const values = { hp: 3, at: { x: 0, y: 0 } }
    expect(entries).toEqual([{ message: '100%d ${hp}', values, entity: 1, tree: 'test', node: 'log' }])
    expect(print.mock.calls).toEqual([['%s', 'test/log, entity 1: 100%d ${hp}', values]])
    print.mockRestore()
  })

  test("the example's round robin takes its children in turn", () => {
    expect(run(node('roundRobin', 'A', 'B'), { ticks: 5, actions: { A: 'RS', B: 'F' } }).map(startsOf)).toEqual([
      'A',
      '',
      'B',
      'A',
      'B',
    ])
  })

  test("the example's recovery tries again after its remedy, so often", () => {
    const trace = run(node('recovery', { retries: 2 }, 'A', 'B'), { ticks: 5, actions: { A: 'F', B: 'RS' } })
    expect(trace.map((entry) => `${startsOf(entry)} ${entry.status}`)).toEqual([
      'AB running',
      ' running',
      'AB running',
      'A failure',
      'AB running',
    ])
    expect(() => run(node('recovery', 'A'), { ticks: 1, actions: { A: 'S' } })).toThrow('takes exactly 2 children')
  })
})
