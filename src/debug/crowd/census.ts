import { nameOfRef } from '../node-ref.ts'
import type { CrowdReport, NodeCrowd } from '../reports.ts'
import type { PoolWatch } from '../watch/pool-watch.ts'
import { wakefulnessOf } from './wakefulness.ts'

/** By the first use of each node, so an agent that is in two uses of a subtree counts once. */
export function countAgents({ pool, shape }: Pick<PoolWatch, 'pool' | 'shape'>): Int32Array {
  const agents = new Int32Array(shape.refs.length)
  const lastSlot = new Int32Array(shape.refs.length).fill(-1)
  let slot = 0
  function count(node: number): void {
    const first = shape.firstUse[node]
    if (lastSlot[first] !== slot) agents[first]++
    lastSlot[first] = slot
  }
  for (; slot < pool.count; slot++) shape.visitRunning(pool, slot, count)
  return agents
}

export function census(watches: readonly PoolWatch[]): CrowdReport {
  const trees = new Map<string, CrowdReport['trees'][number]>()
  const nodes = new Map<string, { row: NodeCrowd; timedUses: number }>()
  for (const watch of watches) {
    const { pool, shape, tally, costs } = watch
    const { name } = pool.tables
    const { agents = 0, awake = 0, subtrees = [] } = trees.get(name) ?? {}
    const used = [...pool.compiled.sources.keys()].filter((each) => each !== name)
    const wakefulness = wakefulnessOf(pool)
    trees.set(name, {
      name,
      agents: agents + pool.count,
      awake: awake + wakefulness.awake,
      subtrees: [...new Set([...subtrees, ...used])],
    })

    const counts = countAgents(watch)
    for (const [node, ref] of shape.refs.entries()) {
      const name = nameOfRef(ref)
      const sums = nodes.get(name) ?? { row: { ...ref, agents: 0, keepsAwake: 0, entriesPerSecond: 0 }, timedUses: 0 }
      nodes.set(name, sums)
      const { row } = sums
      row.agents += counts[node]
      row.keepsAwake += wakefulness.keptAwake[node]
      row.entriesPerSecond += tally?.entriesPerSecond(node) ?? 0
      const nanoseconds = costs?.nanosecondsOf(node)
      if (nanoseconds !== undefined)
        row.nanoseconds = ((row.nanoseconds ?? 0) * sums.timedUses + nanoseconds) / ++sums.timedUses
    }
  }
  return { trees: [...trees.values()], nodes: Array.from(nodes.values(), ({ row }) => row) }
}
