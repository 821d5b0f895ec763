import { addEntity, createWorld } from 'bitecs'
import { action, addBehavior, compileTree, createBehaviorSystem, entityState, RUNNING, type Document } from 'hordetree'
import { createRecorder } from 'hordetree/debug'

const guardWho = (when: string): Document => ({
  version: 1,
  name: 'guard',
  root: 'decide',
  blackboard: { health: { type: 'f32' } },
  nodes: [
    { id: 'decide', type: 'reactiveSelector', children: ['hurt', 'fight'] },
    { id: 'hurt', type: 'guard', params: { when }, children: ['flee'] },
    { id: 'flee', type: 'flee' },
    { id: 'fight', type: 'fight' },
  ],
})
const nodes = { flee: action({ tick: () => RUNNING }), fight: action({ tick: () => RUNNING }) }

const Health = new Float32Array(10).fill(100)
const world = createWorld()
const behaviorSystem = createBehaviorSystem(world, { bind: { health: Health } })
const guard = addEntity(world)
addBehavior(world, guard, compileTree(guardWho('health < 20'), { nodes }))

const recorder = createRecorder(world, {
  include: { entities: entityState(), Health },
  seconds: 60,
  step(dt, input: { isHitting: boolean }) {
    if (input.isHitting) Health[guard] -= 10
    behaviorSystem(world, dt)
  },
})
for (let frame = 1; frame <= 600; frame++) recorder.step(1 / 60, { isHitting: frame % 60 === 0 })

recorder.seek(200)
console.log(Health[guard]) // 70
console.log(recorder.compare(guardWho('health < 50'))?.summary)
