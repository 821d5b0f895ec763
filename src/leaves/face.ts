import { navigatorOf, type NavigationWorld } from '../../components/navigation/component.ts'
import { Direction } from '../engine/base/index.ts'
import { action, FAILURE, RUNNING, SUCCESS } from '../engine/index.ts'
import { checkRange } from '../navigation/base/amounts.ts'
import { Turning } from '../navigation/kernel/scratch.ts'
import { turnToBearing, USUAL_TURN_RATE } from '../navigation/kernel/turning.ts'
import { layOnGround } from './travel.ts'

const towards = new Direction()
const turning = new Turning()

export const face = action({
  description: 'Turns the shorter way to face an entity or a point, then succeeds. Fails if there is neither.',
  params: {
    target: { type: 'entity', optional: true, description: 'The entity to face.' },
    point: { type: 'point', optional: true, description: 'The point to face if there is no target.' },
    turnRate: {
      type: 'number',
      min: 0,
      optional: true,
      description: `Radians a second, up to the navigator's own turn rate. By default that rate, or ${USUAL_TURN_RATE} if it has none.`,
    },
  },
  tick(world: NavigationWorld, eid, params, { dt }) {
    const { target, point } = params
    const store = navigatorOf(world, eid)
    const { position, heading, bearing, navMesh } = store
    const { goal } = store.scratch
    if (target !== undefined) position.load(target, goal)
    else if (point) layOnGround(goal.fromPoint(point, navMesh.up), navMesh)
    else return FAILURE
    towards.x = goal.u - position.u[eid]
    towards.y = goal.v - position.v[eid]
    if (!Number.isFinite(towards.x + towards.y))
      throw new RangeError('It and what it is to face need finite positions.')
    if (towards.x === 0 && towards.y === 0) return SUCCESS
    turning.dt = dt
    turning.rate = 0
    if ('turnRate' in params) {
      turning.rate = params.turnRate!
      if (!(turning.rate >= 0)) checkRange('turnRate', turning.rate)
      // At least 1e-30, since a rate of 0 would mean the default.
      turning.rate = Math.max(1e-30, Math.min(1e30, turning.rate))
    }
    bearing[eid] = towards.findAngle().radians
    turnToBearing(store.crowd, eid, turning)
    return heading[eid] === bearing[eid] ? SUCCESS : RUNNING
  },
})
