import { addEntity, createWorld } from 'bitecs'
import { addBehavior, createBehaviorSystem, createTierSystem } from 'hordetree'
import { treeOf } from './contestants/hordetree.ts'
import type { Contestant } from './workloads/workload.ts'

const SIDE = 400

/** Agents all over a square, and a player who walks in a circle, so that some are always changing tiers. */
export const tiered: Contestant = (workload) => {
  const { agents } = workload
  const scattered = (step: number): Float32Array =>
    Float32Array.from({ length: agents + 2 }, (_, eid) => (((eid * step) % 1) - 0.5) * SIDE)
  const position = { x: scattered(0.754877), y: scattered(0.56984) }
  const tree = treeOf(workload)
  const world = createWorld()
  const behaviorSystem = createBehaviorSystem(world)
  for (let agent = 0; agent < agents; agent++) addBehavior(world, addEntity(world), tree)
  const players = [addEntity(world)]
  const tierSystem = createTierSystem(world, {
    position,
    focus: () => players,
    tiers: [{ within: 40, interval: 1 }, { within: 100, interval: 4 }, { interval: 12 }],
  })
  let frame = 0
  return () => {
    const angle = frame++ / 500
    position.x[players[0]] = 50 * Math.cos(angle)
    position.y[players[0]] = 50 * Math.sin(angle)
    tierSystem(world)
    behaviorSystem(world, 1 / 60)
  }
}
