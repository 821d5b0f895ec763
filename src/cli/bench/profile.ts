import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import { generatedBackend } from '../../engine/live/index.ts'
import type { Horde } from './horde.ts'
import { BETWEEN_STEPS, stepProbe } from './step-probe.ts'

export interface NodeCost {
  id: string
  type: string
  tree: string
  /** Of the time spent in all nodes, without that of its children. */
  share: number
  /** How often an agent reaches it in a tick, on average. */
  visitsPerTick: number
  /** It may be so without visits, if all its agents sleep. */
  isReached: boolean
}

const sharedArray = (length: number): Int32Array => new Int32Array(new SharedArrayBuffer(4 * length))

/**
 * The nodes that have code of their own, costliest first. Another thread samples them, since reading a clock takes
 * longer than most nodes do.
 */
export async function profile(horde: Horde, ticks: number): Promise<NodeCost[]> {
  const { tables } = horde.pool
  const { node: nodeOfStep } = tables.steps
  const current = sharedArray(1).fill(BETWEEN_STEPS)
  const samples = sharedArray(nodeOfStep.length)
  const visits = new Float64Array(nodeOfStep.length)
  horde.pool.switchBackend(generatedBackend(tables, stepProbe(current, visits)))
  horde.pool.sleepers.wakeAll()
  await horde.run(ticks)
  const earlier = visits.slice()

  const sampler = new Worker(new URL('sampler.js', import.meta.url), { workerData: { current, samples } })
  let passes = 0
  try {
    await once(sampler, 'message')
    visits.fill(0)
    for (const { agents } of await horde.run(ticks)) passes += agents
  } finally {
    await sampler.terminate()
  }

  const total = samples.reduce((sum, count) => sum + count, 0)
  const costs = new Map<number, NodeCost>()
  for (const [step, node] of nodeOfStep.entries()) {
    const { id, type, tree } = tables.nodes.info[node]
    const cost = costs.get(node) ?? { id, type, tree, share: 0, visitsPerTick: 0, isReached: false }
    cost.share += samples[step] / (total || 1)
    cost.visitsPerTick = Math.max(cost.visitsPerTick, visits[step] / passes)
    cost.isReached ||= earlier[step] + visits[step] > 0
    costs.set(node, cost)
  }
  return [...costs.values()].sort((a, b) => b.share - a.share || b.visitsPerTick - a.visitsPerTick)
}
