import { action, FAILURE, RUNNING, SUCCESS } from 'hordetree'
import { navigationLeaves, perceptionLeaves } from 'hordetree/navigation'
import type { World } from './world.ts'

export const REACH = 2

const strike = action({
  description: 'Winds up, and then hurts the target if it is still within reach.',
  params: { target: { type: 'entity' }, damage: { type: 'number', min: 0 }, seconds: { type: 'number', min: 0 } },
  state: { landsAt: 'f64' },
  start: (_world: World, _eid, { seconds }, { state, now }) => void (state.landsAt = now + seconds),
  tick({ Position: { x, y }, Health }, eid, { target, damage }, { state, now }) {
    if (now < state.landsAt) return RUNNING
    if (target === undefined || Math.hypot(x[target] - x[eid], y[target] - y[eid]) > REACH) return FAILURE
    Health[target] -= damage
    return SUCCESS
  },
})

export const nodes = { ...navigationLeaves, ...perceptionLeaves, strike }
