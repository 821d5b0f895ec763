import { addEntity, removeEntity } from 'bitecs'
import {
  action,
  addBehavior,
  FAILURE,
  getStatus,
  pauseBehavior,
  readBlackboard,
  resetBehavior,
  resumeBehavior,
  RUNNING,
  SUCCESS,
} from 'hordetree'
import { describe, expect, test } from 'vitest'
import { BACKENDS, logged, node, stage } from '../support/trees.ts'

describe.each(BACKENDS)('%s', (backend) => {
  test('a paused agent is not ticked, and goes on where it was, while time has passed', () => {
    const log = []
    const { world, spawn, tick } = stage(node('timeout', { seconds: 3 }, 'A'), {
      backend,
      nodes: { A: logged(log, 'A') },
    })
    const eid = spawn()
    tick()
    pauseBehavior(world, eid)
    tick(5)
    expect([log.splice(0), getStatus(world, eid)]).toEqual([['start A 1', 'tick A 1'], RUNNING])
    resumeBehavior(world, eid)
    tick()
    expect(log).toEqual(['tick A 1', 'halt A 1'])
  })

  test("a reset halts the agent and clears its nodes' memory, but not its blackboard", () => {
    const log = []
    const root = node('limit', { times: 1 }, node('sequence', node('set', { key: 'runs', value: 'runs + 1' }), 'A'))
    const { world, spawn, tick } = stage(root, {
      backend,
      nodes: { A: logged(log, 'A') },
      blackboard: { runs: { type: 'i32' } },
    })
    const eid = spawn()
    tick()
    resetBehavior(world, eid)
    expect([log.at(-1), getStatus(world, eid)]).toEqual(['halt A 1', undefined])
    tick()
    expect([log.at(-1), readBlackboard(world, eid)]).toEqual(['tick A 1', { runs: 2 }])
  })

  test('a reset leaves a paused agent paused', () => {
    const log = []
    const { world, spawn, tick } = stage('A', { backend, nodes: { A: logged(log, 'A') } })
    const eid = spawn()
    tick()
    pauseBehavior(world, eid)
    resetBehavior(world, eid)
    tick()
    expect(log.splice(0)).toEqual(['start A 1', 'tick A 1', 'halt A 1'])
    resumeBehavior(world, eid)
    tick()
    expect(log).toEqual(['start A 1', 'tick A 1'])
  })

  test("an agent's pass ends when it is reset from the stop of one that it removes", () => {
    const log = []
    const hooks = {
      tick: (world, eid) => (eid === 1 && log.length > 4 ? (removeEntity(world, 2), SUCCESS) : RUNNING),
      stop: (world, eid) => eid === 2 && resetBehavior(world, 1),
    }
    const { spawn, tick } = stage(node('sequence', 'A', 'B'), {
      backend,
      nodes: { A: logged(log, 'A', hooks), B: logged(log, 'B') },
    })
    spawn()
    spawn()
    tick()
    tick()
    expect(log.slice(4)).toEqual(['tick A 1', 'halt A 2', 'halt A 1'])
  })

  test('an agent that runs once keeps its result, tells it once, and runs again after a reset', () => {
    const results = []
    const A = logged([], 'A', { tick: (_world, eid) => (eid === 3 ? JSON.parse('{') : [SUCCESS, FAILURE][eid - 1]) })
    function onFinish(eid, status) {
      results.push([eid, status])
      if (eid === 2) removeEntity(world, eid)
    }
    const { world, tree, tick } = stage(node('delay', { seconds: 1 }, 'A'), {
      backend,
      nodes: { A },
      onFinish,
      onError: () => {},
    })
    for (let agent = 0; agent < 3; agent++) addBehavior(world, addEntity(world), tree, { once: true })
    for (let count = 0; count < 5; count++) tick()
    expect([results.splice(0), getStatus(world, 1)]).toEqual([
      [
        [1, SUCCESS],
        [2, FAILURE],
        [3, FAILURE],
      ],
      SUCCESS,
    ])
    resetBehavior(world, 1)
    for (let count = 0; count < 5; count++) tick()
    expect(results).toEqual([[1, SUCCESS]])
  })

  test('onFinish may remove its agent without cutting the next pass short', () => {
    const log = []
    const nodes = { A: logged(log, 'A', { tick: () => SUCCESS }) }
    const { world, tree, tick } = stage('A', { backend, nodes, onFinish: (eid) => removeEntity(world, eid) })
    for (let agent = 0; agent < 2; agent++) addBehavior(world, addEntity(world), tree, { once: true })
    tick()
    expect(log.slice(3)).toEqual(['start A 2', 'tick A 2', 'stop A 2'])
  })

  test('what onFinish throws comes out as it is after the tick, and fails no agent', () => {
    const finished = []
    const error = new Error('no reward')
    function onFinish(eid, status) {
      finished.push([eid, status])
      throw error
    }
    const nodes = { A: action({ tick: () => SUCCESS }) }
    const { world, tree, tick } = stage('A', { backend, nodes, onFinish })
    for (let agent = 0; agent < 2; agent++) addBehavior(world, addEntity(world), tree, { once: true })
    expect(tick).toThrow(error)
    expect([finished, getStatus(world, 1)]).toEqual([
      [
        [1, SUCCESS],
        [2, SUCCESS],
      ],
      SUCCESS,
    ])
  })

  test('onFinish does not hear of an agent that is removed as it fails', () => {
    const heard = []
    const { world, tree, tick } = stage('A', {
      backend,
      nodes: { A: logged([], 'A', { tick: () => 'nonsense', stop: removeEntity }) },
      onFinish: (eid) => heard.push(`finish ${eid}`),
      onError: ({ entity }) => heard.push(`error ${entity}`),
    })
    addBehavior(world, addEntity(world), tree, { once: true })
    tick()
    expect(heard).toEqual(['error 1'])
  })
})
