import { Direction } from '../../engine/portable-math.ts'
import { createContactFinder, type Discs } from './contacts.ts'

/** A follower that overlaps the one ahead by a quarter stands and waits. */
const QUEUEING = 4
const MOST_HINDRANCE_BEHIND_WALKER = 0.9
const MOST_HINDRANCE_BEHIND_IDLER = 0.5
/** One who is slower than this share of a navigator's speed is overtaken. */
const LEAST_PACE_TO_FOLLOW = 0.8
/** The share of an overlap that one who stands undoes for one who walks. */
const IDLER_SHARE = 0.75

interface Bodies extends Discs {
  isPushable: Uint8Array
  speed: Float32Array
  /** Of length 1, or 0 for one who stands. */
  directionU: Float32Array
  directionV: Float32Array
}

export interface Separation {
  /** The three arrays below hold for those who are touched. Whoever reads them clears this. */
  isTouched: Uint8Array
  /** The move that would undo the navigator's share of its overlaps. */
  pushU: Float32Array
  pushV: Float32Array
  /** The share of its speed that it gives up. */
  hindrance: Float32Array
  run: (navigators: ArrayLike<number>) => void
}

/**
 * Works out how overlapping navigators push each other apart. A walker is pushed back only by one whom it follows, or who
 * cannot be pushed; past any other it steps aside. So a queue does not squeeze its front, and the front of a queue
 * always gets through, even against another in a doorway.
 */
export function createSeparation(bodies: Bodies, storeyHeight: number): Separation {
  const { radius, isPushable, speed, directionU, directionV } = bodies
  const { u, v, height } = bodies.position
  const isTouched = new Uint8Array(radius.length)
  const [pushU, pushV, hindrance] = [0, 1, 2].map(() => new Float32Array(radius.length))
  /** The unit vector from the pusher to the pushed, how deep they overlap, and that as a share of their radii. */
  const contact = { normalU: NaN, normalV: NaN, depth: NaN, tightness: NaN }
  const parting = new Direction()

  const push = (eid: number, pusher: number): void => {
    if (!isPushable[eid]) return
    if (!isTouched[eid]) pushU[eid] = pushV[eid] = hindrance[eid] = 0
    isTouched[eid] = 1
    const { normalU, normalV, depth, tightness } = contact
    const du = directionU[eid]
    const dv = directionV[eid]
    const pusherU = directionU[pusher]
    const pusherV = directionV[pusher]
    const walks = du !== 0 || dv !== 0
    const pusherWalks = pusherU !== 0 || pusherV !== 0
    const share = !isPushable[pusher] ? 1 : walks === pusherWalks ? 0.5 : walks ? 1 - IDLER_SHARE : IDLER_SHARE
    const headOn = -(du * normalU + dv * normalV)
    let away = 1
    let aside = 0
    if (headOn > 0) {
      // Measured along both directions at once, so that two never wait for each other.
      const isBehind = du * pusherU + dv * pusherV > 0 && pusherU * normalU + pusherV * normalV < headOn
      const follows = isBehind && speed[pusher] >= LEAST_PACE_TO_FOLLOW * speed[eid]
      const most = follows ? MOST_HINDRANCE_BEHIND_WALKER : pusherWalks ? 0 : MOST_HINDRANCE_BEHIND_IDLER
      const slowing = QUEUEING * tightness * headOn
      if (slowing > hindrance[eid] && most > hindrance[eid]) hindrance[eid] = slowing < most ? slowing : most
      if (!follows) aside = du * normalV - dv * normalU > 0 ? 1 : -1
      if (!follows && isPushable[pusher]) away = 0
    }
    pushU[eid] += (normalU * away - dv * aside) * depth * share
    pushV[eid] += (normalV * away + du * aside) * depth * share
  }

  /** Navigators on the very same point part in directions that their ids decide. */
  const chooseParting = (sumOfIds: number): void => {
    parting.radians = sumOfIds
    parting.findVector()
  }

  const meet = (eid: number, other: number): void => {
    if (Math.abs(height[eid] - height[other]) > storeyHeight) return
    const du = u[eid] - u[other]
    const dv = v[eid] - v[other]
    const distance = Math.sqrt(du * du + dv * dv)
    const apart = radius[eid] + radius[other]
    if (distance === 0) chooseParting(eid + other)
    contact.normalU = distance > 0 ? du / distance : parting.x
    contact.normalV = distance > 0 ? dv / distance : parting.y
    contact.depth = apart - distance
    contact.tightness = 1 - distance / apart
    push(eid, other)
    contact.normalU = -contact.normalU
    contact.normalV = -contact.normalV
    push(other, eid)
  }

  return { isTouched, pushU, pushV, hindrance, run: createContactFinder(bodies, meet) }
}
