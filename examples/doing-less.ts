import { addEntity, createWorld } from 'bitecs'
import {
  action,
  addBehavior,
  compileTree,
  createBehaviorSystem,
  createTierSystem,
  RUNNING,
  setTickBudget,
  setTickInterval,
} from 'hordetree'

let passes = 0
const think = action({ tick: () => (passes++, RUNNING) })
const thinker = { version: 1, name: 'thinker', root: 'think', nodes: [{ id: 'think', type: 'think' }] }
const tree = compileTree(thinker, { nodes: { think } })
const Position = { x: new Float32Array(200), y: new Float32Array(200) }
const world = createWorld()
const behaviorSystem = createBehaviorSystem(world)
const players = [addEntity(world)]
const boss = addEntity(world)
const dt = 1 / 60

function printPasses(label: string, frame = () => behaviorSystem(world, dt)): void {
  for (let count = 0; count < 60; count++) frame()
  passes = 0
  for (let count = 0; count < 60; count++) frame()
  console.log(`${label}: ${passes} passes a second`)
}

addBehavior(world, boss, tree, { interval: 4 }) // every fourth frame
printPasses('an interval of 4')
setTickInterval(world, boss, 1) // every frame again

// A hundred more, far from the player.
for (let count = 0; count < 100; count++) {
  const eid = addEntity(world)
  Position.x[eid] = 500
  addBehavior(world, eid, tree)
}

setTickBudget(world, { agents: 50 }) // or { ms: 2 }
printPasses('a budget of 50')
setTickBudget(world, undefined) // no limit

const tierSystem = createTierSystem(world, {
  position: Position, // { x, y } or { x, y, z }: arrays by entity id
  focus: () => players, // entity ids
  tiers: [{ within: 40, interval: 1 }, { within: 100, interval: 4 }, { interval: 12 }],
  exempt: (_world, eid) => eid === boss, // optional
})

function frame(): void {
  tierSystem(world)
  behaviorSystem(world, dt)
}

printPasses('tiers', frame)
tierSystem.enabled = false
printPasses('tiers turned off', frame)
