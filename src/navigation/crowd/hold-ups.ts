import { Touch, type Frame } from './frame.ts'
import { SQUEEZE } from './right-of-way.ts'
import { Stance } from './stance.ts'
import type { NavigationStore } from './store.ts'

/** One who makes less than this share of its speed along its way is held up. */
const LEAST_HEADWAY = 0.33
/**
 * In seconds of being held up: after which it is stalled, the most that count, how many a second of headway forgets,
 * and how many a second counts for in the open, where stepping aside soon helps.
 */
const HOLD_UP = { stalls: 1, most: 3, forgotten: 0.4, inOpen: 0.08 }

/** Returns the function that counts how long a navigator has been held up, from `leg.headway`: how far its step got it on. */
export function createHoldUps(store: NavigationStore, frame: Frame, leg: { headway: number }): (eid: number) => void {
  const { speed, stance, heldUp } = store
  const { touch } = frame
  return (eid) => {
    const isSlow = leg.headway < LEAST_HEADWAY * speed[eid] * frame.dt
    const isInOpen = !(stance[eid] & (Stance.Queues | Stance.Confined)) && !(touch[eid] & Touch.Barred)
    const counts = touch[eid] & (stance[eid] & Stance.Queues ? Touch.Moved : Touch.Opposed | Touch.Barred)
    const change = isSlow && counts ? frame.dt * (isInOpen ? HOLD_UP.inOpen : 1) : -HOLD_UP.forgotten * frame.dt
    heldUp[eid] = Math.max(0, Math.min(HOLD_UP.most, heldUp[eid] + change))
    stance[eid] = heldUp[eid] > SQUEEZE.after ? stance[eid] | Stance.Squeezes : stance[eid] & ~Stance.Squeezes
    if (heldUp[eid] < HOLD_UP.stalls) stance[eid] &= ~Stance.Stalled
    else if (touch[eid] & Touch.Barred) stance[eid] |= Stance.Stalled
  }
}
