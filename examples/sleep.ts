import { addEntity, createWorld } from 'bitecs'
import { action, addBehavior, compileTree, condition, createBehaviorSystem, RUNNING, SUCCESS, wake } from 'hordetree'

const Food = { level: new Float32Array(100) }
const orders = new Set<number>()

const isHungry = condition({
  test: (_world, eid) => Food.level[eid] < 10,
  canSleep: (_world, eid, _params, ctx) => ctx.wakeOnChange(Food.level, eid),
})

const eat = action({
  state: { doneAt: 'f64' },
  start: (_world, _eid, _params, ctx) => void (ctx.state.doneAt = ctx.now + 5),
  tick(_world, eid, _params, ctx) {
    if (ctx.now < ctx.state.doneAt) return RUNNING
    Food.level[eid] = 100
    return SUCCESS
  },
  canSleep: (_world, _eid, _params, ctx) => ctx.wakeAt(ctx.state.doneAt),
})

const awaitOrder = action({
  tick: (_world, eid) => (orders.delete(eid) ? SUCCESS : RUNNING),
  canSleep: () => true,
})

function giveOrder(eid: number): void {
  orders.add(eid)
  wake(world, eid) // nothing else would tell the engine
}

const nodes = [
  { id: 'day', type: 'ifElse', params: { when: 'isHungry()' }, children: ['eat', 'awaitOrder'] },
  { id: 'eat', type: 'eat' },
  { id: 'awaitOrder', type: 'awaitOrder' },
]
const tree = compileTree({ version: 1, name: 'guard', root: 'day', nodes }, { nodes: { isHungry, eat, awaitOrder } })
const world = createWorld()
const behaviorSystem = createBehaviorSystem(world)
const guard = addEntity(world)
addBehavior(world, guard, tree)

for (let frame = 0; frame < 600; frame++) behaviorSystem(world, 1 / 60)
giveOrder(guard)
behaviorSystem(world, 1 / 60)
console.log(`Food: ${Food.level[guard]}. Orders left: ${orders.size}`)
