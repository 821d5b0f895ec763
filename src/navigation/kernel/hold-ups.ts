import type { Crowd } from './crowd.ts'
import { max, min, type Int } from './numbers.ts'
import { SQUEEZE_AFTER } from './right-of-way.ts'
import { Measure, Touch } from './rows.ts'
import { Stance } from './stance.ts'

/** A navigator that advances at less than this share of its speed is held up. */
const LEAST_HEADWAY = 0.33
/** In seconds of being held up: when a navigator counts as stalled, and the cap on the count. */
const STALLS: number = 1
const MOST: number = 3
/**
 * The seconds that a second of progress takes off the count, and that a second's hold-up adds in the open, where a
 * sidestep soon helps.
 */
const FORGOTTEN = 0.4
const IN_OPEN = 0.08

/** Counts how long a navigator has been held up, from `progress.headway`. */
export function noteHeadway(crowd: Crowd, eid: Int): void {
  const dt = crowd.measures[Measure.Dt]
  const touch = crowd.touch[eid]
  let flags = crowd.stance[eid]
  const counts = (touch & (flags & Stance.Queues ? Touch.Moved : Touch.Opposed | Touch.Barred)) !== 0
  let change = -FORGOTTEN * dt
  if (counts && crowd.progress.headway < LEAST_HEADWAY * crowd.speed[eid] * dt)
    change = !(flags & (Stance.Queues | Stance.Confined)) && !(touch & Touch.Barred) ? dt * IN_OPEN : dt
  crowd.heldUp[eid] = max(0, min(MOST, crowd.heldUp[eid] + change))
  const heldUp = crowd.heldUp[eid]
  flags = heldUp > SQUEEZE_AFTER ? flags | Stance.Squeezes : flags & ~Stance.Squeezes
  if (heldUp < STALLS) flags &= ~Stance.Stalled
  else if (touch & Touch.Barred) flags |= Stance.Stalled
  crowd.stance[eid] = flags
}
