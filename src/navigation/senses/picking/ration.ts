import type { NavigationStore } from '../../crowd/store.ts'
import type { PerceptionStore } from '../store.ts'

// Position queries take turns, so that a frame tests a limited number of points.

export const NO_TURN = 0
export const GRANTED = -1

/** Whether an entity may test this many points now. If not, it joins the queue, and is woken when it may. */
export function takeTurn({ turn, ration }: PerceptionStore, eid: number, points: number): boolean {
  if (turn[eid] === GRANTED) {
    turn[eid] = NO_TURN
    return true
  }
  if (turn[eid] !== NO_TURN) return false
  if (ration.left > 0) {
    ration.left -= points
    return true
  }
  turn[eid] = points
  ration.isQueue = 1
  return false
}

/** Begins a frame. Waiting entities are served first, round-robin by id, so that none waits for ever. */
export function grantTurns({ turn, ration }: PerceptionStore, navigation: NavigationStore, budget: number): void {
  // The last query of a frame may exceed the budget, and the next frame pays for that.
  ration.left = Math.min(0, ration.left) + budget
  if (!ration.isQueue) return
  let eid = ration.nextTurn % turn.length
  for (let step = 0; step < turn.length; step++, eid = eid + 1 < turn.length ? eid + 1 : 0) {
    if (turn[eid] <= NO_TURN) continue
    ration.nextTurn = eid
    if (ration.left <= 0) return
    ration.left -= turn[eid]
    turn[eid] = GRANTED
    navigation.wake(eid)
  }
  ration.nextTurn++
  ration.isQueue = 0
}
