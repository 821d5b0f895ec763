import { obstacleBlocking } from '../../components/navigation/buildings.ts'
import { navigationOf, type NavigationWorld } from '../../components/navigation/component.ts'
import { action, condition, FAILURE, SUCCESS } from '../engine/index.ts'

export const isBlocked = condition({
  description: 'Whether the last walk stopped at a breakable obstacle.',
  test: (world: NavigationWorld, eid) => obstacleBlocking(world, eid) !== 0,
  canSleep(world, eid, _params, { wakeOnChange }) {
    const { blockedBy, navMesh } = navigationOf(world)
    return wakeOnChange(blockedBy, eid) && wakeOnChange(navMesh, 'revision')
  },
})

export const takeBlocker = action({
  description: 'Stores in a key the building that stopped the last walk. Fails if there is none.',
  params: { into: { type: 'entity', write: true, description: 'The key to store it in.' } },
  tick(world: NavigationWorld, eid, params) {
    const owner = navigationOf(world).buildings.ownerOf(obstacleBlocking(world, eid))
    if (owner === undefined) return FAILURE
    params.into = owner
    return SUCCESS
  },
})
