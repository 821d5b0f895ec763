import {
  addComponent,
  addEntity,
  addPrefab,
  createEntityIndex,
  createRelation,
  createWorld,
  entityExists,
  getAllEntities,
  getId,
  getRelationTargets,
  getVersion,
  IsA,
  removeEntity,
  withVersioning,
} from 'bitecs'
import {
  action,
  addBehavior,
  agentKey,
  compileTree,
  createBehaviorSystem,
  createSnapshot,
  entityState,
  getActivePath,
  getStatus,
  hasBehavior,
  hashState,
  loadBehaviors,
  pauseBehavior,
  readBlackboard,
  reloadTree,
  removeBehavior,
  RUNNING,
  saveBehaviors,
  SaveError,
  sendEvent,
} from 'hordetree'
import { attachDebugger } from 'hordetree/debug'
import {
  addBuilding,
  addNavigator,
  createNavigation,
  createNavigationSystem,
  getBlocker,
  navMeshFromPlan,
  removeBuilding,
  walkTo,
} from 'hordetree/navigation'
import { describe, expect, test } from 'vitest'
import { BACKENDS, documentOf, logged, node } from '../support/trees.ts'
import { WAYS_BACK } from '../support/ways-back.ts'

const blackboard = { foe: { type: 'entity' }, health: { type: 'f32' } }
const DOCUMENT = documentOf(node('reactiveSelector', node('guard', { when: "event('go')" }, 'succeed'), 'Live'), {
  blackboard,
})

function versioned({ bits = 8, entityIndex, Live, backend, ...options } = {}) {
  entityIndex ??= bits ? createEntityIndex(withVersioning(bits)) : createEntityIndex()
  const [world, log] = [createWorld(entityIndex), []]
  const system = createBehaviorSystem(world, options)
  const tree = compileTree(DOCUMENT, { nodes: { Live: Live ?? logged(log, 'Live') }, backend })
  /** The entity that has this one's index so many lives later. */
  function reborn(eid, lives = 1) {
    for (let life = 0; life < lives; life++) {
      removeEntity(world, eid)
      eid = addEntity(world)
    }
    return eid
  }
  function spawn(lives = 200, values = {}) {
    const eid = reborn(addEntity(world), lives)
    addBehavior(world, eid, tree, { values })
    return eid
  }
  const foe = agentKey(world, tree, 'foe', 'entity')
  return { entityIndex, world, tree, log, foe, reborn, spawn, tick: () => system(world, 1) }
}

describe("bitECS's own list of ids", () => {
  function churn(world) {
    const [a, b] = [addEntity(world), addEntity(world)]
    removeEntity(world, b)
    const reborn = addEntity(world)
    removeEntity(world, a)
    return reborn
  }

  test('denies a reborn entity that has moved in it, until a system is made', () => {
    const world = createWorld(createEntityIndex(withVersioning(8)))
    const reborn = churn(world)
    expect(entityExists(world, reborn)).toBe(false)
    createBehaviorSystem(world)
    expect([entityExists(world, reborn), entityExists(world, churn(world))]).toEqual([true, true])
    removeEntity(world, reborn)
    expect(getAllEntities(world)).not.toContain(reborn)
  })

  test('refuses an entity more than the versions leave room for, and goes on', () => {
    const { world, reborn } = versioned({ bits: 28 })
    const eids = Array.from({ length: 14 }, () => addEntity(world))
    expect(() => addEntity(world)).toThrow('Only 14 entities fit')
    expect([reborn(eids.pop()), ...eids].every((eid) => entityExists(world, eid))).toBe(true)
  })
})

describe.each(BACKENDS)('on the %s back end', (backend) => {
  test('a leaf gets the ids that bitECS gave, below 0 and past the wrap, and a key never takes a later one', () => {
    const { entityIndex, world, log, foe, spawn, tick } = versioned({ backend })
    const watcher = spawn(0)
    pauseBehavior(world, watcher)
    const eids = Array.from({ length: 258 }, () => {
      const eid = spawn(0)
      expect(foe.get(watcher)).toBeUndefined()
      foe.set(watcher, eid)
      tick()
      expect(foe.get(watcher)).toBe(eid)
      removeEntity(world, eid)
      expect(log.splice(0)).toEqual(['start', 'tick', 'halt'].map((event) => `${event} Live ${eid}`))
      return eid
    })
    expect([eids[127] > 0, eids[128] < 0, eids[256], getVersion(entityIndex, eids[257])]).toEqual([true, true, 2, 1])
  })

  test('an error names the one who threw, although another has its index by then', () => {
    const Live = action({
      tick(world, eid) {
        removeEntity(world, eid)
        addEntity(world)
        throw new Error('Oops.')
      },
    })
    const { spawn, tick } = versioned({ backend, Live })
    const eid = spawn()
    expect(tick).toThrow(expect.objectContaining({ entity: eid, message: expect.stringContaining(`entity ${eid}:`) }))
  })
})

test.each([0, 8])('with %i version bits, a prefab still gets instances after some have gone', (bits) => {
  const { world } = versioned({ bits })
  const prefab = addPrefab(world)
  for (const eid of [1, 2].map(() => addEntity(world, IsA(prefab)))) removeEntity(world, eid)
  expect(getRelationTargets(world, addEntity(world, IsA(prefab)), IsA)).toEqual([prefab])
})

test('a stale id is never taken for the newborn', () => {
  const { world, tree, foe, reborn, spawn, tick } = versioned()
  const stale = spawn()
  const eid = reborn(stale)
  addBehavior(world, eid, tree, { values: { foe: stale } })
  tick()
  removeBehavior(world, stale)
  const ask = (id) => [hasBehavior(world, id), getStatus(world, id), getActivePath(world, id).length]
  expect([...ask(stale), sendEvent(world, stale, 'go')]).toEqual([false, undefined, 0, false])
  expect([...ask(eid), sendEvent(world, eid, 'go'), foe.get(eid)]).toEqual([true, RUNNING, 2, true, undefined])
  expect(() => addBehavior(world, stale, tree)).toThrow(`Entity ${stale} does not exist`)
  for (const use of [pauseBehavior, readBlackboard]) expect(() => use(world, stale)).toThrow(`${stale} runs no tree`)
  for (const junk of [1.5, '1', null]) expect(() => foe.set(eid, junk)).toThrow('An entity id must be a whole number')
})

test('arrays go by getId, and a plain one that the game indexes by the whole id is refused', () => {
  const health = []
  const { entityIndex, world, spawn, tick } = versioned({ bind: { health } })
  const eid = spawn(1, { health: 7 })
  expect([health[getId(entityIndex, eid)], health.length]).toEqual([7, 2])
  health[eid] = 9
  expect(tick).toThrow(/"health" has \d+ entries. Index it by getId/)
  expect(() => saveBehaviors(world, { include: { health } })).toThrow('Index it by getId')
  const Owns = createRelation({ store: () => ({ count: [] }) })
  addComponent(world, eid, Owns(eid))
  Owns(eid).count[eid] = 1
  expect(() => saveBehaviors(world, { include: { entities: entityState({ Owns }) } })).toThrow('Index it by getId')
})

describe.each(Object.keys(WAYS_BACK))('a %s', (way) => {
  test('without entityState refuses a newborn for an agent, and empties a key whose target it has replaced', () => {
    const { world, foe, reborn, spawn } = versioned()
    const [target, friend] = [reborn(addEntity(world), 3), addEntity(world)]
    const [a, b] = [spawn(200, { foe: target }), spawn(200, { foe: friend })]
    const goBack = WAYS_BACK[way](world, {})
    reborn(target)
    goBack()
    expect([foe.get(a), foe.get(b)]).toEqual([undefined, friend])
    reborn(a)
    expect(goBack).toThrow(`Entity ${a} runs a tree`)
  })

  test("leaves another world's entities be, and refuses once that has taken an index", () => {
    const day = versioned()
    const night = versioned({ entityIndex: day.entityIndex })
    const [eid, ghost] = [day.spawn(), night.spawn()]
    const goBack = WAYS_BACK[way](day.world, { entities: entityState() })
    const later = night.reborn(ghost, 9)
    day.reborn(eid, 70)
    goBack()
    expect([getAllEntities(day.world), hasBehavior(day.world, eid)]).toEqual([[eid], true])
    expect([later, ghost].map((id) => entityExists(night.world, id))).toEqual([true, false])
    expect(() => addBehavior(day.world, later, day.tree)).toThrow('does not exist in this world')
    removeEntity(day.world, eid)
    addEntity(night.world)
    expect(goBack).toThrow(`Entity ${eid} cannot be brought back`)
  })
})

test('a save is refused under other version bits, but one from before the game had versions opens', () => {
  const include = { entities: entityState() }
  const load = ({ world, tree }, bytes) => loadBehaviors(world, bytes, { trees: [tree], include })
  const [now, then] = [versioned(), versioned({ bits: 0 })]
  now.spawn()
  const bytes = saveBehaviors(now.world, { include })
  expect(() => load(versioned({ bits: 12 }), bytes)).toThrow('withVersioning(8), but this one has withVersioning(12)')
  expect(() => load(then, bytes)).toThrow(SaveError)

  const target = then.spawn(5)
  const eid = then.spawn(5, { foe: target })
  load(now, saveBehaviors(then.world, { include }))
  expect([getAllEntities(now.world), now.foe.get(eid)]).toEqual([[target, eid], target])
  for (let count = 0; count < 13; count++) addEntity(then.world)
  expect(() => load(versioned({ bits: 28 }), saveBehaviors(then.world, { include }))).toThrow('has 15 entity ids')
})

test('"entityMap" goes from whole ids to whole ids', () => {
  const [saved, { world, tree, foe, reborn }] = [versioned(), versioned()]
  const target = saved.spawn()
  const eid = saved.spawn(3, { foe: target })
  const [a, b] = [130, 1].map((lives) => reborn(addEntity(world), lives))
  const load = (...pairs) =>
    loadBehaviors(world, saveBehaviors(saved.world), { trees: [tree], entityMap: new Map(pairs) })
  expect(() => load([eid, a], [1, b])).toThrow(`Entity ${target} runs a tree in the save, but "entityMap" lacks it`)
  expect(() => load([eid, 1], [target, b])).toThrow('Entity 1 runs a tree in the save, but does not exist')
  load([eid, a], [target, b])
  expect([foe.get(a), foe.get(b)]).toEqual([b, undefined])
})

test("the hash tells apart worlds that differ only in an agent's or a target's version", () => {
  const hashes = [[], [1], [2]].map((aged) => {
    const entityIndex = createEntityIndex(withVersioning(8))
    const early = createWorld(entityIndex)
    const eids = [1, 2].map((index) => {
      if (aged.includes(index)) removeEntity(early, addEntity(early))
      return addEntity(early)
    })
    const { world, tree } = versioned({ entityIndex })
    for (const eid of eids.toReversed()) removeEntity(early, eid)
    addBehavior(world, addEntity(world), tree, { values: { foe: addEntity(world) } })
    return hashState(world)
  })
  expect(new Set(hashes).size).toBe(3)
})

test('the debugger and a reload take and tell whole ids', () => {
  const { world, tree, reborn, spawn, tick } = versioned()
  const debug = attachDebugger(world)
  const Live = { tree: 'test', node: 'Live' }
  const [other, eid] = [spawn(), spawn()]
  const snapshot = createSnapshot(world, { include: { entities: entityState() } })
  debug.watchCrowd(true)
  debug.trace(eid)
  debug.setKey(eid, 'foe', other)
  debug.addBreakpoint({ ...Live, on: 'entry', entity: eid, when: 'foe' })
  tick()
  expect(debug.hit).toMatchObject({ entity: eid, blackboard: { foe: other }, others: 0 })
  expect([debug.traced, debug.agent(eid).entity, debug.why(eid, Live).isRunning]).toEqual([eid, eid, true])
  expect(debug.agentsIn(Live).agents.map(({ entity }) => entity)).toEqual([other, eid])

  addBehavior(world, reborn(eid), tree)
  expect([debug.traced, debug.agent(eid)]).toEqual([undefined, undefined])
  expect(debug.breakpoints()[0].problem).toBe(`Entity ${eid} has been removed.`)
  expect(() => debug.trace(eid)).toThrow(`Entity ${eid} does not exist`)
  snapshot.restore()
  expect(debug.traced).toBe(eid)
  debug.detach()
  tick()
  const { halted } = reloadTree(world, documentOf('succeed', { blackboard }))
  expect(halted.map(({ entity }) => entity)).toEqual([other, eid])
})

test('navigation needs no behaviour system, tells a blocker by its id, and refuses a stale one', () => {
  const navMesh = navMeshFromPlan({ floor: { x: 0, y: 0, width: 20, height: 4 }, walls: [] }, { up: 'z' })
  const position = { x: [0, 2, 10], y: [0, 2, 2] }
  const navigation = createNavigation({ navMesh, position, capacity: 8 })
  const world = createWorld({ navigation }, createEntityIndex(withVersioning(1)))
  const system = createNavigationSystem(world)
  const stale = [addEntity(world), addEntity(world)]
  for (const eid of stale.toReversed()) removeEntity(world, eid)
  const [walker, gate] = [addEntity(world), addEntity(world)]
  addNavigator(world, walker)
  addBuilding(world, gate, { size: { x: 1, y: 6 }, breakCost: 5 })
  walkTo(world, walker, { x: 18, y: 2 })
  for (let frame = 0; frame < 50; frame++) system(world, 0.1)
  expect([gate < 0, getBlocker(world, walker).entity, removeBuilding(world, stale[1])]).toEqual([true, gate, false])
  expect(() => walkTo(world, stale[0], { x: 1, y: 2 })).toThrow(`Entity ${stale[0]} cannot walk`)
  expect(() => addNavigator(world, stale[0])).toThrow(`no entity ${stale[0]}`)
})
