import { addEntity, createWorld } from 'bitecs'
import { addBehavior, compileTree, createBehaviorSystem } from 'hordetree'
import { attachDebugger, connectEditor } from 'hordetree/debug'

const nap = { id: 'nap', type: 'wait', params: { seconds: 5 } }
const world = createWorld()
const behaviorSystem = createBehaviorSystem(world)
const sleeper = addEntity(world)
addBehavior(world, sleeper, compileTree({ version: 1, name: 'sleeper', root: 'nap', nodes: [nap] }))

let steps = 0
function runSystems(): void {
  behaviorSystem(world, 1 / 60)
  steps++
}
const draw = (view: { highlighted?: number }): void => console.log(steps, view)

const debug = attachDebugger(world)
const link = connectEditor(world, { handlesPause: true })

function onClick(eid: number): void {
  debug.trace(eid) // The editor follows.
}

function frame(): void {
  if (!debug.isPaused) runSystems()
  draw({ highlighted: debug.traced }) // It may have been picked in the editor.
}

frame() // 1 { highlighted: undefined }
onClick(sleeper)
debug.pause()
frame() // 1 { highlighted: 1 }
link.disconnect()
