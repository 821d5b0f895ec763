import { withRoomFor, type Clock } from '../../engine/runtime/index.ts'
import { NO_ENTITY } from '../../engine/base/index.ts'

/** How many flips in a row show a habit rather than chance. It is also how many are remembered. */
const FLIPS = 6

/** A flip is the halt of one action for another, which may start just before the halt or after it. Arrays are by entity id. */
export class Flips {
  /** The action that started last in this tick, and whose it is. */
  starter = NO_ENTITY
  started = 0
  /** One more than the action that was halted with none in its place yet, or 0. */
  halted: Int32Array = new Int32Array(0)
  /** Who flipped last in this tick. */
  private flipper = NO_ENTITY
  private counts: Int32Array = new Int32Array(0)
  // Rings of the latest flips.
  private times = new Float64Array(0)
  private pairs: Int32Array = new Int32Array(0)

  constructor(private readonly clock: Clock) {}

  beginTick(idLimit: number): void {
    this.starter = this.flipper = NO_ENTITY
    if (idLimit <= this.halted.length) return
    this.halted = withRoomFor(this.halted, idLimit)
    const { length } = this.halted
    this.counts = withRoomFor(this.counts, length - 1)
    this.pairs = withRoomFor(this.pairs, 2 * FLIPS * length - 1)
    const times = new Float64Array(FLIPS * length)
    times.set(this.times)
    this.times = times
  }

  noteStart(eid: number, action: number): void {
    this.starter = eid
    this.started = action
    if (this.halted[eid] !== 0) this.resolve(eid)
  }

  noteHalt(eid: number, action: number): void {
    this.halted[eid] = action + 1
    if (this.starter === eid && this.started !== action) this.resolve(eid)
  }

  /** The action that started last has taken the halted one's place. */
  resolve(eid: number): void {
    const { times, pairs, started } = this
    const halted = this.halted[eid] - 1
    this.halted[eid] = 0
    // One pass may halt actions at several levels.
    if (halted === started || this.flipper === eid) return
    this.flipper = eid
    const place = this.placeOf(eid, this.counts[eid]++)
    times[place] = this.clock.now
    pairs[2 * place] = halted
    pairs[2 * place + 1] = started
  }

  forget(eid: number): void {
    if (eid < this.halted.length) this.halted[eid] = this.counts[eid] = 0
  }

  /** A rollback takes back only the flips that now lie ahead. */
  restart(isRollback: boolean): void {
    const { counts, times } = this
    this.halted.fill(0)
    if (!isRollback) counts.fill(0)
    for (let eid = 0; eid < counts.length; eid++) {
      while (counts[eid] > 0 && times[this.placeOf(eid, counts[eid] - 1)] > this.clock.now)
        times[this.placeOf(eid, --counts[eid])] = -Infinity
    }
  }

  /** Returns a function that brings back the flips that are known now. */
  remember(): () => void {
    const [counts, times, pairs] = [this.counts.slice(), this.times.slice(), this.pairs.slice()]
    return () => {
      this.counts.fill(0).set(counts)
      this.times.fill(-Infinity).set(times)
      this.pairs.set(pairs)
    }
  }

  /** 0 until the ring is full. It falls off once the agent has calmed down. */
  perSecond(eid: number): number {
    const count = this.counts[eid]
    if (!(count >= FLIPS)) return 0
    const oldest = this.times[this.placeOf(eid, count)]
    const newest = this.times[this.placeOf(eid, count - 1)]
    return Math.min((FLIPS - 1) / (newest - oldest), FLIPS / (this.clock.now - oldest))
  }

  /** The actions of the remembered flips, in the tree's order. */
  actionsOf(eid: number): number[] {
    return [...new Set(this.pairs.subarray(2 * FLIPS * eid, 2 * FLIPS * (eid + 1)))].sort((a, b) => a - b)
  }

  private placeOf(eid: number, flip: number): number {
    return FLIPS * eid + (flip % FLIPS)
  }
}
