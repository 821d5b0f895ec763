import { addEntity, createWorld } from 'bitecs'
import {
  action,
  addBehavior,
  agentKey,
  compileTree,
  createBehaviorSystem,
  formatProblem,
  getActivePath,
  parseTree,
  pauseBehavior,
  RUNNING,
  SUCCESS,
} from 'hordetree'
import { attachDebugger } from 'hordetree/debug'
import {
  addNavigator,
  buildNavMesh,
  createNavigation,
  createNavigationSystem,
  navigationLeaves,
} from 'hordetree/recast'
import { dryRun } from 'hordetree/testing'
import { describe, expect, test } from 'vitest'
import { Position, Velocity } from '../../examples/getting-started/game.js'
import { nodes } from '../../examples/getting-started/nodes.js'
import { folderWith } from '../support/commands.ts'
import { outputsIn, read } from '../support/manual.ts'

// Each trap of the page is sprung, and then mended as the page says.

const WOLF = read('examples/getting-started/wolf.tree.json')

/** The wolf's document, with pieces of its text replaced. */
const edited = (edits = {}) =>
  parseTree(
    Object.entries(edits).reduce((text, [before, after]) => text.replace(before, after), WOLF),
    { fileName: 'wolf.tree.json' },
  )

/** The first node is the root. A node is [id, type, params, ...children]. */
const documentOf = (list, blackboard = {}) => ({
  version: 1,
  name: 'wolf',
  root: list[0][0],
  blackboard,
  nodes: list.map(([id, type, params, ...children]) => ({ id, type, params, children })),
})

/** A wolf at 0 and its prey at `gap`. Nobody moves. */
function stage(document = edited(), { gap = 5, own = {}, system: options, agent } = {}) {
  const world = createWorld()
  const system = createBehaviorSystem(world, options)
  const [prey, wolf] = [addEntity(world), addEntity(world)]
  const tree = compileTree(document, { nodes: { ...nodes, ...own } })
  addBehavior(world, wolf, tree, agent ?? { values: document.blackboard.prey ? { prey } : {} })
  const movePrey = (x) => void (Position.x[prey] = x)
  movePrey(gap)
  Velocity.x[wolf] = 0
  /** Returns the id of the running leaf. */
  function tick(times = 1, dt = 0.1) {
    for (let count = 0; count < times; count++) system(world, dt)
    return getActivePath(world, wolf).at(-1)?.id
  }
  return { world, system, tree, wolf, movePrey, tick }
}

function messageOf(run) {
  try {
    return run()
  } catch (error) {
    return error.message
  }
}

test('the page quotes the messages as they are', () => {
  function whyItDozes() {
    const { world, wolf, movePrey, tick } = stage(edited({ reactiveSelector: 'selector' }), { gap: 20 })
    tick()
    movePrey(5)
    tick()
    return attachDebugger(world).why(wolf, { tree: 'wolf', node: 'run' }).summary
  }
  const validate = folderWith({ 'wolf.tree.json': WOLF, 'package.json': '{"type":"module"}', 'nodes.js': 'document' })
  const { world, wolf, system, tree } = stage()
  const messages = [
    whyItDozes,
    () => stage(edited({ '"preyNear", "doze"': '"doze", "preyNear"' })).tree.warnings.map(formatProblem),
    () => stage(edited({ 'isNear(prey': 'isNear(pray' })),
    () => stage(edited(), { agent: { values: { pray: 1 } } }),
    () => stage(edited({ '{ "key": "prey" }': '"prey"' })),
    () => compileTree(edited(), { nodes: { isNear: nodes.isNear } }),
    () => stage(edited(), { own: { chase: action({ params: nodes.chase.params, tick() {} }) } }).tick(),
    () => addBehavior(world, wolf, edited()),
    () => system(world),
    () => validate('validate', 'wolf.tree.json', '--nodes', 'nodes.js').stderr.trim(),
  ].map(messageOf)
  expect(outputsIn('docs/troubleshooting.md')).toEqual(messages.map((message) => `${String(message)}\n`))
  expect(() => agentKey(world, tree, 'pray', 'entity')).toThrow(messages[3])
})

describe('an agent is stuck', () => {
  test('in an action that cannot fail, where the debugger finds it, until a timeout is put above it', () => {
    const { world, tick } = stage()
    const debug = attachDebugger(world)
    debug.watchCrowd(true)
    expect([tick(200), debug.stuck()]).toMatchObject(['run', [{ node: 'run', total: 1 }]])

    const timed = edited({
      '["hunt"] },':
        '["giveUp"] }, { "id": "giveUp", "type": "timeout", "params": { "seconds": 1 }, "children": ["hunt"] },',
    })
    expect(stage(timed).tick(11)).toBe('doze')
  })

  test.each([
    [
      'sequence',
      {
        '"guard", "params": { "when": "isNear(prey, 8)" }, "children": [': '"sequence", "children": ["ask", ',
        '{ "id": "doze"': '{ "id": "ask", "type": "check", "params": { "when": "isNear(prey, 8)" } }, { "id": "doze"',
      },
      'run',
    ],
    ['guard', {}, 'doze'],
  ])('after its prey has left, or not, under a %s', (_, edits, leaf) => {
    const { tick, movePrey } = stage(edited(edits))
    expect(tick()).toBe('run')
    movePrey(20)
    expect(tick()).toBe(leaf)
  })

  test('in moveTo, until the navigation system runs', async () => {
    const navMesh = await buildNavMesh({ floor: { x: 0, y: 0, width: 10, height: 10 }, walls: [] })
    const { world, wolf, tick } = stage(documentOf([['go', 'moveTo', { target: [5, 2, 0] }]]), {
      own: navigationLeaves,
    })
    const position = { x: new Float32Array(9).fill(2), y: new Float32Array(9).fill(2) }
    world.navigation = createNavigation({ navMesh, position })
    const navigationSystem = createNavigationSystem(world)
    addNavigator(world, wolf)
    expect([tick(100), position.x[wolf]]).toEqual(['go', 2])
    for (let frame = 0; frame < 20; frame++) navigationSystem(world, 0.1)
    expect(tick()).toBeUndefined()
  })

  test.each([
    [1, 'running'],
    [3, 'success'],
  ])('in waitForEvent, or not, by an event before tick %i', (tick, status) => {
    const document = documentOf([
      ['steps', 'sequence', {}, 'rest', 'listen'],
      ['rest', 'wait', { seconds: 1 }],
      ['listen', 'waitForEvent', { name: 'howl' }],
    ])
    expect(dryRun(document, { dt: 1, ticks: 3, events: { [tick]: ['howl'] } })[2].status).toBe(status)
  })
})

test.each([
  ['a selector', { reactiveSelector: 'selector' }, 'doze'],
  ['a reactiveSelector', {}, 'run'],
  ['a selector with an observer', { reactiveSelector: 'selector', '8)"': '8)", "abort": "both"' }, 'run'],
])('whether a priority interrupts under %s', (_, edits, leaf) => {
  const { tick, movePrey } = stage(edited(edits), { gap: 20 })
  expect(tick()).toBe('doze')
  movePrey(5)
  expect(tick()).toBe(leaf)
})

describe('an agent slides', () => {
  const careless = action({ params: nodes.chase.params, tick: (_, eid) => ((Velocity.x[eid] = 3), RUNNING) })

  test.each([
    [3, { chase: careless }],
    [0, {}],
  ])('at %i m/s after a halt, as its action lacks or has a stop', (speed, own) => {
    const { wolf, tick, movePrey } = stage(edited(), { own })
    expect([tick(), Velocity.x[wolf]]).toEqual(['run', 3])
    movePrey(20)
    expect([tick(), Velocity.x[wolf]]).toEqual(['doze', speed])
  })

  test.each([
    [3, {}],
    [0, { halt: true }],
  ])('at %i m/s after a pause with %o', (speed, options) => {
    const { world, wolf, tick } = stage()
    tick()
    pauseBehavior(world, wolf, options)
    tick()
    expect(Velocity.x[wolf]).toBe(speed)
  })

  test.each([
    ['afterTick', ['start flee', 'tick flee', 'halt roam']],
    ['beforeStart', ['halt roam', 'start flee', 'tick flee']],
  ])('or freezes, by the order of stop and start under %s', (preempt, events) => {
    const document = documentOf([
      ['decide', 'reactiveSelector', { preempt }, 'scared', 'roam'],
      ['scared', 'guard', { when: 'isScared()' }, 'flee'],
      ['flee', 'flee'],
      ['roam', 'roam'],
    ])
    const script = { dt: 1, ticks: 2, conditions: { isScared: 'FS' }, actions: { flee: 'R', roam: 'R' } }
    expect(dryRun(document, script)[1].events).toEqual(events)
  })
})

describe('an action starts again', () => {
  function howlsIn(list, agent) {
    let howls = 0
    const howl = action({ tick: () => (howls++, SUCCESS) })
    stage(documentOf([...list, ['howl', 'howl']]), { own: { howl }, agent }).tick(5)
    return howls
  }

  test('once the tree has ended', () => {
    const cooled = [['rarely', 'cooldown', { seconds: 9 }, 'howl']]
    expect([howlsIn([]), howlsIn([], { once: true }), howlsIn(cooled)]).toEqual([5, 1, 1])
  })

  test('under a reactiveSequence', () => {
    const under = (type) => [
      ['steps', type, {}, 'howl', 'rest'],
      ['rest', 'wait', { seconds: 9 }],
    ]
    expect([howlsIn(under('reactiveSequence')), howlsIn(under('sequence'))]).toEqual([5, 1])
  })

  test.each([
    ['self', 30],
    ['none', 100],
  ])('or not, under a guard that it makes false, with abort at %s', (abort, reached) => {
    const health = new Float32Array(9)
    const rest = action({ tick: (_, eid) => ((health[eid] += 10) < 100 ? RUNNING : SUCCESS) })
    const list = [
      ['hurt', 'guard', { when: 'health < 30', abort }, 'rest'],
      ['rest', 'rest'],
    ]
    const { wolf, tick } = stage(documentOf(list, { health: { type: 'f32' } }), {
      own: { rest },
      system: { bind: { health } },
    })
    tick(20)
    expect(health[wolf]).toBe(reached)
  })
})

test('a wait of five seconds is over after one frame in milliseconds', () => {
  expect([16, 0.016].map((dt) => stage(edited(), { gap: 20 }).tick(2, dt))).toEqual([undefined, 'doze'])
})
