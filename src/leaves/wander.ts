import { navigationOf, navigatorOf, type NavigationWorld } from '../../components/navigation/component.ts'
import { Direction } from '../engine/base/index.ts'
import { action, FAILURE, RUNNING } from '../engine/index.ts'
import { checkAmount, MOST_AMOUNT } from '../navigation/base/amounts.ts'
import { NO_POLYGON, Spot } from '../navigation/base/spot.ts'
import { checkGoal } from '../navigation/crowd/orders.ts'
import { locate } from '../navigation/crowd/placement.ts'
import type { NavigationStore } from '../navigation/crowd/store.ts'
import { isUnderWay, layOnGround, paceParams, setUsualPace, stopTravel, travel, TRAVEL_STATE } from './travel.ts'

const AMBLE = { speed: 1.5, stopDistance: 0.5 }
/** In metres. */
const USUAL_RANGE = 8
/**
 * Another navigator may stand on a point for good, so the agent gives up after `factor` times the straight walk's time,
 * plus `seconds`.
 */
const PATIENCE = { factor: 3, seconds: 3 }

// Floats are kept in fields, since V8 boxes those that cross a call.
const way = new Direction()
const draw = { range: NaN, share: NaN }
const edge = new Spot()

/**
 * Moves `home` to a random point that is a straight walk from it, and so never far round a wall. False if the agent can
 * reach no such point.
 */
function choosePoint(store: NavigationStore, eid: number, home: Spot): boolean {
  const { locator, islands, surface } = store.navMesh
  const self = locate(store, eid, store.scratch.self)
  const walks = !store.flies[eid]
  if (walks && self.polygon === NO_POLYGON) return false
  if (walks && !locator.snap(home, draw.range, store.sheet[eid], islands.reachableFrom(self.polygon))) return false
  way.findVector()
  const end = store.scratch.to.copy(home)
  end.u += way.x * draw.range
  end.v += way.y * draw.range
  if (walks) surface.advance(edge.copy(home), end)
  else edge.copy(end)
  end.u = home.u + (edge.u - home.u) * draw.share
  end.v = home.v + (edge.v - home.v) * draw.share
  if (walks) surface.advance(home, end)
  else home.copy(end)
  return true
}

export const wander = action({
  description:
    'Walks to random points for ever, each a straight walk from a home point. Fails if it cannot get near home.',
  params: {
    home: {
      type: 'point',
      optional: true,
      description: 'The centre. By default, where the agent first began to wander.',
    },
    radius: {
      type: 'number',
      min: 0,
      optional: true,
      description: `How far to go from home. ${USUAL_RANGE} m by default.`,
    },
    pause: { type: 'number', min: 0, default: 1, description: 'The average wait at each point, in seconds.' },
    ...paceParams(AMBLE),
  },
  state: { ...TRAVEL_STATE, hasHome: 'bool', home: 'vec3', hasPoint: 'bool', point: 'vec3', until: 'f64' },
  start(world: NavigationWorld, eid, _params, { state }) {
    const { position, scratch, navMesh } = navigatorOf(world, eid)
    if (!state.hasHome) position.load(eid, scratch.self).toPoint(navMesh.up, state.home)
    state.hasHome = true
    state.hasPoint = false
    state.until = 0
  },
  tick(world, eid, params, ctx) {
    const { state } = ctx
    if (!state.hasPoint && ctx.now < state.until) return RUNNING
    const store = navigationOf(world)
    const { navMesh, scratch } = store
    const { goal } = scratch
    setUsualPace(goal, AMBLE, navMesh)
    if ('speed' in params) goal.speed = Math.min(MOST_AMOUNT, params.speed!)
    if ('stopDistance' in params) goal.stopDistance = params.stopDistance!
    if (!state.hasPoint) {
      layOnGround(goal.fromPoint(params.home ?? state.home, navMesh.up), navMesh)
      checkGoal(goal, navMesh.ground)
      draw.range = USUAL_RANGE * navMesh.ground.unitsPerMetre
      if ('radius' in params) draw.range = params.radius!
      if (!(draw.range >= 0 && draw.range <= MOST_AMOUNT)) checkAmount('radius', draw.range)
      way.radians = ctx.random() * 2 * Math.PI
      draw.share = Math.sqrt(ctx.random())
      if (!choosePoint(store, eid, goal)) return FAILURE
      goal.toPoint(navMesh.up, state.point)
      state.hasPoint = true
      state.until = ctx.now + PATIENCE.seconds + (PATIENCE.factor * goal.distanceTo(scratch.self)) / (goal.speed + 1e-9)
    }
    const status = travel(world, eid, goal.fromPoint(state.point, navMesh.up), ctx)
    if (status === RUNNING && ctx.now < state.until) return RUNNING
    stopTravel(world, eid, params, false, ctx)
    if (status === FAILURE && store.blockedBy[eid] !== 0) return FAILURE
    state.hasPoint = false
    state.until = ctx.now + params.pause * (0.5 + ctx.random())
    return RUNNING
  },
  canSleep: (world, eid, _params, { state, wakeAt }) =>
    (!state.hasPoint || isUnderWay(world, eid)) && wakeAt(state.until),
  stop: stopTravel,
})
