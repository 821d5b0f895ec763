import { addComponent } from 'bitecs'
import { checkOptions } from '../../src/engine/format/options.ts'
import type { Vec3 } from '../../src/engine/index.ts'
import { atan2, hypot } from '../../src/engine/portable-math.ts'
import { checkAmount, checkFlag } from '../../src/navigation/base/amounts.ts'
import { NO_POLYGON, Spot } from '../../src/navigation/base/spot.ts'
import { checkGoal, giveOrder, renumberOrder, setGoal } from '../../src/navigation/crowd/orders.ts'
import { forgetPlace, Goal, QUIRK_STEP, Travel } from '../../src/navigation/crowd/store.ts'
import { linkIdOf, NO_CROSSING } from '../../src/navigation/mesh/links.ts'
import { MOST_CORNERS } from '../../src/navigation/path/paths.ts'
import { navigationOf, navigatorOf, type NavigationWorld } from './component.ts'

// What game code can do with an entity that walks.

export interface NavigatorOptions {
  /** How much room it takes among the others. By default, four fifths of the mesh's agent radius, or 0.4 m if that is 0. */
  radius?: number
  /** Whether others can push it aside. True by default. */
  pushable?: boolean
  /** For a game with physics of its own: its `velocity` is worked out, but its position is only read. */
  velocityOnly?: boolean
}

/** Lets an entity walk. Set its position first or later: it is found on the mesh whenever the game has moved it. */
export function addNavigator(world: NavigationWorld, eid: number, options: NavigatorOptions = {}): void {
  checkOptions('addNavigator', options, ['radius', 'pushable', 'velocityOnly'])
  const store = navigationOf(world)
  const { agentRadius, unitsPerMetre } = store.navMesh.ground
  const { radius = 0.8 * agentRadius || 0.4 * unitsPerMetre, pushable = true, velocityOnly = false } = options
  checkFits(eid, store.capacity)
  checkAmount('radius', radius)
  checkFlag('pushable', pushable)
  checkFlag('velocityOnly', velocityOnly)
  addComponent(world, eid, store)
  store.radius[eid] = radius
  if (radius > 0) store.usualRadius.mean += (radius - store.usualRadius.mean) / ++store.usualRadius.count
  store.isPushable[eid] = Number(pushable)
  store.isVelocityOnly[eid] = Number(velocityOnly)
  store.quirk[eid] = store.counters.navigators++ * QUIRK_STEP
  store.heading[eid] = store.directionU[eid] = store.directionV[eid] = 0
  for (const values of Object.values(store.velocity)) values[eid] = 0
  store.polygon[eid] = NO_POLYGON
  forgetPlace(store, eid)
  store.crossing[eid] = NO_CROSSING
  giveOrder(store, eid, Travel.Idle)
}

/** Past its end a typed array ignores writes, so an id that does not fit must be refused aloud. */
function checkFits(eid: number, capacity: number): void {
  if (eid < capacity) return
  throw new RangeError(
    `Entity ${eid} does not fit the navigation, which holds ids below ${capacity}. Raise its "capacity".`,
  )
}

/** Sends an entity along a path, for game code. `stopDistance` is 0.5 m by default. Trees use the `moveTo` leaf. */
export function walkTo(world: NavigationWorld, eid: number, goal: Vec3, speed: number, stopDistance?: number): void {
  const store = navigatorOf(world, eid)
  const { up, unitsPerMetre } = store.navMesh
  const wanted = Object.assign(new Goal(), Spot.at(goal, up), {
    speed,
    stopDistance: stopDistance ?? 0.5 * unitsPerMetre,
  })
  checkGoal(wanted)
  // One who is on its way keeps its path while the goal stays about the same, so this can be called in every frame.
  if (store.travel[eid] >= Travel.Unplanned) renumberOrder(store, eid)
  else giveOrder(store, eid, Travel.Unplanned)
  setGoal(store, eid, wanted)
}

/** Moves an entity at a velocity, sliding along walls, until it is told otherwise. A velocity of zero stops it. */
export function steer(world: NavigationWorld, eid: number, velocity: Vec3): void {
  const store = navigatorOf(world, eid)
  const { u, v } = Spot.at(velocity, store.navMesh.up, 'A velocity')
  const speed = hypot(u, v)
  checkAmount('velocity', speed)
  giveOrder(store, eid, speed > 0 ? Travel.Steered : Travel.Idle)
  store.speed[eid] = speed
  store.aimU[eid] = u / speed
  store.aimV[eid] = v / speed
  store.bearing[eid] = atan2(v, u)
}

export type TravelState = 'idle' | 'steered' | 'walking' | 'arrived' | 'unreachable'

const TRAVEL_STATES: Record<Travel, TravelState> = {
  [Travel.Idle]: 'idle',
  [Travel.Steered]: 'steered',
  [Travel.Unreachable]: 'unreachable',
  [Travel.Arrived]: 'arrived',
  [Travel.Unplanned]: 'walking',
  [Travel.Queued]: 'walking',
  [Travel.Following]: 'walking',
}

/** What has become of an entity's last order. One that waits for a path counts as walking. */
export function getTravelState(world: NavigationWorld, eid: number): TravelState {
  return TRAVEL_STATES[navigatorOf(world, eid).travel[eid] as Travel]
}

/** The link that an entity is on, with its ends in the order of travel, for the game to show a jump or a climb. */
export function getLink(world: NavigationWorld, eid: number): { id: number; from: Vec3; to: Vec3 } | undefined {
  const { crossing, takeOff, landing, navMesh } = navigatorOf(world, eid)
  if (crossing[eid] === NO_CROSSING) return undefined
  const [from, to] = [takeOff, landing].map((ends) => ends.load(eid, new Spot()).toPoint(navMesh.up))
  return { id: linkIdOf(crossing[eid]), from, to }
}

/** The corners that an entity has yet to walk, as far as they are planned. Empty if it is going nowhere. */
export function getPath(world: NavigationWorld, eid: number): Vec3[] {
  const { paths, navMesh } = navigatorOf(world, eid)
  return Array.from({ length: paths.count[eid] - paths.next[eid] }, (_, index) =>
    paths.corners.load(eid * MOST_CORNERS + paths.next[eid] + index, new Spot()).toPoint(navMesh.up),
  )
}
