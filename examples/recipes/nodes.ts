import { removeEntity } from 'bitecs'
import { action, FAILURE, SUCCESS } from 'hordetree'
import { hasLineOfSight, navigationLeaves, perceptionLeaves } from 'hordetree/navigation'
import type { World } from './game.ts'

const strike = action({
  description: 'Hurts a target at once. Fails if it is gone, out of reach or behind a wall.',
  params: { target: { type: 'entity' }, damage: { type: 'number' }, reach: { type: 'number', default: 2 } },
  tick(world: World, eid, { target, damage, reach }) {
    if (target === undefined) return FAILURE
    const { x, y } = world.Position
    const gap = Math.hypot(x[target] - x[eid], y[target] - y[eid])
    if (gap > reach || !hasLineOfSight(world, eid, target)) return FAILURE
    world.Health[target] -= damage
    if (world.Health[target] <= 0) removeEntity(world, target)
    return SUCCESS
  },
})

export const nodes = { ...navigationLeaves, ...perceptionLeaves, strike }
