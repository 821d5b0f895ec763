// How two navigators relate: whether they collide, which can push which, and whether they go the same way.
import type { Crowd } from './crowd.ts'
import { oneIf, type Int } from './numbers.ts'
import { Body, Count, Measure, NOBODY, Trait } from './rows.ts'
import { Travel } from './travel.ts'

/** A navigator cannot push another that is this many times as heavy. */
const OUTWEIGHS: number = 2
/**
 * Two navigators go the same way if the cosine between their directions is above this: towards a corner, and in the
 * open.
 */
const SAME_WAY_NARROW = 0.5
const SAME_WAY_OPEN = 0.95
/** A walker overtakes a navigator that is slower than this share of its own speed. */
const LEAST_PACE_TO_FOLLOW = 0.8

/** Whether a navigator is on the mesh or flying, and so neither off the mesh nor on a link. */
export function isAfoot(crowd: Crowd, eid: Int): boolean {
  return crowd.polygon[eid] >= 0 || crowd.flies[eid] === 1
}

/** Call this when a navigator's traits may have changed. They never change while it coasts. */
export function noteTraits(crowd: Crowd, eid: Int): void {
  const traits = crowd.traits
  const own = eid * Trait.Size
  traits[own + Trait.DirectionU] = crowd.directionU[eid]
  traits[own + Trait.DirectionV] = crowd.directionV[eid]
  traits[own + Trait.Speed] = crowd.speed[eid]
  traits[own + Trait.Mass] = crowd.mass[eid]
  traits[own + Trait.GoalU] = crowd.plannedU[eid]
  // Overwritten rather than chosen with `?:`, since V8 boxes a choice between a float and Infinity or NaN.
  if (crowd.isPushable[eid] === 0 || !isAfoot(crowd, eid)) traits[own + Trait.Mass] = Infinity
  if (crowd.travel[eid] === Travel.Steered) traits[own + Trait.GoalU] = NaN
  traits[own + Trait.GoalV] = crowd.plannedV[eid]
  traits[own + Trait.Quarry] = crowd.quarry[eid]
  traits[own + Trait.HasCorner] = oneIf(crowd.nextCorner[eid] + 1 < crowd.cornerCount[eid])
}

export function noteAllTraits(crowd: Crowd): void {
  for (let turn = 0; turn < crowd.counts[Count.Navigators]; turn++) noteTraits(crowd, crowd.navigators[turn])
}

/** Must be called whenever navigators or their options have changed. */
export function noteLayers(crowd: Crowd): void {
  let allCollide = 1
  for (let turn = 0, count = crowd.counts[Count.Navigators]; turn < count; turn++) {
    const eid = crowd.navigators[turn]
    allCollide &= crowd.layers[eid] & ~crowd.ignoredLayers[eid]
  }
  crowd.counts[Count.AllCollide] = allCollide
}

/** Whether each is in a layer that the other collides with. */
export function collide(crowd: Crowd, eid: Int, other: Int): boolean {
  return (
    (crowd.layers[eid] & ~crowd.ignoredLayers[other]) !== 0 && (crowd.layers[other] & ~crowd.ignoredLayers[eid]) !== 0
  )
}

/** Whether they collide, and are on one storey. */
export function canMeet(crowd: Crowd, eid: Int, other: Int): boolean {
  const rise = crowd.bodies[other * Body.Size + Body.Height] - crowd.bodies[eid * Body.Size + Body.Height]
  return (
    Math.abs(rise) <= crowd.measures[Measure.AgentHeight] &&
    (crowd.counts[Count.AllCollide] === 1 || collide(crowd, eid, other))
  )
}

export function isFixed(crowd: Crowd, eid: Int): boolean {
  return crowd.traits[eid * Trait.Size + Trait.Mass] === Infinity
}

export function cannotMove(crowd: Crowd, eid: Int, other: Int): boolean {
  const traits = crowd.traits
  return (
    traits[other * Trait.Size + Trait.Mass] >= OUTWEIGHS * traits[eid * Trait.Size + Trait.Mass] ||
    traits[eid * Trait.Size + Trait.Quarry] === other
  )
}

function goOneWay(crowd: Crowd, eid: Int, other: Int, isNarrow: boolean): boolean {
  const traits = crowd.traits
  const cosine =
    traits[eid * Trait.Size + Trait.DirectionU] * traits[other * Trait.Size + Trait.DirectionU] +
    traits[eid * Trait.Size + Trait.DirectionV] * traits[other * Trait.Size + Trait.DirectionV]
  return cosine > (isNarrow ? SAME_WAY_NARROW : SAME_WAY_OPEN)
}

/** Whether both chase the same entity, or have goals so close that only one of them fits there. */
export function haveOneGoal(crowd: Crowd, eid: Int, other: Int): boolean {
  const traits = crowd.traits
  const own = eid * Trait.Size
  const theirs = other * Trait.Size
  const du = traits[own + Trait.GoalU] - traits[theirs + Trait.GoalU]
  const dv = traits[own + Trait.GoalV] - traits[theirs + Trait.GoalV]
  const radius = crowd.bodies[eid * Body.Size + Body.Radius]
  if (du * du + dv * dv < radius * radius) return true
  return traits[own + Trait.Quarry] !== NOBODY && traits[own + Trait.Quarry] === traits[theirs + Trait.Quarry]
}

export function hasCorner(crowd: Crowd, eid: Int): boolean {
  return crowd.traits[eid * Trait.Size + Trait.HasCorner] === 1
}

/** Whether a navigator keeps behind `other` rather than overtake: they share a goal, or head for a corner together. */
export function follows(crowd: Crowd, eid: Int, other: Int): boolean {
  const traits = crowd.traits
  if (traits[other * Trait.Size + Trait.Speed] < LEAST_PACE_TO_FOLLOW * traits[eid * Trait.Size + Trait.Speed])
    return false
  return haveOneGoal(crowd, eid, other) || (hasCorner(crowd, eid) && goOneWay(crowd, eid, other, true))
}

/** Whether, if they touch, the one behind gives way to the one ahead. */
export function shareLane(crowd: Crowd, eid: Int, other: Int): boolean {
  return goOneWay(crowd, eid, other, hasCorner(crowd, eid) || hasCorner(crowd, other)) || haveOneGoal(crowd, eid, other)
}
