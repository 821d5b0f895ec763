import { addComponent } from 'bitecs'
import { checkOptions, atan2, hypot } from '../../src/engine/base/index.ts'
import type { Vec3 } from '../../src/engine/index.ts'
import { wakeAnyAgent } from '../../src/engine/runtime/index.ts'
import { checkAmount, checkFlag } from '../../src/navigation/base/amounts.ts'
import { Spot, type Point } from '../../src/navigation/base/spot.ts'
import {
  bodyOf,
  checkBody,
  dropNavigator,
  NAVIGATOR_OPTIONS,
  resetNavigator,
  shapeBody,
  type NavigatorOptions,
} from '../../src/navigation/crowd/bodies.ts'
import { addKnock } from '../../src/navigation/kernel/knock-back.ts'
import { checkGoal, giveOrder, isBlocked, renumberOrder, setGoal } from '../../src/navigation/crowd/orders.ts'
import { NOBODY } from '../../src/navigation/kernel/rows.ts'
import { Travel } from '../../src/navigation/kernel/travel.ts'
import { Goal, updateSpeed, type NavigationStore } from '../../src/navigation/crowd/store.ts'
import { linkIdOf, NO_CROSSING } from '../../src/navigation/mesh/links.ts'
import { MOST_CORNERS } from '../../src/navigation/path/paths.ts'
import { hasEntity, idAt, indexIn } from '../bitecs/adapter.ts'
import { followComponent } from '../inherit.ts'
import { navigationOf, navigatorIndex, type NavigationWorld } from './component.ts'

// What game code can do with an entity that walks.

/** Keeps the store in step as entities gain or lose the component. */
export function followNavigators(world: NavigationWorld): NavigationStore {
  const store = navigationOf(world)
  followComponent<NavigatorOptions>(world, store, () => {
    store.wake = (eid) => wakeAnyAgent(world, eid)
    return {
      reset(eid) {
        checkFits(eid, store.capacity)
        resetNavigator(store, eid)
      },
      drop: (eid) => dropNavigator(store, eid),
      read: (eid) => bodyOf(store, eid),
      write: (eid, options) => setNavigator(world, idAt(world, eid), options),
    }
  })
  return store
}

/**
 * Makes an entity a navigator, so that it can walk. Set its position before or after: it is put on the mesh whenever
 * the game has moved it.
 */
export function addNavigator(world: NavigationWorld, eid: number, options: NavigatorOptions = {}): void {
  checkOptions('addNavigator', options, NAVIGATOR_OPTIONS)
  const store = followNavigators(world)
  const index = indexIn(world, eid)
  checkFits(index, store.capacity)
  if (!hasEntity(world, eid)) throw new RangeError(`This world has no entity ${eid} to make a navigator of.`)
  checkBody(store, options)
  // bitECS calls no observer for a prefab, or for an entity that has the component already.
  const { navigators } = store.counters
  addComponent(world, eid, store)
  if (store.counters.navigators === navigators) resetNavigator(store, index)
  shapeBody(store, index, options)
}

/** Changes the given options of a navigator. It keeps its other options, and its order. */
export function setNavigator(world: NavigationWorld, eid: number, options: NavigatorOptions): void {
  checkOptions('setNavigator', options, NAVIGATOR_OPTIONS)
  checkBody(navigationOf(world), options)
  shapeBody(navigationOf(world), navigatorIndex(world, eid), options)
}

/** A typed array ignores writes past its end, so an id that does not fit must throw. */
function checkFits(eid: number, capacity: number): void {
  if (eid < capacity) return
  throw new RangeError(
    `Entity ${eid} does not fit the navigation, which holds ids below ${capacity}. Raise its "capacity".`,
  )
}

export interface WalkOptions {
  /** In units a second. 3 m/s by default. */
  speed?: number
  /** The distance from the goal that counts as arriving. 0.5 m by default. */
  stopDistance?: number
  /** If the goal is unreachable, the entity gets as near as it can, and that counts as arriving. False by default. */
  partial?: boolean
}

/** Sends a navigator along a path to a point, from game code. Trees use the `moveTo` leaf. */
export function walkTo(world: NavigationWorld, eid: number, goal: Point, options?: WalkOptions): void
export function walkTo(world: NavigationWorld, eid: number, goal: Point, speed: number, stopDistance?: number): void
export function walkTo(
  world: NavigationWorld,
  eid: number,
  goal: Point,
  pace: WalkOptions | number = {},
  stop?: number,
): void {
  const store = navigationOf(world)
  const index = navigatorIndex(world, eid)
  const { ground, unitsPerMetre } = store.navMesh
  const options = typeof pace === 'object' ? pace : { speed: pace, stopDistance: stop }
  checkOptions('walkTo', options, ['speed', 'stopDistance', 'partial'])
  const { speed = 3 * unitsPerMetre, partial = false } = options
  checkFlag('partial', partial)
  const wanted = new Goal().copy(ground.spotAt(goal))
  wanted.speed = speed
  wanted.stopDistance = options.stopDistance ?? 0.5 * unitsPerMetre
  wanted.isPartial = Boolean(partial)
  checkGoal(wanted, ground)
  // A navigator that is already walking keeps its path while the goal stays about the same, so this can be called in
  // every frame.
  if (store.travel[index] >= Travel.Unplanned) renumberOrder(store, index)
  else giveOrder(store, index, Travel.Unplanned)
  setGoal(store, index, wanted)
}

/** Moves a navigator at a velocity, sliding along walls, until it gets another order. A velocity of zero stops it. */
export function steer(world: NavigationWorld, eid: number, velocity: Point): void {
  const store = navigationOf(world)
  const index = navigatorIndex(world, eid)
  const { u, v } = store.navMesh.ground.vectorOf(velocity, 'A velocity')
  const speed = hypot(u, v)
  checkAmount('velocity', speed)
  giveOrder(store, index, speed > 0 ? Travel.Steered : Travel.Idle)
  store.orderedSpeed[index] = speed
  updateSpeed(store, index)
  store.blockedBy[index] = 0
  store.quarry[index] = NOBODY
  store.aimU[index] = u / speed
  store.aimV[index] = v / speed
  store.bearing[index] = atan2(v, u)
}

/**
 * Knocks a navigator back, as far as this velocity goes in a quarter of a second. It keeps its order, and walls stop
 * it.
 */
export function pushNavigator(world: NavigationWorld, eid: number, velocity: Point): void {
  const store = navigationOf(world)
  const index = navigatorIndex(world, eid)
  const knock = store.navMesh.ground.vectorOf(velocity, 'A velocity')
  checkAmount('velocity', hypot(knock.u, knock.v))
  if (store.isPushable[index] && store.crossing[index] === NO_CROSSING) addKnock(store.crowd, index, knock)
}

export type TravelState = 'idle' | 'steered' | 'walking' | 'arrived' | 'unreachable' | 'blocked'

const TRAVEL_STATES: Record<Travel, TravelState> = {
  [Travel.Idle]: 'idle',
  [Travel.Steered]: 'steered',
  [Travel.Unreachable]: 'unreachable',
  [Travel.Arrived]: 'arrived',
  [Travel.Unplanned]: 'walking',
  [Travel.Queued]: 'walking',
  [Travel.Following]: 'walking',
}

/** The state of a navigator's last order. A navigator that is waiting for a path counts as walking. */
export function getTravelState(world: NavigationWorld, eid: number): TravelState {
  const store = navigationOf(world)
  const index = navigatorIndex(world, eid)
  if (!isBlocked(store, index)) return TRAVEL_STATES[store.travel[index] as Travel]
  // If the obstacle has been removed since the last frame, the navigator walks on in the next.
  return store.navMesh.layout.holes.has(store.blockedBy[index]) ? 'blocked' : 'walking'
}

/** The link that an entity is on, with its ends in the order of travel, for the game to show a jump or a climb. */
export function getLink(world: NavigationWorld, eid: number): { id: number; from: Vec3; to: Vec3 } | undefined {
  const { crossing, takeOff, landing, navMesh } = navigationOf(world)
  const index = navigatorIndex(world, eid)
  if (crossing[index] === NO_CROSSING) return undefined
  const [from, to] = [takeOff, landing].map((ends) => ends.load(index, new Spot()).toPoint(navMesh.up))
  return { id: linkIdOf(crossing[index]), from, to }
}

/** The corners that an entity has yet to walk, as far as they are planned. Empty if it is going nowhere. */
export function getPath(world: NavigationWorld, eid: number): Vec3[] {
  const { paths, navMesh } = navigationOf(world)
  const index = navigatorIndex(world, eid)
  return Array.from({ length: paths.count[index] - paths.next[index] }, (_, nth) =>
    paths.corners.load(index * MOST_CORNERS + paths.next[index] + nth, new Spot()).toPoint(navMesh.up),
  )
}
