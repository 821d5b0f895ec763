import { addEntity, removeEntity } from 'bitecs'
import {
  action,
  addBehavior,
  agentKey,
  bindKeys,
  compileTree,
  FAILURE,
  getStatus,
  readBlackboard,
  RUNNING,
  SUCCESS,
} from 'hordetree'
import { describe, expect, test } from 'vitest'
import { BACKENDS, documentOf, node, stage } from '../support/trees.ts'

const EVERY_TYPE = {
  speed: { type: 'f32', default: 0.1 },
  time: { type: 'f64', default: 0.1 },
  ammo: { type: 'i32', default: -3 },
  armed: { type: 'bool', default: true },
  mood: { type: 'enum', values: ['calm', 'angry'], default: 'angry' },
  target: { type: 'entity' },
  cell: { type: 'vec2', default: [1, 2] },
  home: { type: 'vec3', default: { x: 1, y: 2, z: 3 } },
  motto: { type: 'string', default: 'onward' },
  cargo: { type: 'object' },
}
const DEFAULTS = {
  speed: Math.fround(0.1),
  time: 0.1,
  ammo: -3,
  armed: true,
  mood: 'angry',
  target: undefined,
  cell: { x: 1, y: 2 },
  home: { x: 1, y: 2, z: 3 },
  motto: 'onward',
  cargo: undefined,
}
const OTHERS = {
  speed: 2.5,
  time: 0.3,
  ammo: 7,
  armed: false,
  mood: 'calm',
  target: 1,
  cell: { x: 5, y: 6 },
  home: { x: 7, y: 8, z: 9 },
  motto: 'retreat',
  cargo: new Map([[1, 2]]),
}

describe.each(BACKENDS)('%s', (backend) => {
  test('game code reads and writes every type, agent by agent', () => {
    const { world, tree, spawn } = stage('succeed', { backend, blackboard: EVERY_TYPE })
    const [first, second] = [spawn(), spawn()]
    for (const [name, { type }] of Object.entries(EVERY_TYPE)) {
      const key = agentKey(world, tree, name, type)
      key.set(second, OTHERS[name])
      expect([key.get(first), key.get(second)]).toEqual([DEFAULTS[name], OTHERS[name]])
    }
  })

  test('a leaf reads and writes every type through its params', () => {
    const types = { f32: 'number', f64: 'number', i32: 'integer', bool: 'boolean' }
    const entries = Object.entries(EVERY_TYPE)
    let seen
    const swap = action({
      params: Object.fromEntries(
        entries.map(([name, { type, values }]) => [name, { type: types[type] ?? type, values, write: true }]),
      ),
      tick(_world, _eid, params) {
        seen = structuredClone(params)
        Object.assign(params, OTHERS)
        return SUCCESS
      },
    })
    const root = node('swap', Object.fromEntries(entries.map(([name]) => [name, { key: name }])))
    const { world, spawn, tick } = stage(root, { backend, blackboard: EVERY_TYPE, nodes: { swap } })
    spawn()
    tick()
    expect(seen).toEqual(DEFAULTS)
    expect(readBlackboard(world, 1)).toEqual(OTHERS)
  })

  test('params mix literals, defaults and keys, also inside lists and records, and are read-only unless declared', () => {
    let seen
    const leaf = action({
      params: {
        pace: { type: 'number', default: 4 },
        note: { type: 'string', optional: true },
        route: { type: 'list', of: { type: 'vec2' } },
        counts: { type: 'list', of: { type: 'integer' } },
        gun: { type: 'record', fields: { name: { type: 'string' }, shots: { type: 'integer' } } },
      },
      tick(_world, _eid, params) {
        seen = structuredClone(params)
        params.gun.shots = 0
        return SUCCESS
      },
    })
    const params = {
      route: [[0, 1], { key: 'cell' }],
      counts: [1, { key: 'ammo' }],
      gun: { name: 'bow', shots: { key: 'ammo' } },
    }
    const { world, spawn, tick } = stage(node('leaf', params), { backend, blackboard: EVERY_TYPE, nodes: { leaf } })
    spawn()
    expect(tick).toThrow('"shots" only if it declares that param with write: true')
    expect(seen).toEqual({
      pace: 4,
      note: undefined,
      route: [
        { x: 0, y: 1 },
        { x: 1, y: 2 },
      ],
      counts: [1, -3],
      gun: { name: 'bow', shots: -3 },
    })
    expect(readBlackboard(world, 1).ammo).toBe(-3)
  })

  test("a leaf's state is its own for each agent and each use, and survives growth and neighbours' deaths", () => {
    const totals = new Map()
    const count = action({
      params: { by: { type: 'number' } },
      state: { total: 'f64', spot: 'vec2' },
      tick(_world, eid, { by }, { state }) {
        state.total += by * eid
        state.spot.y++
        totals.set(`${eid} by ${by}`, [state.total, state.spot.y])
        return RUNNING
      },
    })
    const { world, spawn, tick } = stage(node('parallel', node('count', { by: 0.5 }), node('count', { by: 2 })), {
      backend,
      nodes: { count },
    })
    for (let agent = 0; agent < 60; agent++) spawn()
    tick()
    for (let agent = 0; agent < 200; agent++) spawn()
    tick()
    removeEntity(world, 3)
    tick()
    expect(['60 by 0.5', '60 by 2', '260 by 2'].map((key) => totals.get(key))).toEqual([
      [90, 3],
      [360, 3],
      [1040, 2],
    ])
  })

  test("a bound key is the game's own array, and can be bound again, even in the middle of a tick", () => {
    const Health = { current: new Float32Array(4), max: new Uint16Array(4).fill(200) }
    const Position = { x: [], y: [] }
    const blackboard = { health: { type: 'f32', default: 1 }, maxHealth: { type: 'f32' }, at: { type: 'vec2' } }
    const regrow = action({
      tick(world, eid) {
        Health.current = Float32Array.from([0, 0, 0, 0, 0])
        Health.current[eid] = 50
        bindKeys(world, { health: Health.current })
        return SUCCESS
      },
    })
    const root = node(
      'sequence',
      node('check', { when: 'health / maxHealth < 0.3' }),
      'regrow',
      node('set', { key: 'health', value: 'health + at.y' }),
    )
    const bind = { health: Health.current, maxHealth: Health.max, at: Position }
    const { world, spawn, tick } = stage(root, { backend, blackboard, bind, nodes: { regrow } })
    Health.current.set([0, 61, 59])
    Position.y[2] = 5
    spawn()
    spawn()
    tick()
    expect([getStatus(world, 1), getStatus(world, 2), Health.current[2]]).toEqual([FAILURE, SUCCESS, 55])
  })

  test('an entity key is empty once its target is gone, though the id is reused', () => {
    const { world, tree, spawn, tick } = stage(node('check', { when: 'target' }), { backend, blackboard: EVERY_TYPE })
    const target = agentKey(world, tree, 'target', 'entity')
    const [hunter, prey] = [spawn(), addEntity(world)]
    target.set(hunter, prey)
    tick()
    expect([target.get(hunter), getStatus(world, hunter)]).toEqual([prey, SUCCESS])
    removeEntity(world, prey)
    expect(addEntity(world)).toBe(prey)
    tick()
    expect([target.get(hunter), getStatus(world, hunter)]).toEqual([undefined, FAILURE])

    removeEntity(world, prey)
    target.set(hunter, prey)
    addEntity(world)
    expect(target.get(hunter)).toBeUndefined()
  })

  test('addBehavior takes starting values, and every type survives growth and the moves that deaths cause', () => {
    const { world, tree, spawn } = stage('succeed', { backend, blackboard: EVERY_TYPE })
    const [, doomed] = [spawn(), spawn()]
    const eid = addEntity(world)
    addBehavior(world, eid, tree, { values: OTHERS })
    removeEntity(world, doomed)
    const later = Array.from({ length: 100 }, () => spawn())
    expect([readBlackboard(world, eid), readBlackboard(world, later[0]), readBlackboard(world, later[99])]).toEqual([
      OTHERS,
      DEFAULTS,
      DEFAULTS,
    ])
    expect(readBlackboard(world, eid).cargo).toBe(OTHERS.cargo)

    expect(() => addBehavior(world, eid, tree, { values: { ammo: 1, amo: 1 } })).toThrow('Did you mean "ammo"?')
    expect(() => addBehavior(world, eid, tree, { values: { mood: 'sad' } })).toThrow('has no value "sad"')
    expect(readBlackboard(world, eid)).toEqual(OTHERS)
  })

  test("a vector may be any object with the axes, such as one of Pixi's points", () => {
    const { world, tree, spawn } = stage('succeed', { backend, blackboard: EVERY_TYPE })
    const cell = agentKey(world, tree, 'cell', 'vec2')
    cell.set(spawn(), Object.create({ x: 3, y: 4 }))
    expect(cell.get(1)).toEqual({ x: 3, y: 4 })
  })

  test('durations and counts can come from keys', () => {
    const blackboard = { pause: { type: 'f32', default: 2 }, laps: { type: 'i32', default: 2 } }
    const root = node('repeat', { times: { key: 'laps' } }, node('wait', { seconds: { key: 'pause' } }))
    const { world, spawn, tick } = stage(root, { backend, blackboard })
    spawn()
    const statuses = Array.from({ length: 6 }, () => (tick(), getStatus(world, 1)))
    expect(statuses).toEqual([RUNNING, RUNNING, RUNNING, RUNNING, RUNNING, SUCCESS])
  })
})

test('wrong uses of keys are refused by name', () => {
  const blackboard = { ...EVERY_TYPE, alarm: { type: 'bool', scope: 'shared' } }
  const { world, tree, spawn } = stage('succeed', { blackboard, bind: { speed: new Float32Array(2) } })
  const eid = spawn()
  expect(() => agentKey(world, tree, 'amo', 'i32')).toThrow('has no key "amo". Did you mean "ammo"?')
  expect(() => agentKey(world, tree, 'ammo', 'f32')).toThrow('is i32, not f32')
  expect(() => agentKey(world, tree, 'alarm', 'bool')).toThrow('Use sharedKey')
  expect(() => agentKey(world, tree, 'ammo', 'i32').set(eid, 1.5)).toThrow('is i32, and cannot hold 1.5')
  expect(() => agentKey(world, tree, 'time', 'f64').set(eid, NaN)).toThrow('is f64, and cannot hold NaN')
  expect(() => agentKey(world, tree, 'home', 'vec3').set(eid, { x: 1, y: 2 })).toThrow(
    'is vec3, and cannot hold an object',
  )
  expect(() => agentKey(world, tree, 'mood', 'enum').set(eid, 'angri')).toThrow('Did you mean "angry"?')
  expect(() => agentKey(world, tree, 'ammo', 'i32').get(9)).toThrow('Entity 9 runs no tree')
  expect(() => bindKeys(world, { target: [] })).toThrow('cannot tell when a target is gone')
  expect(() => bindKeys(world, { alarm: [] })).toThrow('its scope is "shared"')
  expect(() => bindKeys(world, { ammo: [0, 5], home: { x: [], y: [] } })).toThrow('a vec3 needs { x, y, z }')
  expect(() => bindKeys(world, { cell: { x: [], y: new Float32Array(1) } })).toThrow('too few for entity 1')
  expect(spawn).toThrow('The array bound to "speed" has 2 entries, too few for entity 2')
  const clashing = compileTree(
    documentOf('succeed', { name: 'other', blackboard: { alarm: { type: 'i32', scope: 'shared' } } }),
  )
  expect(() => spawn(clashing)).toThrow('is shared i32 in the tree "other", but shared bool in the tree "test"')
  expect(readBlackboard(world, eid)).toEqual({ ...DEFAULTS, speed: 0, alarm: false })
})
