import { addEntity, createEntityIndex, createWorld, withVersioning } from 'bitecs'
import { addBehavior, compileTree, createBehaviorSystem } from 'hordetree'
import {
  addNavigator,
  addSenses,
  createNavigation,
  createNavigationSystem,
  createPerception,
  createPerceptionSystem,
  navigationLeaves,
  navMeshFromPlan,
  perceptionLeaves,
  setTeam,
} from 'hordetree/navigation'
import { documentOf } from '../support/trees.ts'

export const rect = (x, y, width, height) => ({ x, y, width, height })
export const plan = (walls = [], options = {}) => navMeshFromPlan({ floor: rect(0, 0, 60, 60), walls }, options)
export const nodes = { ...navigationLeaves, ...perceptionLeaves }

const VERSION_BITS = 8

/** A world in which everybody looks in every frame. A place is given as x, y and z. */
export function field(
  navMesh = plan(),
  { capacity = 200, interval = 0, queryBudget, lineOfSight, sleep, hasVersions, dt = 0.1 } = {},
) {
  const position = { x: new Float32Array(capacity), y: new Float32Array(capacity), z: new Float32Array(capacity) }
  const navigation = createNavigation({ navMesh, position })
  const perception = createPerception(navigation, { lineOfSight })
  const world = createWorld(createEntityIndex(hasVersions ? withVersioning(VERSION_BITS) : undefined), {
    navigation,
    perception,
  })
  const perceive = createPerceptionSystem(world, { interval, queryBudget })
  const systems = [perceive, createBehaviorSystem(world, { sleep }), createNavigationSystem(world)]
  const indexOf = (eid) => eid & ((1 << (32 - VERSION_BITS)) - 1)
  function put(eid, [x, y, z = 0]) {
    position.x[indexOf(eid)] = x
    position.y[indexOf(eid)] = y
    position.z[indexOf(eid)] = z
    return eid
  }
  /** Visible, and with nothing else. */
  function dummy(place, team) {
    const eid = put(addEntity(world, perception.Visible), place)
    setTeam(world, eid, team)
    return eid
  }
  function watcher(place, team, senses) {
    const eid = dummy(place, team)
    addSenses(world, eid, senses)
    return eid
  }
  function soldier(place, team, senses) {
    const eid = watcher(place, team, senses)
    addNavigator(world, eid)
    return eid
  }
  return {
    world,
    position,
    navMesh: navigation.navMesh,
    include: { navigation, perception, position },
    put,
    dummy,
    watcher,
    soldier,
    indexOf,
    pointOf: (eid) => ({ x: position.x[indexOf(eid)], y: position.y[indexOf(eid)], z: position.z[indexOf(eid)] }),
    perceive: (seconds = dt) => perceive(world, seconds),
    step: (frames = 1) => {
      for (let frame = 0; frame < frames; frame++) for (const system of systems) system(world, dt)
    },
    think: (eid, root, blackboard, values) => {
      addBehavior(world, eid, compileTree(documentOf(root, { blackboard }), { nodes }), { values })
    },
  }
}
