import { mix } from '../../base/hash.ts'

/**
 * Spreads the agents of one interval over its phases: an agent that is due on tick `t` is in phase `t % interval`.
 * It holds only counts, which follow from the agents' columns.
 */
export class Stagger {
  /** No phase has two agents more than another. Also false while that has not been measured. */
  isEven = true
  private readonly loads: Int32Array
  /** The smallest load, once it has been measured. */
  private floor = 0
  private isMeasured = true

  constructor(private readonly interval: number) {
    this.loads = new Int32Array(interval)
  }

  clear(): void {
    this.loads.fill(0)
    this.isEven = this.isMeasured = false
  }

  enter(due: number): void {
    this.loads[this.phaseOf(due)]++
    this.isEven = this.isMeasured = false
  }

  leave(due: number): void {
    this.loads[this.phaseOf(due)]--
    this.isEven = this.isMeasured = false
  }

  /** Whether the phases would be more even if one agent left this tick's. */
  isCrowded(due: number): boolean {
    return this.loads[this.phaseOf(due)] > this.findFloor() + 1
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
    if (this.isMeasured) return this.floor
    const { loads } = this
    let floor = loads[0]
    let ceiling = floor
    for (let phase = 1; phase < loads.length; phase++) {
      floor = Math.min(floor, loads[phase])
      ceiling = Math.max(ceiling, loads[phase])
    }
    this.isMeasured = true
    this.isEven = ceiling - floor <= 1
    return (this.floor = floor)
  }

  /** Ticks are counted in floats, for which `%` is a slow call. */
  private phaseOf(tick: number): number {
    return (tick - Math.floor(tick / this.interval) * this.interval) | 0
  }
}
