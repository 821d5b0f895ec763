import { entityExists, removeEntity } from 'bitecs'
import {
  action,
  addBehavior,
  BehaviorError,
  compileTree,
  condition,
  decorator,
  FAILURE,
  getActivePath,
  getStatus,
  promiseAction,
  removeBehavior,
  RUNNING,
  SUCCESS,
} from 'hordetree'
import { describe, expect, test } from 'vitest'
import { BACKENDS, documentOf, logged, node, stage } from '../support/trees.ts'

const cause = new Error('out of arrows')

function throwFor(victim) {
  return (_world, eid) => {
    if (victim === undefined || eid === victim) throw cause
  }
}

describe.each(BACKENDS)('%s', (backend) => {
  test('a throw halts that agent, the others tick, and then the error names tree, node and entity', () => {
    const log = []
    const nodes = { A: logged(log, 'A'), B: logged(log, 'B', { tick: throwFor(1) }) }
    const { world, spawn, tick } = stage(node('parallel', 'A', 'B'), { backend, nodes })
    spawn()
    spawn()
    expect(tick).toThrow(
      expect.objectContaining({
        constructor: BehaviorError,
        message: 'Tree "test", node "B" (B), entity 1: out of arrows',
        tree: 'test',
        node: 'B',
        entity: 1,
        cause,
      }),
    )
    expect(log.slice(3)).toEqual(['tick B 1', 'halt A 1', 'halt B 1', 'start A 2', 'tick A 2', 'start B 2', 'tick B 2'])
    expect([getStatus(world, 1), getActivePath(world, 1), getStatus(world, 2)]).toEqual([FAILURE, [], RUNNING])
  })

  test('of several errors in a tick the first is thrown, and it names the node whose start threw', () => {
    const nodes = { A: logged([], 'A', { tick: () => SUCCESS }), B: logged([], 'B', { start: throwFor() }) }
    const { spawn, tick } = stage(node('sequence', 'A', 'B'), { backend, nodes })
    spawn()
    spawn()
    expect(tick).toThrow('node "B" (B), entity 1')
  })

  test.each([
    ['start', ['start A 1', 'halt A 1']],
    ['tick', ['start A 1', 'tick A 1', 'halt A 1']],
    ['stop', ['start A 1', 'tick A 1', 'stop A 1']],
  ])('a throw in %s leaves exactly one stop, and the agent starts afresh on the next tick', (hook, events) => {
    const log = []
    const errors = []
    const nodes = { A: logged(log, 'A', { tick: () => SUCCESS, [hook]: throwFor() }), B: logged(log, 'B') }
    const { spawn, tick } = stage(node('sequence', 'A', 'B'), {
      backend,
      nodes,
      onError: (error) => errors.push(error.node),
    })
    spawn()
    tick()
    tick()
    expect(log).toEqual([...events, ...events])
    expect(errors).toEqual(['A', 'A'])
  })

  test.each([
    [action({ tick: () => undefined }), 'tick returned undefined, but must return SUCCESS, FAILURE or RUNNING'],
    [action({ tick: () => true }), 'tick returned true'],
    [action({ tick: () => 0 }), 'tick returned 0'],
    [action({ tick: () => Promise.resolve(SUCCESS) }), 'tick returned a promise'],
    [condition({ test: () => FAILURE }), 'test returned 2, but must return true or false'],
  ])('a leaf that returns no status: %#', (A, message) => {
    const { spawn, tick } = stage('A', { backend, nodes: { A } })
    spawn()
    expect(tick).toThrow(`node "A" (A), entity 1: ${message}`)
  })

  test("a condition in an expression is blamed on its guard, and a decorator's own throw on the decorator", () => {
    const errors = []
    const nodes = {
      broken: condition({ test: (world, eid) => throwFor(1)(world, eid) ?? true }),
      wrap: decorator({ tick: (world, eid, _params, ctx) => (ctx.tickChild(0), throwFor(2)(world, eid), RUNNING) }),
    }
    const root = node('wrap', node('guard', { when: 'broken()' }, 'succeed'))
    const { spawn, tick } = stage(root, { backend, nodes, onError: (error) => errors.push(error.message) })
    spawn()
    spawn()
    tick()
    expect(errors).toEqual([
      'Tree "test", node "guard" (broken), entity 1: out of arrows',
      'Tree "test", node "wrap" (wrap), entity 2: out of arrows',
    ])
  })

  test('a stop that throws during pre-emption keeps the new action from starting', () => {
    const log = []
    const nodes = {
      later: condition({ test: (_world, _eid, _params, ctx) => ctx.now > 1 }),
      A: logged(log, 'A'),
      B: logged(log, 'B', { stop: throwFor() }),
    }
    const { spawn, tick } = stage(node('reactiveSelector', node('sequence', 'later', 'A'), 'B'), { backend, nodes })
    spawn()
    tick()
    expect(tick).toThrow('node "B"')
    expect(log).toEqual(['start B 1', 'tick B 1', 'halt B 1'])
  })

  test('a stop that throws on removal spares the other stops and the removal itself', () => {
    const log = []
    const nodes = { A: logged(log, 'A', { stop: throwFor() }), B: logged(log, 'B') }
    const { world, spawn, tick } = stage(node('parallel', 'A', 'B'), { backend, nodes })
    spawn()
    spawn()
    tick()
    log.length = 0
    expect(() => removeBehavior(world, 1)).toThrow('entity 1')
    removeEntity(world, 2)
    expect(entityExists(world, 2)).toBe(false)
    expect(log).toEqual(['halt A 1', 'halt B 1', 'halt A 2', 'halt B 2'])
    expect(() => removeBehavior(world, 1)).not.toThrow()
    expect(tick).toThrow('entity 2')
    expect(tick).not.toThrow()
  })

  test('a stop that throws in a tree swap is thrown by addBehavior, once the agent has its new tree', () => {
    const { world, spawn, tick } = stage('A', { backend, nodes: { A: logged([], 'A', { stop: throwFor() }) } })
    const eid = spawn()
    tick()
    expect(() => addBehavior(world, eid, compileTree(documentOf('succeed')))).toThrow('entity 1: out of arrows')
    tick()
    expect(getStatus(world, eid)).toBe(SUCCESS)
  })

  test('onError hears of a stop that throws in removeEntity while the entity still exists', () => {
    const heard = []
    const onError = ({ entity }) => heard.push([entity, entityExists(world, entity)])
    const { world, spawn, tick } = stage('A', { backend, onError, nodes: { A: logged([], 'A', { stop: throwFor() }) } })
    spawn()
    tick()
    removeEntity(world, 1)
    expect(heard).toEqual([[1, true]])
  })

  test('onError may remove the agent, or throw', () => {
    const log = []
    function onError({ entity }) {
      removeEntity(world, entity)
      throw new Error(`gave up on ${entity}`)
    }
    const { world, spawn, tick } = stage('A', {
      backend,
      onError,
      nodes: { A: logged(log, 'A', { tick: throwFor() }) },
    })
    spawn()
    spawn()
    expect(tick).toThrow('gave up on 1')
    expect([entityExists(world, 1), entityExists(world, 2)]).toEqual([false, false])
  })

  test.each([
    [{ tick: (_world, _eid, _params, ctx) => ctx.tickChild(1) }, 'There is no child 1'],
    [{ tick: () => SUCCESS, stop: (_world, _eid, _params, _aborted, ctx) => ctx.tickChild(0) }, 'only from its tick'],
  ])('a decorator cannot start what would get no stop: %#', (options, message) => {
    const log = []
    const { spawn, tick } = stage(node('wrap', 'A'), {
      backend,
      nodes: { wrap: decorator(options), A: logged(log, 'A') },
    })
    spawn()
    expect(tick).toThrow(message)
    expect(log).toEqual([])
  })
})

test.each([
  [() => action({}), 'action() needs a tick function'],
  [() => action(() => SUCCESS), 'action() needs a tick function'],
  [
    () => action({ tick() {}, halt() {} }),
    'action() would never call "halt". Use "tick", "start", "stop" or "canSleep".',
  ],
  [() => condition({ test() {}, stop() {} }), 'condition() would never call "stop"'],
  [() => promiseAction({ start() {}, finsh() {} }), 'would never call "finsh". Did you mean "finish"?'],
  [() => condition({ tick: () => true }), 'condition() needs a test function'],
  [() => action({ tick: () => SUCCESS, params: { speed: { type: 'numbr' } } }), 'Did you mean "number"?'],
  [() => action({ tick: () => SUCCESS, params: { speed: 'number' } }), "such as { type: 'number' }"],
  [
    () => action({ tick: () => SUCCESS, state: { count: 'int' } }),
    'The state field "count" has the unknown type "int"',
  ],
  [() => stage('A', { nodes: { A: () => SUCCESS } }), 'The node "A" must be made by action()'],
  [() => stage('succeed', { backend: 'fast' }), '"backend" must be "generated" or "interpreter"'],
])('a faulty definition is refused: %#', (define, message) => {
  expect(define).toThrow(message)
})
