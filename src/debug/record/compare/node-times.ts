import type { Runtime } from '../../../engine/runtime/index.ts'
import { countAgents } from '../../crowd/census.ts'
import { nameOfRef } from '../../node-ref.ts'
import { shapeOf, type Shape } from '../../shape.ts'
import type { NodeTime } from '../difference.ts'

export type Side = 'recorded' | 'edited'

/** Sums of floats in different orders differ by this much of their size. */
const TOLERANCE = 1e-9

/** Adds up how long all agents together are in each node, in both runs. */
export class NodeTimes {
  private readonly sums: Record<Side, Map<Shape, Float64Array>> = { recorded: new Map(), edited: new Map() }

  /** After a frame of that length. */
  add(side: Side, { roster }: Runtime, dt: number): void {
    for (const { pool } of roster.order) {
      const shape = shapeOf(pool.compiled)
      const sums = this.sums[side].get(shape) ?? new Float64Array(shape.refs.length)
      this.sums[side].set(shape, sums)
      countAgents({ pool, shape }).forEach((agents, node) => (sums[node] += agents * dt))
    }
  }

  changes(): NodeTime[] {
    const times = new Map<string, NodeTime>()
    for (const side of ['recorded', 'edited'] as const) {
      for (const [{ refs }, sums] of this.sums[side]) {
        for (const [node, ref] of refs.entries()) {
          const time = times.get(nameOfRef(ref)) ?? { ...ref, recorded: 0, edited: 0 }
          time[side] += sums[node]
          times.set(nameOfRef(ref), time)
        }
      }
    }
    const changeOf = ({ recorded, edited }: NodeTime): number => Math.abs(edited - recorded)
    const changed = [...times.values()].filter((time) => changeOf(time) > TOLERANCE * time.recorded)
    return changed.sort((a, b) => changeOf(b) - changeOf(a))
  }
}
