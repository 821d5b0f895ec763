import { addEntity, createWorld, removeEntity } from 'bitecs'
import { addBehavior, createBehaviorSystem } from 'hordetree'
import type { Scene } from './entries.ts'
import { hordetree, treeOf } from './contestants/hordetree.ts'
import { branching, moodColumns } from './workloads/branching.ts'
import { checksumOf, type Workload } from './workloads/workload.ts'

const TREES = 20
const WAVES = 20

const hash = (value: number): number => Math.imul(Math.imul(value, 0x9e3779b1) >>> 7, 0x2c1b3c6d) >>> 8
const kindOf = (agent: number): number => hash(agent) % TREES

/** From 16 to 75 nodes, no two alike. */
const workloads = (agents: number, columns?: Int32Array[]): Workload[] =>
  Array.from({ length: TREES }, (_, kind) => branching(agents, [2 + (kind % 3), 2 + (kind % 4)], kind, columns))

/** Each tree alone in a world with all the agents. Its share of them counts for the checksum. */
export function apart(agents: number): Scene {
  const all = workloads(agents)
  return {
    ticks: all.map(hordetree('generated')),
    checksum: () => all.reduce((sum, each, kind) => sum + checksumOf(each, (agent) => kindOf(agent) === kind), 0) >>> 0,
  }
}

/** All trees in one world, after half of its agents have been replaced many times over, which scatters ids over slots. */
export function mixed(agents: number): Scene {
  const all = workloads(agents, moodColumns(agents))
  const trees = all.map((workload) => treeOf(workload))
  const world = createWorld()
  const behaviorSystem = createBehaviorSystem(world)
  function spawn(): number {
    const eid = addEntity(world)
    addBehavior(world, eid, trees[kindOf(eid)])
    return eid
  }
  const ids = Array.from({ length: agents }, spawn)
  for (let wave = 1; wave <= WAVES; wave++) {
    const lot = (eid: number): number => hash(eid + wave * agents)
    const doomed = ids.sort((a, b) => lot(a) - lot(b)).slice(0, agents >> 1)
    for (const eid of doomed) removeEntity(world, eid)
    doomed.forEach(spawn)
  }
  return { ticks: [() => behaviorSystem(world, 1 / 60)], checksum: () => checksumOf(all[0]) }
}
