import {
  addComponent,
  addEntity,
  addPrefab,
  createEntityIndex,
  createRelation,
  createWorld,
  getAllEntities,
  IsA,
  observe,
  onRemove,
  removeEntity,
} from 'bitecs'
import { addBehavior, compileTree, createBehaviorSystem, entityState, hashState } from 'hordetree'
import {
  addNavigator,
  addSenses,
  buildNavMesh,
  createNavigation,
  createNavigationSystem,
  createPerception,
  createPerceptionSystem,
  walkTo,
} from 'hordetree/recast'
import { describe, expect, test } from 'vitest'
import { documentOf, node } from '../support/trees.ts'
import { WAYS_BACK } from '../support/ways-back.ts'
import { at, geometryOf } from './levels.ts'

const navMesh = await buildNavMesh(geometryOf({ size: 40, walls: [] }))
const tree = compileTree(documentOf(node('wait', { seconds: 9 })))

/** Two worlds with one entity index and one Position. */
function realms(capacity = 32) {
  const index = createEntityIndex()
  const Position = Object.fromEntries(['x', 'y', 'z'].map((axis) => [axis, new Float32Array(capacity)]))
  const realm = () => {
    const navigation = createNavigation({ navMesh, position: Position })
    const perception = createPerception(navigation)
    const world = createWorld({ navigation, perception }, index)
    const systems = [createPerceptionSystem, createBehaviorSystem, createNavigationSystem].map((make) => make(world))
    const include = { entities: entityState({ Position, IsA }), Position, navigation, perception }
    function walker(x) {
      const eid = addEntity(world, Position, perception.Visible)
      Position.x[eid] = Position.z[eid] = x
      addNavigator(world, eid)
      addSenses(world, eid, { fieldOfView: 360 })
      addBehavior(world, eid, tree)
      walkTo(world, eid, at(30, x))
      return eid
    }
    const run = () => Array.from({ length: 20 }, () => systems.forEach((system) => system(world, 0.05)))
    const hash = () => hashState(world, { include: { entities: include.entities, navigation, perception } })
    return { world, include, walker, run, hash }
  }
  return { Position, day: realm(), night: realm() }
}

test('worlds neither see nor run the entities of the other, nor show in its hash', () => {
  const { Position, day, night } = realms()
  const [ghost, a, b] = [night.walker(5), day.walker(6), day.walker(12)]
  day.run()
  expect([day.world.perception.seen[a], Position.x[ghost]]).toEqual([b, 5])
  expect(() => addBehavior(day.world, ghost, tree)).toThrow(`Entity ${ghost} does not exist in this world`)
  expect(() => addNavigator(day.world, ghost)).toThrow(`This world has no entity ${ghost}`)
  const hash = day.hash()
  night.walker(8)
  night.run()
  for (const eid of getAllEntities(night.world)) removeEntity(night.world, eid)
  expect(day.hash()).toBe(hash)
})

test("one that is made Visible past the positions' end is refused, as a navigator is", () => {
  const { day, night } = realms(4)
  for (let count = 0; count < 3; count++) addEntity(night.world)
  const late = addEntity(day.world)
  expect(() => addNavigator(day.world, late)).toThrow('Entity 4 does not fit')
  expect(() => addComponent(day.world, late, day.world.perception.Visible)).toThrow('Entity 4 cannot be Visible')
})

describe.each(Object.entries(WAYS_BACK))('%s', (_, mark) => {
  test("leaves the other world's rows of a shared component alone", () => {
    const { Position, day, night } = realms()
    const [own, other] = [day.walker(5), night.walker(6)]
    const [back, hash] = [mark(day.world, day.include), day.hash()]
    const later = night.walker(9)
    for (const { run } of [day, night]) run()
    const places = [Position.x[other], Position.x[later]]
    back()
    expect([Position.x[own], Position.x[other], Position.x[later], day.hash()]).toEqual([5, ...places, hash])
  })

  test("leaves the stores of the other world's targets alone", () => {
    const { day, night } = realms()
    const Owns = createRelation({ store: () => ({ count: [] }) })
    const [owner, coin] = [addEntity(night.world), addEntity(night.world)]
    addComponent(night.world, owner, Owns(coin))
    const back = mark(day.world, { entities: entityState({ Owns }) })
    Owns(coin).count[owner] = 3
    back()
    expect(Owns(coin).count[owner]).toBe(3)
  })

  test('of both worlds replays alike', () => {
    const { Position, day, night } = realms()
    const [doomed] = [day.walker(5), night.walker(6), day.walker(7)]
    const backs = [night, day].map(({ world, include }) => mark(world, include))
    function play() {
      removeEntity(day.world, doomed)
      const born = [night.walker(9), day.walker(11)]
      for (const { run } of [day, night]) run()
      return [born, day.hash(), night.hash(), [...Position.x]]
    }
    const first = play()
    for (const back of backs) back()
    expect(play()).toEqual(first)
  })

  test("gives no id twice after the other world's observer has thrown out of a removal", () => {
    const { day, night } = realms()
    const [ChildOf, Cursed] = [createRelation({ autoRemoveSubject: true }), {}]
    const child = addEntity(night.world)
    const parent = addEntity(night.world, Cursed)
    addComponent(night.world, child, ChildOf(parent))
    day.walker(5)
    const back = mark(day.world, day.include)
    observe(night.world, onRemove(Cursed), () => {
      throw new Error('cursed')
    })
    expect(() => removeEntity(night.world, parent)).toThrow('cursed')
    back()
    night.run()
    expect([0, 1, 2].map(() => addEntity(day.world))).toEqual([child, 4, 5])
  })

  test('brings back the options and senses of a prefab', () => {
    const { world, include } = realms().day
    const orc = addPrefab(world)
    addNavigator(world, orc, { radius: 2 })
    addSenses(world, orc, { sightRange: 7 })
    const back = mark(world, include)
    removeEntity(world, orc)
    back()
    const eid = addEntity(world, IsA(orc))
    expect([world.navigation.radius[eid], world.perception.sightRange[eid]]).toEqual([2, 7])
  })
})
