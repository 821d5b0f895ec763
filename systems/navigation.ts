import { membersOf } from '../components/members.ts'
import { catchUpWithMesh } from '../components/navigation/mesh-changes.ts'
import { navigationOf, type NavigationWorld } from '../components/navigation/store.ts'
import { checkDt } from '../src/engine/runtime/environment.ts'
import { createMover } from './navigation/mover.ts'

export interface NavigationSystemOptions {
  /** How many polygons the searches of one frame may visit. Further requests wait their turn. 10,000 by default. */
  searchBudget?: number
}

/** Plans paths for the navigators that have goals, and moves them. Run it after the behaviour system. */
export function createNavigationSystem<World extends NavigationWorld>(
  world: World,
  { searchBudget = 10_000 }: NavigationSystemOptions = {},
): (world: World, dt: number) => void {
  if (!(searchBudget >= 1)) throw new RangeError(`"searchBudget" must be 1 or more, not ${searchBudget}.`)
  const store = navigationOf(world)
  const members = membersOf(world, store)
  const moveAll = createMover(store, Math.min(2 ** 30 - 1, Math.floor(searchBudget)))

  return (_world, dt) => {
    checkDt(dt)
    catchUpWithMesh(store)
    moveAll(members.ids, dt)
  }
}
