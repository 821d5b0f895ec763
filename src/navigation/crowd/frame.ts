import { BLOCK, Body, Count, LOOKS_PER_SECOND, Measure, Tally, Work } from '../kernel/rows.ts'
import type { NavigationStore } from './store.ts'

/** The current step's length and navigators. All of it is derived from the store, so none of it is saved. */
export class Frame {
  /** By ascending id. */
  navigators: Int32Array = new Int32Array(0)
  /** Whether any navigator is `velocityOnly`. */
  hasPhysics = false
  // Fields, since V8 boxes the floats that cross a call.
  dt = NaN
  perSecond = NaN
  /** Differs from one step to the next. */
  number = 0
  /** Whether this step begins a new round of looks. */
  isNewRound = false
  /** By block: whether it had any navigators before `setNavigators`. */
  private readonly hadMembers: Uint8Array

  constructor(private readonly store: NavigationStore) {
    const { measures, counts } = store.crowd
    const { tolerance, agentHeight, agentRadius, unitsPerMetre } = store.navMesh.ground
    measures[Measure.Toll] = 2 * tolerance
    measures[Measure.AgentHeight] = agentHeight
    measures[Measure.LeastSize] = Math.max(agentRadius, 0.1 * unitsPerMetre)
    counts[Count.Capacity] = store.capacity
    this.hadMembers = new Uint8Array(Math.ceil(store.capacity / BLOCK))
  }

  setNavigators(navigators: Int32Array): void {
    const { hadMembers } = this
    const { crowd, isVelocityOnly } = this.store
    const { tallies, counts, work, bodies } = crowd
    work.fill(Work.Absent, 0, counts[Count.Blocks] * BLOCK)
    for (let at = 0; at < tallies.length; at += Tally.Size) {
      hadMembers[at / Tally.Size] = +(tallies[at + Tally.Members] > 0)
      tallies.fill(0, at, at + Tally.Size)
    }
    let hasPhysics = 0
    for (let turn = 0; turn < navigators.length; turn++) {
      const eid = navigators[turn]
      work[eid] = Work.All
      tallies[Math.floor(eid / BLOCK) * Tally.Size + Tally.Members]++
      hasPhysics |= isVelocityOnly[eid]
    }
    // No stage visits an empty block, so clear its bodies here: neighbour lists may still name them.
    for (let block = 0; block < hadMembers.length; block++)
      if (hadMembers[block] && tallies[block * Tally.Size + Tally.Members] === 0)
        bodies.fill(0, block * BLOCK * Body.Size, (block + 1) * BLOCK * Body.Size)
    crowd.navigators.set(navigators)
    counts[Count.Navigators] = navigators.length
    counts[Count.Blocks] = Math.ceil(((navigators.at(-1) ?? -1) + 1) / BLOCK)
    this.navigators = navigators
    this.hasPhysics = hasPhysics !== 0
  }

  setLength(dt: number): void {
    const { measures } = this.store.crowd
    measures[Measure.Dt] = this.dt = dt
    measures[Measure.PerSecond] = this.perSecond = dt > 0 ? 1 / dt : 0
  }

  begin(): void {
    const { counters } = this.store
    const { counts } = this.store.crowd
    const before = counters.looks
    const after = before + Math.min(1, this.dt * LOOKS_PER_SECOND)
    counts[Count.FirstQuirk] = (before * 256) & 0x1ff
    counts[Count.QuirksDue] = ((after * 256) | 0) - ((before * 256) | 0)
    this.isNewRound = (after | 0) !== (before | 0)
    counts[Count.Rounds] = counters.looks = after % 256
    counts[Count.Frames] = counters.frames = (counters.frames + 1) & 0xff
    this.number = (this.number + 1) & 0x3fffffff
  }
}
