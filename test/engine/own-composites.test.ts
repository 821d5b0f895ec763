import { removeEntity } from 'bitecs'
import { composite, decorator, FAILURE, removeBehavior, RUNNING } from 'hordetree'
import { describe, expect, test } from 'vitest'
import { recovery } from '../../examples/recovery.ts'
import { roundRobin } from '../../examples/round-robin.ts'
import { startsOf } from '../support/tallies.ts'
import { BACKENDS, dryRunner, logged, node, stage } from '../support/trees.ts'

describe.each(BACKENDS)('%s', (backend) => {
  const run = dryRunner(backend, { nodes: { recovery, roundRobin } })

  test("a user's composite gets start and stop, and its started children are halted first", () => {
    const log = []
    const firstOnly = composite({
      children: 2,
      start: () => void log.push('start parent'),
      tick(_world, _eid, _params, ctx) {
        ctx.tickChild(0)
        ctx.tickChild(1)
        if (ctx.now === 2) return FAILURE
        ctx.haltChild(1)
        log.push([ctx.isChildStarted(0), ctx.isChildStarted(1)].join())
        return RUNNING
      },
      stop: (_world, _eid, _params, aborted) => void log.push(`stop parent ${aborted}`),
    })
    const { spawn, tick } = stage(node('firstOnly', 'A', 'B'), {
      backend,
      nodes: { firstOnly, A: logged(log, 'A'), B: logged(log, 'B') },
    })
    spawn()
    tick()
    expect(log.splice(0)).toEqual([
      'start parent',
      'start A 1',
      'tick A 1',
      'start B 1',
      'tick B 1',
      'halt B 1',
      'true,false',
    ])
    tick()
    expect(log).toEqual(['tick A 1', 'start B 1', 'tick B 1', 'halt A 1', 'halt B 1', 'stop parent false'])
  })

  test("a user's decorator gets one stop when its child's stop despawns the agent", () => {
    const log = []
    const wrap = decorator({
      tick: (_world, _eid, _params, ctx) => ctx.tickChild(0),
      stop: () => void log.push('stop wrap'),
    })
    const { world, spawn, tick } = stage(node('wrap', 'A'), {
      backend,
      nodes: { wrap, A: logged(log, 'A', { stop: removeEntity }) },
    })
    spawn()
    tick()
    removeBehavior(world, 1)
    expect(log.slice(2)).toEqual(['halt A 1', 'stop wrap'])
  })

  test("a user's decorator that despawns its agent and then ticks its child starts nothing, and has not erred", () => {
    const log = []
    const wrap = decorator({
      tick: (world, eid, _params, ctx) => (removeEntity(world, eid), ctx.tickChild(0)),
      stop: () => void log.push('stop wrap'),
    })
    const onError = ({ message }) => log.push(message)
    const { spawn, tick } = stage(node('wrap', 'A'), { backend, onError, nodes: { wrap, A: logged(log, 'A') } })
    spawn()
    tick()
    expect(log).toEqual(['stop wrap'])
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
