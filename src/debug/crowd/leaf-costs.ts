import type { BoundCall, Pool } from '../../engine/runtime/index.ts'
import type { Sampler } from './sampler.ts'
import { Timings } from './stopwatch.ts'

const LEAF_KINDS = ['action', 'condition', 'service']

/** What the game's leaves cost in one pool. One that an expression calls counts for the node that holds that. */
export class LeafCosts {
  /** Stand in for the pool's calls while a stretch of agents is sampled. */
  readonly timedCalls: readonly BoundCall[]
  private readonly byNode = new Map<number, Timings>()

  constructor(
    pool: Pool,
    readonly sampler: Sampler,
  ) {
    const { stopwatch } = sampler
    const { nodes } = pool.compiled.kit
    this.timedCalls = pool.calls.map((call, index) => {
      const { node, type, definition } = pool.tables.calls[index]
      if (!LEAF_KINDS.includes(definition.kind) || nodes.get(type) !== definition) return call
      const timings = this.byNode.get(node) ?? new Timings()
      this.byNode.set(node, timings)
      const { isAction, start, run: untimed, stop, canSleep, params, ctx } = call
      const run: BoundCall['run'] = (world, eid) => {
        stopwatch.start()
        const result = untimed(world, eid, params, ctx)
        stopwatch.stop(timings)
        return result
      }
      // In the order of the real ones, so that the interpreter sees one hidden class.
      return { isAction, start, run, stop, canSleep, params, ctx }
    })
  }

  nanosecondsOf(node: number): number | undefined {
    const timings = this.byNode.get(node)
    return timings && this.sampler.stopwatch.nanosecondsOf(timings)
  }
}
