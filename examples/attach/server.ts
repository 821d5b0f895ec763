// A game with no screen. Run it, and then `npx hordetree edit examples/attach --attach`, both from the repository's root.
import { readFileSync } from 'node:fs'
import { addEntity, createWorld } from 'bitecs'
import { action, addBehavior, compileTree, createBehaviorSystem, parseTree, RUNNING, SUCCESS } from 'hordetree'
import { attachDebugger } from 'hordetree/debug'
import { listenForEditors } from 'hordetree/server'

const DT = 1 / 30

const dig = action({
  description: 'Swings a pick until it strikes ore.',
  tick: (_world, _eid, _params, ctx) => (ctx.random() < DT ? SUCCESS : RUNNING),
})
const file = process.argv[2] ?? 'examples/attach/miner.tree.json'
const miner = compileTree(parseTree(readFileSync(file, 'utf8'), { fileName: file }), { nodes: { dig } })

const editors = await listenForEditors()

/** Returns a function that closes the room. */
function openRoom(name: string, miners: number): () => void {
  const world = createWorld()
  const behaviorSystem = createBehaviorSystem(world)
  for (let count = 0; count < miners; count++) addBehavior(world, addEntity(world), miner)

  const link = editors.add(world, { name })
  const timer = setInterval(() => {
    if (!attachDebugger(world).isPaused) behaviorSystem(world, DT) // and the game's other systems
  }, DT * 1000)
  return () => {
    clearInterval(timer)
    link.disconnect()
  }
}

const closers = [openRoom('North mine', 500), openRoom('South mine', 40)]
// With the rooms' timers gone, nothing keeps the process alive.
process.once('SIGINT', () => closers.forEach((close) => close()))
console.log('Two mines are at work. To look into them: npx hordetree edit examples/attach --attach')
