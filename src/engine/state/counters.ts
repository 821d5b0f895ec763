import type { Runtime } from '../runtime/runtime.ts'

/** Every number of the engine's state that is in no column. Saves store them by these names. */
export class Counters {
  now = NaN
  before = NaN
  systemDt = NaN
  seed = 0
  spawnCount = 0
  tickCount = 0
  isKeepingTime = 0
  nextToTier = 0
  idLimit = 0
  turnPool = 0
  turnNext = 0
  turnEnd = 0

  takeFrom(runtime: Runtime): this {
    const { schedule, roster } = runtime
    const { clock } = runtime.environment
    const { turn } = roster
    this.now = clock.now
    this.before = clock.before
    this.systemDt = clock.systemDt
    this.seed = runtime.seed
    this.spawnCount = runtime.spawnCount
    this.tickCount = schedule.tickCount
    this.isKeepingTime = Number(schedule.isKeepingTime)
    this.nextToTier = schedule.nextToTier
    this.idLimit = roster.idLimit
    this.turnPool = turn.pool
    this.turnNext = turn.pool < 0 ? 0 : turn.next
    this.turnEnd = turn.pool < 0 ? 0 : turn.end
    return this
  }

  /** Field by field, since `Object.assign` boxes each float. */
  copy(other: Counters): void {
    this.now = other.now
    this.before = other.before
    this.systemDt = other.systemDt
    this.seed = other.seed
    this.spawnCount = other.spawnCount
    this.tickCount = other.tickCount
    this.isKeepingTime = other.isKeepingTime
    this.nextToTier = other.nextToTier
    this.idLimit = other.idLimit
    this.turnPool = other.turnPool
    this.turnNext = other.turnNext
    this.turnEnd = other.turnEnd
  }

  giveTo(runtime: Runtime): void {
    const { schedule, roster } = runtime
    const { clock } = runtime.environment
    clock.now = this.now
    clock.before = this.before
    clock.dt = clock.systemDt = this.systemDt
    runtime.seed = this.seed
    runtime.spawnCount = this.spawnCount
    schedule.tickCount = this.tickCount
    schedule.isKeepingTime = this.isKeepingTime === 1
    schedule.nextToTier = this.nextToTier
    roster.idLimit = Math.max(roster.idLimit, this.idLimit)
    roster.turn.pool = this.turnPool
    roster.turn.next = this.turnNext
    roster.turn.end = this.turnEnd
  }
}
