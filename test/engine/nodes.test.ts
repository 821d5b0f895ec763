import { clearCooldown, condition, FAILURE, getCooldown, getStatus, service, SUCCESS } from 'hordetree'
import { describe, expect, test, vi } from 'vitest'
import { countsOf, near, startsOf } from '../support/tallies.ts'
import { BACKENDS, dryRunner, lines, logged, node, stage } from '../support/trees.ts'

describe.each(BACKENDS)('%s', (backend) => {
  const run = dryRunner(backend)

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
})
