import { NO_POLYGON, Spot } from '../../base/spot.ts'
import { NOBODY } from '../../kernel/rows.ts'
import { Stance } from '../../kernel/stance.ts'
import { Travel } from '../../kernel/travel.ts'
import { loadFooting } from '../footing.ts'
import { replan, setGoal } from '../orders.ts'
import { Goal, updateSpeed, type NavigationStore } from '../store.ts'
import type { Post } from './post.ts'

/**
 * In spacings. A follower's place may move by `slack`, plus `shareOfWay` of its distance, before a new path is planned.
 */
const DETOUR = { stop: 0.2, slack: 0.5, shareOfWay: 0.25 }

/** Sends followers along paths when they cannot walk straight to their places. */
export class Detours {
  speed = NaN
  /** Whether a follower that has stopped short tries again, since a door may have opened. */
  retries = false
  private readonly goal = new Goal()
  private readonly probe = new Spot()

  constructor(
    private readonly store: NavigationStore,
    private readonly post: Post,
  ) {}

  isInSight(self: Spot, leader: number): boolean {
    const { probe, post } = this
    const { surface, ground } = this.store.navMesh
    if ((probe.copy(post).polygon = surface.trace(self, post)) === NO_POLYGON) return false
    if (ground.flatHeight !== undefined || this.store.flies[leader]) return true
    surface.dropToFloor(probe)
    return Math.abs(probe.height - post.height) <= ground.agentHeight
  }

  send(eid: number, leader: number, isNew: boolean): void {
    const { store, goal, post } = this
    const { plannedGoal, placed } = store
    this.findFloor(eid, leader)
    const moved = Math.abs(goal.u - plannedGoal.u[eid]) + Math.abs(goal.v - plannedGoal.v[eid])
    const way = Math.abs(goal.u - placed.u[eid]) + Math.abs(goal.v - placed.v[eid])
    const isUnderWay = store.travel[eid] >= Travel.Unplanned
    const isShort = !isUnderWay && way > post.spacing && store.blockedBy[eid] === 0
    if (
      !isNew &&
      !(isShort && this.retries) &&
      moved < DETOUR.slack * post.spacing + DETOUR.shareOfWay * way * +isUnderWay
    ) {
      if (!isUnderWay) return
      store.orderedSpeed[eid] = this.speed
      store.coast[eid] = 0
      return updateSpeed(store, eid)
    }
    goal.speed = this.speed
    goal.stopDistance = DETOUR.stop * post.spacing
    goal.isPartial = true
    store.approach[eid] = 0
    setGoal(store, eid, goal)
    store.stance[eid] &= ~Stance.Tracks
    store.quarry[eid] = NOBODY
    replan(store, eid)
  }

  /**
   * Sets the goal as near to the post as a straight walk from the leader's trail gets, and so on the leader's side of
   * any wall.
   */
  private findFloor(eid: number, leader: number): void {
    const { store, goal, post, probe } = this
    const { locator, surface, ground } = store.navMesh
    const sheet = store.sheet[eid]
    if (post.depth > 0 && locator.snap(goal.copy(post.anchor), 0, sheet))
      return void surface.advance(goal, probe.copy(post))
    loadFooting(store, leader, goal)
    if (locator.snap(probe.copy(goal), ground.snapRadius, sheet)) surface.advance(goal.copy(probe), probe.copy(post))
  }
}
