import type { Crowd } from './crowd.ts'
import { isFixed } from './kinship.ts'
import { max, min, type Int } from './numbers.ts'
import { activate } from './rolls.ts'
import { Body, Measure } from './rows.ts'
import type { Blow } from './scratch.ts'
import { Stance } from './stance.ts'

/** A knock-back carries a body as far as its initial velocity would in this time. */
const SECONDS = 0.25
/** In radii a second. A faster knock-back would tunnel through other bodies, so it lasts longer instead. */
const MOST_RADII: number = 100
/** In radii a second. A slower knock-back ends at once. */
const LEAST_RADII = 0.1

/** Adds to a navigator's knock-back, from the next step on. */
export function addKnock(crowd: Crowd, eid: Int, blow: Blow): void {
  crowd.knockU[eid] += blow.u
  crowd.knockV[eid] += blow.v
  crowd.coast[eid] = 0
  crowd.stance[eid] |= Stance.Crowded | Stance.Reels
}

/** Adds part of the knock-back to the step and keeps the rest, so that it carries equally far at any frame rate. */
export function spendKnock(crowd: Crowd, eid: Int): void {
  const dt = crowd.measures[Measure.Dt]
  const knockU = crowd.knockU[eid]
  const knockV = crowd.knockV[eid]
  const size = max(crowd.radius[eid], crowd.measures[Measure.LeastSize])
  const pace = Math.sqrt(knockU * knockU + knockV * knockV)
  const isSpent = pace < LEAST_RADII * size
  let share: number = 1
  if (!isSpent) share = min(min(1, dt / (SECONDS + dt / 2)), (MOST_RADII * size * dt) / (pace * SECONDS))
  crowd.bodies[eid * Body.Size + Body.StepU] += knockU * share * SECONDS
  crowd.bodies[eid * Body.Size + Body.StepV] += knockV * share * SECONDS
  crowd.knockU[eid] = knockU * (1 - share)
  crowd.knockV[eid] = knockV * (1 - share)
  crowd.stance[eid] =
    (crowd.stance[eid] | Stance.Crowded) & ~(Stance.HasLooked | Stance.HasList | (isSpent ? Stance.Reels : 0))
}

/** Shares a knock-back between a contact's two bodies, as an inelastic collision would. */
export function passKnock(crowd: Crowd, contact: Int, a: Int, b: Int): void {
  const bodies = crowd.bodies
  const ofA = a * Body.Size
  const ofB = b * Body.Size
  const normalU = crowd.normalU[contact]
  const normalV = crowd.normalV[contact]
  const closing = (crowd.knockU[a] - crowd.knockU[b]) * normalU + (crowd.knockV[a] - crowd.knockV[b]) * normalV
  const afterSteps =
    (bodies[ofB + Body.U] + bodies[ofB + Body.StepU] - bodies[ofA + Body.U] - bodies[ofA + Body.StepU]) * normalU +
    (bodies[ofB + Body.V] + bodies[ofB + Body.StepV] - bodies[ofA + Body.V] - bodies[ofA + Body.StepV]) * normalV
  if (!(closing > 0) || afterSteps > crowd.radius[a] + crowd.radius[b]) return
  let share = crowd.mass[b] / (crowd.mass[a] + crowd.mass[b])
  if (isFixed(crowd, b)) share = 1
  if (isFixed(crowd, a)) share = 0
  for (let side = 0; side < 2; side++) {
    const eid = side === 0 ? a : b
    if (isFixed(crowd, eid)) continue
    crowd.blow.u = normalU * closing * (side - share)
    crowd.blow.v = normalV * closing * (side - share)
    activate(crowd, eid)
    addKnock(crowd, eid, crowd.blow)
  }
}
