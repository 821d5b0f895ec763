import { isRecord } from '../../base/json.ts'
import { checkFields } from '../../base/options.ts'
import { quote } from '../../base/wording.ts'
import { LARGEST_BATCH } from '../environment.ts'

/** A limit on one tick of the system: a number of agents, which is deterministic, or milliseconds. */
export type TickBudget = { agents: number; ms?: undefined } | { ms: number; agents?: undefined }

/** A copy, so that later changes to the game's object cannot get past the check. */
export function checkedBudget(budget: TickBudget | undefined): TickBudget | undefined {
  if (budget === undefined) return undefined
  if (!isRecord(budget) || (budget.agents === undefined) === (budget.ms === undefined)) {
    throw new TypeError(`A budget must be either { agents } or { ms }, not ${quote(budget)}.`)
  }
  checkFields('A budget', budget, ['agents', 'ms'])
  const { agents, ms } = budget
  if (agents === undefined) {
    if (Number.isFinite(ms) && ms > 0) return { ms }
    throw new RangeError(`A budget's "ms" must be a finite number above 0, not ${quote(ms)}.`)
  }
  if (Number.isSafeInteger(agents) && agents > 0) return { agents }
  throw new RangeError(`A budget's "agents" must be a whole number, 1 or more, not ${quote(agents)}.`)
}

/** Hands out one tick's budget in batches, since reading the clock costs as much as ticking several agents. */
export class Allowance {
  private agentsLeft = Infinity
  private isTimed = false
  /** How many agents the latest batch held. */
  private latest = 0
  private isUntouched = true
  private batchBegan = NaN
  private deadline = NaN

  begin(budget: TickBudget | undefined): void {
    this.agentsLeft = budget?.agents ?? Infinity
    this.isTimed = budget?.ms !== undefined
    this.isUntouched = true
    if (this.isTimed) this.deadline = (this.batchBegan = performance.now()) + budget!.ms!
  }

  /** The next tree's agents may cost far more than the last one's, so batches start small again. */
  changeTree(): void {
    this.latest = 0
  }

  /** The most agents that the next batch may hold. It is 0 once the budget is spent, but never before one has ticked. */
  grant(): number {
    if (!this.isTimed) return Math.min(this.agentsLeft, LARGEST_BATCH) | 0
    if (this.isUntouched) return 1
    const now = performance.now()
    if (now >= this.deadline) return 0
    const wouldFit = (this.latest * (this.deadline - now)) / (now - this.batchBegan)
    this.batchBegan = now
    return Math.min(wouldFit / 2, this.latest * 2, LARGEST_BATCH) | 0 || 1
  }

  spend(agents: number): void {
    this.agentsLeft -= agents
    this.latest = agents
    if (agents > 0) this.isUntouched = false
  }
}
