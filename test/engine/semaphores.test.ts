import { addEntity, removeEntity } from 'bitecs'
import {
  action,
  addBehavior,
  compileTree,
  condition,
  FAILURE,
  getActivePath,
  getStatus,
  pauseBehavior,
  RUNNING,
  setGroup,
  SUCCESS,
} from 'hordetree'
import { describe, expect, test } from 'vitest'
import { BACKENDS, documentOf, logged, node, stage } from '../support/trees.ts'

describe.each(BACKENDS)('%s', (backend) => {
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

  test('a group that is founded after the first tick has its own permits', () => {
    const { world, tree, spawn, tick } = stage(node('semaphore', { name: 'door' }, node('wait', { seconds: 9 })), {
      backend,
    })
    spawn()
    tick()
    for (const group of [500, 500, 0]) addBehavior(world, addEntity(world), tree, { group })
    tick()
    expect([1, 2, 3, 4].map((eid) => getStatus(world, eid))).toEqual([RUNNING, RUNNING, FAILURE, FAILURE])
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
})
