import { addEntity, createWorld, removeEntity } from 'bitecs'
import {
  action,
  addBehavior,
  compileTree,
  condition,
  createSnapshot,
  decorator,
  FAILURE,
  hashState,
  pauseBehavior,
  reloadTree,
  removeBehavior,
  resetBehavior,
  setTickInterval,
  SUCCESS,
} from 'hordetree'
import { attachDebugger } from 'hordetree/debug'
import { describe, expect, test } from 'vitest'
import { debugged, KEYS, ref } from '../support/debugged.ts'
import { BACKENDS, documentOf, node } from '../support/trees.ts'

const decide = node('reactiveSelector', node('guard', { when: 'alarm' }, 'Flee'), 'Walk')

test('a world has one debugger until that is detached', () => {
  const { world, debug } = debugged('Walk')
  expect(attachDebugger(world)).toBe(debug)
  debug.detach()
  const next = attachDebugger(world)
  debug.detach()
  expect([next === debug, next.agent(1).tree]).toEqual([false, 'test'])
  expect(() => debug.agent(1)).toThrow('has been detached')
})

test('wrong calls are refused with the reason', () => {
  const { world, debug, eid, tick } = debugged('Peek', {
    nodes: { Peek: action({ tick: () => debug.crowd() }) },
  })
  expect(() => attachDebugger(createWorld())).toThrow('no behaviour system')
  expect(() => attachDebugger(world, { history: 0 })).toThrow('"history" must be')
  expect(() => attachDebugger(world, { histroy: 5 })).toThrow('no option "histroy"')
  expect(() => debug.trace(99)).toThrow('Entity 99 does not exist')
  expect(() => debug.setKey(eid, 'helth', 1)).toThrow('Did you mean "health"?')
  expect(() => debug.setKey(eid, 'health', 'low')).toThrow('cannot hold "low"')
  expect(() => debug.agentsIn('Peek')).toThrow('{ tree, node }')
  expect(() => debug.stuck({ seconds: -1 })).toThrow('"seconds" must be')
  expect(() => debug.flipping()).toThrow('Call watchCrowd(true) first')
  expect(tick).toThrow('cannot be done from inside a node')
})

test("an agent's report is plain data, and keys of every scope can be set", () => {
  const blackboard = {
    ...KEYS,
    mood: { type: 'enum', values: ['calm', 'angry'], scope: 'group' },
    foe: { type: 'entity', scope: 'shared' },
    home: { type: 'vec2' },
    path: { type: 'object' },
  }
  const { world, debug, eid, tick } = debugged(decide, { blackboard })
  const values = { alarm: true, mood: 'angry', foe: eid, home: { x: 1, y: 2 }, path: new Map([[1, () => {}]]) }
  for (const [name, value] of Object.entries(values)) debug.setKey(eid, name, value)
  tick()
  pauseBehavior(world, eid)
  expect(structuredClone(debug.agent(eid))).toEqual({
    entity: eid,
    tree: 'test',
    group: 0,
    idle: 'paused',
    running: [ref('reactiveSelector'), ref('guard'), ref('Flee')],
    keys: [
      { name: 'health', type: 'f32', scope: 'agent', value: 100 },
      { name: 'alarm', type: 'bool', scope: 'agent', value: true },
      { name: 'mood', type: 'enum', scope: 'group', values: ['calm', 'angry'], value: 'angry' },
      { name: 'foe', type: 'entity', scope: 'shared', value: eid },
      { name: 'home', type: 'vec2', scope: 'agent', value: { x: 1, y: 2 } },
      { name: 'path', type: 'object', scope: 'agent', value: 'an instance of Map' },
    ],
  })
  debug.setKey(eid, 'foe', null)
  expect([debug.agent(eid).keys[3].value, debug.agent(addEntity(world))]).toEqual([undefined, undefined])
})

describe.each(BACKENDS)('the timeline, on the %s back end', (backend) => {
  function traced(root, options) {
    const scene = debugged(root, { backend, ...options })
    scene.debug.trace(scene.eid)
    return scene
  }

  test('has the statuses and the blackboard of each tick, and keeps only the latest', () => {
    const { world, debug, eid, run, alarm } = traced(decide)
    attachDebugger(world, { history: 3 })
    run(5)
    alarm(eid, true)
    run(1)
    expect(debug.timeline().map(({ tick }) => tick)).toEqual([4, 5, 6])
    const [record, ...others] = debug.timeline({ afterTick: 5 })
    expect([record.now, record.blackboard, others]).toEqual([6, { health: 100, alarm: true }, []])
    expect(Object.fromEntries(record.nodes.map(({ node: id, status }) => [id, status]))).toEqual({
      reactiveSelector: 'running',
      guard: 'running',
      Flee: 'running',
      Walk: 'halted',
    })
  })

  test('follows its agent as slots move, the pool grows and ticks are skipped', () => {
    const { world, debug, run, spawn, alarm, lines } = traced(decide)
    const eid = Array.from({ length: 40 }, () => spawn()).at(-1)
    debug.trace(eid)
    run(1)
    removeEntity(world, 3)
    for (let count = 0; count < 300; count++) spawn()
    setTickInterval(world, eid, 3)
    run(3)
    alarm(eid, true)
    run(3)
    expect(debug.timeline().map(({ tick }) => tick)).toEqual([1, 2, 3, 6])
    expect(lines().slice(2)).toEqual(['entry guard, failure guard', 'entry guard, entry Flee, halt Walk'])
  })

  test('puts a halt between ticks with the next, and ends with the entity, whoever gets its id', () => {
    const { world, debug, eid, run, spawn, lines } = traced(node('sequence', 'Walk'))
    run(1)
    resetBehavior(world, eid)
    run(1)
    debug.setKey(eid, 'health', 0)
    removeEntity(world, eid)
    const expected = [
      'entry sequence, entry Walk',
      'halt Walk, halt sequence, entry sequence, entry Walk',
      'halt Walk, halt sequence',
    ]
    expect([lines(), spawn(), debug.traced]).toEqual([expected, eid, undefined])
    run(2)
    expect([lines(), debug.timeline().at(-1).blackboard.health]).toEqual([expected, 0])
  })

  test('goes on after a rollback brings the agent back', () => {
    const { world, eid, run, lines } = traced(node('sequence', node('wait', { seconds: 1 }), 'Walk'))
    run(1)
    const snapshot = createSnapshot(world)
    removeBehavior(world, eid)
    run(1)
    snapshot.restore()
    run(1)
    expect(lines().slice(1)).toEqual(['halt wait, halt sequence', 'success wait, entry Walk'])
  })

  test('has a reload halt only the nodes that it takes away', () => {
    const { world, run, lines } = traced(node('sequence', 'Hit', node('invert', node('forceSuccess', 'Walk'))))
    run(1)
    reloadTree(world, documentOf(node('sequence', 'Hit', node('invert', 'Flee')), { blackboard: KEYS }))
    run(1)
    expect(lines()[1]).toBe('halt Walk, halt forceSuccess, entry Flee')
  })

  const Boom = condition({
    test() {
      throw new Error('boom')
    },
  })

  test('shows a leaf that throws as halted, with all above it', () => {
    const { tick, lines } = traced(node('timeout', { seconds: 5 }, node('sequence', 'Boom')), { nodes: { Boom } })
    expect(tick).toThrow('boom')
    expect(lines()).toEqual(['entry timeout, entry sequence, entry Boom, halt Boom, halt sequence, halt timeout'])
  })

  test("also when the game's own decorator catches that", () => {
    const Try = decorator({
      tick(_world, _eid, _params, ctx) {
        try {
          return ctx.tickChild(0)
        } catch {
          return FAILURE
        }
      },
    })
    const { tick, lines } = traced(node('Try', 'Boom'), { nodes: { Boom, Try } })
    tick()
    expect(lines()).toEqual(['entry Try, entry Boom, halt Boom, failure Try'])
  })

  test('lets an action succeed although its stop removes the agent', () => {
    const Die = action({ tick: () => SUCCESS, stop: (world, eid) => removeEntity(world, eid) })
    const { tick, lines } = traced(node('sequence', 'Die', 'Walk'), { nodes: { Die } })
    tick()
    expect(lines()).toEqual(['entry sequence, entry Die, success Die, halt sequence'])
  })

  test('follows the entity to another tree', () => {
    const { world, eid, nodes, run, lines } = traced('Walk')
    run(1)
    addBehavior(world, eid, compileTree(documentOf('Flee', { name: 'other' }), { nodes, backend }))
    run(1)
    expect(lines()[1]).toBe('halt Walk, entry Flee')
  })
})

test('while paused nothing moves, a step is one tick, and detaching lets the game go on', () => {
  const { world, debug, eid, run } = debugged('Walk')
  const heard = []
  debug.onPauseChange((isPaused) => heard.push(isPaused))
  debug.onPauseChange(() => heard.push('never'))()
  debug.trace(eid)
  run(1)
  debug.pause()
  debug.pause()
  const hash = hashState(world)
  run(3)
  expect(hashState(world)).toBe(hash)
  debug.step()
  run(3)
  expect([debug.isPaused, debug.timeline().map(({ now }) => now)]).toEqual([true, [1, 2]])
  const stepped = hashState(world)
  debug.detach()
  run(1)
  expect([heard, hashState(world) === stepped]).toEqual([[true, false, true, false], false])
})
