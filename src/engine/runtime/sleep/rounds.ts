import { Flag, FLAGS_COLUMN } from '../../program/columns.ts'
import type { Pool } from '../pool.ts'
import { alwaysPolls } from './always-polls.ts'
import { Rehearsal } from './rehearsal.ts'
import type { Sleepers } from './sleepers.ts'

// V8 replaces a long loop while it runs, with code that cannot treat the columns as constants, and optimises the whole
// function only after thousands of calls. Short loops get it there in a second, where one for each tick takes minutes.
const AGENTS_IN_CALL = 64

/** Any pass may write what a later sleeper watches, so sleepers are checked in turn, at most this many at a time. */
const SLEEPERS_IN_CHECK = 256

// A rehearsal costs several passes, so a tick has few, and a pool earns more by the passes that its sleepers save.
const REHEARSALS_FOR_WORLD = 4
const REHEARSALS_FOR_AGENT = 1 / 512
const REHEARSALS_FOR_SLEEPER = 1 / 16
/** For each agent in a tick, so that a new wave falls asleep over several ticks, and makes no spike. */
const MOST_REHEARSALS = 1 / 32

// While this share of rehearsals ends in sleep, they need no spreading out. Below it, up to this many passes lie
// between two.
const GOOD_LUCK = 1 / 4
const MOST_PASSES_FOR_BAD_LUCK = 8
const LUCK_MEMORY = 32

const NEVER = { deadline: Infinity }

/** Ticks a pool's agents in order, skips those that sleep, and now and then tests whether another can sleep. */
export class Rounds {
  /**
   * This many agents get a rehearsal at their next turn, whatever that costs the tick. A replay has no frame rate to
   * keep.
   */
  hurried = 0
  private madeRehearsal: Rehearsal | undefined
  private pools = 1
  /** How many plain passes come before the next rehearsal. */
  private passesBefore = 0
  /** The random state that picks which agents to rehearse. It cannot affect the game, so it is not saved. */
  private scatter = 1
  /** The share of recent rehearsals that ended in sleep. */
  private luck = 0.5
  /** How many agents had their turn in a batch: in this tick, and in the last. */
  private batched = 0
  private lastBatched = 0
  private readonly sleepers: Sleepers
  private readonly sleep: boolean | 'eager'

  constructor(private readonly pool: Pool) {
    this.sleepers = pool.sleepers
    this.sleep = !alwaysPolls(pool.tables) && pool.environment.sleep
  }

  get rehearsal(): Rehearsal {
    return (this.madeRehearsal ??= new Rehearsal(this.pool))
  }

  /** Call this before the pool ticks, once the clock has moved on. `pools` is how many pools tick in the world. */
  begin(pools: number): void {
    this.pools = pools
    this.lastBatched = this.batched
    this.batched = 0
    if (this.sleepers.count > 0) this.sleepers.alarms.ring(this.pool.environment.clock)
  }

  tickAll(): void {
    const { sleepers } = this
    const { count } = this.pool
    for (let slot = 0; slot < count;) {
      if (sleepers.has(slot)) slot = this.skipSleepers(slot, count)
      else slot = this.tickAwake(false, slot, sleepers.findAsleep(slot, Math.min(count, slot + AGENTS_IN_CALL)))
    }
  }

  /** Ticks the first `size` agents of the environment's batch. */
  tickBatch(size: number): void {
    const { sleepers } = this
    const { slots } = this.pool.environment.batch
    this.batched += size
    for (let first = 0; first < size;) {
      if (sleepers.has(slots[first])) sleepers.wakeChanged(slots[first], slots[first] + 1)
      const most = Math.min(size, first + AGENTS_IN_CALL)
      let end = sleepers.count === 0 ? most : first
      while (end < most && !sleepers.has(slots[end])) end++
      first = end === first ? first + 1 : this.tickAwake(true, first, end)
    }
  }

  /** Returns the slot to go on at. */
  private skipSleepers(first: number, count: number): number {
    const { sleepers } = this
    if (sleepers.watches.length === 0) return sleepers.findAwake(first, count)
    const end = sleepers.findAwake(first, Math.min(count, first + SLEEPERS_IN_CHECK))
    const asleep = sleepers.count
    sleepers.wakeChanged(first, end)
    return sleepers.count === asleep ? end : sleepers.findAwake(first, end)
  }

  /** Ticks at least the first agent of the range, and returns where it stopped. */
  private tickAwake(isBatch: boolean, first: number, end: number): number {
    const { pool, sleep } = this
    const plain = sleep ? Math.min(end - first, this.hurried ? 0 : this.passesBefore) : end - first
    if (plain > 0) {
      this.passesBefore = Math.max(0, this.passesBefore - plain)
      pool.tick(isBatch, first, first + plain)
      return first + plain
    }
    const slot = isBatch ? pool.environment.batch.slots[first] : first
    if (this.hurried) this.hurried--
    else if (sleep === true && this.sleepers.wasJustWoken(slot)) {
      pool.tick(isBatch, first, first + 1)
      return first + 1
    }
    const asleep = this.sleepers.count
    this.tickDrowsy(isBatch, first, slot)
    if (sleep === true) this.passesBefore = this.drawGap(this.sleepers.count > asleep)
    return first + 1
  }

  /**
   * The agent is put to sleep before its pass, and stays asleep if the pass confirms the rehearsal. The other way
   * round, a node could miss what happened between its tick and the start of the watch.
   */
  private tickDrowsy(isBatch: boolean, index: number, slot: number): void {
    const { pool, sleepers } = this
    if (pool.cells[FLAGS_COLUMN].data[slot] & Flag.Idle) return sleepers.add(slot, NEVER)
    const { wishes } = this.rehearsal
    if (this.changesNothing(slot)) {
      sleepers.add(slot, wishes)
      for (let at = 0; at < wishes.watched && sleepers.has(slot); at++)
        sleepers.watch(slot, wishes.sources[at], wishes.places[at])
      if (!wishes.hasTicks && !pool.observer) return
      wishes.noteValues(slot)
    }
    pool.tick(isBatch, index, index + 1)
    if (!sleepers.has(slot)) return
    if (wishes.stillHold(slot)) sleepers.wakeChanged(slot, slot + 1)
    else sleepers.wake(slot)
  }

  private changesNothing(slot: number): boolean {
    const { pool } = this
    try {
      return this.rehearsal.changesNothing(slot)
    } catch (cause) {
      // The agent is not halted for this error, since the timing of rehearsals must make no difference to a game.
      const { faults, ids } = pool.environment
      faults.record(pool.tables, pool.pass.call, ids.idOf(pool.entities[slot]), cause)
      faults.deliver()
      return false
    }
  }

  /** The passes before the next rehearsal. Random, or the same few agents would be picked in each tick. */
  private drawGap(wasLucky: boolean): number {
    const { count } = this.pool
    const asleep = this.sleepers.count
    const earned = Math.min(count * REHEARSALS_FOR_AGENT + asleep * REHEARSALS_FOR_SLEEPER, count * MOST_REHEARSALS)
    const rehearsals = REHEARSALS_FOR_WORLD / this.pools + earned
    this.luck += (+wasLucky - this.luck) / LUCK_MEMORY
    const least = MOST_PASSES_FOR_BAD_LUCK * (1 - this.luck / GOOD_LUCK)
    this.scatter = (this.scatter * 75) % 65537
    // With intervals, only some agents have a turn in a tick, and a crowd would take that much longer to fall asleep.
    const share = this.lastBatched > 0 && this.luck > GOOD_LUCK ? this.lastBatched / count : 1
    return ((Math.max(least, ((count - asleep) * share) / rehearsals - 1, 0) * this.scatter) / 32768) | 0
  }
}
