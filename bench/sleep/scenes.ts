import { addComponent, addEntity, createWorld } from 'bitecs'
import { addBehavior, compileTree, createBehaviorSystem, sendEvent, sharedKey, type Document } from 'hordetree'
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
} from 'hordetree/navigation'
import { createRandom } from '../../src/game/random.ts'

export const DT = 1 / 60

export interface Scene {
  world: object
  /** The part of a frame that is timed, and the rest. */
  think: () => void
  rest: () => void
}

const MONK: Document = {
  version: 1,
  name: 'monk',
  root: 'day',
  blackboard: { alarm: { type: 'bool' } },
  nodes: [
    { id: 'day', type: 'reactiveSelector', children: ['called', 'alarmed', 'rest'] },
    { id: 'called', type: 'guard', params: { when: "event('bell')", abort: 'none' }, children: ['sing'] },
    { id: 'sing', type: 'wait', params: { seconds: 2 } },
    { id: 'alarmed', type: 'guard', params: { when: 'alarm' }, children: ['cower'] },
    { id: 'cower', type: 'wait', params: { seconds: 5 } },
    { id: 'rest', type: 'wait', params: { seconds: 60, upTo: 120 } },
  ],
}

/** All wait for a minute or two, and ten are called in each frame. */
export function idlers(agents: number, sleep: boolean): Scene {
  const world = createWorld()
  const system = createBehaviorSystem(world, { sleep })
  const tree = compileTree(MONK)
  const random = createRandom(1)
  for (let count = 0; count < agents; count++) addBehavior(world, addEntity(world), tree)
  function think(): void {
    for (let count = 0; count < 10; count++) sendEvent(world, 1 + Math.floor(random() * agents), 'bell')
    system(world, DT)
  }
  return { world, think, rest() {} }
}

const SENTRY: Document = {
  version: 1,
  name: 'sentry',
  root: 'duty',
  blackboard: {
    health: { type: 'f32' },
    intruder: { type: 'entity', scope: 'shared' },
    ...Object.fromEntries(['lead', 'here', 'there'].map((name) => [name, { type: 'vec2' }])),
  },
  nodes: [
    { id: 'duty', type: 'reactiveSelector', children: ['wounded', 'sighted', 'suspicious', 'patrol'] },
    { id: 'wounded', type: 'guard', params: { when: 'health < 30' }, children: ['flee'] },
    { id: 'flee', type: 'flee', params: { from: { key: 'intruder' } } },
    { id: 'sighted', type: 'guard', params: { when: 'canSee(intruder)' }, children: ['chase'] },
    { id: 'chase', type: 'chase', params: { target: { key: 'intruder' }, stopDistance: 3 } },
    { id: 'suspicious', type: 'guard', params: { when: 'hears() || lostSight()', abort: 'none' }, children: ['look'] },
    { id: 'look', type: 'sequence', children: ['takeLead', 'moveTo'] },
    { id: 'takeLead', type: 'takeLead', params: { into: { key: 'lead' } } },
    { id: 'moveTo', type: 'moveTo', params: { target: { key: 'lead' }, stopDistance: 3 } },
    { id: 'patrol', type: 'patrol', params: { waypoints: [{ key: 'here' }, { key: 'there' }] } },
  ],
}

const METRES_APART = 4
const BEAT = 24

/** Each walks between two points of a square of 24 m, on an open floor with one intruder. */
export function patrols(agents: number, sleep: boolean): Scene {
  const side = BEAT + METRES_APART * Math.sqrt(agents)
  const navMesh = navMeshFromPlan({ floor: { x: -1, y: -1, width: side + 2, height: side + 2 } })
  const floats = (): Float32Array => new Float32Array(agents + 2)
  const [position, health] = [{ x: floats(), y: floats() }, floats().fill(100)]
  const navigation = createNavigation({ navMesh, position })
  const world = createWorld({ navigation, perception: createPerception(navigation) })
  const system = createBehaviorSystem(world, { sleep, bind: { health } })
  const others = [createNavigationSystem(world), createPerceptionSystem(world)]
  const tree = compileTree(SENTRY, { nodes: { ...navigationLeaves, ...perceptionLeaves } })
  const random = createRandom(1)
  const intruder = addEntity(world)
  position.x[intruder] = position.y[intruder] = side / 2
  addComponent(world, intruder, world.perception.Visible)
  sharedKey(world, tree, 'intruder', 'entity').set(intruder)
  for (let count = 0; count < agents; count++) {
    const [eid, left, top] = [addEntity(world), random() * (side - BEAT), random() * (side - BEAT)]
    const [start, here, there] = [0, 1, 2].map(() => ({ x: left + random() * BEAT, y: top + random() * BEAT }))
    position.x[eid] = start.x
    position.y[eid] = start.y
    addNavigator(world, eid)
    addSenses(world, eid)
    addBehavior(world, eid, tree, { values: { here, there } })
  }
  return { world, think: () => system(world, DT), rest: () => others.forEach((other) => other(world, DT)) }
}
