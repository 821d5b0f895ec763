import { navigationOf, type NavigationWorld } from '../../components/navigation/component.ts'
import { action, condition, FAILURE } from '../engine/index.ts'
import { findRefuge, SAFE_DISTANCE } from './refuge.ts'
import { isUnderWay, paceParams, setUsualPace, stopTravel, travel, TRAVEL_STATE, wakeOnMove } from './travel.ts'

const THREAT_PARAMS = {
  from: { type: 'entity', description: 'The entity to run from.' },
  distance: {
    type: 'number',
    min: 0,
    optional: true,
    description: `How far to get from that entity. ${SAFE_DISTANCE} m by default.`,
  },
} as const

export const canFlee = condition({
  description: 'Whether an entity is nearer than a distance, and the agent can reach a point that far from it.',
  params: THREAT_PARAMS,
  test: (world: NavigationWorld, eid, params) => findRefuge(world, eid, params) !== undefined,
  canSleep(world, eid, { from }, ctx) {
    if (from === undefined) return true
    const store = navigationOf(world)
    ctx.wakeOnChange(store.navMesh, 'revision')
    ctx.wakeOnChange(store.sheet, eid)
    ctx.wakeOnChange(store.tariff, eid)
    return wakeOnMove(store, eid, ctx) && wakeOnMove(store, from, ctx)
  },
})

const FLIGHT = { speed: 6, stopDistance: 0.75 }

export const flee = action({
  description: 'Runs to a reachable point about a distance away from an entity. Fails if canFlee would be false.',
  params: { ...THREAT_PARAMS, ...paceParams(FLIGHT) },
  state: { ...TRAVEL_STATE, hasRefuge: 'bool', refuge: 'vec3' },
  start(world: NavigationWorld, eid, params, { state }) {
    const refuge = findRefuge(world, eid, params)
    state.hasRefuge = refuge !== undefined
    refuge?.toPoint(navigationOf(world).navMesh.up, state.refuge)
  },
  tick(world, eid, params, ctx) {
    const { scratch, navMesh } = navigationOf(world)
    if (!ctx.state.hasRefuge) return FAILURE
    const goal = scratch.goal.fromPoint(ctx.state.refuge, navMesh.up)
    setUsualPace(goal, FLIGHT, navMesh)
    if ('speed' in params) goal.speed = params.speed!
    if ('stopDistance' in params) goal.stopDistance = params.stopDistance!
    return travel(world, eid, goal, ctx)
  },
  canSleep: isUnderWay,
  stop: stopTravel,
})
