import { navigationOf, navigatorOf, type NavigationWorld } from '../../components/navigation/component.ts'
import { action, condition, FAILURE, RUNNING, SUCCESS, type Status } from '../engine/index.ts'
import { checkAmount, MOST_AMOUNT } from '../navigation/base/amounts.ts'
import { Travel } from '../navigation/kernel/travel.ts'
import type { NavigationStore } from '../navigation/crowd/store.ts'
import { CATCHING_UP } from '../navigation/crowd/together/company.ts'
import { takeStation } from '../navigation/crowd/together/formations.ts'
import { stopTravel, TRAVEL_STATE } from './travel.ts'

// These leaves only give the order. Navigation keeps the agent in its place, so the agent can sleep however the leader
// moves.

const SPEED_PARAM = {
  speed: {
    type: 'number',
    min: 0,
    optional: true,
    description: `The top speed, in units a second. By default ${CATCHING_UP.ofLeader} times the leader's, and at least ${CATCHING_UP.least} m/s.`,
  },
} as const

/** In metres, between the two bodies. */
const USUAL_GAP = 1.2

function holdOrder(world: NavigationWorld, eid: number, leader: number, state: { order: number }): void {
  const { order, station } = navigationOf(world)
  if (state.order === 0 || state.order !== order[eid] || station.leader[eid] !== leader)
    state.order = takeStation(navigatorOf(world, eid), eid, leader)
}

/** The speed is in the scratch goal, since V8 boxes the floats that cross a call. */
function limitSpeed({ station, scratch: { goal } }: NavigationStore, eid: number): void {
  if (!(goal.speed >= 0)) checkAmount('speed', goal.speed)
  // At least 1e-30, since a speed of 0 would mean the default.
  station.topSpeed[eid] = Math.max(1e-30, Math.min(MOST_AMOUNT, goal.speed))
}

const isCutOff = (world: NavigationWorld, eid: number): boolean =>
  navigationOf(world).travel[eid] === Travel.Unreachable
const statusOf = (world: NavigationWorld, eid: number): Status => (isCutOff(world, eid) ? FAILURE : RUNNING)

export const follow = action({
  description:
    'Follows an entity at an offset and matches its speed, or stays as near as it can. Never succeeds. ' +
    'Fails if the entity is gone, or a breakable obstacle is in the way.',
  params: {
    target: { type: 'entity', description: 'The entity to follow.' },
    offset: {
      type: 'point',
      optional: true,
      description: `How far ahead of the target (x), to its side (y) and, for a flyer, above it (z). By default ${USUAL_GAP} m behind its body.`,
    },
    ...SPEED_PARAM,
  },
  state: TRAVEL_STATE,
  tick(world: NavigationWorld, eid, params, { state }) {
    const { target, offset } = params
    if (target === undefined || target === eid) return FAILURE
    const store = navigationOf(world)
    const { ahead, aside, above } = store.station
    if (offset && !(Math.abs(offset.x) + Math.abs(offset.y) + Math.abs(offset.z || 0) <= MOST_AMOUNT))
      throw new RangeError(`"offset" must be finite, and at most ${MOST_AMOUNT.toExponential()}.`)
    holdOrder(world, eid, target, state)
    if (offset) {
      ahead[eid] = offset.x
      aside[eid] = offset.y
      above[eid] = offset.z || 0
    } else {
      ahead[eid] = -(USUAL_GAP * store.navMesh.ground.unitsPerMetre + store.radius[eid] + (store.radius[target] || 0))
      aside[eid] = above[eid] = 0
    }
    if ('speed' in params) {
      store.scratch.goal.speed = params.speed!
      limitSpeed(store, eid)
    }
    return statusOf(world, eid)
  },
  canSleep: (world, eid, { target }, { wakeOnChange }) =>
    target !== undefined && !isCutOff(world, eid) && wakeOnChange(navigationOf(world).radius, target),
  stop: stopTravel,
})

const leaderOf = ({ formations, station }: NavigationStore, eid: number): number | undefined =>
  formations.get(station.formation[eid])?.leader

export const keepFormation = action({
  description:
    'Keeps the agent in its formation slot, and never succeeds. Fails if it has no formation, is the leader, or meets a breakable obstacle.',
  params: SPEED_PARAM,
  state: TRAVEL_STATE,
  tick(world: NavigationWorld, eid, params, { state }) {
    const store = navigationOf(world)
    if ((leaderOf(store, eid) ?? eid) === eid) return FAILURE
    holdOrder(world, eid, 0, state)
    if ('speed' in params) {
      store.scratch.goal.speed = params.speed!
      limitSpeed(store, eid)
    }
    return statusOf(world, eid)
  },
  canSleep: (world, eid) => !isCutOff(world, eid),
  stop: stopTravel,
})

export const leadsFormation = condition({
  description: 'Whether the agent leads a formation.',
  test: (world: NavigationWorld, eid) => leaderOf(navigationOf(world), eid) === eid,
  canSleep: () => true,
})

export const takeLeader = action({
  description: 'Stores in a key the formation leader, which may be the agent itself. Fails if it has no formation.',
  params: { into: { type: 'entity', write: true, description: 'The key to store it in.' } },
  tick(world: NavigationWorld, eid, params) {
    const leader = leaderOf(navigationOf(world), eid)
    if (leader === undefined) return FAILURE
    params.into = leader
    return SUCCESS
  },
})
