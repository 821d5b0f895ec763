import { square } from '../../engine/base/index.ts'
import { Spot } from '../base/spot.ts'
import type { NavigationStore } from '../crowd/store.ts'
import { isFromLastGlance } from './glances.ts'
import { Lead, MEMORIES, NOBODY, type PerceptionStore } from './store.ts'
import { FOE, NO_SIDE, regard, sideOf } from './teams.ts'

export const NO_ROW = -1

const ownerOf = (row: number): number => (row / MEMORIES) | 0

/** The row in which an entity remembers `target`, or `NO_ROW`. */
export function rowOf({ remembered }: PerceptionStore, eid: number, target: number): number {
  // Without a branch, since the processor could not predict the row. At most one matches.
  let found = NO_ROW
  for (let row = eid * MEMORIES; row < (eid + 1) * MEMORIES; row++) found += +(remembered[row] === target) * (row + 1)
  return found
}

/** The row of the foe that an entity saw most recently. Its target wins a tie. */
export function latestRowOf({ remembered, rememberedAt, seen }: PerceptionStore, eid: number): number {
  let latest = NO_ROW
  for (let row = eid * MEMORIES; row < (eid + 1) * MEMORIES; row++) {
    if (remembered[row] === NOBODY || (latest !== NO_ROW && rememberedAt[row] < rememberedAt[latest])) continue
    if (latest === NO_ROW || rememberedAt[row] > rememberedAt[latest] || remembered[row] === seen[eid]) latest = row
  }
  return latest
}

/**
 * Keeps what entities know: their targets, their memories and their leads. It wakes an entity's agent when any of those
 * changes.
 */
export class Minds {
  private readonly place = new Spot()

  constructor(
    private readonly senses: PerceptionStore,
    private readonly navigation: NavigationStore,
  ) {}

  clear(eid: number): void {
    const { senses } = this
    senses.targets.set(eid, NOBODY)
    senses.makers.set(eid, NOBODY)
    for (let row = eid * MEMORIES; row < (eid + 1) * MEMORIES; row++) senses.memories.set(row, NOBODY)
    senses.lead[eid] = Lead.None
    this.navigation.wake(eid)
  }

  /** Whether an entity has no target and no memories. */
  isBlank(eid: number): boolean {
    const { seen, remembered } = this.senses
    // NOBODY is all ones.
    let all = seen[eid]
    for (let row = eid * MEMORIES; row < (eid + 1) * MEMORIES; row++) all &= remembered[row]
    return all === NOBODY
  }

  /**
   * Gives a foe an empty memory row, or else the oldest one. `kept` has a bit for each row that must not be replaced.
   */
  makeRoom(eid: number, target: number, kept: number): number {
    const { remembered, rememberedAt, memories } = this.senses
    let row = NO_ROW
    for (let slot = 0, each = eid * MEMORIES; slot < MEMORIES; slot++, each++) {
      if (kept & (1 << slot)) continue
      if (row === NO_ROW || remembered[each] === NOBODY || rememberedAt[each] < rememberedAt[row]) row = each
      if (remembered[row] === NOBODY) break
    }
    memories.set(row, target)
    this.navigation.wake(eid)
    return row
  }

  forgetOld(eid: number): void {
    const { remembered, rememberedAt, memory, common } = this.senses
    for (let row = eid * MEMORIES; row < (eid + 1) * MEMORIES; row++)
      if (remembered[row] !== NOBODY && common.now - rememberedAt[row] > memory[eid]) this.forget(row)
  }

  /** Makes the foe in this memory row the entity's target. */
  watch(eid: number, row: number): void {
    const { senses } = this
    if (senses.seen[eid] !== senses.remembered[row]) this.navigation.wake(eid)
    senses.targets.set(eid, senses.remembered[row])
    senses.seenAt[eid] = senses.rememberedAt[row]
    senses.seenPlace.store(eid, senses.rememberedPlace.load(row, this.place))
  }

  loseSight(eid: number): void {
    const { senses } = this
    this.giveLead(eid, Lead.LostSight, senses.seenPlace.load(eid, this.place), NOBODY, NO_SIDE)
    senses.targets.set(eid, NOBODY)
  }

  giveLead(eid: number, lead: Lead, place: Spot, maker: number, side: number): void {
    const { senses } = this
    senses.lead[eid] = lead
    senses.leadPlace.store(eid, place)
    senses.leadAt[eid] = senses.common.now
    senses.leadSide[eid] = side
    senses.makers.set(eid, maker)
    this.navigation.wake(eid)
  }

  /** Makes all entities lose sight of `target`, and forget it. */
  hide(target: number): void {
    this.senses.memories.forEachRowOf(target, this.forget)
    this.senses.targets.forEachRowOf(target, this.turnAway)
  }

  /** Removes `maker` from its noises, and from the leads that they gave. */
  silence(maker: number): void {
    const { makers, noises } = this.senses
    makers.forEachRowOf(maker, this.forgetMaker)
    for (let at = 0; at < noises.length; at++)
      if (noises[at].maker === maker) noises[at] = { ...noises[at], maker: undefined }
  }

  /** Call this after an entity's team has changed. */
  reconsiderAllOf(eid: number): void {
    const { memories, targets, hasSenses } = this.senses
    memories.forEachRowOf(eid, this.forgetFriend)
    targets.forEachRowOf(eid, this.spareFriend)
    if (hasSenses[eid]) this.reconsider(eid)
  }

  /** Drops an entity's target and memories if they are no longer its foes. */
  reconsider(eid: number): void {
    for (let row = eid * MEMORIES; row < (eid + 1) * MEMORIES; row++) this.forgetFriend(row)
    this.spareFriend(eid)
    this.navigation.wake(eid)
  }

  private isFriend(eid: number, other: number): boolean {
    return other !== NOBODY && regard(this.senses, eid, sideOf(this.senses, other)) !== FOE
  }

  /** An entity with a team turns at once to the nearest other foe of its last glance, so that a fight has no pause. */
  private findNextTarget(eid: number): boolean {
    const { remembered, rememberedPlace: place, side } = this.senses
    const { u, v } = this.navigation.position
    if (side[eid] === NO_SIDE) return false
    let best = NO_ROW
    let least = 0
    for (let row = eid * MEMORIES; row < (eid + 1) * MEMORIES; row++) {
      if (remembered[row] === NOBODY || !isFromLastGlance(this.senses, eid, row)) continue
      const squared = square(place.u[row] - u[eid]) + square(place.v[row] - v[eid])
      if (best !== NO_ROW && squared >= least) continue
      best = row
      least = squared
    }
    if (best !== NO_ROW) this.watch(eid, best)
    return best !== NO_ROW
  }

  private readonly forget = (row: number): void => {
    this.senses.memories.set(row, NOBODY)
    this.navigation.wake(ownerOf(row))
  }

  private readonly forgetFriend = (row: number): void => {
    if (this.isFriend(ownerOf(row), this.senses.remembered[row])) this.forget(row)
  }

  private readonly forgetMaker = (eid: number): void => this.senses.makers.set(eid, NOBODY)

  private readonly turnAway = (eid: number): void => {
    if (!this.findNextTarget(eid)) this.loseSight(eid)
  }

  private readonly spareFriend = (eid: number): void => {
    if (!this.isFriend(eid, this.senses.seen[eid]) || this.findNextTarget(eid)) return
    this.senses.targets.set(eid, NOBODY)
    this.navigation.wake(eid)
  }
}
