import { removeEntity } from 'bitecs'
import {
  action,
  agentKey,
  condition,
  createBehaviorReceiver,
  createBehaviorSender,
  FAILURE,
  getCooldown,
  getStatus,
  loadBehaviors,
  readBlackboard,
  reloadTree,
  RUNNING,
  saveBehaviors,
  SUCCESS,
} from 'hordetree'
import { describe, expect, test } from 'vitest'
import { BACKENDS, documentOf, logged, node, stage } from '../support/trees.ts'

const X = { key: 'x' }

describe.each(BACKENDS)('%s', (backend) => {
  /** One agent, which has had one tick. */
  function run(root, blackboard, options) {
    const errors = []
    const scene = stage(root, { backend, blackboard, onError: (error) => errors.push(error), ...options })
    const eid = scene.spawn()
    scene.tick()
    const status = () => getStatus(scene.world, eid)
    return { ...scene, eid, errors, status, keys: () => readBlackboard(scene.world, eid) }
  }
  const messagesOf = ({ errors }) => errors.map(({ cause }) => cause.message)

  describe('a comparison with an f32', () => {
    const blackboard = {
      morale: { type: 'f32', default: 0.7 },
      fear: { type: 'f32', default: 0.1 },
      wide: { type: 'f64', default: 0.7 },
      clock: { type: 'f64', default: 1e12 },
      home: { type: 'vec2', default: [0.7, 0] },
      origin: { type: 'vec2' },
    }
    test.each([
      'morale >= 0.7 && morale <= 0.7 && morale == 0.7 && 0.7 == morale',
      '!(morale < 0.7) && !(fear > 0.1) && morale > 0.6999999 && morale < 0.7000001',
      'morale == wide && morale == 0.5 + 0.2 && -morale == -0.7',
      'home.x >= 0.7 && distance(home, origin) >= 0.7 && min(morale, 1) >= 0.7 && morale * 10 >= 7',
      'morale < 1e300',
      'clock + morale > clock && wide != 0.70000001',
    ])('%s', (when) => {
      for (const bind of [{}, { morale: [0, 0.7] }])
        expect(run(node('check', { when }), blackboard, { bind }).status()).toBe(SUCCESS)
    })
  })

  describe.each([
    ['set', node('set', { key: 'x', value: 'given' })],
    ['a leaf', node('copy', { into: X, from: { key: 'given' } })],
  ])('a number that %s stores', (_, root) => {
    const copy = action({
      params: { into: { type: 'number', write: true }, from: { type: 'number' } },
      tick: (_world, _eid, params) => ((params.into = params.from), SUCCESS),
    })
    function store(type, Kind, value) {
      const blackboard = { x: { type, default: 7 }, given: { type: 'f64' } }
      const bind = { given: [0, value], ...(Kind && { x: Kind.from([7, 7]) }) }
      return run(root, blackboard, { bind, nodes: { copy } })
    }

    test.each([
      ['i32', undefined, 2 ** 31 - 0.5, 2 ** 31 - 1],
      ['i32', undefined, -(2 ** 31), -(2 ** 31)],
      ['i32', Array, 2.9, 2],
      ['i32', Float32Array, -0.5, 0],
      ['i32', Uint8Array, 255.5, 255],
      ['f32', Uint8Array, 255, 255],
      ['f32', Uint8ClampedArray, 300, 255],
      ['f32', undefined, Infinity, Infinity],
      ['f64', undefined, -Infinity, -Infinity],
    ])('is kept: %#', (type, Kind, value, kept) => {
      const scene = store(type, Kind, value)
      expect([scene.keys().x, scene.errors]).toEqual([kept, []])
    })

    test.each([
      ['f32', undefined, NaN],
      ['f64', Array, NaN],
      ['i32', undefined, NaN],
      ['i32', undefined, 2 ** 31],
      ['i32', undefined, -Infinity],
      ['i32', Array, 3e9],
      ['i32', Float32Array, 2 ** 24 + 1],
      ['i32', Uint8Array, 256],
      ['i32', Uint32Array, -1],
      ['f32', Uint16Array, -1],
      ['f32', Int16Array, 7.5],
    ])('is refused, and the key left alone: %#', (type, Kind, value) => {
      const scene = store(type, Kind, value)
      expect([scene.keys().x, scene.status()]).toEqual([7, FAILURE])
      expect(messagesOf(scene)).toEqual([expect.stringContaining(`"x" cannot hold ${value}.`)])
    })
  })

  test('a literal beyond an i32 is a warning, and then an error of that node', () => {
    const { tree, errors } = run(node('sequence', 'succeed', node('set', { key: 'x', value: 3e9 })), {
      x: { type: 'i32' },
    })
    expect(tree.warnings.map(({ message }) => message)).toEqual([expect.stringContaining('cannot hold 3000000000')])
    expect(errors.map(({ message }) => message)).toEqual([
      'Tree "test", node "set" (set), entity 1: "x" cannot hold 3000000000. In its Int32Array it takes a whole number from -2147483648 to 2147483647.',
    ])
  })

  test('a vector is stored whole or not at all', () => {
    const blackboard = { x: { type: 'vec3', default: [1, 2, 3] }, from: { type: 'vec3' } }
    const bind = { from: { x: [0, 5], y: [0, NaN], z: [0, 5] } }
    const scene = run(node('set', { key: 'x', value: 'from' }), blackboard, { bind })
    expect([scene.keys().x, messagesOf(scene)]).toEqual([{ x: 1, y: 2, z: 3 }, ['"x" cannot hold NaN.']])
  })

  test.each([
    [(state) => (state.count = 2 ** 31), '"count" cannot hold 2147483648'],
    [(state) => (state.time = 0 / 0), '"time" cannot hold NaN'],
    [(state) => (state.time = undefined), '"time" cannot hold undefined'],
    [(state) => (state.spot.y = NaN), '"spot" cannot hold NaN'],
    [(state) => (state.spot = { x: 1, y: 2 }), '"spot" cannot hold undefined'],
  ])("a leaf's state is checked too: %#", (change, message) => {
    const state = { count: 'i32', time: 'f64', spot: 'vec3' }
    const leaf = action({ state, tick: (_world, _eid, _params, ctx) => (change(ctx.state), SUCCESS) })
    expect(messagesOf(run('leaf', {}, { nodes: { leaf } }))).toEqual([expect.stringContaining(message)])
  })

  test('so is a computed argument for an integer param', () => {
    const has = condition({ params: { count: { type: 'integer' } }, test: (_world, _eid, { count }) => count === 2 })
    const ask = (when) => run(node('check', { when }), { x: { type: 'i32', default: 5 } }, { nodes: { has } })
    expect(ask('has(x / 2)').status()).toBe(SUCCESS)
    expect(messagesOf(ask('has(x * 1e9)'))).toEqual([expect.stringContaining('"argument 1" cannot hold 5000000000')])
  })

  describe('a key that a built-in node reads', () => {
    const nodes = { busy: action({ tick: () => RUNNING }) }
    const reading = (root, value) => {
      const x = [0, value]
      const type = ['repeat', 'retry', 'limit', 'semaphore'].includes(root.type) ? 'i32' : 'f64'
      return { x, ...run(root, { x: { type } }, { bind: { x }, nodes }) }
    }
    const FINITE = [
      ['seconds', node('cooldown', { seconds: X }, 'succeed')],
      ['seconds', node('cooldown', { seconds: X, after: 'start' }, 'succeed')],
      ['seconds', node('cooldown', { seconds: X, after: 'end' }, 'succeed')],
      ['seconds', node('throttle', { seconds: X }, 'succeed')],
      ['seconds', node('wait', { seconds: X, upTo: 0 })],
      ['upTo', node('wait', { seconds: 0, upTo: X })],
      ['weights', node('randomSelector', { weights: [1, X] }, 'succeed', 'succeed')],
    ]
    const OTHERS = [
      ['seconds', node('wait', { seconds: X })],
      ['seconds', node('delay', { seconds: X }, 'succeed')],
      ['seconds', node('timeout', { seconds: X }, 'busy')],
      ['times', node('repeat', { times: X }, 'succeed')],
      ['attempts', node('retry', { attempts: X }, 'fail')],
      ['times', node('limit', { times: X }, 'succeed')],
      ['permits', node('semaphore', { name: 'turn', permits: X }, 'succeed')],
      ['probability', node('chance', { probability: X }, 'succeed')],
    ]

    test.each([...FINITE, ...OTHERS])('must not be NaN: %#', (param, root) => {
      const scene = reading(root, NaN)
      expect([scene.status(), scene.errors[0].node]).toEqual([FAILURE, root.type])
      expect(messagesOf(scene)).toEqual([`"${param}" must be a number, but the key "x" holds NaN.`])
    })

    test.each(FINITE)('must be finite where it would stick, and does no lasting harm: %#', (param, root) => {
      const scene = reading(root, Infinity)
      scene.x[1] = 0
      scene.tick()
      expect([scene.status(), ...messagesOf(scene)]).toEqual([
        SUCCESS,
        expect.stringContaining(`"${param}" must be finite`),
      ])
    })

    test.each([...FINITE, ...OTHERS])('counts as 0 when it is negative: %#', (_, root) => {
      const statuses = (scene) => Array.from({ length: 4 }, () => (scene.tick(), scene.status()))
      const negative = reading(root, -3)
      expect([statuses(negative), negative.errors]).toEqual([statuses(reading(root, 0)), []])
    })

    test('an infinite wait lasts until the key changes', () => {
      const scene = reading(node('wait', { seconds: X }), Infinity)
      expect(scene.status()).toBe(RUNNING)
      scene.x[1] = 1
      scene.tick()
      expect([scene.status(), scene.errors]).toEqual([SUCCESS, []])
    })

    test('inertia does not count against the running child', () => {
      const root = node('utilitySelector', { scores: [1], inertia: X }, 'busy')
      const [negative, nan] = [reading(root, -5), reading(root, NaN)]
      negative.tick()
      nan.tick()
      expect([negative.status(), messagesOf(nan)]).toEqual([RUNNING, [expect.stringContaining('"inertia" must be')]])
    })
  })

  test('a cooldown that is refused in the middle of a halt lets every action stop', () => {
    const log = []
    const root = node('parallel', node('cooldown', { seconds: X, after: 'end' }, 'A'), 'B')
    const nodes = { A: logged(log, 'A'), B: logged(log, 'B') }
    const { world, eid, errors } = run(root, { x: { type: 'f32' } }, { nodes, bind: { x: [0, NaN] } })
    removeEntity(world, eid)
    expect([log.slice(4), errors.map((error) => error.node)]).toEqual([['halt A 1', 'halt B 1'], ['cooldown']])
  })

  test('0 / 0 does not reach a cooldown through a key', () => {
    const blackboard = { x: { type: 'f32' }, rate: { type: 'f32' } }
    const cooled = node('cooldown', { seconds: X, name: 'gun' }, 'succeed')
    const scene = run(node('sequence', node('set', { key: 'x', value: '2 * rate / rate' }), cooled), blackboard)
    agentKey(scene.world, scene.tree, 'rate', 'f32').set(scene.eid, 1)
    scene.tick()
    expect([messagesOf(scene), getCooldown(scene.world, scene.eid, 'gun')]).toEqual([['"x" cannot hold NaN.'], 2])
  })
})

test.each([
  [3e9, 2 ** 31 - 1],
  [-1e300, -(2 ** 31)],
  [2.5, 2],
])('a reload and a load carry %d into an i32 as %d', (value, carried) => {
  const { world, spawn } = stage('succeed', { blackboard: { x: { type: 'f64', default: value } } })
  const eid = spawn()
  const bytes = saveBehaviors(world)
  reloadTree(world, documentOf('succeed', { blackboard: { x: { type: 'i32' } } }))
  expect(readBlackboard(world, eid).x).toBe(carried)
  loadBehaviors(world, bytes)
  expect(readBlackboard(world, eid).x).toBe(carried)
})

test('a client gets the nearest i32 to what a bound array holds', () => {
  const blackboard = { x: { type: 'i32', sync: true } }
  const { world, tree, spawn } = stage('succeed', { blackboard, bind: { x: Uint32Array.of(0, 3e9) } })
  const receiver = createBehaviorReceiver({ trees: [tree] })
  receiver.apply(createBehaviorSender(world).encode([spawn()]))
  expect(receiver.readBlackboard(1)).toEqual({ x: 2 ** 31 - 1 })
})
