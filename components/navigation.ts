import { addComponent, hasComponent } from 'bitecs'
import type { Vec3 } from '../src/engine/index.ts'
import { RecastMesh, type NavMesh } from '../src/navigation/nav-mesh.ts'
import { MOST_CORNERS } from '../src/navigation/path-finder.ts'
import { NO_POLYGON, Spot, SpotColumns, type Positions } from '../src/navigation/spot.ts'
import { checkCapacity } from './capacity.ts'

export const enum Travel {
  Idle,
  /** Moves at `velocityU` and `velocityV`. */
  Steered,
  /** Has a goal that has not been looked at yet. */
  Unplanned,
  /** Waits for its turn to ask Detour, walking its old path meanwhile. */
  Queued,
  Following,
  Unreachable,
}

/** The component of entities that walk on the navmesh. */
export interface Navigation {
  readonly navMesh: NavMesh
  /** Where each entity faces: radians from the x axis towards the other ground axis. */
  readonly heading: Float32Array
}

export interface NavigationWorld {
  navigation: Navigation
}

export interface NavigationOptions {
  navMesh: NavMesh
  /** The game's own arrays, which navigation reads and writes. */
  position: Positions
  /** One more than the highest entity id. The length of the position arrays by default. */
  capacity?: number
}

/** Where to go, and how. */
export class Goal extends Spot {
  speed = NaN
  stopDistance = NaN
}

export type NavigationStore = ReturnType<typeof createStore>

function createStore(navMesh: RecastMesh, position: SpotColumns, capacity: number) {
  return {
    navMesh,
    capacity,
    position,
    heading: new Float32Array(capacity),
    radius: new Float32Array(capacity),
    isPushable: new Uint8Array(capacity),
    /** The polygon under each entity, as of when it stood at `placed`. */
    polygon: new Int32Array(capacity),
    placed: SpotColumns.sized(capacity),

    travel: new Uint8Array(capacity),
    /** Counts the orders given, so that whoever gave one can tell if it still stands. */
    order: new Int32Array(capacity),
    goal: SpotColumns.sized(capacity),
    speed: new Float32Array(capacity),
    stopDistance: new Float32Array(capacity),
    velocityU: new Float32Array(capacity),
    velocityV: new Float32Array(capacity),

    /** Where the path ends: the goal as it was when last looked at, moved onto the mesh. */
    destination: SpotColumns.sized(capacity),
    destinationPolygon: new Int32Array(capacity),
    plannedGoal: SpotColumns.sized(capacity),
    corners: SpotColumns.sized(capacity * MOST_CORNERS),
    cornerCount: new Uint8Array(capacity),
    nextCorner: new Uint8Array(capacity),

    /** Reused by the leaves. They hold nothing between calls. */
    scratch: { self: new Spot(), goal: new Goal(), threat: new Spot(), route: SpotColumns.sized(MOST_CORNERS) },
  }
}

/** Makes the component for one world. Put it on the world as `navigation`. */
export function createNavigation({ navMesh, position, capacity = position.x.length }: NavigationOptions): Navigation {
  if (!(navMesh instanceof RecastMesh)) throw new TypeError('"navMesh" must be what buildNavMesh resolves to.')
  if (!(Number.isInteger(capacity) && capacity > 0))
    throw new RangeError('Give "capacity", one more than the highest entity id, or position arrays of that length.')
  const { x, y, z } = position
  if (!z && navMesh.up === 'y') throw new TypeError('Positions without z need a navmesh that was built with up: "z".')
  const columns =
    navMesh.up === 'y' ? new SpotColumns(x, z!, y) : new SpotColumns(x, y, z ?? new Float32Array(capacity))
  return createStore(navMesh, columns, capacity)
}

export function navigationOf(world: NavigationWorld): NavigationStore {
  if (!world.navigation) throw new TypeError('The world has no "navigation". Make it with createNavigation.')
  return world.navigation as NavigationStore
}

export interface NavigatorOptions {
  /** How much room it takes among the others. 0.4 m by default. */
  radius?: number
  /** Whether others can push it aside. True by default. */
  pushable?: boolean
}

/** Lets an entity walk. Set its position first or later: it is found on the mesh whenever the game has moved it. */
export function addNavigator(
  world: NavigationWorld,
  eid: number,
  { radius = 0.4, pushable = true }: NavigatorOptions = {},
): void {
  const store = navigationOf(world)
  checkCapacity('navigation', store.capacity, eid)
  if (!(radius >= 0 && radius < Infinity)) throw new RangeError(`"radius" must be a number, 0 or more, not ${radius}.`)
  addComponent(world, eid, store)
  store.radius[eid] = radius
  store.isPushable[eid] = Number(pushable)
  store.heading[eid] = 0
  store.placed.u[eid] = NaN
  giveOrder(store, eid, Travel.Idle)
}

export function navigatorOf(world: NavigationWorld, eid: number): NavigationStore {
  const store = navigationOf(world)
  if (!hasComponent(world, eid, store)) throw new Error(`Entity ${eid} cannot walk. Call addNavigator for it first.`)
  return store
}

/** Sets `spot` to where an entity stands, with its polygon, or `NO_POLYGON` if it is off the mesh. */
export function locate(store: NavigationStore, eid: number, spot: Spot): Spot {
  const { position, placed } = store
  position.load(eid, spot).polygon = store.polygon[eid]
  const { fround } = Math
  if (
    fround(spot.u) === placed.u[eid] &&
    fround(spot.v) === placed.v[eid] &&
    fround(spot.height) === placed.height[eid]
  )
    return spot
  if (store.navMesh.settle(spot)) place(store, eid, spot)
  else store.polygon[eid] = NO_POLYGON
  if (store.travel[eid] >= Travel.Queued) store.travel[eid] = Travel.Unplanned
  return spot
}

export function place(store: NavigationStore, eid: number, spot: Spot): void {
  store.position.store(eid, spot)
  store.placed.store(eid, spot)
  store.polygon[eid] = spot.polygon
}

/** Replaces whatever the entity was doing, and returns the new order's number. */
export function giveOrder(store: NavigationStore, eid: number, travel: Travel): number {
  store.travel[eid] = travel
  store.cornerCount[eid] = store.nextCorner[eid] = 0
  return (store.order[eid] = (store.order[eid] % 0x3fffffff) + 1)
}

// Nearer than this, rounding could keep an agent from ever arriving.
const LEAST_STOP_DISTANCE = 0.02

export function setGoal(store: NavigationStore, eid: number, goal: Goal): void {
  store.goal.store(eid, goal)
  store.speed[eid] = goal.speed
  store.stopDistance[eid] = Math.max(LEAST_STOP_DISTANCE, goal.stopDistance)
}

export function hasArrived({ position, goal, stopDistance, navMesh }: NavigationStore, eid: number): boolean {
  const isNear = (goal.u[eid] - position.u[eid]) ** 2 + (goal.v[eid] - position.v[eid]) ** 2 <= stopDistance[eid] ** 2
  return isNear && Math.abs(goal.height[eid] - position.height[eid]) <= navMesh.locator.storeyHeight
}

/** Sends an entity along a path, for game code. Trees use the `moveTo` leaf. */
export function walkTo(world: NavigationWorld, eid: number, goal: Vec3, speed: number, stopDistance = 0.5): void {
  const store = navigatorOf(world, eid)
  giveOrder(store, eid, Travel.Unplanned)
  setGoal(store, eid, Object.assign(new Goal(), Spot.at(goal, store.navMesh.up), { speed, stopDistance }))
}

/** Moves an entity at a velocity, sliding along walls, until it is told otherwise. A velocity of zero stops it. */
export function steer(world: NavigationWorld, eid: number, velocity: Vec3): void {
  const store = navigatorOf(world, eid)
  const { u, v } = Spot.at(velocity, store.navMesh.up)
  giveOrder(store, eid, Travel.Steered)
  store.velocityU[eid] = u
  store.velocityV[eid] = v
}

/** The corners that an entity has yet to walk, as far as they are planned. Empty if it is going nowhere. */
export function getPath(world: NavigationWorld, eid: number): Vec3[] {
  const store = navigatorOf(world, eid)
  const first = store.nextCorner[eid]
  return Array.from({ length: store.cornerCount[eid] - first }, (_, index) =>
    store.corners.load(eid * MOST_CORNERS + first + index, new Spot()).toPoint(store.navMesh.up),
  )
}
