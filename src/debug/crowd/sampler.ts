import { mix } from '../../engine/runtime/random.ts'
import { Stopwatch } from './stopwatch.ts'

// A timed agent costs about half a microsecond more, so this keeps timing to a few hundredths of the tick.
const AGENTS_PER_MILLISECOND = 80
const FEWEST_AGENTS = 8
const MOST_AGENTS = 256

/** Picks the stretches of agents whose leaves are timed. Times are in milliseconds. */
export class Sampler {
  readonly stopwatch = new Stopwatch()
  /** The share of agents that are timed. */
  private share = 0
  private tickBegan = 0
  private usualTick = 0
  private agents = 0
  private draws = 0

  beginTick(): void {
    this.agents = 0
    this.tickBegan = performance.now()
  }

  endTick(): void {
    this.usualTick += (performance.now() - this.tickBegan - this.usualTick) / 32
    const wanted = Math.min(MOST_AGENTS, Math.max(FEWEST_AGENTS, this.usualTick * AGENTS_PER_MILLISECOND))
    if (this.agents > 0) this.share = wanted / this.agents
  }

  /** Asked of each stretch. Not by `Math.random`, which a game may have replaced with a seeded one. */
  isDue(agents: number): boolean {
    this.agents += agents
    this.draws = (this.draws + 1) & 0xfffffff
    return (mix(this.draws) >>> 8) / 2 ** 24 < this.share
  }
}
