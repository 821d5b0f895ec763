import { NO_ENTITY } from '../base/value-types.ts'
import type { Variable } from '../program/columns.ts'
import { takeClaim, type Claimant } from '../program/claim-calls.ts'
import { StepOp } from '../program/flow.ts'
import { withRoomFor } from './blackboard/entities.ts'
import type { Pool } from './pool.ts'

/**
 * How many agents are inside the semaphores of one name, for each target. It is derived from their columns, so it is
 * not state.
 */
export class ClaimCounts {
  /**
   * By entity. A count holds only for the generation beside it, so that a new entity with a dead target's id begins at
   * 0.
   */
  counts: Int32Array = new Int32Array(0)
  generations: Int32Array = new Int32Array(0)

  of(target: number, generation: number): number {
    return target < this.counts.length && this.generations[target] === generation ? this.counts[target] : 0
  }

  add(target: number, generation: number, change: number): void {
    const count = this.of(target, generation) + change
    ;(this.counts = withRoomFor(this.counts, target))[target] = count
    ;(this.generations = withRoomFor(this.generations, target))[target] = generation
  }
}

/** One semaphore with a target. `column` holds the target that it was entered for, and the next one its generation. */
interface Site {
  counts: ClaimCounts
  column: number
  lane: number
  step: number
}

/** The current agent's places in semaphores that have a target. */
export class Claims implements Claimant {
  private readonly sites: Site[] = []

  constructor(private readonly pool: Pool) {
    const { calls, steps } = pool.tables
    for (const { definition, params, node } of calls) {
      if (definition !== takeClaim) continue
      const step = steps.op.findIndex((op, each) => op === StepOp.Ensure && steps.node[each] === node)
      const { column } = params.claimed as Variable
      this.sites.push({ counts: this.countsFor(params.name as string), column, lane: steps.lane[step], step })
    }
  }

  countsFor(name: string): ClaimCounts {
    const { claimCounts } = this.pool.environment
    if (!claimCounts.has(name)) claimCounts.set(name, new ClaimCounts())
    return claimCounts.get(name)!
  }

  inside(name: string, target: number): number {
    return this.countsFor(name).of(target, this.pool.environment.generations.of(target))
  }

  hasRoom(name: string, target: number, permits: number): boolean {
    return this.inside(name, target) < permits || this.firstSiteFor(this.countsFor(name), target) >= 0
  }

  /** An agent counts once for a target, or its claim in a running branch would keep it out of a better branch. */
  count(name: string, target: number, change: number): void {
    const counts = this.countsFor(name)
    if (this.firstSiteFor(counts, target) < 0) counts.add(target, this.pool.environment.generations.of(target), change)
  }

  /**
   * Adds the pool's agents to the counts, which must have been cleared. A new revision may add, remove or rename
   * semaphores.
   */
  recount(): void {
    const { pool, sites } = this
    for (let slot = 0; sites.length > 0 && slot < pool.count; slot++) {
      pool.turnTo(slot)
      for (let index = 0; index < sites.length; index++) {
        const { counts, column, lane, step } = sites[index]
        if (pool.startedIn(lane) !== step) pool.cells[column].value = NO_ENTITY
        const target = this.targetAt(column)
        if (target !== NO_ENTITY && this.firstSiteFor(counts, target) === index)
          counts.add(target, pool.cells[column + 1].value, 1)
      }
    }
  }

  private targetAt(column: number): number {
    const { cells, environment } = this.pool
    return environment.generations.resolve(cells[column].value, cells[column + 1].value)
  }

  private firstSiteFor(counts: ClaimCounts, target: number): number {
    const { sites } = this
    for (let index = 0; index < sites.length; index++)
      if (sites[index].counts === counts && this.targetAt(sites[index].column) === target) return index
    return -1
  }
}
