import { addEntity, removeEntity } from 'bitecs'
import {
  action,
  addBehavior,
  compileTree,
  condition,
  getStatus,
  pauseBehavior,
  resumeBehavior,
  sendEvent,
  sendGroupEvent,
  setGroup,
  SUCCESS,
} from 'hordetree'
import { describe, expect, test } from 'vitest'
import { BACKENDS, documentOf, dryRunner, node, stage } from '../support/trees.ts'

describe.each(BACKENDS)('%s', (backend) => {
  const run = dryRunner(backend)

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

  test('a group event from a leaf reaches an agent that was added in this tick, and counts none that has left', () => {
    let reached
    const muster = action({
      tick() {
        spawn()
        for (const eid of leavers) removeEntity(world, eid)
        reached = sendGroupEvent(world, 0, 'go')
        return SUCCESS
      },
    })
    const { world, spawn, tick } = stage(node('waitForEvent', { name: 'go' }), { backend })
    const leavers = [spawn(), spawn()]
    addBehavior(world, addEntity(world), compileTree(documentOf('muster'), { backend, nodes: { muster } }), {
      once: true,
    })
    tick()
    tick()
    expect([reached, getStatus(world, 4)]).toEqual([1, SUCCESS])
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
})
