import {
  addComponent,
  addEntity,
  addPrefab,
  createRelation,
  createWorld,
  getAllEntities,
  getHierarchyDepth,
  getMaxHierarchyDepth,
  getRelationTargets,
  hasComponent,
  Hierarchy,
  IsA,
  observe,
  onAdd,
  onSet,
  Prefab,
  query,
  removeComponent,
  removeEntity,
  Wildcard,
} from 'bitecs'
import { createBehaviorSystem, entityState, hashState, loadBehaviors, saveBehaviors } from 'hordetree'
import { describe, expect, test } from 'vitest'
import { WAYS_BACK } from '../support/ways-back.ts'

const ascending = (ids) => Array.from(ids).sort((a, b) => a - b)

function launch(count = 0) {
  const world = createWorld()
  createBehaviorSystem(world)
  for (let made = 0; made < count; made++) addEntity(world)
  return world
}

describe.each(Object.entries(WAYS_BACK))('%s', (_, mark) => {
  test('brings a family back, with its hierarchy, and the children still follow their parent', () => {
    const [world, ChildOf, Body] = [launch(4), createRelation({ autoRemoveSubject: true }), {}]
    for (const eid of [1, 2, 3, 4]) addComponent(world, eid, Body)
    for (const child of [3, 2, 1]) addComponent(world, child, ChildOf(child + 1))
    const look = () => [
      [...query(world, [Body, Hierarchy(ChildOf)])],
      [...query(world, [Hierarchy(ChildOf, 2)])],
      getHierarchyDepth(world, 1, ChildOf),
      getMaxHierarchyDepth(world, ChildOf),
    ]
    const back = mark(world, { entities: entityState({ Body, ChildOf }) })
    removeComponent(world, 2, ChildOf(3))
    addComponent(world, 4, ChildOf(1))
    look()
    removeEntity(world, 4)
    back()
    expect(look()).toEqual([[4, 3, 2, 1], [2], 3, 3])
    removeEntity(world, 3)
    expect(getAllEntities(world)).toEqual([4])
  })

  test('has children follow their parent in an order that does not depend on what was undone', () => {
    const [world, ChildOf] = [launch(4), createRelation({ autoRemoveSubject: true })]
    query(world, [Wildcard(1)])
    for (const child of [2, 3, 4]) addComponent(world, child, ChildOf(1))
    const back = mark(world, { entities: entityState({ ChildOf }) })
    const nextIds = () => (removeEntity(world, 1), [0, 1, 2, 3].map(() => addEntity(world)))
    const first = nextIds()
    back()
    removeEntity(world, 2)
    query(world, [Wildcard(1)])
    back()
    expect(nextIds()).toEqual(first)
  })

  test('undoes what was written to a store, also for a pair that has come and gone', () => {
    const Owns = createRelation({ store: () => ({ count: new Uint8Array(8), note: [], limit: 9 }) })
    const world = launch(3)
    addComponent(world, 1, Owns(2))
    Owns(2).count[1] = 5
    const back = mark(world, { entities: entityState({ Owns }) })
    for (const target of [2, 3]) {
      addComponent(world, 1, Owns(target))
      Owns(target).count[1]++
      Owns(target).note[1] = Owns(target).limit = 7
      removeComponent(world, 1, Owns(target))
    }
    back()
    const rowOf = ({ count, note, limit }) => [count[1], note, limit]
    expect([getRelationTargets(world, 1, Owns), rowOf(Owns(2)), rowOf(Owns(3))]).toEqual([[2], [5, [], 9], [0, [], 9]])
  })

  test('leaves the pairs of an unlisted relation working', () => {
    const [world, Hunts, PinnedTo] = [launch(2), createRelation(), createRelation({ autoRemoveSubject: true })]
    const back = mark(world, { entities: entityState({ Hunts }) })
    for (const relation of [Hunts, PinnedTo]) addComponent(world, 2, relation(1))
    back()
    expect([Hunts, PinnedTo].map((relation) => getRelationTargets(world, 2, relation))).toEqual([[], [1]])
    removeEntity(world, 1)
    expect(getAllEntities(world)).toEqual([])
  })

  test('brings a prefab back as one, and its instance inherits nothing a second time', () => {
    const [world, Fur, Fangs] = [launch(), {}, {}]
    const wolf = addPrefab(world)
    for (const component of [Fur, Fangs]) addComponent(world, wolf, component)
    const old = addEntity(world, IsA(wolf))
    removeComponent(world, old, Fangs)
    const back = mark(world, { entities: entityState({ Fur, Fangs, IsA }) })
    for (const eid of [old, wolf]) removeEntity(world, eid)
    const written = []
    observe(world, onSet(Fur), (eid) => void written.push(eid))
    back()
    const cub = addEntity(world, IsA(wolf))
    expect([hasComponent(world, wolf, Prefab), written]).toEqual([true, [cub]])
    expect([IsA(wolf), Fur, Fangs].map((term) => ascending(query(world, [term])))).toEqual([
      [old, cub],
      [old, cub],
      [cub],
    ])
  })

  test('has a prefab pass its components on in the same order as before', () => {
    const [world, heard, components] = [launch(), [], { Fur: {}, Fangs: {} }]
    const wolf = addPrefab(world)
    for (const name of ['Fangs', 'Fur']) {
      addComponent(world, wolf, components[name])
      observe(world, onAdd(components[name]), () => void heard.push(name))
    }
    const back = mark(world, { entities: entityState(components) })
    removeEntity(world, wolf)
    back()
    addEntity(world, IsA(wolf))
    expect(heard).toEqual(['Fangs', 'Fur'])
  })

  test('makes an entity that has since become a prefab an ordinary one again', () => {
    const [world, Fur, Fangs] = [launch(), {}, {}]
    const eid = addEntity(world, Fur)
    const back = mark(world, { entities: entityState({ Fur, Fangs }) })
    for (const component of [Prefab, Fangs]) addComponent(world, eid, component)
    back()
    expect([[...query(world, [Fur])], hasComponent(world, eid, Prefab), hasComponent(world, eid, Fangs)]).toEqual([
      [eid],
      false,
      false,
    ])
  })
})

test('the hash tells apart pairs, their order, stores and prefabs', () => {
  const [world, Fur, Likes] = [launch(3), {}, createRelation()]
  const Owns = createRelation({ store: () => new Float32Array(8) })
  const include = { entities: entityState({ Fur, Likes, Owns }) }
  const hashes = [
    () => {},
    () => addComponent(world, 1, Owns(2)),
    () => (Owns(2)[1] = 0.5),
    () => addComponent(world, 1, Likes(2)),
    () => addComponent(world, 1, Likes(3)),
    () => [removeComponent(world, 1, Likes(2)), addComponent(world, 1, Likes(2))],
    () => addComponent(world, 3, Prefab),
    () => addComponent(world, 3, Fur),
  ].map((change) => (change(), hashState(world, { include })))
  expect(new Set(hashes).size).toBe(8)
  Owns(3)
  expect(hashState(world, { include })).toBe(hashes[7])
})

describe('a patched game', () => {
  function saved() {
    const [world, Likes, Fears] = [launch(3), createRelation(), createRelation()]
    const Owns = createRelation({ store: () => ({ count: new Uint16Array(8), worth: [] }) })
    for (const pair of [Likes(1), Fears(2), Owns(2)]) addComponent(world, 3, pair)
    Owns(2).count[3] = 300
    return saveBehaviors(world, { include: { entities: entityState({ Likes, Fears, Owns }) } })
  }

  test('finds relations and fields by name, and tells of the rest', () => {
    const [world, Likes, Guards] = [launch(3), createRelation(), createRelation()]
    const Owns = createRelation({ store: () => ({ count: [] }) })
    addComponent(world, 3, Guards(1))
    expect(loadBehaviors(world, saved(), { include: { entities: entityState({ Owns, Guards, Likes }) } })).toEqual({
      dropped: [],
      missing: ['entities.Guards(*)'],
      lost: ['entities.Fears(*)', 'entities.Owns(*).worth[]'],
    })
    const targets = [Likes, Guards, Owns].map((relation) => getRelationTargets(world, 3, relation))
    expect([targets, Owns(2).count[3]]).toEqual([[[1], [1], [2]], 300])
  })

  test.each([
    [() => new Uint8Array(8), 'cannot hold the 300 that was saved at index 3'],
    [() => new Uint16Array(2), 'has 2 entries, too few for the index 3'],
    [() => 0, 'was saved as an array'],
  ])('is left as it was if a store cannot take its values: %#', (count, message) => {
    const [world, Owns] = [launch(), createRelation({ store: () => ({ count: count() }) })]
    expect(() => loadBehaviors(world, saved(), { include: { entities: entityState({ Owns }) } })).toThrow(message)
    expect(getAllEntities(world)).toEqual([])
  })
})

test.each([
  ['a word as a target', undefined, 'gold', () => {}, 'entity 1 has Owns("gold")'],
  ['a word as a field', () => ({ name: '' }), 2, () => {}, '"Owns(*).name" is ""'],
  ['a word in an array', () => ({ name: [] }), 2, (store) => (store.name[1] = 'axe'), 'of target 2 is "axe"'],
  ['a field that was added', () => ({}), 2, (store) => (store.count = 1), "not as the relation's store function"],
])('%s is refused', (_, store, target, write, message) => {
  const [world, Owns] = [launch(2), createRelation({ store })]
  addComponent(world, 1, Owns(target))
  write(Owns(target))
  expect(() => saveBehaviors(world, { include: { entities: entityState({ Owns }) } })).toThrow(message)
})

test('Wildcard cannot be listed', () => {
  expect(() => entityState({ Wildcard })).toThrow('List each by its name')
})
