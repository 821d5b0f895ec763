import { mix } from '../runtime/random.ts'

/**
 * Spreads the agents of one interval over its phases: an agent that is due on tick `t` is in phase `t % interval`.
 * It holds only counts, which follow from the agents' columns.
 */
export class Stagger {
  private readonly loads: Int32Array
  /** No phase has fewer agents than this. */
  private floor = 0

  constructor(private readonly interval: number) {
    this.loads = new Int32Array(interval)
  }

  enter(due: number): void {
    this.loads[this.phaseOf(due)]++
  }

  leave(due: number): void {
    this.floor = Math.min(this.floor, --this.loads[this.phaseOf(due)])
  }

  /** Whether the phases would be more even if one agent left this tick's. */
  isCrowded(due: number): boolean {
    const load = this.loads[this.phaseOf(due)]
    return load > this.floor + 1 && load > this.findFloor() + 1
  }

  /** The least busy of the `interval` ticks after `tick`. */
  quietestAfter(tick: number, eid: number): number {
    const { interval, loads } = this
    const floor = this.findFloor()
    // Ties go by a hash, so that a pattern in the order of spawning does not put one kind of agent in one phase.
    let wait = (mix(eid) >>> 1) % interval
    while (loads[this.phaseOf(tick + 1 + wait)] > floor) wait = (wait + 1) % interval
    return tick + 1 + wait
  }

  private findFloor(): number {
    const { loads } = this
    let floor = loads[0]
    for (let phase = 1; phase < loads.length; phase++) floor = Math.min(floor, loads[phase])
    return (this.floor = floor)
  }

  /** Ticks are counted in floats, for which `%` is a slow call. */
  private phaseOf(tick: number): number {
    return (tick - Math.floor(tick / this.interval) * this.interval) | 0
  }
}
