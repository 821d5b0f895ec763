import { idsOf } from '../components/bitecs/adapter.ts'
import { membersOf } from '../components/members.ts'
import type { NavigationWorld } from '../components/navigation/component.ts'
import { followNavigators } from '../components/navigation/navigators.ts'
import { checkOptions, quote } from '../src/engine/base/index.ts'
import { checkDt, checkIndexed } from '../src/engine/runtime/index.ts'
import { createMover } from '../src/navigation/crowd/mover.ts'
import { UNLIMITED_VISITS } from '../src/navigation/path/path-finder.ts'

export interface NavigationSystemOptions {
  /** How many polygons the searches of one frame may visit. Further requests wait their turn. 10,000 by default. */
  searchBudget?: number
}

/** Plans paths for the navigators that have goals, and moves them. Run it after the behaviour system. */
export function createNavigationSystem<World extends NavigationWorld>(
  world: World,
  options: NavigationSystemOptions = {},
): (world: World, dt: number) => void {
  checkOptions('createNavigationSystem', options, ['searchBudget'])
  const { searchBudget = 10_000 } = options
  if (typeof searchBudget !== 'number' || !(searchBudget >= 1))
    throw new RangeError(`"searchBudget" must be 1 or more, not ${quote(searchBudget)}.`)
  const store = followNavigators(world)
  const ids = idsOf(world)
  const members = membersOf(world, store)
  const moveAll = createMover(store, Math.min(UNLIMITED_VISITS, Math.floor(searchBudget)))

  return (_world, dt) => {
    checkDt(dt)
    checkIndexed(ids, 'position', store.position.u)
    moveAll(members.ids, dt)
  }
}
