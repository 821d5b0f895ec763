import { isRecord } from '../format/json.ts'
import { quote } from '../format/wording.ts'

/** The most that one tick of the system may do: a count of agents, which is deterministic, or milliseconds. */
export type TickBudget = { agents: number; ms?: undefined } | { ms: number; agents?: undefined }

/** A copy, so that later changes to the game's object cannot get past the check. */
export function checkedBudget(budget: TickBudget | undefined): TickBudget | undefined {
  if (budget === undefined) return undefined
  if (!isRecord(budget) || (budget.agents === undefined) === (budget.ms === undefined)) {
    throw new TypeError(`A budget must be either { agents } or { ms }, not ${quote(budget)}.`)
  }
  const { agents, ms } = budget
  if (agents === undefined) {
    if (Number.isFinite(ms) && ms > 0) return { ms }
    throw new RangeError(`A budget's "ms" must be a finite number above 0, not ${quote(ms)}.`)
  }
  if (Number.isSafeInteger(agents) && agents > 0) return { agents }
  throw new RangeError(`A budget's "agents" must be a whole number, 1 or more, not ${quote(agents)}.`)
}

const LARGEST_BATCH = 256

/** Doles out one tick's budget. Reading the clock costs as much as several agents, so time goes in batches. */
export class Allowance {
  /** Agents that may still tick before the budget is looked at again. */
  private left = 0
  private batch = 0
  private isTimed = false
  private batchBegan = NaN
  private deadline = NaN

  begin(budget: TickBudget | undefined): void {
    this.isTimed = budget?.ms !== undefined
    this.left = this.batch = Math.min(budget?.agents ?? (this.isTimed ? 1 : Infinity), 2 ** 30 - 1) | 0
    if (!this.isTimed) return
    this.batchBegan = performance.now()
    this.deadline = this.batchBegan + budget!.ms!
  }

  /** The next tree's agents may cost far more than the last one's, so batches start small again. */
  changeTree(): void {
    if (this.isTimed) this.left = this.batch = Math.min(this.left, 1)
  }

  /** Whether one more agent may tick. The first of a tick always may. */
  take(): boolean {
    if (this.left === 0 && !this.grantBatch()) return false
    this.left--
    return true
  }

  private grantBatch(): boolean {
    if (!this.isTimed) return false
    const now = performance.now()
    if (now >= this.deadline) return false
    const wouldFit = (Math.max(this.batch, 1) * (this.deadline - now)) / (now - this.batchBegan)
    this.left = this.batch = Math.max(1, Math.min(wouldFit / 2, this.batch * 2, LARGEST_BATCH)) | 0
    this.batchBegan = now
    return true
  }
}
