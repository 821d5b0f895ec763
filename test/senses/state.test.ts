import { addComponent, addEntity, getAllEntities, removeComponent, removeEntity } from 'bitecs'
import {
  addBehavior,
  compileTree,
  createSnapshot,
  entityState,
  hashState,
  loadBehaviors,
  saveBehaviors,
} from 'hordetree'
import { attachDebugger } from 'hordetree/debug'
import {
  addBuilding,
  findNearby,
  getLead,
  getMemories,
  getTarget,
  getTeam,
  makeNoise,
  setRelation,
  setTeam,
} from 'hordetree/navigation'
import { expect, test } from 'vitest'
import { createRandom } from '../../src/game/random.ts'
import { documentOf, node } from '../support/trees.ts'
import { field, nodes, plan, rect } from './field.ts'

const [FOE, SPOT] = [{ key: 'foe' }, { key: 'spot' }]
const when = (condition, ...steps) => node('guard', { when: condition }, node('sequence', ...steps))
const go = () => node('moveTo', { target: SPOT, stopDistance: 1 })
const pause = (seconds) => node('wait', { seconds })
const pick = (...tests) => node('pickPoint', { into: SPOT, points: 25, tests })

const tree = compileTree(
  documentOf(
    node(
      'reactiveSelector',
      when('alliesWithin(30, 22)', pause(1)),
      when(
        'seesAnyone()',
        node('takeTarget', { into: FOE }),
        node('countNearby', { range: 6, foes: { key: 'foes' } }),
        pick({ test: 'hidden', of: FOE }, { test: 'uncrowded' }, { test: 'behind', of: FOE }),
        go(),
        pause(2),
      ),
      when('remembers(foe)', node('recall', { target: FOE, place: SPOT, age: { key: 'age' } }), go(), pause(2)),
      when('remembersAnyone()', node('takeRemembered', { into: FOE })),
      when("hears('foe')", node('takeNoiseMaker', { into: FOE }), pause(3)),
      when("hears('ally')", pause(1), node('takeLead', { into: SPOT })),
      pause(30),
    ),
    { blackboard: { foe: { type: 'entity' }, spot: { type: 'vec2' }, age: { type: 'f32' }, foes: { type: 'i32' } } },
  ),
  { nodes },
)

/** What happens in a frame follows from its number and the world's state alone. */
function war(options) {
  const game = field(plan([rect(20, 10, 2, 25), rect(35, 30, 15, 2)]), { interval: 0.25, queryBudget: 30, ...options })
  const { world, soldier, watcher, step, pointOf, indexOf } = game
  const include = { entities: entityState({}), ...game.include }
  const somewhere = (random) => [2 + 56 * random(), 2 + 56 * random()]
  const recruit = (random) =>
    addBehavior(world, soldier(somewhere(random), Math.floor(3 * random()), { sightRange: 8, memory: 3 }), tree)
  const start = createRandom(7)
  for (let count = 0; count < 50; count++) recruit(start)
  function play(frame) {
    const random = createRandom(1 + 7919 * frame)
    const below = (most) => Math.floor(random() * most)
    const all = [...getAllEntities(world)].sort((a, b) => indexOf(a) - indexOf(b))
    const eid = all[below(all.length)]
    const deeds = [
      () => recruit(random),
      () => removeEntity(world, eid),
      () => setTeam(world, eid, [0, 1, 2, undefined][below(4)]),
      () => setRelation(world, below(3), below(3), ['foe', 'ally', 'neutral'][below(3)]),
      () => (below(2) ? addComponent : removeComponent)(world, eid, world.perception.Visible),
      () => addBuilding(world, watcher(somewhere(random), below(3)), { size: { x: 2, y: 2 }, breakCost: 5 }),
      () => all.slice(0, 1 + below(8)).forEach((maker) => makeNoise(world, pointOf(maker), 9, { maker })),
    ]
    step()
    if (below(3) === 0) deeds[below(deeds.length)]()
    const near = []
    findNearby(world, { x: 30, y: 30 }, 15, near)
    return [hashState(world, { include }), near]
  }
  return { world, include, play }
}

test.each([false, true])('the leaves do the same asleep as awake (versioned ids: %s)', (hasVersions) => {
  const [sleepless, sleepy] = [false, 'eager'].map((sleep) => war({ sleep, hasVersions }))
  const debug = attachDebugger(sleepy.world)
  let awake = 0
  for (let frame = 0; frame < 500; frame++) {
    expect(sleepy.play(frame), `frame ${frame}`).toEqual(sleepless.play(frame))
    awake += debug.crowd().trees[0].awake
  }
  expect(awake / 500).toBeLessThan(30)
})

test.each([false, true])('a world that loads or rolls back goes on as its twin (versioned ids: %s)', (hasVersions) => {
  const [steady, loader, jumpy] = [0, 1, 2].map(() => war({ hasVersions }))
  const snapshot = createSnapshot(jumpy.world, { include: jumpy.include })
  for (let frame = 0; frame < 200; frame++) {
    if (frame % 13 === 5) {
      snapshot.capture()
      for (let extra = 0; extra < 9; extra++) for (const game of [loader, jumpy]) game.play(1000 + frame + extra)
      snapshot.restore()
      loadBehaviors(loader.world, saveBehaviors(steady.world, { include: steady.include }), { include: loader.include })
    }
    const expected = steady.play(frame)
    expect([loader.play(frame), jumpy.play(frame)], `frame ${frame}`).toEqual([expected, expected])
  }
})

test('teams, headings, memories and the makers of noises follow their entities to new ids', () => {
  const [from, to] = [field(), field()]
  const [eid, foe] = [from.watcher([10, 10], 3), from.dummy([12, 10], 4)]
  makeNoise(from.world, { x: 12, y: 10 }, 5, { maker: foe })
  from.step()
  from.world.navigation.heading[foe] = 2
  const entityMap = new Map([99, foe, eid].map((old) => [old, addEntity(to.world)]))
  const [saved, include] = [from, to].map(({ include: { navigation, perception } }) => ({ navigation, perception }))
  loadBehaviors(to.world, saveBehaviors(from.world, { include: saved }), { entityMap, include })
  const { world } = to
  expect([1, 2, 3].map((each) => getTeam(world, each))).toEqual([undefined, 4, 3])
  expect([getTarget(world, 3), getMemories(world, 3)[0].entity, getLead(world, 3).maker]).toEqual([2, 2, 2])
  expect(world.navigation.heading[2]).toBe(2)
  removeEntity(world, 2)
  expect([getTarget(world, 3), getMemories(world, 3)]).toEqual([undefined, []])
})
