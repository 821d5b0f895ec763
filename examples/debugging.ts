import { addEntity, createWorld } from 'bitecs'
import { action, addBehavior, compileTree, createBehaviorSystem, RUNNING, SUCCESS } from 'hordetree'
import { attachDebugger, renderTree } from 'hordetree/debug'

const tree = compileTree(
  {
    version: 1,
    name: 'soldier',
    root: 'decide',
    blackboard: { supplies: { type: 'i32' } },
    nodes: [
      { id: 'decide', type: 'reactiveSelector', children: ['supplied', 'march'] },
      { id: 'supplied', type: 'guard', params: { when: 'supplies > 0' }, children: ['fight'] },
      { id: 'fight', type: 'fight' },
      { id: 'march', type: 'march' },
    ],
  },
  {
    nodes: {
      fight: action({ tick: (_world, _eid, _params, ctx) => (ctx.random() < 0.1 ? SUCCESS : RUNNING) }),
      march: action({ tick: () => RUNNING }),
    },
  },
)
const world = createWorld()
const behaviorSystem = createBehaviorSystem(world)
for (let count = 0; count < 10_000; count++)
  addBehavior(world, addEntity(world), tree, { values: { supplies: count % 100 < 3 ? 0 : 5 } })

const debug = attachDebugger(world)
debug.watchCrowd(true)
for (let tick = 0; tick < 200; tick++) behaviorSystem(world, 0.1)

const [group] = debug.stuck({ seconds: 15 })
console.log(`${group.total} are stuck in ${group.node}`)
console.log(debug.why(group.agents[0].entity, { tree: 'soldier', node: 'fight' }).summary)
console.log(renderTree(tree, { crowd: debug.crowd() }))
