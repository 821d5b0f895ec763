// Prints what the `costs` suite reports, given a number of agents. It needs --expose-gc.
import { addEntity, createWorld, removeEntity } from 'bitecs'
import { addBehavior, compileTree, createBehaviorSystem, setTickInterval } from 'hordetree'
import { runtimeOf } from '../../src/engine/runtime/index.ts'
import { median } from '../statistics.ts'
import { millisecondsOf } from '../stopwatch.ts'
import { documentOf, nodesOf, treeOf } from './contestants/hordetree.ts'
import { huge, large } from './workloads/branching.ts'
import { small } from './workloads/small.ts'
import type { Workload } from './workloads/workload.ts'

const REPEATS = 9
const agents = Number(process.argv[2])
const tree = treeOf(small(agents))

const typical = (measure: () => number): number => median(Array.from({ length: REPEATS }, measure))

function compileTime(workload: Workload): number {
  const [document, nodes] = [documentOf(workload.shape), nodesOf(workload)]
  return typical(() =>
    millisecondsOf(() => {
      // The source is evaluated on the first tick, so that counts too.
      const world = createWorld()
      const behaviorSystem = createBehaviorSystem(world)
      addBehavior(world, addEntity(world), compileTree(document, { nodes }))
      behaviorSystem(world, 0)
    }),
  )
}

function populate(hasTrees: boolean): object {
  const world = createWorld()
  if (hasTrees) createBehaviorSystem(world)
  for (let count = 0; count < agents; count++) {
    const eid = addEntity(world)
    if (hasTrees) addBehavior(world, eid, tree)
  }
  return world
}

const spawnTime = (hasTrees: boolean): number =>
  (typical(() => millisecondsOf(() => populate(hasTrees))) * 1e3) / agents

function removalTime(hasTrees: boolean): number {
  const milliseconds = typical(() => {
    const world = populate(hasTrees)
    return millisecondsOf(() => {
      for (let eid = 1; eid <= agents; eid++) removeEntity(world, eid)
    })
  })
  return (milliseconds * 1e3) / agents
}

function heldBytes(): number {
  // Twice, since buffers are freed in the background after the first.
  gc!()
  gc!()
  const { heapUsed, arrayBuffers } = process.memoryUsage()
  return heapUsed + arrayBuffers
}

function bytesPerAgent(hasTrees: boolean): number {
  const before = heldBytes()
  const worlds = Array.from({ length: REPEATS }, () => populate(hasTrees))
  return (heldBytes() - before) / worlds.length / agents
}

const world = populate(true)
const [{ pool }] = runtimeOf(world).roster.order
const { bytesPerSlot } = pool
setTickInterval(world, 1, 2)

console.log(
  JSON.stringify({
    'Compile 11 nodes, ms': compileTime(small(1)),
    'Compile 120 nodes, ms': compileTime(large(1)),
    'Compile 1,936 nodes, ms': compileTime(huge(1)),
    'Spawn an agent, µs': spawnTime(true),
    'Spawn a bare bitECS entity, µs': spawnTime(false),
    'Remove an agent, µs': removalTime(true),
    'Remove a bare bitECS entity, µs': removalTime(false),
    'Columns for each slot, B': bytesPerSlot,
    'The same once intervals or a budget are used, B': pool.bytesPerSlot,
    'Spare capacity for each agent, B': (bytesPerSlot * (pool.capacity - agents)) / agents,
    'All memory for each agent, B': bytesPerAgent(true),
    'Of which a bare bitECS entity, B': bytesPerAgent(false),
  }),
)
