import {
  addComponent,
  addEntity,
  addPrefab,
  createEntityIndex,
  createRelation,
  createWorld,
  getAllEntities,
  getRelationTargets,
  hasComponent,
  IsA,
  observe,
  onAdd,
  onRemove,
  Prefab,
  query,
  removeComponent,
  removeEntity,
  Wildcard,
} from 'bitecs'
import { addBehavior, compileTree, createBehaviorSystem, entityState, hasBehavior } from 'hordetree'
import { sequenceFrom } from './random-trees.ts'
import { documentOf, logged } from './trees.ts'

const ascending = (ids) => Array.from(ids).sort((a, b) => a - b)

/** A game of parents, hunters, owners and prefabs, whose observers answer with more of them. */
export function familyGame({ isShared }) {
  const log = []
  const [Enemy, Loot, Health] = [{}, {}, { now: new Float32Array(512) }]
  const relations = {
    ChildOf: createRelation({ autoRemoveSubject: true }),
    Hunts: createRelation({ exclusive: true, onTargetRemoved: (_, hunter) => Health.now[hunter]++ }),
    Owns: createRelation({ store: () => ({ count: new Uint16Array(512), worth: [], deals: { made: 1 } }) }),
    IsA,
  }
  const { ChildOf, Hunts, Owns } = relations
  const include = { entities: entityState({ Enemy, Loot, Health, ...relations }), Health }
  const index = createEntityIndex()
  const [world, menu] = [createWorld(index), createWorld(index)]
  const button = isShared ? addEntity(menu, Health) : undefined
  const system = createBehaviorSystem(world)
  const tree = compileTree(documentOf('Live'), { nodes: { Live: logged(log, 'Live') } })
  const all = () => ascending(getAllEntities(world))

  observe(world, onRemove(Enemy), () => void addEntity(world, Loot))
  observe(world, onAdd(Owns(Wildcard)), (eid) => {
    for (const target of getRelationTargets(world, eid, Owns)) Owns(target).count[eid] = 1
  })

  /** All that happens follows from the seed. */
  function step(seed) {
    const next = sequenceFrom(Math.imul(seed, 0x9e3779b1))
    const pick = (list) => list[next(list.length)]
    const spawn = () => addBehavior(world, addEntity(world, Enemy), tree)
    log.length = 0
    for (let count = 0; count < 5; count++) {
      const prefabs = all().filter((eid) => hasComponent(world, eid, Prefab))
      const others = all().filter((eid) => !prefabs.includes(eid))
      const [a, b, prefab] = [pick(others), pick(others), pick(prefabs)]
      const withPrefab = (deed) => () => (prefab ? deed() : addComponent(world, addPrefab(world), Health))
      const relation = pick(Object.values(relations))
      const deeds = [
        spawn,
        spawn,
        spawn,
        () => removeEntity(world, a),
        () => addComponent(world, a, ChildOf(others[0])),
        () => addComponent(world, a, ChildOf(b)),
        () => addComponent(world, a, Hunts(b)),
        () => addComponent(world, a, Owns(b)),
        () => [Owns(b).count[a]++, (Owns(b).worth[a] = next(3)), Owns(b).deals.made++],
        () => getRelationTargets(world, a, relation).forEach((old) => removeComponent(world, a, relation(old))),
        () => addComponent(world, addPrefab(world), pick([Enemy, Loot])),
        withPrefab(() => addComponent(world, a, IsA(prefab))),
        withPrefab(() => addComponent(world, addEntity(world), IsA(prefab))),
        withPrefab(() => pick([addComponent, removeComponent])(world, prefab, pick([Enemy, Health]))),
        withPrefab(() => addComponent(world, prefab, IsA(pick(prefabs)))),
        withPrefab(() => removeEntity(world, prefab)),
      ]
      try {
        ;(others.length < 3 ? spawn : pick(deeds))()
      } catch (error) {
        // bitECS can leave a pair whose target is gone, and then refuses to pass it on.
        if (!error.message.includes('does not exist')) throw error
        log.push(error.message)
      }
    }
    system(world, 0.1)
    return [log.slice(), look()]
  }

  function look() {
    const each = Object.values(relations)
    const terms = [Enemy, Loot, Health, ...each.flatMap((relation) => [relation(Wildcard), Wildcard(relation)])]
    const view = (eid) => ({
      eid,
      isAgent: hasBehavior(world, eid),
      has: [Prefab, ...terms].map((term) => hasComponent(world, eid, term)),
      health: Health.now[eid],
      targets: each.map((relation) => getRelationTargets(world, eid, relation)),
      related: all().filter((other) => hasComponent(world, eid, Wildcard(other))),
      owns: getRelationTargets(world, eid, Owns)
        .map(Owns)
        .map(({ count, worth, deals }) => [count[eid], worth[eid], deals.made]),
    })
    return { entities: all().map(view), queries: terms.map((term) => ascending(query(world, [term]))) }
  }
  return { world, menu, button, Health, tree, include, step, look }
}
