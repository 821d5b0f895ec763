import { createWorld } from 'bitecs'
import { action, compileTree, createBehaviorSystem, entityState, RUNNING } from 'hordetree'
import {
  buildNavMesh,
  createNavigation,
  createNavigationSystem,
  createPerception,
  createPerceptionSystem,
  navigationLeaves,
  perceptionLeaves,
} from 'hordetree/recast'
import { documentOf, node } from './trees.ts'

/** The game that wrote the saves in test/data/frozen, before anything has happened in it. Its tree must stay as it is. */
export async function frozenScene() {
  const log = []
  const hum = action({
    state: { beats: 'i32' },
    start: (_, eid) => void log.push(`start ${eid}`),
    tick: (_, eid, _params, ctx) => (log.push(`beat ${++ctx.state.beats} of ${eid} at ${ctx.now}`), RUNNING),
    stop: (_, eid) => void log.push(`stop ${eid}`),
  })
  const blackboard = {
    foe: { type: 'entity' },
    name: { type: 'string' },
    mood: { type: 'enum', values: ['calm', 'angry'] },
    rally: { type: 'vec2', scope: 'group' },
    alarm: { type: 'bool', scope: 'shared' },
  }
  const hunt = node(
    'parallel',
    node('succeed'),
    node('timeout', { seconds: 2 }, 'hum'),
    node('chase', { target: { key: 'foe' } }),
  )
  const root = node(
    'selector',
    node('cooldown', { seconds: 60, after: 'start', name: 'hunt' }, node('semaphore', { name: 'turn' }, hunt)),
    node(
      'memorySequence',
      node('wait', { seconds: 0.25 }),
      node('waitForEvent', { name: 'go' }),
      node('subtree', { tree: 'rest' }),
    ),
  )
  const subtrees = [documentOf(node('limit', { times: 1 }, 'hum'), { name: 'rest' })]
  const tree = compileTree(documentOf(root, { name: 'hunter', blackboard }), {
    nodes: { ...navigationLeaves, ...perceptionLeaves, hum },
    subtrees,
  })
  const navMesh = await buildNavMesh({ floor: { x: 0, y: 0, width: 30, height: 20 } })
  const position = { x: new Float32Array(8), y: new Float32Array(8) }
  const navigation = createNavigation({ navMesh, position })
  const world = createWorld({ navigation, perception: createPerception(navigation) })
  const systems = [createPerceptionSystem(world), createBehaviorSystem(world), createNavigationSystem(world)]
  return {
    world,
    tree,
    log,
    position,
    include: { entities: entityState(), position, navigation, perception: world.perception },
    step: () => systems.forEach((system) => system(world, 0.25)),
  }
}
