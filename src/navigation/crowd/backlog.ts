import { NO_POLYGON } from '../base/spot.ts'
import { Stance } from '../kernel/stance.ts'
import { Travel } from '../kernel/travel.ts'
import { NO_CROSSING } from '../mesh/links.ts'
import type { PathQueue } from './path-queue.ts'
import type { NavigationStore } from './store.ts'

/** How many new goals one step plans for straight away. If more than this are left waiting, there is a backlog. */
export const GOALS_AT_ONCE = 1024

/** Every other goal is planned by its navigator's turn, which comes once in this many steps. A power of two. */
export const TURNS = 16

/** Neighbouring ids have the same turn, as they share cache lines. */
const IDS_IN_RUN_BITS = 6

/**
 * Limits how many new goals a step plans for. While very many navigators wait for that or for a search, they are
 * postponed, and may coast along their old paths.
 */
export class Backlog {
  /** How many more new goals this step may plan for out of turn. */
  private spare = 0
  /** The navigators that have a goal, and no path to it yet. */
  private readonly waiting: Int32Array
  private count = 0
  /** The store's `travel`, read four entries at a time. An entity that is not a navigator reads as idle. */
  private readonly travelWords: Int32Array

  constructor(private readonly store: NavigationStore) {
    this.waiting = new Int32Array(store.capacity)
    this.travelWords = new Int32Array(store.travel.buffer, store.travel.byteOffset, Math.ceil(store.capacity / 4))
  }

  /**
   * Call this before the coasting stage, with the path queue if this step serves it. It stops navigators from coasting
   * if the planner must see them. Returns whether the caller must still fill and serve the queue: with a backlog, that
   * is done here.
   */
  attend(navigators: Int32Array, queue: PathQueue | undefined): boolean {
    const { waiting, store } = this
    const isBacklog = this.callRoll(navigators) > GOALS_AT_ONCE
    if (!queue) return false
    for (let at = 0; at < this.count; at++) {
      const eid = waiting[at]
      if (!isBacklog) this.admit(eid)
      else if (store.travel[eid] === Travel.Queued) store.stance[eid] |= Stance.Postponed
      // Unplanned navigators join too, or one whose goal keeps moving might never be in the queue when its turn comes.
      if (isBacklog) queue.add(eid)
    }
    if (isBacklog) queue.serve()
    return !isBacklog
  }

  /** Whether the planner may take a navigator's new goal now. If not, the navigator is postponed. */
  admits(eid: number): boolean {
    const { stance } = this.store
    const isAdmitted = (stance[eid] & Stance.Admitted) !== 0
    stance[eid] &= ~Stance.Admitted
    if (isAdmitted || this.hasTurn(eid) || this.spare-- > 0) return true
    this.postpone(eid)
    return false
  }

  private hasTurn(eid: number): boolean {
    return (((eid >> IDS_IN_RUN_BITS) ^ this.store.counters.frames) & (TURNS - 1)) === 0
  }

  private admit(eid: number): void {
    const { stance, travel, coast } = this.store
    if (travel[eid] === Travel.Unplanned) stance[eid] |= Stance.Admitted
    coast[eid] = 0
  }

  /** A navigator with no old path to walk meanwhile needs no look ahead of its usual turn. */
  private postpone(eid: number): void {
    const { stance, paths } = this.store
    stance[eid] |= Stance.Postponed | (paths.next[eid] === paths.count[eid] ? Stance.HasLooked : 0)
  }

  /** Fills `waiting`, and admits or postpones each new goal. Returns how many wait and are not admitted. */
  private callRoll(navigators: Int32Array): number {
    const { travel, stance, polygon, crossing } = this.store
    const { waiting, travelWords } = this
    let count = 0
    let admitted = 0
    this.spare = GOALS_AT_ONCE
    for (let eid = 0, end = navigators.length > 0 ? navigators[navigators.length - 1] + 1 : 0; eid < end; eid++) {
      // Of the states, only `Unplanned` and `Queued` have the third bit without the second.
      const four = travelWords[eid >> 2]
      if ((four & ~(four << 1) & 0x04040404) === 0) {
        eid |= 3
        continue
      }
      const state: Travel = travel[eid]
      if (state === Travel.Queued && polygon[eid] !== NO_POLYGON) waiting[count++] = eid
      if (state !== Travel.Unplanned || crossing[eid] !== NO_CROSSING) continue
      waiting[count++] = eid
      if (this.hasTurn(eid) || (!(stance[eid] & Stance.Postponed) && this.spare-- > 0)) {
        this.admit(eid)
        admitted++
      } else this.postpone(eid)
    }
    this.count = count
    return count - admitted
  }
}
