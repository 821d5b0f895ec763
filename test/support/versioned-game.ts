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
  hasComponent,
  IsA,
  observe,
  onRemove,
  Prefab,
  removeEntity,
  withVersioning,
} from 'bitecs'
import * as hordetree from 'hordetree'
import * as walking from 'hordetree/navigation'
import { sequenceFrom } from './random-trees.ts'
import { documentOf, node } from './trees.ts'

const { action, addBehavior, agentKey, groupKey, hasBehavior, RUNNING, SUCCESS } = hordetree
const CAPACITY = 256

const blackboard = {
  foe: { type: 'entity', sync: true },
  leader: { type: 'entity', scope: 'group', sync: true },
  health: { type: 'f32', sync: true },
}
const [foe, into] = [{ key: 'foe' }, { into: { key: 'foe' } }]
const hunt = node('sequence', node('chase', { target: foe, stopDistance: 3 }), node('Strike', { target: foe }))
const root = node(
  'reactiveSelector',
  node('guard', { when: "event('ping')" }, node('log', { message: 'pinged', keys: ['foe'] })),
  node('guard', { when: 'foe && foe != leader' }, hunt),
  node('takeTarget', into),
  'Idle',
)
export const DOCUMENT = documentOf(root, { blackboard })

/**
 * A game of hunters with parents, rivals, prefabs and buildings, whose ids have versions unless `bits` is 0. Its first
 * ids have been reused `age` times. All that it tells is by index, and an id that is not the living one is marked.
 */
export function versionedGame({ bits, age, backend }) {
  const entityIndex = bits ? createEntityIndex(withVersioning(bits)) : createEntityIndex()
  const indexOf = (eid) => getId(entityIndex, eid)
  const [Enemy, Loot, health] = [{}, {}, new Float32Array(CAPACITY)]
  const Position = { x: new Float32Array(CAPACITY), y: new Float32Array(CAPACITY) }
  const ChildOf = createRelation({ autoRemoveSubject: true })
  const Hates = createRelation({ store: () => ({ since: new Float32Array(CAPACITY) }) })
  const navMesh = walking.navMeshFromPlan({ floor: { x: 0, y: 0, width: 20, height: 20 }, walls: [] }, { up: 'z' })
  const navigation = walking.createNavigation({ navMesh, position: Position })
  const perception = walking.createPerception(navigation)
  const world = createWorld({ navigation, perception }, entityIndex)
  const entities = hordetree.entityState({ Enemy, Loot, ChildOf, Hates, IsA })
  const include = { entities, Position, health, navigation, perception }
  const log = []
  const nameOf = (eid) => (eid === undefined ? 'nobody' : entityExists(world, eid) ? indexOf(eid) : `wrong ${eid}`)
  const note = (what, ...eids) => void log.push([what, ...eids.map(nameOf)].join(' '))

  const nodes = {
    ...walking.navigationLeaves,
    ...walking.perceptionLeaves,
    Idle: action({
      start: (_world, eid) => note('start', eid),
      tick: (_world, _eid, _params, ctx) => (ctx.random() < 0.8 ? RUNNING : SUCCESS),
      stop: (_world, eid, _params, aborted) => note(aborted ? 'halt' : 'stop', eid),
    }),
    Strike: action({
      params: { target: { type: 'entity' } },
      tick(_world, eid, { target }, ctx) {
        note('strike', eid, target)
        if (ctx.random() < 0.1) throw new Error('Fumbled.')
        if (--health[indexOf(target)] <= 0) removeEntity(world, target)
        return SUCCESS
      },
    }),
  }
  const tree = hordetree.compileTree(DOCUMENT, { nodes, backend })
  const systems = [
    walking.createPerceptionSystem(world),
    hordetree.createBehaviorSystem(world, {
      bind: { health },
      onError: ({ entity }) => note('error', entity),
      onFinish: (eid) => note('finish', eid),
      onLog: ({ entity, values }) => note('log', entity, values.foe),
    }),
    walking.createNavigationSystem(world),
  ]
  const all = () => getAllEntities(world).toSorted((a, b) => indexOf(a) - indexOf(b))
  const tiers = hordetree.createTierSystem(world, {
    position: Position,
    focus: () => all().slice(0, 1),
    tiers: [{ within: 8, interval: 1 }, { interval: 2 }],
    exempt: (_world, eid) => nameOf(eid) % 3 === 0,
  })
  for (let round = 0; round < age; round++)
    for (const eid of Array.from({ length: 8 }, () => addEntity(world))) removeEntity(world, eid)
  observe(world, onRemove(Enemy), () => void addEntity(world, Loot))

  function view(eid) {
    const seen = { entity: nameOf(eid), x: Position.x[indexOf(eid)], isPrefab: hasComponent(world, eid, Prefab) }
    const pairs = [ChildOf, Hates, IsA].map((relation) => getRelationTargets(world, eid, relation).map(nameOf))
    const since = getRelationTargets(world, eid, Hates).map((target) => Hates(target).since[indexOf(eid)])
    if (!hasBehavior(world, eid)) return { ...seen, pairs, since }
    const keys = hordetree.readBlackboard(world, eid)
    return {
      ...seen,
      pairs,
      since,
      keys: [nameOf(keys.foe), nameOf(keys.leader), keys.health],
      running: [hordetree.getStatus(world, eid), ...hordetree.getActivePath(world, eid).map(({ id }) => id)],
      travel: [walking.getTravelState(world, eid), walking.getPath(world, eid)],
    }
  }

  /** All that happens follows from the seed. */
  function step(seed) {
    const next = sequenceFrom(Math.imul(seed, 0x9e3779b1))
    const pick = (list) => list[next(list.length)]
    function placed(...components) {
      const eid = addEntity(world, ...components)
      Position.x[indexOf(eid)] = 2 + next(16)
      Position.y[indexOf(eid)] = 2 + next(16)
      return eid
    }
    function spawn() {
      const eid = placed(Enemy, perception.Visible)
      const prefab = pick(all().filter((each) => hasComponent(world, each, Prefab)))
      if (prefab === undefined) walking.addNavigator(world, eid)
      else addComponent(world, eid, IsA(prefab))
      walking.addSenses(world, eid, { fieldOfView: 360, sightRange: 6 })
      addBehavior(world, eid, tree, { group: next(2), once: next(5) === 0, values: { health: 2, foe: pick(all()) } })
    }
    for (let count = 0; count < 4; count++) {
      const agents = all().filter((each) => hasBehavior(world, each))
      const [a, b] = [pick(agents), pick(agents)]
      const deeds = [
        spawn,
        spawn,
        spawn,
        () => removeEntity(world, a),
        () => all().forEach((each) => hasComponent(world, each, Loot) && removeEntity(world, each)),
        () => addEntity(world, ChildOf(a), Loot),
        () => addComponent(world, a, Hates(b)) && (Hates(b).since[indexOf(a)] = next(9)),
        () => walking.addNavigator(world, addPrefab(world), { radius: 0.3 }),
        () => walking.addBuilding(world, placed(Loot), { size: { x: 1, y: 1 }, breakCost: 2 }),
        () => walking.pushNavigator(world, a, { x: 2, y: 1 }),
        () => walking.walkTo(world, a, { x: 10, y: 10 }),
        () => hordetree.setGroup(world, a, next(2)),
        () => hordetree.resetBehavior(world, a),
        () => note(`sent ${hordetree.sendGroupEvent(world, next(2), 'ping')}`),
        () => agentKey(world, tree, 'foe', 'entity').set(a, b),
        () => groupKey(world, tree, 'leader', 'entity').set(next(2), b),
      ]
      ;(a === undefined ? spawn : pick(deeds))()
    }
    tiers(world)
    for (const system of systems) system(world, 0.2)
    return { log: log.splice(0), entities: all().map(view) }
  }
  return { world, tree, include, step, all }
}
