import {
  addComponent,
  addEntity,
  createEntityIndex,
  createRelation,
  createWorld,
  entityExists,
  getAllEntities,
  hasComponent,
  observe,
  onAdd,
  onRemove,
  query,
  removeEntity,
  withAutoRemoveSubject,
} from 'bitecs'
import {
  addBehavior,
  bindKeys,
  createBehaviorSystem,
  createSnapshot,
  entityState,
  hasBehavior,
  hashState,
  loadBehaviors,
  saveBehaviors,
} from 'hordetree'
import { describe, expect, test } from 'vitest'
import { logged, node, stage } from '../support/trees.ts'
import { WAYS_BACK } from '../support/ways-back.ts'

const nap = node('wait', { seconds: 9 })
const ascending = (a, b) => a - b
const entitiesOf = (world) => getAllEntities(world).toSorted(ascending)

describe.each(Object.entries(WAYS_BACK))('%s', (_, mark) => {
  function arena() {
    const { world, spawn } = stage(nap)
    const [Enemy, Loot, Sprite] = [{}, {}, {}]
    const include = { entities: entityState({ Enemy, Loot }) }
    const enemy = () => {
      const eid = spawn()
      addComponent(world, eid, Enemy)
      return eid
    }
    const look = () => [
      entitiesOf(world).map((eid) => [eid, hasBehavior(world, eid)]),
      query(world, [Enemy]).toSorted(ascending),
      hashState(world, { include }),
    ]
    return { world, include, Enemy, Loot, Sprite, enemy, look }
  }

  test.each([
    ['drops loot', onRemove, ({ world, Loot }) => addComponent(world, addEntity(world), Loot)],
    ['adds a health bar', onAdd, ({ world }) => addEntity(world)],
    ['respawns each enemy that goes', onRemove, ({ enemy }) => enemy()],
    ['removes one enemy for each that comes', onAdd, ({ world }, eid) => removeEntity(world, 3 - eid)],
  ])('gives just the saved entities, although an observer %s', (_name, hook, answer) => {
    const game = arena()
    const { world, include, Enemy, enemy, look } = game
    const [first] = [enemy(), enemy()]
    const [back, before] = [mark(world, include), look()]
    enemy()
    removeEntity(world, first)
    observe(world, hook(Enemy), (eid) => void answer(game, eid))
    back()
    expect(look()).toEqual(before)
    expect([addEntity(world), addEntity(world)]).toEqual([3, 4])
  })

  test("is completed before it throws an observer's error", () => {
    const { world, include, Enemy, enemy, look } = arena()
    enemy()
    const [back, before] = [mark(world, include), look()]
    enemy()
    enemy()
    observe(world, onRemove(Enemy), () => saveBehaviors(world))
    expect(back).toThrow('Saving cannot be done from an observer of a load or a restore.')
    expect(look()).toEqual(before)
  })

  test('leaves a survivor its other components, whatever it has boarded or an observer does to it', () => {
    const { world, include, Enemy, Sprite, enemy } = arena()
    const ChildOf = createRelation(withAutoRemoveSubject)
    const [hero, squire] = [addEntity(world), addEntity(world)]
    for (const eid of [hero, squire]) addComponent(world, eid, Sprite)
    const back = mark(world, include)
    addComponent(world, hero, ChildOf(enemy()))
    observe(world, onRemove(Enemy), () => removeEntity(world, squire))
    back()
    expect([entitiesOf(world), query(world, [Sprite]).toSorted(ascending)]).toEqual([
      [hero, squire],
      [hero, squire],
    ])
  })

  test('does not take an entity of another future for its own', () => {
    const { world, include, Sprite } = arena()
    const toStart = mark(world, include)
    const eid = addEntity(world)
    const back = mark(world, include)
    toStart()
    addComponent(world, addEntity(world), Sprite)
    back()
    expect([entityExists(world, eid), hasComponent(world, eid, Sprite)]).toEqual([true, false])
  })

  test('changes nothing if an included array has shrunk, or an agent is gone for good', () => {
    const { world, spawn, tick } = stage(nap)
    const include = { gold: [1], Bullets: { x: new Float32Array(100) } }
    const [a, b] = [spawn(), spawn()]
    const back = mark(world, include)
    tick()
    include.gold[0] = 2
    include.Bullets.x = new Float32Array(50)
    const hash = hashState(world, { include })
    expect(back).toThrow('"Bullets.x" has 50 entries, too few for the 100')
    expect(hashState(world, { include })).toBe(hash)
    include.Bullets.x = new Float32Array(100)
    removeEntity(world, b)
    expect(back).toThrow(`Entity ${b} runs a tree in the`)
    expect([hasBehavior(world, a), include.gold]).toEqual([true, [2]])
  })

  test('leaves alone a world that has the same entity index', () => {
    const index = createEntityIndex()
    const [game, menu, Button] = [createWorld(index), createWorld(index), {}]
    createBehaviorSystem(game)
    const [kept, doomed] = [addEntity(game), addEntity(game)]
    const back = mark(game, { entities: entityState() })
    const button = addEntity(menu)
    addComponent(menu, button, Button)
    addEntity(game)
    back()
    expect([entitiesOf(game), entityExists(menu, button), addEntity(game)]).toEqual([[kept, doomed], true, 4])
    removeEntity(game, doomed)
    addEntity(menu)
    expect(back).toThrow('another world with the same entity index has taken its id')
    expect([entitiesOf(game), entitiesOf(menu)]).toEqual([
      [kept, 4],
      [doomed, button],
    ])
  })
})

test('a save with very high group numbers loads', () => {
  const { world, tree } = stage(nap, { blackboard: { alarm: { type: 'bool', scope: 'group' } } })
  for (const group of [9e6, 9e6 + 1]) addBehavior(world, addEntity(world), tree, { group })
  loadBehaviors(world, saveBehaviors(world))
  expect([hasBehavior(world, 1), hasBehavior(world, 2)]).toEqual([true, true])
})

test('a snapshot is refused once one of its keys has been bound', () => {
  const { world, spawn } = stage(nap, { blackboard: { hp: { type: 'f32' } } })
  spawn()
  const snapshot = createSnapshot(world)
  bindKeys(world, { hp: new Float32Array(9) })
  expect(() => snapshot.restore()).toThrow('The key "hp" has been bound since')
})

test.each([
  ['an inner object', { game: { wave: { left: 10 } } }, (i) => (i.game.wave = { left: 20 }), (i) => i.game.wave.left--],
  ['an array', { hp: new Float32Array(1) }, (i) => (i.hp = Float32Array.of(0, 5)), (i) => i.hp[1]++],
  ['a component', { P: { x: [1] } }, (i) => (i.P = { x: [0, 5] }), (i) => i.P.x.push(9)],
  ['a field', { bag: { gold: 0 } }, (i) => (i.bag.arrows = 5), (i) => (i.bag = { bolts: 1 })],
])('a capture takes %s that is new since the last', (_, include, replace, change) => {
  const { world } = stage(nap)
  const snapshot = createSnapshot(world, { include })
  replace(include)
  snapshot.capture()
  const expected = structuredClone(include)
  change(include)
  snapshot.restore()
  expect(include).toEqual(expected)
})

test("a load in a new run of the game keeps the level's entities, and does not merge a wolf with a button", () => {
  const [Wolf, Poisoned, Player, Button, Fur] = [{}, {}, { lives: [] }, { label: [] }, { colour: [] }]
  const include = { entities: entityState({ Wolf, Poisoned }) }
  const launch = (...kinds) => {
    const { world } = stage(nap)
    for (const components of kinds) addEntity(world, ...components)
    return world
  }
  const world = launch([Player], [Button])
  loadBehaviors(world, saveBehaviors(launch([Player, Poisoned], [Wolf, Fur]), { include }), { include })
  expect([Player, Poisoned, Wolf, Button].map((component) => [...query(world, [component])])).toEqual([
    [1],
    [1],
    [2],
    [],
  ])
})

describe('what a stop spawns stays', () => {
  const ChildOf = createRelation(withAutoRemoveSubject)

  test("when its entity's children go too", () => {
    const loot = []
    const { world, spawn, tick } = stage('Carry', {
      nodes: { Carry: logged([], 'Carry', { stop: () => loot.push(addEntity(world)) }) },
    })
    const [orc, axe, shield, gem] = [spawn(), spawn(), spawn(), addEntity(world)]
    for (const [child, parent] of [
      [axe, orc],
      [shield, orc],
      [gem, axe],
    ])
      addComponent(world, child, ChildOf(parent))
    tick()
    removeEntity(world, orc)
    expect([loot.length, entitiesOf(world)]).toEqual([3, loot.toSorted(ascending)])
    expect([0, 1, 2, 3].map(() => addEntity(world)).toSorted(ascending)).toEqual([orc, axe, shield, gem])
  })

  test('when it has removed its own entity again first', () => {
    let loot
    const stop = (world, eid) => (removeEntity(world, eid), (loot = addEntity(world)))
    const { world, spawn, tick } = stage('Carry', { nodes: { Carry: logged([], 'Carry', { stop }) } })
    const orc = spawn()
    tick()
    removeEntity(world, orc)
    expect([entitiesOf(world), addEntity(world)]).toEqual([[loot], orc])
  })
})
