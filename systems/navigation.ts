import { query } from 'bitecs'
import { hasArrived, locate, navigationOf, Travel, type NavigationWorld } from '../components/navigation.ts'
import { checkDt } from '../src/engine/runtime/environment.ts'
import { NO_POLYGON, Spot } from '../src/navigation/spot.ts'
import { Mover } from './navigation/mover.ts'
import { Planner } from './navigation/planner.ts'

export interface NavigationSystemOptions {
  /** How many searches Detour may do in one frame. The rest wait their turn. 128 by default. */
  pathsPerFrame?: number
}

/** Each agent checks its path once in this many frames. */
const REVIEW_PERIOD = 8

/** Plans paths for the navigators that have goals, and moves them. Run it after the behaviour system. */
export function createNavigationSystem<World extends NavigationWorld>(
  world: World,
  { pathsPerFrame = 128 }: NavigationSystemOptions = {},
): (world: World, dt: number) => void {
  if (!(pathsPerFrame >= 1)) throw new RangeError(`"pathsPerFrame" must be 1 or more, not ${pathsPerFrame}.`)
  const store = navigationOf(world)
  const { travel } = store
  const planner = new Planner(store)
  const mover = new Mover(store)
  const self = new Spot()
  let frame = 0
  let firstInLine = 0

  function keepPlanFresh(eid: number): void {
    if (travel[eid] === Travel.Following && !hasArrived(store, eid)) {
      if (store.nextCorner[eid] === store.cornerCount[eid]) travel[eid] = Travel.Unplanned
      else if ((frame + eid) % REVIEW_PERIOD === 0) planner.review(eid, self)
    }
    const mustPlan = travel[eid] === Travel.Unplanned || self.polygon === NO_POLYGON || planner.hasGoalMoved(eid, self)
    if (mustPlan) planner.consider(eid, self)
  }

  return (_world, dt) => {
    checkDt(dt)
    const agents = query(world, [store])
    const start = firstInLine
    let searches = 0
    frame++
    mover.dt = dt
    mover.separation.fill(agents)
    for (let turn = 0; turn < agents.length; turn++) {
      const index = (start + turn) % agents.length
      const eid = agents[index]
      locate(store, eid, self)
      if (travel[eid] >= Travel.Unplanned) keepPlanFresh(eid)
      if (travel[eid] === Travel.Queued && searches < pathsPerFrame) {
        planner.search(eid, self)
        // The next frame begins after the last agent served, so nobody starves.
        if (++searches >= pathsPerFrame) firstInLine = index + 1
      }
      if (self.polygon !== NO_POLYGON) mover.move(eid, self)
    }
  }
}
