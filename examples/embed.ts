import { addEntity, createWorld } from 'bitecs'
import { action, addBehavior, compileTree, createBehaviorSystem, RUNNING, SUCCESS } from 'hordetree'

const Gap = new Float32Array(1000).fill(3) // one of your components: metres to the player
const chase = action({
  tick(_world, eid, _params, { dt }) {
    Gap[eid] -= dt
    console.log(`The wolf is ${Gap[eid]} m away`)
    return RUNNING
  },
})
const bite = action({ start: () => console.log('It bites!'), tick: () => SUCCESS })

// Usually a .tree.json file, made in the editor.
const wolf = {
  version: 1,
  name: 'wolf',
  root: 'hunt',
  blackboard: { gap: { type: 'f32' } },
  nodes: [
    { id: 'hunt', type: 'ifElse', params: { when: 'gap > 1' }, children: ['run', 'attack'] },
    { id: 'run', type: 'chase' },
    { id: 'attack', type: 'bite' },
  ],
}

const world = createWorld()
const behaviorSystem = createBehaviorSystem(world, { bind: { gap: Gap } })
addBehavior(world, addEntity(world), compileTree(wolf, { nodes: { chase, bite } }))
for (let frame = 0; frame < 5; frame++) behaviorSystem(world, 0.5) // your game loop, with dt in seconds
