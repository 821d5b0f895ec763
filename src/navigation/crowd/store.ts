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

/** How a navigator is to take its goal, as flags. */
export const enum Approach {
  /** If it cannot get there, it gets as near as it can. */
  Partial = 1,
  /** Its `goal` is a place that it can reach, in place of the one that it was given, which is its `plannedGoal`. */
  StandIn = 2,
  /** That place is at the face of a building. */
  AtFace = 4,
}

/** Odd, so that it goes through all 256 quirks, and near 256 over the golden ratio, so that neighbours differ. */
export const QUIRK_STEP = 159

/** Where to go, and how. */
export class Goal extends Spot {
  speed = NaN
  stopDistance = NaN
  quarry = NOBODY
  isPartial = false
}

/** The last answer of `loadFooting`. As a filter, it accepts the floors that are not above the point asked about. */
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
  /** Marks what saves hold for each entity, by its name here. */
  const saved = <Column>(column: Column): Column => (savedColumns.add(column), column)
  const rising = floats()
  const [velocityY, velocityZ] = navMesh.up === 'y' ? [rising, crowd.wantedV] : [crowd.wantedV, rising]
  const velocity = { x: crowd.wantedU, y: velocityY, z: velocityZ }
  const placed = new SpotColumns(crowd.placedU, crowd.placedV, crowd.placedHeight)
  return {
    navMesh,
    /** It runs the crowd's hot stages, and `crowd` holds the columns that those need. */
    runner: kernel,
    crowd,
    kernel: kernel.kind,
    /** The mesh's revision that the polygons and paths below belong to. */
    revision: navMesh.layout.revision,
    /** Changes to the mesh that they had yet to catch up with when they were saved. */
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
    /** Is told when an entity's order, its way or what it senses changes, so that its tree can sleep until then. */
    wake: (_eid: number): void => {},
    /** Counts the changes to navigators' options. */
    bodyChanges: 0,
    /** A load or a restore has replaced the columns since the last frame. */
    wasRestored: false,
    /** Whether `sortedU` or `sortedV` has changed since the grid was sorted by them. */
    isGridStale: true,
    /** Navigators ever added, frames and rounds of looks modulo 256, and the id at which the path queue goes on. */
    counters: { navigators: 0, frames: 0, looks: 0, nextTurn: 0 },

    /** Where the game keeps no heights, they are those of `placed`, and so are saved. */
    position: SpotColumns.over({ x, y, z: z ?? placed.height }, navMesh.up),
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
    /** One who does is on no polygon. */
    flies: saved(crowd.flies),
    /** Its place in `tariffs`. */
    tariff: saved(new Uint8Array(capacity)),
    /** Follows from that and its radius. */
    sheet: new Uint16Array(capacity),
    /** Differs from one navigator to the next, to spread their paths in space and their checks in time. */
    quirk: saved(crowd.quirk),

    /** Its place on the mesh. A position that differs from this has been changed by the game. */
    placed: saved(placed),
    /** A polygon's number is not the same in each world, so it is found again by its name. */
    polygon: crowd.polygon.fill(NO_POLYGON),
    polygonName: saved(new Int32Array(capacity)),
    /** That polygon's area's. */
    speedFactor: saved(floats()),
    /** How far it can move from there in any direction without a look at the mesh. */
    room: saved(crowd.room),

    travel: saved(crowd.travel),
    /** Counts the orders given, so that whoever gave one can tell if it still stands. */
    order: saved(new Int32Array(capacity)),
    goal: saved(new SpotColumns(crowd.goalU, crowd.goalV, floats())),
    approach: saved(new Uint8Array(capacity)),
    orderedSpeed: saved(floats()),
    orderedStop: saved(floats()),
    /** The same as they are on this ground, and for a stand-in. */
    speed: saved(crowd.speed),
    stopDistance: saved(crowd.stopDistance),
    /** The id of the breakable obstacle at which it has stopped, or 0. */
    blockedBy: saved(new Int32Array(capacity)),

    /** The goal as it was when last looked at. */
    plannedGoal: saved(new SpotColumns(crowd.plannedU, crowd.plannedV, floats())),
    /** Where the path ends: that goal, moved onto the mesh. */
    destination: saved(SpotColumns.sized(capacity)),
    destinationPolygon: new Int32Array(capacity).fill(NO_POLYGON),
    destinationName: saved(new Int32Array(capacity)),
    paths: saved(new Paths(capacity, crowd.cornerCount, crowd.nextCorner)),
    /** No less than the way from the first corner of its path to the last. Infinity after a load. */
    pathLength: floats(),
    /** A copy of its next corner, since reading that from `paths` would cost each navigator a cache line a frame. */
    aimU: saved(crowd.aimU),
    aimV: saved(crowd.aimV),
    /** The heading that it is turning to. */
    bearing: saved(crowd.bearing),
    /** Of length 1, or 0 while it stands. */
    directionU: saved(crowd.directionU),
    directionV: saved(crowd.directionV),
    /** How far it can walk straight on without the stepper. Whatever changes its course sets this to 0. */
    coast: saved(crowd.coast),
    /** Its path is worth checking: it has been pushed, or has turned a corner. */
    isDoubtful: saved(crowd.isDoubtful),

    stance: saved(crowd.stance),
    /** Where the grid of bodies has it. */
    sortedU: saved(crowd.sortedU),
    sortedV: saved(crowd.sortedV),
    /** Those whom it may touch before its next look, up to the first `NOBODY`. */
    neighbours: saved(crowd.neighbours),
    /** What it adds to its velocity while it is crowded, to get past the others. */
    sidestepU: saved(crowd.sidestepU),
    sidestepV: saved(crowd.sidestepV),
    /** The entity that it is after or was last, and never pushes. */
    quarry: saved(crowd.quarry.fill(NOBODY)),
    /** Whom it waits behind. */
    blocker: saved(crowd.blocker),
    /** For how many seconds others have lately kept it from getting on. */
    heldUp: saved(crowd.heldUp),
    /** The velocity that is left of its knock-back. */
    knockU: saved(crowd.knockU),
    knockV: saved(crowd.knockV),

    /** The crossing that it is on. Once begun, that goes on whatever becomes of the order or the link. */
    crossing: saved(new Int32Array(capacity)),
    takeOff: saved(SpotColumns.sized(capacity)),
    landing: saved(SpotColumns.sized(capacity)),
    /** The seconds that the game's physics has left to get it across. */
    patience: saved(floats()),
    crossingSpeed: saved(floats()),

    station: saved(createStations(capacity)),
    /** The point of its route that it walks to next. */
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

/** Notes the polygon that an entity is on, which may be none, and so how fast it goes. */
export function standOn(store: NavigationStore, eid: number, polygon: number): void {
  const { surface, ground } = store.navMesh
  store.polygon[eid] = polygon
  store.polygonName[eid] = polygon === NO_POLYGON ? NO_NAME : surface.polygons.name[polygon]
  store.speedFactor[eid] = polygon === NO_POLYGON ? 1 : ground.speeds[surface.polygons.area[polygon]]
  updateSpeed(store, eid)
}

/** Must follow any change to the ordered speed, the factor of the area underfoot, or a leader's restraint. */
export function updateSpeed({ speed, orderedSpeed, speedFactor, station }: NavigationStore, eid: number): void {
  speed[eid] = orderedSpeed[eid] * speedFactor[eid] * (1 - station.restraint[eid])
}

/** Has the entity looked for on the mesh again, as if the game had moved it: NaN differs from any position. */
export function forgetPlace(store: NavigationStore, eid: number): void {
  standOn(store, eid, NO_POLYGON)
  store.placed.u[eid] = NaN
}

export function setDestination(store: NavigationStore, eid: number, spot: Spot): void {
  store.destination.store(eid, spot)
  store.destinationPolygon[eid] = spot.polygon
  store.destinationName[eid] = store.navMesh.surface.polygons.name[spot.polygon]
}
