import { Travel, type NavigationStore } from '../../components/navigation.ts'
import { MOST_CORNERS } from '../../src/navigation/path-finder.ts'
import { NO_POLYGON, Spot } from '../../src/navigation/spot.ts'

/** Detour's paths touch the corners of walls. This much room, in metres, lets a crowd flow around them. */
const CORNER_CLEARANCE = 0.3

/** A goal may move by this share of its distance before the path is planned again. */
const GOAL_SLACK = 0.1

/** Keeps each agent's list of corners leading to its goal. */
export class Planner {
  private readonly target = new Spot()
  private readonly before = new Spot()
  private readonly after = new Spot()

  constructor(private readonly store: NavigationStore) {}

  /** Whether the goal has moved enough to matter from where the agent is. */
  hasGoalMoved(eid: number, self: Spot): boolean {
    const { goal, plannedGoal, travel } = this.store
    const moved =
      Math.abs(goal.u[eid] - plannedGoal.u[eid]) +
      Math.abs(goal.v[eid] - plannedGoal.v[eid]) +
      Math.abs(goal.height[eid] - plannedGoal.height[eid])
    if (moved === 0) return false
    const remaining = Math.abs(goal.u[eid] - self.u) + Math.abs(goal.v[eid] - self.v)
    return travel[eid] === Travel.Unreachable || moved > remaining * GOAL_SLACK
  }

  /** Settles at once what needs no search: a goal that cannot be reached, or one in plain sight. Others are queued. */
  consider(eid: number, self: Spot): void {
    const { store } = this
    const { navMesh } = store
    const goal = store.goal.load(eid, this.target)
    store.plannedGoal.store(eid, goal)
    // A little short of the stopping distance, so that the end of the path counts as arriving.
    const reach = store.stopDistance[eid] * 0.9
    if (
      self.polygon === NO_POLYGON ||
      !navMesh.locator.snap(goal, reach, navMesh.surface.polygons.island[self.polygon])
    ) {
      store.travel[eid] = Travel.Unreachable
      store.cornerCount[eid] = store.nextCorner[eid] = 0
      return
    }
    store.destination.store(eid, goal)
    store.destinationPolygon[eid] = goal.polygon
    if (navMesh.isStraightWalk(self, goal)) this.goStraight(eid, goal)
    else store.travel[eid] = Travel.Queued
  }

  search(eid: number, self: Spot): void {
    const { store, before } = this
    const destination = this.destinationOf(eid)
    const first = eid * MOST_CORNERS
    const count = store.navMesh.pathFinder.find(self, destination, store.corners, first)
    if (count === 0) return this.goStraight(eid, destination)
    before.copy(self)
    for (let corner = first; corner < first + count - 1; corner++) this.widenTurn(corner, self)
    this.follow(eid, count)
  }

  /** Skips a corner that is no longer needed, and asks for a new path if a crowd has pushed the agent behind a wall. */
  review(eid: number, self: Spot): void {
    const { store } = this
    const next = eid * MOST_CORNERS + store.nextCorner[eid]
    const isLast = store.nextCorner[eid] + 1 >= store.cornerCount[eid]
    if (!isLast && this.isInSight(self, next + 1)) store.nextCorner[eid]++
    else if (!this.isInSight(self, next)) store.travel[eid] = Travel.Unplanned
  }

  private isInSight(self: Spot, corner: number): boolean {
    const { surface, locator } = this.store.navMesh
    const target = this.store.corners.load(corner, this.target)
    const reached = surface.trace(self, target)
    if (reached === NO_POLYGON) return false
    surface.nearestOn(reached, target, this.after)
    return Math.abs(this.after.height - target.height) <= locator.storeyHeight
  }

  /** Moves a corner to the outside of its turn, as far as the mesh allows. `before` is the point that precedes it. */
  private widenTurn(index: number, self: Spot): void {
    const { before, after, target: corner } = this
    const { corners, navMesh } = this.store
    corners.load(index, corner)
    corners.load(index + 1, after)
    const back = corner.distanceTo(before) || 1
    const forth = corner.distanceTo(after) || 1
    const du = (corner.u - before.u) / back + (corner.u - after.u) / forth
    const dv = (corner.v - before.v) / back + (corner.v - after.v) / forth
    before.copy(corner)
    const scale = CORNER_CLEARANCE / (Math.sqrt(du * du + dv * dv) || 1)
    corner.u += du * scale
    corner.v += dv * scale
    if (navMesh.locator.snap(corner, CORNER_CLEARANCE, navMesh.surface.polygons.island[self.polygon]))
      corners.store(index, corner)
  }

  private destinationOf(eid: number): Spot {
    this.target.polygon = this.store.destinationPolygon[eid]
    return this.store.destination.load(eid, this.target)
  }

  private goStraight(eid: number, destination: Spot): void {
    this.store.corners.store(eid * MOST_CORNERS, destination)
    this.follow(eid, 1)
  }

  private follow(eid: number, cornerCount: number): void {
    this.store.travel[eid] = Travel.Following
    this.store.cornerCount[eid] = cornerCount
    this.store.nextCorner[eid] = 0
  }
}
