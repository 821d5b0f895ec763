import { Spot } from '../base/spot.ts'
import type { ContactList } from './contact-list.ts'
import { Body, type Frame } from './frame.ts'
import { Stance } from './stance.ts'
import type { NavigationStore } from './store.ts'

export const KNOCK_BACK = {
  /** A knock-back carries as far as its first velocity would in this time. */
  seconds: 0.25,
  /** In radii a second. A faster one would jump over other bodies, so it lasts longer instead. */
  mostRadii: 100,
  /** In radii a second. A slower one ends at once. */
  leastRadii: 0.1,
}

/** Adds to a navigator's knock-back, from the next step on. */
export function addKnock(store: NavigationStore, eid: number, { u, v }: Spot): void {
  store.knockU[eid] += u
  store.knockV[eid] += v
  store.coast[eid] = 0
  store.stance[eid] |= Stance.Crowded | Stance.Reels
}

/** Returns the function that shares a knock-back between the two of a contact, as a collision without a bounce would. */
export function createKnockPassing(store: NavigationStore, frame: Frame, contacts: ContactList): (at: number) => void {
  const { knockU, knockV, mass, radius } = store
  const { bodies } = frame
  const { isFixed } = frame.kinship
  const blow = new Spot()

  return (at) => {
    const a = contacts.first[at]
    const b = contacts.second[at]
    const normalU = contacts.normalU[at]
    const normalV = contacts.normalV[at]
    const closing = (knockU[a] - knockU[b]) * normalU + (knockV[a] - knockV[b]) * normalV
    const reached =
      (bodies[a * Body.Size + Body.StepU] - bodies[b * Body.Size + Body.StepU]) * normalU +
      (bodies[a * Body.Size + Body.StepV] - bodies[b * Body.Size + Body.StepV]) * normalV
    if (!(closing > 0) || contacts.distance[at] - reached > radius[a] + radius[b]) return
    const share = isFixed(a) ? 0 : isFixed(b) ? 1 : mass[b] / (mass[a] + mass[b])
    for (let side = 0; side < 2; side++) {
      const eid = side === 0 ? a : b
      blow.u = normalU * closing * (side - share)
      blow.v = normalV * closing * (side - share)
      if (isFixed(eid)) continue
      frame.activate(eid)
      addKnock(store, eid, blow)
    }
  }
}
