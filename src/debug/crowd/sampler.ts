import { mix } from '../../engine/base/index.ts'
import { Stopwatch } from './stopwatch.ts'

// Times are in milliseconds, and shares are of the tick.

/** Plenty with a fine timer. */
const LEAST_SHARE = 0.015
/** A coarse timer needs all the timings that it can get: this share, less about what counting costs each agent. */
const COARSE_SHARE = 0.15
const COUNTING_TIME = 5e-6
/** Or else a cheap tree's first figures would take minutes. It is 0.3% of a frame at 60 Hz. */
const LEAST_COARSE_TIME = 0.05
const COARSE_RESOLUTION = 0.001
/** A few agents tick in next to no time, but should get their figures too. */
const LEAST_TIME = 0.002

/** Picks the stretches of agents whose leaves are timed, as many as fit into a small share of the tick. */
export class Sampler {
  readonly stopwatch = new Stopwatch()
  private probability = 0
  private draws = 0
  private agents = 0
  private tickBegan = 0.5
  private sampleBegan = 0.5
  private usualTick = 0
  // Both fade, and begin with a guess.
  private sampledTime = 0.1
  private sampledAgents = 200

  beginTick(): void {
    this.agents = 0
    this.tickBegan = performance.now()
  }

  endTick(): void {
    const { agents } = this
    const tick = (this.usualTick += (performance.now() - this.tickBegan - this.usualTick) / 32)
    const time =
      this.stopwatch.resolution > COARSE_RESOLUTION
        ? Math.max(LEAST_COARSE_TIME, COARSE_SHARE * tick - COUNTING_TIME * agents)
        : Math.max(LEAST_TIME, LEAST_SHARE * tick)
    if (agents > 0) this.probability = (time * this.sampledAgents) / this.sampledTime / agents
  }

  /** Asked of each stretch. Not by `Math.random`, which a game may have replaced with a seeded one. */
  isDue(agents: number): boolean {
    this.agents += agents
    this.draws = (this.draws + 1) & 0xfffffff
    return (mix(this.draws) >>> 8) / 2 ** 24 < this.probability
  }

  beginSample(): void {
    this.sampleBegan = performance.now()
  }

  endSample(agents: number): void {
    // Bounded, so that one hiccup cannot end the sampling for minutes.
    const time = Math.min(
      performance.now() - this.sampleBegan,
      Math.max(this.sampledTime, 2 * this.stopwatch.resolution),
    )
    this.sampledTime = this.sampledTime * (15 / 16) + time + COUNTING_TIME * agents
    this.sampledAgents = this.sampledAgents * (15 / 16) + agents
  }
}
