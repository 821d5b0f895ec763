import { addComponent, addEntity, createWorld, removeComponent } from 'bitecs'
import { action, addBehavior, compileTree, createBehaviorSystem, hashState, RUNNING, sharedKey } from 'hordetree'
import { attachDebugger } from 'hordetree/debug'
import {
  addBuilding,
  addNavigator,
  addSenses,
  createNavigation,
  createNavigationSystem,
  createPerception,
  createPerceptionSystem,
  makeNoise,
  navigationLeaves,
  navMeshFromPlan,
  perceptionLeaves,
  pushNavigator,
  removeBuilding,
  setNavigator,
  steer,
  walkTo,
} from 'hordetree/navigation'
import { expect, test } from 'vitest'
import { sequenceFrom } from '../support/random-trees.ts'
import { documentOf, node } from '../support/trees.ts'

const AGENTS = 60
const key = (name) => ({ key: name })
const guard = (when, child, abort = 'self') => node('guard', { when, abort }, child)

const sentry = documentOf(
  node(
    'reactiveSelector',
    guard('health < 30 && canFlee(player, 12)', node('flee', { from: key('player'), distance: 12 }), 'none'),
    guard('isBlocked() && health > 90', node('wait', { seconds: 1 })),
    guard('health < 90 && (remembers(player) || hears())', node('wait', { seconds: 0.5 }), 'none'),
    guard('canSee(player)', node('sequence', node('chase', { target: key('player') }), node('wait', { seconds: 1 }))),
    guard(
      'hears() || lostSight() || seesAnyone()',
      node('sequence', node('takeLead', { into: key('lead') }), node('moveTo', { target: key('lead'), partial: true })),
      'none',
    ),
    node('patrol', { waypoints: [key('a'), key('b')], speed: key('pace') }),
  ),
  {
    blackboard: {
      player: { type: 'entity', scope: 'shared' },
      ...Object.fromEntries(['health', 'pace'].map((name) => [name, { type: 'f32' }])),
      ...Object.fromEntries(['lead', 'a', 'b'].map((name) => [name, { type: 'vec2' }])),
    },
  },
)

/** Sentries on a level with a gate, and a game that does to them all that it can. */
function courtyard(seed, sleep) {
  const next = sequenceFrom(seed)
  const walls = [0, 22].map((y) => ({ x: 19, y, width: 2, height: 18 }))
  const navMesh = navMeshFromPlan({ floor: { x: 0, y: 0, width: 40, height: 40 }, walls })
  const floats = () => new Float32Array(AGENTS + 3)
  const [position, health, pace] = [{ x: floats(), y: floats() }, floats().fill(100), floats().fill(2)]
  const navigation = createNavigation({ navMesh, position })
  const world = createWorld({ navigation, perception: createPerception(navigation) })
  const systems = [
    createPerceptionSystem(world),
    createBehaviorSystem(world, { sleep, bind: { health, pace } }),
    createNavigationSystem(world, { searchBudget: 20 }),
  ]
  const tree = compileTree(sentry, { nodes: { ...navigationLeaves, ...perceptionLeaves } })
  const point = () => ({ x: 1 + next(17) + 21 * next(2), y: 1 + next(38) })
  function put(eid, { x, y }) {
    position.x[eid] = x
    position.y[eid] = y
    return eid
  }
  const player = put(addEntity(world), point())
  const gate = put(addEntity(world), { x: 20, y: 20 })
  addNavigator(world, player)
  addComponent(world, player, world.perception.Visible)
  sharedKey(world, tree, 'player', 'entity').set(player)
  for (let count = 0; count < AGENTS; count++) {
    const eid = put(addEntity(world), point())
    addNavigator(world, eid)
    addSenses(world, eid, { sightRange: 10 })
    addBehavior(world, eid, tree, { values: { a: point(), b: point() } })
  }
  function step() {
    const eid = 3 + next(AGENTS)
    const deeds = [
      () => (health[eid] = 10 + 45 * next(3)),
      () => (pace[eid] = 1 + next(4)),
      () => put(next(4) ? eid : player, point()),
      () => walkTo(world, next(2) ? eid : player, point()),
      () => steer(world, next(2) ? eid : player, { x: 0, y: 0 }),
      () => pushNavigator(world, eid, { x: 9, y: 3 }),
      () => setNavigator(world, next(2) ? eid : player, { radius: next(2) ? 0.4 : 1.2, layers: 1 + next(2) }),
      () => makeNoise(world, point(), 6),
      () => addSenses(world, eid),
      () => sharedKey(world, tree, 'player', 'entity').set(next(3) ? player : eid),
      () => (next(3) ? addComponent : removeComponent)(world, player, world.perception.Visible),
      () => removeBuilding(world, gate) || addBuilding(world, gate, { size: { x: 2, y: 6 }, breakCost: 5 }),
    ]
    if (next(4) === 0) deeds[next(deeds.length)]()
    for (const system of systems) system(world, 1 / 20)
    return hashState(world, { include: { navigation, perception: world.perception, position } })
  }
  return { world, step }
}

test.each([1, 2, 3])('the ready leaves do the same asleep as awake, with seed %i', (seed) => {
  const [sleepless, sleepy] = [false, 'eager'].map((sleep) => courtyard(seed, sleep))
  const debug = attachDebugger(sleepy.world)
  const frames = 1200
  let awake = 0
  for (let frame = 0; frame < frames; frame++) {
    expect(sleepy.step(), `frame ${frame}`).toBe(sleepless.step())
    awake += debug.crowd().trees[0].awake
  }
  expect(awake / frames).toBeLessThan(AGENTS / 3)
})

test('those who see nobody sleep on while they move, and when another becomes the player', () => {
  const navMesh = navMeshFromPlan({ floor: { x: 0, y: 0, width: 90, height: 90 }, walls: [] })
  const position = { x: new Float32Array(4).fill(5), y: new Float32Array(4).fill(5) }
  const navigation = createNavigation({ navMesh, position })
  const world = createWorld({ navigation, perception: createPerception(navigation) })
  const system = createBehaviorSystem(world, { sleep: 'eager', bind: { x: position.x } })
  let visits = 0
  const Idle = action({ tick: () => (visits++, RUNNING), canSleep: () => true })
  const asks = ['canSee(player)', 'remembers(player)', 'player && x > 50 && canSee(player)']
  const root = node('reactiveSelector', ...asks.map((when) => guard(when, node('succeed'))), node('Idle'))
  const blackboard = { player: { type: 'entity', scope: 'shared' }, x: { type: 'f32' } }
  const tree = compileTree(documentOf(root, { blackboard }), { nodes: { ...perceptionLeaves, Idle } })
  const [eid, ...players] = [1, 2, 3].map(() => addEntity(world))
  addSenses(world, eid)
  addBehavior(world, eid, tree)
  system(world, 0.1)
  system(world, 0.1)
  visits = 0
  for (const player of players) {
    sharedKey(world, tree, 'player', 'entity').set(player)
    position.x[eid] += 30
    system(world, 0.1)
  }
  expect(visits).toBe(0)
})
