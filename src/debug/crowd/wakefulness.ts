import { Flag, FLAGS_COLUMN } from '../../engine/program/index.ts'
import type { Pool } from '../../engine/runtime/index.ts'

export interface Wakefulness {
  awake: number
  /** By node: how many cannot sleep, and it is the first reason in their pass. The others who are awake will soon sleep. */
  keptAwake: Int32Array
}

function canSleep({ rounds }: Pool, slot: number): boolean {
  try {
    return rounds.rehearsal.changesNothing(slot)
  } catch {
    // A tick reports it.
    return false
  }
}

/** For use between ticks. Those who are paused or have finished count as neither asleep nor awake. */
export function wakefulnessOf(pool: Pool): Wakefulness {
  const { nodes, steps } = pool.tables
  const found = { awake: 0, keptAwake: new Int32Array(nodes.info.length) }
  for (let slot = 0; slot < pool.count; slot++) {
    if (pool.sleepers.has(slot) || pool.cells[FLAGS_COLUMN].data[slot] & Flag.Idle) continue
    found.awake++
    if (!canSleep(pool, slot)) found.keptAwake[steps.node[pool.rounds.rehearsal.culprit]]++
  }
  return found
}
