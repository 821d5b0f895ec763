// Prints the bytes that a steady tick allocates on a tree with every built-in node but `log`.
import {
  action,
  addBehavior,
  buildTree,
  compileTree,
  condition,
  createBehaviorSystem,
  RUNNING,
  sendGroupEvent,
  service,
  SUCCESS,
  type Tree,
} from 'hordetree/core'
import { recovery } from '../../examples/recovery.ts'
import { steadyGarbagePerCall } from './measure.ts'

const nodes = {
  recovery,
  work: action({
    params: { rate: { type: 'number' } },
    state: { done: 'f32' },
    start: (_world, _eid, _params, { state }) => void (state.done = 0),
    tick: (_world, _eid, { rate }, { state, dt }) => ((state.done += rate * dt) < 0.1 ? RUNNING : SUCCESS),
  }),
  isOver: condition({ params: { value: { type: 'number' } }, test: (_world, _eid, { value }) => value > 1.5 }),
  stir: service({
    params: { into: { type: 'number', write: true } },
    run: (_world, _eid, params, ctx) => void (params.into = ctx.random()),
  }),
}

const blackboard = {
  zeal: { type: 'f32' },
  heat: { type: 'f64', scope: 'group' },
  stage: { type: 'i32' },
  name: { type: 'string' },
  here: { type: 'vec3', default: [0.5, 1, 2] },
  home: { type: 'vec3' },
} as const

const document = buildTree({ name: 'everything', nodes, blackboard }, (make) => {
  const work = make.work({ rate: { key: 'zeal' } })
  const steady = make.work({ rate: 1.5 })
  const branches = [
    make.service({ run: 'stir(zeal)', seconds: 0.05 }, make.timeout({ seconds: 0.2 }, work)),
    make.randomSelector(
      { weights: [{ key: 'zeal' }, 0.5] },
      make.chance({ probability: 0.5 }, steady),
      make.wait({ seconds: 0, upTo: 0.1 }),
    ),
    make.shuffledSequence(
      make.set({ key: 'stage', value: '(stage + 1) % 3' }),
      make.set({ key: 'heat', value: 'abs(zeal - heat)' }),
    ),
    make.utilitySelector(
      { scores: ['zeal', 'clamp(distance(here, home) / 5, 0, 1)'], inertia: 0.1 },
      steady,
      make.invert(steady),
    ),
    make.switch(
      { key: 'stage', cases: [0, 1] },
      make.delay({ seconds: 0.05 }, steady),
      make.ifElse({ when: "name == 'x'" }, steady),
    ),
    make.memorySequence(
      make.throttle({ seconds: 0.3 }, make.check({ when: 'isOver(zeal * 3)' })),
      make.semaphore({ name: 'turn' }, steady),
    ),
    make.reactiveSelector(
      make.guard({ when: "event('ping')" }, steady),
      make.cooldown({ seconds: 0.1, after: 'end', name: 'rest' }, steady),
    ),
    make.selector(make.guard({ when: 'zeal > 0.8', abort: 'both' }, steady), make.waitForEvent({ name: 'ping' })),
    make.recovery(make.repeatUntilFailure(make.limit({ times: 3 }, steady)), make.retry({ attempts: 2 }, make.fail())),
  ]
  return make.parallel(...branches.map((branch) => make.repeat(make.forceSuccess(branch))))
})

const world = {}
const behaviorSystem = createBehaviorSystem(world)
const tree = compileTree(document, { nodes, backend: process.argv[2] as Tree['backend'] })
for (let agent = 0; agent < Number(process.argv[3]); agent++) addBehavior(world, agent, tree, { group: agent % 50 })

let ticks = 0
function tick(): void {
  sendGroupEvent(world, ticks++ % 50, 'ping')
  behaviorSystem(world, 1 / 60)
}

console.log(steadyGarbagePerCall(tick))
