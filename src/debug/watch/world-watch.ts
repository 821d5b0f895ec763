import type { Home, WorldObserver, Pool, Runtime } from '../../engine/runtime/index.ts'
import { Breakpoints, type Trap } from '../breakpoints.ts'
import type { Flips } from '../crowd/flips.ts'
import type { Sampler } from '../crowd/sampler.ts'
import type { EntryTimes } from '../crowd/tally.ts'
import { Pause } from '../pause.ts'
import type { Subject } from '../subject.ts'
import type { Timeline } from '../timeline.ts'
import { PoolWatch } from './pool-watch.ts'

/** Listens to a replay. */
export interface Ear {
  /** It hears of this agent, and of all agents in the pools that `hearsAllIn` picks. */
  subject?: Subject
  hearsAllIn?(pool: Pool): boolean
  /** Whether those make even the passes that they could sleep through. */
  readonly wakesAll?: boolean
  beginPass?(watch: PoolWatch, slot: number): void
  /** An event of the pool's current agent, which may also be one that the debugger looks at. */
  hear(watch: PoolWatch, node: number, kind: number): void
}

/** Follows a world's ticks, and keeps a watch on each of its pools as they come and are replaced. */
export class WorldWatch implements WorldObserver {
  readonly pause = new Pause()
  readonly breakpoints: Breakpoints
  timeline: Timeline | undefined
  crowd: { flips: Flips; sampler: Sampler } | undefined
  ear: Ear | undefined
  isReplaying = false
  replays = 0
  history = 600
  /** The number of the latest tick that began. */
  tick = 0
  /** The number of the recorder's tick that is under way, which all of the system's ticks in it take. */
  frame: number | undefined
  isStepping = false
  /** The crowd's history as the last real tick left it. Replays would blur it, so each restore in one starts from this. */
  private present:
    { now: number; flips: Flips; recallFlips(): void; times: Map<Home, EntryTimes | undefined> } | undefined
  private watches: PoolWatch[] = []
  private watchOfHome = new Map<Home, PoolWatch>()
  private changesSeen = 0
  private isTicking = false

  constructor(readonly runtime: Runtime) {
    this.breakpoints = new Breakpoints(runtime)
    runtime.observer = this
  }

  get pools(): readonly PoolWatch[] {
    this.followPools()
    return this.watches
  }

  /** There, an agent may have entered a node earlier than is known. */
  get isInPast(): boolean {
    return this.present !== undefined && this.runtime.environment.clock.now < this.present.now
  }

  beginReplay(): void {
    this.replays++
    const flips = this.crowd?.flips
    if (flips === this.present?.flips) return
    this.followPools()
    const times = new Map(Array.from(this.watchOfHome, ([home, { tally }]) => [home, tally?.copyTimes()]))
    this.present = flips && { now: this.runtime.environment.clock.now, flips, recallFlips: flips.remember(), times }
  }

  /** To be called after a change of the timeline, the breakpoints, the crowd or the ear. */
  configure(): void {
    for (const watch of this.pools) watch.configure()
  }

  release(): void {
    this.runtime.observer = undefined
    for (const watch of this.watches) watch.release()
  }

  spring(trap: Trap, pool: Pool): void {
    if (!this.isReplaying && this.breakpoints.spring(trap, pool, this.tick)) this.pause.isWanted = true
  }

  beginTick(): boolean {
    if (this.pause.isOn) return false
    this.tick = this.frame ?? this.tick + 1
    this.isTicking = true
    if (!this.isReplaying) this.present = undefined
    this.crowd?.flips.beginTick(this.runtime.roster.idLimit)
    for (const watch of this.pools) watch.beginTick()
    this.crowd?.sampler.beginTick()
    return true
  }

  settled(): void {
    this.followPools()
    if (this.isTicking) {
      this.crowd?.sampler.endTick()
      this.timeline?.endTick(this.tick, this.history)
      for (const { tally } of this.watches) tally?.endTick()
      this.pause.isWanted ||= this.isStepping
      this.isTicking = this.isStepping = false
    }
    if (this.pause.isWanted && !this.pause.isPutOff) this.pause.set(true, this.runtime.environment.faults)
  }

  restored(isRollback: boolean): void {
    if (!this.isReplaying || !isRollback) this.present = undefined
    const { present } = this
    const { roster, environment } = this.runtime
    const { idLimit } = roster
    this.followPools()
    for (const [home, { tally }] of this.watchOfHome) {
      tally?.beginTick(idLimit)
      // Counting may have begun in the past, and then tells nothing of later ticks.
      if (present) tally?.recall(environment.clock.now <= present.now ? present.times.get(home) : undefined)
      tally?.restart(idLimit, isRollback)
    }
    present?.recallFlips()
    this.crowd?.flips.restart(isRollback)
  }

  private followPools(): void {
    const { all, changes } = this.runtime.roster.homes
    if (changes === this.changesSeen) return
    this.changesSeen = changes
    const former = this.watchOfHome
    for (const [home, watch] of former) if (home.isFreed || home.pool !== watch.pool) watch.release()
    this.watchOfHome = new Map(all.map((home) => [home, this.watchFor(home.pool, former.get(home))]))
    this.watches = [...this.watchOfHome.values()]
  }

  private watchFor(pool: Pool, former: PoolWatch | undefined): PoolWatch {
    if (former?.pool === pool) return former
    const watch = new PoolWatch(pool, this)
    watch.configure(former)
    return watch
  }
}
