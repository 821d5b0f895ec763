import type { Glance } from '../../../debug/link/session.ts'
import type { Position } from '../../../debug/link/time-travel.ts'
import type { TickRecord } from '../../../debug/reports.ts'

/** However long the recording is, since all are gone through several times a second. */
const MOST_TICKS = 10_000

export interface KnownTick extends TickRecord {
  /** Nobody has seen what the agent did between the record before and this one. */
  followsGap?: boolean
}

/**
 * The records that are still true of the recording, with new ones in their places. A seek gives only the few that
 * led up to its tick, but the past repeats, so those from before the seek hold until a new future replaces them.
 */
export function merged(
  known: readonly KnownTick[],
  { ticks: fresh, areFirstTicks }: Glance,
  position: Position,
): readonly KnownTick[] {
  const { firstTick, lastTick, voidAfter = Infinity } = position
  const kept = known.filter(({ tick }) => tick >= firstTick && tick <= Math.min(lastTick, voidAfter))
  if (fresh.length === 0) return kept.length === known.length ? known : kept

  const [first, last] = [fresh[0], fresh.at(-1)!]
  const before = kept.filter(({ tick }) => tick < first.tick)
  const after = kept.filter(({ tick }) => tick > last.tick)
  const wasJoined = kept.some(({ tick, followsGap }) => tick === first.tick && !followsGap)
  const followsGap = areFirstTicks && !wasJoined && before.at(-1)?.tick !== first.tick - 1
  if (after[0]?.tick === last.tick + 1) after[0] = { ...after[0], followsGap: false }
  const all = [...before, { ...first, followsGap }, ...fresh.slice(1), ...after]
  return after.length > before.length ? all.slice(0, MOST_TICKS) : all.slice(-MOST_TICKS)
}

/** The unbroken run of records that ends at this tick. Empty if the tick lies in a gap. */
export function leadingUpTo(known: readonly KnownTick[], tick: number): readonly KnownTick[] {
  const last = known.findLastIndex((record) => record.tick <= tick)
  if (last < 0 || (known[last].tick < tick && known[last + 1]?.followsGap)) return []
  const first = known.findLastIndex(({ followsGap }, index) => index <= last && followsGap)
  return known.slice(Math.max(0, first), last + 1)
}
