import { NO_POLYGON } from '../base/spot.ts'
import { Stance } from '../kernel/stance.ts'
import { Travel } from '../kernel/travel.ts'
import { NO_CROSSING } from '../mesh/links.ts'
import type { PathQueue } from './path-queue.ts'
import type { NavigationStore } from './store.ts'

/** A step looks at so many new goals at once. If more than that are left waiting, there is a backlog. */
export const GOALS_AT_ONCE = 1024

/** Any other goal is looked at in its turn at the latest, which comes once in this many steps. It is a power of two. */
export const TURNS = 16

/** Neighbouring ids have the same turn, as they share cache lines. */
const IDS_IN_RUN_BITS = 6

/** Rations the first look at new goals. While very many wait, for that or for a search, they are postponed, and may coast. */
export class Backlog {
  /** How many more new goals this step may look at out of turn. */
  private spare = 0
  /** All who have a goal, and no path to it yet. */
  private readonly waiting: Int32Array
  private count = 0
  /** The store's `travel`, four at a time. Whoever is no navigator is idle there. */
  private readonly travelWords: Int32Array

  constructor(private readonly store: NavigationStore) {
    this.waiting = new Int32Array(store.capacity)
    this.travelWords = new Int32Array(store.travel.buffer, store.travel.byteOffset, Math.ceil(store.capacity / 4))
  }

  /**
   * Call this before anybody coasts in a step, with the queue if that is due. It stops those from coasting whom the planner
   * is to see. Returns whether the queue has yet to be filled and served, as it has unless there is a backlog.
   */
  attend(navigators: Int32Array, queue: PathQueue | undefined): boolean {
    const { waiting, store } = this
    const isBacklog = this.callRoll(navigators) > GOALS_AT_ONCE
    if (!queue) return false
    for (let at = 0; at < this.count; at++) {
      const eid = waiting[at]
      if (!isBacklog) this.admit(eid)
      else if (store.travel[eid] === Travel.Queued) store.stance[eid] |= Stance.Postponed
      // Also those whose goals have not been looked at, or one whose goal keeps moving might never be there for its turn.
      if (isBacklog) queue.add(eid)
    }
    if (isBacklog) queue.serve()
    return !isBacklog
  }

  /** Whether the planner is to look at a navigator's new goal now. If not, it is postponed. */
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

  /** One who has nowhere to walk meanwhile need not look about before that is due. */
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
