import { NO_POLYGON, Spot, SpotColumns, type Positions } from '../base/spot.ts'
import type { Mesh } from '../mesh/mesh.ts'
import { PathFinder } from '../path/path-finder.ts'
import { Paths } from '../path/paths.ts'
import type { Changes } from './mesh-changes.ts'

export const enum Travel {
  Idle,
  /** Moves in the direction that `aimU` and `aimV` hold. */
  Steered,
  Unreachable,
  Arrived,
  // From here on it is on its way, and walks its old path until it has a new one.
  /** Has a goal that has not been looked at yet. */
  Unplanned,
  /** Waits for its turn to search. */
  Queued,
  Following,
}

/** Odd, so that it goes through all 256 quirks, and near 256 over the golden ratio, so that neighbours differ. */
export const QUIRK_STEP = 159

/** Where to go, and how. */
export class Goal extends Spot {
  speed = NaN
  stopDistance = NaN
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

export function createStore(navMesh: Mesh, { x, y, z }: Positions, capacity: number) {
  const floats = (): Float32Array => new Float32Array(capacity)
  const velocity = { x: floats(), y: floats(), z: floats() }
  const placed = SpotColumns.sized(capacity)
  return {
    navMesh,
    /** The mesh's revision that the polygons and paths below belong to. */
    revision: navMesh.layout.revision,
    /** Changes to the mesh that they had yet to catch up with when they were saved. */
    restoredChanges: undefined as Changes | undefined,
    pathFinder: new PathFinder(navMesh),
    capacity,
    /** Navigators ever added, frames modulo 256, and the turn at which the path queue goes on. */
    counters: { navigators: 0, frames: 0, nextTurn: 0 },
    /** The mean of all the radii above 0 that were ever given. */
    usualRadius: { mean: 0, count: 0 },

    /** Where the game keeps no heights, they are those of `placed`, and so are saved. */
    position: SpotColumns.over({ x, y, z: z ?? placed.height }, navMesh.up),
    velocity,
    /** The arrays of `velocity`, by navigation's axes. */
    wanted: SpotColumns.over(velocity, navMesh.up),
    heading: floats(),
    radius: floats(),
    isPushable: new Uint8Array(capacity),
    isVelocityOnly: new Uint8Array(capacity),
    /** Differs from one navigator to the next, to spread their paths in space and their checks in time. */
    quirk: new Uint8Array(capacity),

    /** Its place on the mesh. A position that differs from this has been changed by the game. */
    placed,
    polygon: new Int32Array(capacity).fill(NO_POLYGON),
    /** How far it can move from there in any direction without a look at the mesh. */
    room: floats(),

    travel: new Uint8Array(capacity),
    /** Counts the orders given, so that whoever gave one can tell if it still stands. */
    order: new Int32Array(capacity),
    goal: SpotColumns.sized(capacity),
    speed: floats(),
    stopDistance: floats(),

    /** The goal as it was when last looked at. */
    plannedGoal: SpotColumns.sized(capacity),
    /** Where the path ends: that goal, moved onto the mesh. */
    destination: SpotColumns.sized(capacity),
    destinationPolygon: new Int32Array(capacity),
    paths: new Paths(capacity),
    /** A copy of its next corner, since reading that from `paths` would cost each navigator a cache line a frame. */
    aimU: floats(),
    aimV: floats(),
    /** The heading that it is turning to. */
    bearing: floats(),
    /** Of length 1, or 0 while it stands. */
    directionU: floats(),
    directionV: floats(),
    /** How far it can walk straight on without the stepper. Whatever changes its course sets this to 0. */
    coast: floats(),
    /** Its path is worth checking: it has been pushed, or has turned a corner. */
    isDoubtful: new Uint8Array(capacity),

    /** The crossing that it is on. Once begun, that goes on whatever becomes of the order or the link. */
    crossing: new Int32Array(capacity),
    takeOff: SpotColumns.sized(capacity),
    landing: SpotColumns.sized(capacity),
    /** The seconds that the game's physics has left to get it across. */
    patience: floats(),
    crossingSpeed: floats(),

    lastFooting: new Footing(navMesh.ground.agentHeight),
    /** Reused by the leaves and by placement. They hold nothing between calls. */
    scratch: {
      self: new Spot(),
      goal: new Goal(),
      threat: new Spot(),
      route: new Paths(1),
      from: new Spot(),
      to: new Spot(),
    },
  }
}

/** Has the entity looked for on the mesh again, as if the game had moved it: NaN differs from any position. */
export function forgetPlace({ placed }: NavigationStore, eid: number): void {
  placed.u[eid] = NaN
}
