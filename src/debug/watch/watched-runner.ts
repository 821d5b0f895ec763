import { generatedBackend } from '../../engine/live/index.ts'
import type { Runner } from '../../engine/runtime/index.ts'
import type { Status } from '../../engine/base/index.ts'
import { tallyProbe } from '../crowd/tally-probe.ts'
import { ObservingInterpreter } from './observing-interpreter.ts'
import type { PoolWatch } from './pool-watch.ts'

/** Hands the few agents that are looked at to the observing interpreter, and all others to fast code, in their order. */
export class WatchedRunner implements Runner {
  readonly observing: ObservingInterpreter
  private readonly fast: Runner
  private active: Runner
  /** The arrays that its generated code holds as constants. */
  private readonly since: Float64Array | undefined
  private readonly halted: Int32Array | undefined

  constructor(private readonly watch: PoolWatch) {
    const { pool, tally } = watch
    const { start, evaluates, tables } = pool.compiled
    this.active = this.observing = new ObservingInterpreter(watch)
    this.since = tally?.since
    this.halted = tally?.flips.halted
    if (!tally) this.fast = start(pool)
    // Code that counts would have to be evaluated, and a page's policy may forbid even the attempt.
    else this.fast = evaluates ? generatedBackend(tables, tallyProbe(tally))(pool) : this.observing
  }

  get isStale(): boolean {
    const { tally } = this.watch
    return this.since !== tally?.since || this.halted !== tally?.flips.halted
  }

  tickAgents(first: number, end: number): void {
    this.tick(false, first, end)
  }

  tickBatch(first: number, end: number): void {
    this.tick(true, first, end)
  }

  tickLane(lane: number): Status {
    return this.active.tickLane(lane)
  }

  private tick(isBatch: boolean, first: number, end: number): void {
    const { watch, observing, fast } = this
    if (watch.costs?.sampler.isDue(end - first)) return this.sample(isBatch, first, end)
    if (watch.observesAll) return this.run(observing, isBatch, first, end)
    // V8 may optimise the loop alone, which takes up to twice as long, and then count only calls that skip the loop
    // towards optimising the function.
    if (first === 0) this.run(fast, isBatch, 0, 0)
    const { slots } = watch.pool.environment.batch
    for (let index = 0; index < watch.observedSlots.length; index++) {
      const slot = watch.observedSlots[index]
      // A batch's slots ascend.
      const at = !isBatch ? slot : slot >= slots[first] && slot <= slots[end - 1] ? slots.indexOf(slot, first) : -1
      if (at < first || at >= end) continue
      this.run(fast, isBatch, first, at)
      this.run(observing, isBatch, at, at + 1)
      first = at + 1
    }
    this.run(fast, isBatch, first, end)
  }

  private sample(isBatch: boolean, first: number, end: number): void {
    const { pool, costs } = this.watch
    const { calls } = pool
    const { timedCalls, sampler } = costs!
    pool.calls = timedCalls
    sampler.beginSample()
    try {
      this.run(this.observing, isBatch, first, end)
    } finally {
      sampler.endSample(end - first)
      pool.calls = calls
    }
  }

  private run(runner: Runner, isBatch: boolean, first: number, end: number): void {
    this.active = runner
    if (isBatch) runner.tickBatch(first, end)
    else runner.tickAgents(first, end)
  }
}
