/** As a power of two: how many entries of a level one entry of the next stands for. */
const FAN = 4
const LEVELS = 4

/**
 * When each slot is to wake. Above the slots' own times are levels that hold the earliest of sixteen entries each, so a
 * tick looks only where an alarm is due. An alarm is not cancelled when its agent wakes for another reason.
 */
export class Alarms {
  private levels: Float64Array[] = []

  constructor(private readonly sleepers: { wake(slot: number): void }) {}

  set(slot: number, { deadline }: { deadline: number }): void {
    if (this.levels.length === 0 || slot >= this.levels[0].length) this.makeRoomFor(slot)
    const { levels } = this
    levels[0][slot] = deadline
    for (let level = 1; level < LEVELS && deadline < levels[level][(slot >>= FAN)]; level++)
      levels[level][slot] = deadline
  }

  ring(clock: { now: number }): void {
    if (this.levels.length > 0) this.ringIn(LEVELS - 1, 0, this.levels[LEVELS - 1].length, clock)
  }

  private ringIn(level: number, first: number, end: number, clock: { now: number }): void {
    const times = this.levels[level]
    for (let at = first; at < end; at++) {
      if (times[at] > clock.now) continue
      let earliest = Infinity
      if (level === 0) this.sleepers.wake(at)
      else {
        const below = this.levels[level - 1]
        const stop = Math.min(below.length, (at + 1) << FAN)
        this.ringIn(level - 1, at << FAN, stop, clock)
        for (let each = at << FAN; each < stop; each++) if (below[each] < earliest) earliest = below[each]
      }
      times[at] = earliest
    }
  }

  private makeRoomFor(slot: number): void {
    const last = 2 * slot + 1
    this.levels = Array.from({ length: LEVELS }, (_, level) => {
      const times = new Float64Array((last >> (FAN * level)) + 1).fill(Infinity)
      times.set(this.levels[level] ?? [])
      return times
    })
  }
}
