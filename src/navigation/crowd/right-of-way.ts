import type { ContactList } from './contact-list.ts'
import { Body, Touch, type Frame } from './frame.ts'
import { Trait } from './kinship.ts'
import { createKnockPassing } from './knock-back.ts'
import { Stance } from './stance.ts'
import type { NavigationStore } from './store.ts'

/** As a share of the smaller radius: the gap that walkers keep, and the overlap that two who stand put up with. */
const GAP = { walking: 0.05, standing: -0.01 }
/** One who walks into one who stands counts as this many times as heavy. */
const WALKERS_WEIGHT = 8
/** Of two in one lane, the one behind gives way by up to a half and this much more. */
const DEFERENCE = 0.42
/** The cosine within which two walk at each other. */
const HEAD_ON = 0.5
/** One who has been held up for so many seconds squeezes past, by this share of the radii for each further one. */
export const SQUEEZE = { after: 0.45, rate: 1.5 }

/** Returns the function that decides, for a contact, who gives way and how near they may come. */
export function createRightOfWay(store: NavigationStore, frame: Frame, contacts: ContactList): (at: number) => void {
  const { stance, heldUp, aimU, aimV } = store
  const { bodies, touch } = frame
  const { traits, cannotMove, haveOneGoal, isFixed, shareLane } = frame.kinship
  const passKnock = createKnockPassing(store, frame, contacts)

  /** Whether a walker must leave one who stands where it is. */
  const defersTo = (eid: number, stander: number): boolean =>
    (stance[eid] & Stance.Queues) !== 0 || ((stance[stander] & Stance.Waits) !== 0 && haveOneGoal(eid, stander))

  /** At least one cannot move the other. If neither can, each only stops short. */
  function divideUnevenly(at: number, a: number, b: number): void {
    const aYields = cannotMove(a, b) && (!isFixed(a) || isFixed(b))
    const bYields = cannotMove(b, a) && (!isFixed(b) || isFixed(a))
    if (aYields) touch[a] |= Touch.Barred
    if (bYields) touch[b] |= Touch.Barred
    contacts.isOneSided[at] = +(aYields !== bYields)
    contacts.share[at] = +aYields
    if (aYields !== bYields) return
    const { normalU, normalV } = contacts
    const ofA = bodies[a * Body.Size + Body.StepU] * normalU[at] + bodies[a * Body.Size + Body.StepV] * normalV[at]
    const ofB = bodies[b * Body.Size + Body.StepU] * normalU[at] + bodies[b * Body.Size + Body.StepV] * normalV[at]
    contacts.share[at] = (Math.max(0, ofA) + 1e-20) / (Math.max(0, ofA) + Math.max(0, -ofB) + 2e-20)
    if (isFixed(a)) contacts.least[at] = Math.min(contacts.least[at], contacts.distance[at])
  }

  const isNearerCorner = (a: number, b: number): boolean =>
    Math.abs(aimU[a] - bodies[a * Body.Size + Body.U]) + Math.abs(aimV[a] - bodies[a * Body.Size + Body.V]) <
    Math.abs(aimU[b] - bodies[b * Body.Size + Body.U]) + Math.abs(aimV[b] - bodies[b * Body.Size + Body.V])

  /** So a queue never presses on its front, and two never wedge each other in a doorway. False if they meet head-on. */
  function deferToLeader(at: number, a: number, b: number): boolean {
    const normalU = contacts.normalU[at]
    const normalV = contacts.normalV[at]
    const ofA =
      traits[a * Trait.Size + Trait.DirectionU] * normalU + traits[a * Trait.Size + Trait.DirectionV] * normalV
    const ofB =
      traits[b * Trait.Size + Trait.DirectionU] * normalU + traits[b * Trait.Size + Trait.DirectionV] * normalV
    const isHeadOn = ofA > HEAD_ON && ofB < -HEAD_ON
    // Where two ways join, neither is ahead, so the one who is nearer to the corner goes first.
    const lead = isHeadOn ? (isNearerCorner(a, b) ? -1 : 1) : ofA + ofB
    contacts.share[at] = 0.5 + (lead > DEFERENCE ? DEFERENCE : lead < -DEFERENCE ? -DEFERENCE : lead)
    return !isHeadOn
  }

  /** They hold each other up, and in the end squeeze past. */
  function oppose(at: number, a: number, b: number): void {
    touch[a] |= Touch.Opposed
    touch[b] |= Touch.Opposed
    if (!((stance[a] | stance[b]) & Stance.Squeezes)) return
    const apart = bodies[a * Body.Size + Body.Radius] + bodies[b * Body.Size + Body.Radius]
    contacts.least[at] -= apart * Math.max(0, (Math.max(heldUp[a], heldUp[b]) - SQUEEZE.after) * SQUEEZE.rate)
  }

  return (at) => {
    const a = contacts.first[at]
    const b = contacts.second[at]
    const either = stance[a] | stance[b]
    const aWalks = (stance[a] & Stance.Walks) !== 0
    const bWalks = (stance[b] & Stance.Walks) !== 0
    const apart = bodies[a * Body.Size + Body.Radius] + bodies[b * Body.Size + Body.Radius]
    const smaller = (apart - Math.abs(bodies[a * Body.Size + Body.Radius] - bodies[b * Body.Size + Body.Radius])) / 2
    contacts.least[at] = apart + smaller * (either & Stance.Walks ? GAP.walking : GAP.standing)
    contacts.isOneSided[at] = 0
    if (either & Stance.Reels) passKnock(at)

    if (cannotMove(a, b) || cannotMove(b, a)) return divideUnevenly(at, a, b)
    if (aWalks && bWalks && shareLane(a, b)) return deferToLeader(at, a, b) ? undefined : oppose(at, a, b)
    if (aWalks !== bWalks && !(either & Stance.Reels) && (aWalks ? defersTo(a, b) : defersTo(b, a))) {
      contacts.share[at] = +aWalks
      return
    }
    const aWeight = traits[a * Trait.Size + Trait.Mass] * (aWalks ? WALKERS_WEIGHT : 1)
    const bWeight = traits[b * Trait.Size + Trait.Mass] * (bWalks ? WALKERS_WEIGHT : 1)
    contacts.share[at] = bWeight / (aWeight + bWeight)
    if (either & Stance.Walks) oppose(at, a, b)
  }
}
