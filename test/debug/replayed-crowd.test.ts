import { addEntity, createWorld } from 'bitecs'
import { addBehavior, compileTree, createBehaviorSystem, entityState } from 'hordetree'
import { attachDebugger, createRecorder } from 'hordetree/debug'
import { expect, test } from 'vitest'

const sentry = (limit) => ({
  version: 1,
  name: 'sentry',
  root: 'decide',
  blackboard: { alarm: { type: 'f32' } },
  nodes: [
    { id: 'decide', type: 'reactiveSelector', children: ['alarmed', 'stand'] },
    { id: 'alarmed', type: 'guard', params: { when: `alarm > ${limit}` }, children: ['fight'] },
    { id: 'fight', type: 'wait', params: { seconds: 1000 } },
    { id: 'stand', type: 'wait', params: { seconds: 1000 } },
  ],
})
const FIGHT = { tree: 'sentry', node: 'fight' }

/** In 200 ticks of 1/8 s, the first always stands, the second fights from tick 101, and the third keeps flipping. */
function record() {
  const world = createWorld()
  const Alarm = new Float32Array(4)
  const system = createBehaviorSystem(world, { bind: { alarm: Alarm } })
  const tree = compileTree(sentry(0))
  for (let nth = 0; nth < 3; nth++) addBehavior(world, addEntity(world), tree)
  const debug = attachDebugger(world)
  debug.watchCrowd(true)
  const recorder = createRecorder(world, {
    include: { entities: entityState(), Alarm },
    step(dt, tick) {
      Alarm.set([0, 0, Number(tick > 100), tick % 2])
      system(world, dt)
    },
  })
  for (let tick = 1; tick <= 200; tick++) recorder.step(1 / 8, tick)
  return { debug, recorder, suspects: () => [debug.stuck({ seconds: 1 }), debug.flipping()] }
}

test.each([
  ['a visit to the past', (recorder) => [10, 150, 200].forEach((tick) => recorder.seek(tick))],
  ['a comparison', (recorder) => recorder.compare(sentry(5))],
  ['a search', (recorder) => recorder.findEntry(1, FIGHT)],
])('%s leaves who is stuck and who flips as it was', (_, replay) => {
  const { recorder, suspects } = record()
  const before = suspects()
  expect(before.map(({ length }) => length)).toEqual([2, 1])
  replay(recorder)
  expect(suspects()).toEqual(before)
})

test('a time in the past does not count from an earlier tick that was visited', () => {
  const { debug, recorder } = record()
  recorder.seek(10)
  recorder.seek(181)
  expect(debug.agentsIn(FIGHT).agents[0]).toMatchObject({ entity: 2, seconds: 10 })
  expect(debug.why(2, FIGHT).summary).toContain('has been for at least 10')
})
