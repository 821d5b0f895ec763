import { NO_POLYGON, type Spot } from '../base/spot.ts'
import { Body } from './frame.ts'
import { NOBODY, Travel, type NavigationStore } from './store.ts'

/** One who is this many times as heavy as another is never moved by it. */
const OUTWEIGHS = 2
/** The cosines above which two go the same way: towards a corner, which narrows it, and in the open. */
const SAME_WAY = { narrow: 0.5, open: 0.95 }
/** One who is slower than this share of a walker's speed is overtaken. */
const LEAST_PACE_TO_FOLLOW = 0.8

/** The floats of one navigator in `traits`. */
export const enum Trait {
  DirectionU,
  DirectionV,
  Speed,
  /** Infinity if nobody can move it. */
  Mass,
  /** As last planned for. NaN if it is steered. */
  GoalU,
  GoalV,
  Quarry,
  /** 1 if its path has a corner before its end. */
  HasCorner,
  Size,
}

/** What a navigator is to another. */
export interface Kinship {
  /** Copies of what decides that, side by side, since reading them from the store would cost a cache line each. */
  readonly traits: Float32Array
  /** Must be called whenever navigators or their options have changed. */
  takeStock: (navigators: Int32Array) => void
  /** Must be called for one whose traits may have changed, which they do only while it does not coast. */
  note: (eid: number) => void
  /** Whether they are on one storey, and each is in a layer that the other collides with. */
  canMeet: (eid: number, other: number) => boolean
  /** The same, if the first stood at a spot. */
  canMeetAt: (eid: number, other: number, spot: Spot) => boolean
  isFixed: (eid: number) => boolean
  cannotMove: (eid: number, other: number) => boolean
  /** Whether both are after one entity, or have goals so close that only one of them fits there. */
  haveOneGoal: (eid: number, other: number) => boolean
  /** Whether it keeps behind the other rather than overtake: they have one goal, or make for a corner together. */
  follows: (eid: number, other: number) => boolean
  /** Whether, if they touch, the one behind gives way to the one ahead. */
  shareLane: (eid: number, other: number) => boolean
}

export const collide = ({ layers, ignoredLayers }: NavigationStore, eid: number, other: number): boolean =>
  (layers[eid] & ~ignoredLayers[other]) !== 0 && (layers[other] & ~ignoredLayers[eid]) !== 0

export function createKinship(store: NavigationStore, bodies: Float32Array): Kinship {
  const { isPushable, polygon, mass, quarry, radius, travel, speed, directionU, directionV } = store
  const { u: goalU, v: goalV } = store.plannedGoal
  const { next, count } = store.paths
  const { agentHeight } = store.navMesh.ground
  const traits = new Float32Array(store.capacity * Trait.Size)
  /** Whether all are in the first layer and collide with it, as in most games. */
  const all = { collide: false }

  function note(eid: number): void {
    const own = eid * Trait.Size
    traits[own + Trait.DirectionU] = directionU[eid]
    traits[own + Trait.DirectionV] = directionV[eid]
    traits[own + Trait.Speed] = speed[eid]
    traits[own + Trait.Mass] = mass[eid]
    traits[own + Trait.GoalU] = goalU[eid]
    // Written over, since V8 boxes a choice between a float and one of these constants.
    if (!isPushable[eid] || (polygon[eid] === NO_POLYGON && !store.flies[eid])) traits[own + Trait.Mass] = Infinity
    if (travel[eid] === Travel.Steered) traits[own + Trait.GoalU] = NaN
    traits[own + Trait.GoalV] = goalV[eid]
    traits[own + Trait.Quarry] = quarry[eid]
    traits[own + Trait.HasCorner] = +(next[eid] + 1 < count[eid])
  }

  function takeStock(navigators: Int32Array): void {
    all.collide = true
    for (let at = 0; at < navigators.length; at++) {
      note(navigators[at])
      all.collide &&= (store.layers[navigators[at]] & ~store.ignoredLayers[navigators[at]] & 1) === 1
    }
  }

  const layersCollide = (eid: number, other: number): boolean => all.collide || collide(store, eid, other)

  /** Takes places in `traits`. */
  function goOneWay(own: number, theirs: number, isNarrow: boolean): boolean {
    const cosine =
      traits[own + Trait.DirectionU] * traits[theirs + Trait.DirectionU] +
      traits[own + Trait.DirectionV] * traits[theirs + Trait.DirectionV]
    return cosine > (isNarrow ? SAME_WAY.narrow : SAME_WAY.open)
  }

  function haveOneGoal(eid: number, other: number): boolean {
    const own = eid * Trait.Size
    const theirs = other * Trait.Size
    const du = traits[own + Trait.GoalU] - traits[theirs + Trait.GoalU]
    const dv = traits[own + Trait.GoalV] - traits[theirs + Trait.GoalV]
    if (du * du + dv * dv < radius[eid] * radius[eid]) return true
    return traits[own + Trait.Quarry] !== NOBODY && traits[own + Trait.Quarry] === traits[theirs + Trait.Quarry]
  }

  function follows(eid: number, other: number): boolean {
    const own = eid * Trait.Size
    const theirs = other * Trait.Size
    if (traits[theirs + Trait.Speed] < LEAST_PACE_TO_FOLLOW * traits[own + Trait.Speed]) return false
    if (haveOneGoal(eid, other)) return true
    return traits[own + Trait.HasCorner] === 1 && goOneWay(own, theirs, true)
  }

  function shareLane(eid: number, other: number): boolean {
    const own = eid * Trait.Size
    const theirs = other * Trait.Size
    const isNarrow = traits[own + Trait.HasCorner] + traits[theirs + Trait.HasCorner] > 0
    return goOneWay(own, theirs, isNarrow) || haveOneGoal(eid, other)
  }

  return {
    traits,
    takeStock,
    note,
    canMeet: (eid, other) =>
      Math.abs(bodies[other * Body.Size + Body.Height] - bodies[eid * Body.Size + Body.Height]) <= agentHeight &&
      layersCollide(eid, other),
    canMeetAt: (eid, other, spot) =>
      Math.abs(bodies[other * Body.Size + Body.Height] - spot.height) <= agentHeight && layersCollide(eid, other),
    isFixed: (eid) => traits[eid * Trait.Size + Trait.Mass] === Infinity,
    cannotMove: (eid, other) =>
      traits[other * Trait.Size + Trait.Mass] >= OUTWEIGHS * traits[eid * Trait.Size + Trait.Mass] ||
      traits[eid * Trait.Size + Trait.Quarry] === other,
    haveOneGoal,
    follows,
    shareLane,
  }
}
