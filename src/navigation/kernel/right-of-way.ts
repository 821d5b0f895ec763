import type { Crowd } from './crowd.ts'
import { cannotMove, haveOneGoal, isFixed, shareLane } from './kinship.ts'
import { max, min, oneIf, type Int } from './numbers.ts'
import { Body, Contact, Touch, Trait } from './rows.ts'
import { Stance } from './stance.ts'

/** As a share of the smaller radius: the gap that walkers keep, and the overlap that two standing bodies tolerate. */
const GAP_WALKING = 0.05
const GAP_STANDING = -0.01
/** A walker that pushes a standing body counts as this many times its mass. */
const WALKERS_WEIGHT: number = 8
/** Of two walkers in one lane, the one behind makes up to 0.5 plus this share of the correction. */
const DEFERENCE = 0.42
/** Two walkers meet head-on if the cosine between each one's direction and the line to the other is above this. */
const HEAD_ON = 0.5
/**
 * After `SQUEEZE_AFTER` seconds held up, a navigator may overlap others, by `SQUEEZE_RATE` of the summed radii for each
 * further second.
 */
export const SQUEEZE_AFTER = 0.45
const SQUEEZE_RATE = 1.5

/** The shift of the second body's `Touch` in a contact's flags. */
export const TOUCH_BITS: Int = 3

/** Whether a walker must not push a standing navigator. */
function defersTo(crowd: Crowd, eid: Int, stander: Int): boolean {
  if (crowd.stance[eid] & Stance.Queues) return true
  return (crowd.stance[stander] & Stance.Waits) !== 0 && haveOneGoal(crowd, eid, stander)
}

/** For a contact in which at least one body cannot push the other. If neither can, each only stops short. */
function divideUnevenly(crowd: Crowd, contact: Int, a: Int, b: Int): Int {
  const aYields = oneIf(cannotMove(crowd, a, b) && (!isFixed(crowd, a) || isFixed(crowd, b)))
  const bYields = oneIf(cannotMove(crowd, b, a) && (!isFixed(crowd, b) || isFixed(crowd, a)))
  const touches = (aYields | (bYields << TOUCH_BITS)) * Touch.Barred
  crowd.share[contact] = aYields
  if (aYields !== bYields) return touches | Contact.OneSided
  const bodies = crowd.bodies
  const normalU = crowd.normalU[contact]
  const normalV = crowd.normalV[contact]
  const ofA = bodies[a * Body.Size + Body.StepU] * normalU + bodies[a * Body.Size + Body.StepV] * normalV
  const ofB = bodies[b * Body.Size + Body.StepU] * normalU + bodies[b * Body.Size + Body.StepV] * normalV
  crowd.share[contact] = (max(0, ofA) + 1e-20) / (max(0, ofA) + max(0, -ofB) + 2e-20)
  if (isFixed(crowd, a) && crowd.slack[contact] < 0) crowd.slack[contact] = 0
  return touches
}

function isNearerCorner(crowd: Crowd, a: Int, b: Int): boolean {
  const bodies = crowd.bodies
  return (
    Math.abs(crowd.aimU[a] - bodies[a * Body.Size + Body.U]) +
      Math.abs(crowd.aimV[a] - bodies[a * Body.Size + Body.V]) <
    Math.abs(crowd.aimU[b] - bodies[b * Body.Size + Body.U]) + Math.abs(crowd.aimV[b] - bodies[b * Body.Size + Body.V])
  )
}

/**
 * Makes the walker behind give way, so that a queue never presses on its front, and two never wedge in a doorway. False
 * if they meet head-on.
 */
function deferToLeader(crowd: Crowd, contact: Int, a: Int, b: Int): boolean {
  const traits = crowd.traits
  const normalU = crowd.normalU[contact]
  const normalV = crowd.normalV[contact]
  const ofA = traits[a * Trait.Size + Trait.DirectionU] * normalU + traits[a * Trait.Size + Trait.DirectionV] * normalV
  const ofB = traits[b * Trait.Size + Trait.DirectionU] * normalU + traits[b * Trait.Size + Trait.DirectionV] * normalV
  const isHeadOn = ofA > HEAD_ON && ofB < -HEAD_ON
  let lead = ofA + ofB
  // Where two paths merge, neither walker is ahead, so the one nearer to its corner goes first.
  if (isHeadOn) lead = isNearerCorner(crowd, a, b) ? -1 : 1
  crowd.share[contact] = 0.5 + max(-DEFERENCE, min(DEFERENCE, lead))
  return !isHeadOn
}

/** For two bodies that hold each other up. In the end they may overlap, to squeeze past. */
function oppose(crowd: Crowd, contact: Int, a: Int, b: Int): Int {
  if ((crowd.stance[a] | crowd.stance[b]) & Stance.Squeezes) {
    const apart = crowd.bodies[a * Body.Size + Body.Radius] + crowd.bodies[b * Body.Size + Body.Radius]
    const heldUp = max(crowd.heldUp[a], crowd.heldUp[b])
    crowd.slack[contact] += apart * max(0, (heldUp - SQUEEZE_AFTER) * SQUEEZE_RATE)
  }
  return Touch.Opposed | (Touch.Opposed << TOUCH_BITS)
}

/**
 * Decides which body gives way, and subtracts the gap that they keep from the contact's slack. Returns the contact's
 * flags.
 */
export function divide(crowd: Crowd, contact: Int, a: Int, b: Int): Int {
  const either = crowd.stance[a] | crowd.stance[b]
  const aWalks = (crowd.stance[a] & Stance.Walks) !== 0
  const bWalks = (crowd.stance[b] & Stance.Walks) !== 0
  const radiusA = crowd.bodies[a * Body.Size + Body.Radius]
  const radiusB = crowd.bodies[b * Body.Size + Body.Radius]
  crowd.slack[contact] -= min(radiusA, radiusB) * (either & Stance.Walks ? GAP_WALKING : GAP_STANDING)
  const reels = either & Stance.Reels ? Contact.Reels : 0

  if (cannotMove(crowd, a, b) || cannotMove(crowd, b, a)) return reels | divideUnevenly(crowd, contact, a, b)
  if (aWalks && bWalks && shareLane(crowd, a, b))
    return reels | (deferToLeader(crowd, contact, a, b) ? 0 : oppose(crowd, contact, a, b))
  if (aWalks !== bWalks && reels === 0 && (aWalks ? defersTo(crowd, a, b) : defersTo(crowd, b, a))) {
    crowd.share[contact] = oneIf(aWalks)
    return 0
  }
  const aWeight = crowd.traits[a * Trait.Size + Trait.Mass] * (aWalks ? WALKERS_WEIGHT : 1)
  const bWeight = crowd.traits[b * Trait.Size + Trait.Mass] * (bWalks ? WALKERS_WEIGHT : 1)
  crowd.share[contact] = bWeight / (aWeight + bWeight)
  return reels | (either & Stance.Walks ? oppose(crowd, contact, a, b) : 0)
}
