import { addEntity, removeEntity } from 'bitecs'
import {
  addBehavior,
  FAILURE,
  getStatus,
  promiseAction,
  readBlackboard,
  removeBehavior,
  resetBehavior,
  RUNNING,
  SUCCESS,
} from 'hordetree'
import { describe, expect, test } from 'vitest'
import { BACKENDS, node, stage } from '../support/trees.ts'

describe.each(BACKENDS)('a promise action (%s)', (backend) => {
  function promising({ withFinish = true } = {}) {
    const calls = []
    const fetchPlan = promiseAction({
      params: { from: { type: 'vec2' }, into: { type: 'integer', write: true } },
      start: (_world, _eid, params, signal) =>
        new Promise((resolve, reject) => calls.push({ params, signal, resolve, reject })),
      finish: withFinish ? (_world, _eid, params, plan) => void (params.into = plan) : undefined,
    })
    const blackboard = { at: { type: 'vec2' }, plan: { type: 'i32' } }
    const scene = stage(node('fetchPlan', { from: { key: 'at' }, into: { key: 'plan' } }), {
      backend,
      blackboard,
      nodes: { fetchPlan },
    })
    const settleAndTick = async () => (await new Promise(setImmediate), scene.tick())
    return { ...scene, calls, settleAndTick }
  }

  test('runs until the tick after its promise settles, and its params outlast the call', async () => {
    const { world, tree, tick, calls, settleAndTick } = promising()
    for (const x of [1, 2]) addBehavior(world, addEntity(world), tree, { values: { at: { x, y: 0 } } })
    tick()
    calls[0].resolve(7)
    await settleAndTick()
    expect(calls.map(({ params, signal }) => [params.from.x, signal.aborted])).toEqual([
      [1, false],
      [2, false],
    ])
    expect([getStatus(world, 1), readBlackboard(world, 1).plan, getStatus(world, 2)]).toEqual([SUCCESS, 7, RUNNING])
  })

  test.each([
    ['a restarted node', ({ world }) => resetBehavior(world, 1)],
    ['a reused id', ({ world, spawn }) => [removeEntity(world, 1), spawn()]],
  ])('is aborted by a halt, and its late result never reaches %s', async (_, interrupt) => {
    const scene = promising()
    scene.spawn()
    scene.tick()
    interrupt(scene)
    scene.tick()
    scene.calls[0].resolve(7)
    await scene.settleAndTick()
    expect(scene.calls.map(({ signal }) => signal.aborted)).toEqual([true, false])
    expect([getStatus(scene.world, 1), readBlackboard(scene.world, 1).plan]).toEqual([RUNNING, 0])
  })

  test('takes a rejection as an error of the node, unless it was halted first', async () => {
    const { world, spawn, tick, calls, settleAndTick } = promising()
    spawn()
    spawn()
    tick()
    removeBehavior(world, 1)
    for (const { reject } of calls) reject(new Error('no route'))
    await expect(settleAndTick()).rejects.toThrow('node "fetchPlan" (fetchPlan), entity 2: no route')
  })

  test('without finish, ends as its promise says', async () => {
    const { world, spawn, tick, calls, settleAndTick } = promising({ withFinish: false })
    const agents = [spawn(), spawn(), spawn()]
    tick()
    for (const [index, value] of [undefined, FAILURE, 'done'].entries()) calls[index].resolve(value)
    await expect(settleAndTick()).rejects.toThrow('entity 3: The promise gave "done"')
    expect(agents.map((eid) => getStatus(world, eid))).toEqual([SUCCESS, FAILURE, FAILURE])
  })
})
