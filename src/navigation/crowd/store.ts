import { NO_POLYGON, Spot, SpotColumns, type Positions } from '../base/spot.ts'
import type { Kernel } from '../kernel/host/kernel.ts'
import { NOBODY } from '../kernel/rows.ts'
import type { Mesh } from '../mesh/mesh.ts'
import { NO_NAME } from '../mesh/polygons.ts'
import { PathFinder, Request } from '../path/path-finder.ts'
import { Paths } from '../path/paths.ts'
import { Buildings } from './buildings.ts'
import type { Changes } from './mesh-changes.ts'
import { Tariffs } from './tariffs.ts'
import type { Formation } from './together/formations.ts'
import { Records } from './together/records.ts'
import { createStations } from './together/stations.ts'
import { Trails } from './together/trails.ts'

/** Flags for how a navigator approaches its goal. */
export const enum Approach {
  /** If the goal is unreachable, it gets as near as it can. */
  Partial = 1,
  /** Its `goal` is a reachable substitute. The goal that it was given is in `plannedGoal`. */
  StandIn = 2,
  /** The substitute is at the face of a building. */
  AtFace = 4,
}

/**
 * Odd, so that it goes through all 256 quirks, and near 256 over the golden ratio, so that consecutive navigators
 * differ widely.
 */
export const QUIRK_STEP = 159

/** Where to go, and how. */
export class Goal extends Spot {
  speed = NaN
  stopDistance = NaN
  quarry = NOBODY
  isPartial = false
}

/**
 * Caches the last answer of `loadFooting`. As a spot filter, it accepts floors that are not above the point asked
 * about.
 */
class Footing {
  readonly asked = new Spot()
  readonly floor = new Spot()

  constructor(private readonly agentHeight: number) {}

  accepts({ height }: Spot): boolean {
    return height <= this.asked.height + this.agentHeight / 4
  }
}

export type NavigationStore = ReturnType<typeof createStore>

export function createStore(navMesh: Mesh, { x, y, z }: Positions, capacity: number, kernel: Kernel) {
  const { crowd } = kernel
  const floats = (): Float32Array => new Float32Array(capacity)
  const savedColumns = new Set<unknown>()
  /** Marks a column as saved for each entity. Saves know it by its property name here. */
  const saved = <Column>(column: Column): Column => (savedColumns.add(column), column)
  const rising = floats()
  const [velocityY, velocityZ] = navMesh.up === 'y' ? [rising, crowd.wantedV] : [crowd.wantedV, rising]
  const velocity = { x: crowd.wantedU, y: velocityY, z: velocityZ }
  const placed = new SpotColumns(crowd.placedU, crowd.placedV, crowd.placedHeight)
  return {
    navMesh,
    /** Runs the crowd's hot stages. `crowd` holds the columns that they need. */
    runner: kernel,
    crowd,
    kernel: kernel.kind,
    /** The mesh's revision that the polygons and paths below belong to. */
    revision: navMesh.layout.revision,
    /** Changes to the mesh that the navigators had not caught up with when they were saved. */
    restoredChanges: undefined as Changes | undefined,
    pathFinder: new PathFinder(navMesh),
    tariffs: new Tariffs(navMesh.ground),
    buildings: new Buildings(),
    formations: new Records<Formation>(),
    lastIds: { formation: 0 },
    trails: new Trails(),
    /** By entity: the `u`, `v` and `height` of each point of its patrol. */
    routes: new Records<readonly number[]>(),
    capacity,
    savedColumns,
    /** Called when an entity's order, its progress or what it senses changes, so that its tree can sleep until then. */
    wake: (_eid: number): void => {},
    /** Counts the changes to navigators' options. */
    bodyChanges: 0,
    /** A load or a restore has replaced the columns since the last frame. */
    wasRestored: false,
    /** Whether `sortedU` or `sortedV` has changed since the grid was sorted by them. */
    isGridStale: true,
    /**
     * The navigators ever added; the steps and the rounds of looks, modulo 256; and the id at which the path queue
     * resumes.
     */
    counters: { navigators: 0, frames: 0, looks: 0, nextTurn: 0 },

    /** The game's positions. If it has no `z`, heights are those of `placed`, and so are saved. */
    position: SpotColumns.over({ x, y, z: z ?? placed.height }, navMesh.up),
    /** The same arrays, as the game gave them. */
    gamePosition: { x, y, z } as Positions,
    velocity: saved(velocity),
    /** The arrays of `velocity`, by navigation's axes. */
    wanted: SpotColumns.over(velocity, navMesh.up),
    heading: saved(crowd.heading),
    radius: saved(crowd.radius),
    mass: saved(crowd.mass),
    layers: saved(crowd.layers),
    ignoredLayers: saved(crowd.ignoredLayers),
    /** For both, 0 stands for no limit. */
    acceleration: saved(crowd.acceleration),
    turnRate: saved(crowd.turnRate),
    isPushable: saved(crowd.isPushable),
    isVelocityOnly: saved(new Uint8Array(capacity)),
    /** A flyer is on no polygon. */
    flies: saved(crowd.flies),
    /** Its index in `tariffs`. */
    tariff: saved(new Uint8Array(capacity)),
    /** Derived from its tariff and its radius. */
    sheet: new Uint16Array(capacity),
    /** Differs from one navigator to the next, to spread their paths in space and their checks in time. */
    quirk: saved(crowd.quirk),

    /** Its place on the mesh. A position that differs from this has been changed by the game. */
    placed: saved(placed),
    /** A polygon's number is not the same in each world, so it is found again by its name. */
    polygon: crowd.polygon.fill(NO_POLYGON),
    polygonName: saved(new Int32Array(capacity)),
    /** The speed factor of that polygon's area. */
    speedFactor: saved(floats()),
    /** How far it can move from `placed` in any direction without checking the mesh. */
    room: saved(crowd.room),

    travel: saved(crowd.travel),
    /** Counts the orders given, so that whoever gave one can tell if it still stands. */
    order: saved(new Int32Array(capacity)),
    goal: saved(new SpotColumns(crowd.goalU, crowd.goalV, floats())),
    approach: saved(new Uint8Array(capacity)),
    orderedSpeed: saved(floats()),
    orderedStop: saved(floats()),
    /** The ordered speed and stopping distance, adjusted for the area underfoot and for a stand-in goal. */
    speed: saved(crowd.speed),
    stopDistance: saved(crowd.stopDistance),
    /** The id of the breakable obstacle at which it has stopped, or 0. */
    blockedBy: saved(new Int32Array(capacity)),

    /** The goal as it was when last planned for. */
    plannedGoal: saved(new SpotColumns(crowd.plannedU, crowd.plannedV, floats())),
    /** Where the path ends: that goal, moved onto the mesh. */
    destination: saved(SpotColumns.sized(capacity)),
    destinationPolygon: new Int32Array(capacity).fill(NO_POLYGON),
    destinationName: saved(new Int32Array(capacity)),
    paths: saved(new Paths(capacity, crowd.cornerCount, crowd.nextCorner)),
    /** An upper bound of the path's length from its first corner to its last. Infinity after a load. */
    pathLength: floats(),
    /** A copy of its next corner, since reading that from `paths` would cost each navigator a cache line a frame. */
    aimU: saved(crowd.aimU),
    aimV: saved(crowd.aimV),
    /** The heading that it is turning to. */
    bearing: saved(crowd.bearing),
    /** A unit vector, or 0 while it stands. */
    directionU: saved(crowd.directionU),
    directionV: saved(crowd.directionV),
    /** How far it can walk straight on without the stepper. Whatever changes its course sets this to 0. */
    coast: saved(crowd.coast),
    /** 1 if its path needs checking, because it has been pushed or has turned a corner. */
    isDoubtful: saved(crowd.isDoubtful),

    stance: saved(crowd.stance),
    /** The position by which it was last sorted into the body grid. */
    sortedU: saved(crowd.sortedU),
    sortedV: saved(crowd.sortedV),
    /** The navigators that it may touch before its next look, ended by `NOBODY`. */
    neighbours: saved(crowd.neighbours),
    /** What it adds to its velocity while it is crowded, to get past the others. */
    sidestepU: saved(crowd.sidestepU),
    sidestepV: saved(crowd.sidestepV),
    /** The entity that it is chasing, or last chased. It never pushes that entity. */
    quarry: saved(crowd.quarry.fill(NOBODY)),
    /** The navigator that it waits behind. */
    blocker: saved(crowd.blocker),
    /** For how many seconds other navigators have recently held it up. */
    heldUp: saved(crowd.heldUp),
    /** The velocity that is left of its knock-back. */
    knockU: saved(crowd.knockU),
    knockV: saved(crowd.knockV),

    /**
     * The link crossing that it is on. A crossing that has begun is finished, even if the order changes or the link is
     * removed.
     */
    crossing: saved(new Int32Array(capacity)),
    takeOff: saved(SpotColumns.sized(capacity)),
    landing: saved(SpotColumns.sized(capacity)),
    /** The seconds that the game's physics has left to get it across the link. */
    patience: saved(floats()),
    crossingSpeed: saved(floats()),

    station: saved(createStations(capacity)),
    /** The point of its patrol route that it walks to next. */
    waypoint: saved(new Int32Array(capacity)),

    lastFooting: new Footing(navMesh.ground.agentHeight),
    /** Reused by the leaves and by placement. They hold nothing between calls. */
    scratch: {
      self: new Spot(),
      goal: new Goal(),
      threat: new Spot(),
      request: new Request(),
      route: new Paths(1),
      from: new Spot(),
      to: new Spot(),
    },
  }
}

/** Sets the polygon that an entity is on, which may be none, and updates its speed for that polygon's area. */
export function standOn(store: NavigationStore, eid: number, polygon: number): void {
  const { surface, ground } = store.navMesh
  store.polygon[eid] = polygon
  store.polygonName[eid] = polygon === NO_POLYGON ? NO_NAME : surface.polygons.name[polygon]
  store.speedFactor[eid] = polygon === NO_POLYGON ? 1 : ground.speeds[surface.polygons.area[polygon]]
  updateSpeed(store, eid)
}

/** Call this after any change to the ordered speed, the area's speed factor, or a leader's restraint. */
export function updateSpeed({ speed, orderedSpeed, speedFactor, station }: NavigationStore, eid: number): void {
  speed[eid] = orderedSpeed[eid] * speedFactor[eid] * (1 - station.restraint[eid])
}

/** Makes the entity be located on the mesh again, as if the game had moved it: NaN differs from any position. */
export function forgetPlace(store: NavigationStore, eid: number): void {
  standOn(store, eid, NO_POLYGON)
  store.placed.u[eid] = NaN
}

export function setDestination(store: NavigationStore, eid: number, spot: Spot): void {
  store.destination.store(eid, spot)
  store.destinationPolygon[eid] = spot.polygon
  store.destinationName[eid] = store.navMesh.surface.polygons.name[spot.polygon]
}
