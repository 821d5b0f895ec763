import { square } from '../../../engine/base/index.ts'
import { NOBODY } from '../../kernel/rows.ts'
import { Travel } from '../../kernel/travel.ts'
import { giveOrder, setGoal } from '../orders.ts'
import { Approach, updateSpeed, type NavigationStore } from '../store.ts'
import type { FormationOptions } from './slots.ts'
import { Keeping } from './stations.ts'
import { OF_FORMATION, Trail } from './trails.ts'

export interface Formation {
  readonly leader: number
  /** The members other than the leader, in the order in which they joined. */
  readonly members: readonly number[]
  readonly options: FormationOptions
  readonly trail: number
}

export const keepsStation = ({ station, order }: NavigationStore, eid: number): boolean =>
  station.order[eid] === order[eid]

export const keepsSlot = (store: NavigationStore, eid: number): boolean =>
  keepsStation(store, eid) && store.station.leader[eid] === 0

/** Orders a navigator to follow `leader`, or to keep its formation slot if that is 0. Returns the order's number. */
export function takeStation(store: NavigationStore, eid: number, leader: number): number {
  const { station, trails } = store
  if (leader > 0 && !trails.followed.has(leader)) trails.add(leader)
  station.leader[eid] = leader
  station.keeping[eid] = Keeping.Fresh
  station.topSpeed[eid] = station.unrest[eid] = store.blockedBy[eid] = 0
  store.quarry[eid] = NOBODY
  return (station.order[eid] = giveOrder(store, eid, Travel.Idle))
}

export function reshape(store: NavigationStore, id: number, formation: Formation): void {
  store.formations.set(id, formation)
  store.trails.saved.data[formation.trail + Trail.IsUpset] = 1
}

export function found(store: NavigationStore, leader: number, options: FormationOptions): number {
  leave(store, leader)
  const id = ++store.lastIds.formation
  store.formations.set(id, { leader, members: [], options, trail: store.trails.add(OF_FORMATION) })
  store.station.formation[leader] = id
  store.wake(leader)
  return id
}

/** None of the recruits may be in this formation already. */
export function enlist(store: NavigationStore, id: number, recruits: readonly number[]): void {
  const formation = store.formations.get(id)!
  for (const [at, eid] of recruits.entries()) {
    leave(store, eid)
    store.station.formation[eid] = id
    store.station.slot[eid] = formation.members.length + at
    takeStation(store, eid, 0)
  }
  reshape(store, id, { ...formation, members: [...formation.members, ...recruits] })
}

function discharge(store: NavigationStore, eid: number): void {
  const { station } = store
  station.formation[eid] = station.slot[eid] = station.restraint[eid] = store.coast[eid] = 0
  updateSpeed(store, eid)
  if (keepsSlot(store, eid)) giveOrder(store, eid, Travel.Idle)
  store.wake(eid)
}

export function disband(store: NavigationStore, id: number): void {
  const { leader, members, trail } = store.formations.get(id)!
  for (const eid of [leader, ...members]) discharge(store, eid)
  store.trails.remove(trail)
  store.formations.delete(id)
}

function nearestTo({ position: { u, v } }: NavigationStore, eid: number, others: readonly number[]): number {
  const away = (other: number): number => square(u[other] - u[eid]) + square(v[other] - v[eid])
  return others.reduce((best, other) => (away(other) < away(best) ? other : best))
}

/** If the new leader was keeping its slot, it walks on to where the old leader was going. */
function handOver(store: NavigationStore, leader: number, heir: number): void {
  store.wake(heir)
  if (!keepsSlot(store, heir)) return
  const isUnderWay = store.travel[leader] >= Travel.Unplanned && !keepsStation(store, leader)
  giveOrder(store, heir, isUnderWay ? Travel.Unplanned : Travel.Idle)
  if (!isUnderWay) return
  const { goal } = store.scratch
  ;(store.approach[leader] & Approach.StandIn ? store.plannedGoal : store.goal).load(leader, goal)
  goal.speed = store.orderedSpeed[leader]
  goal.stopDistance = store.orderedStop[leader]
  goal.isPartial = (store.approach[leader] & Approach.Partial) !== 0
  goal.quarry = store.quarry[leader] === heir ? NOBODY : store.quarry[leader]
  setGoal(store, heir, goal)
}

/**
 * Takes a navigator out of any formation. The nearest member replaces a leader, and the member in the last slot fills
 * the gap.
 */
export function leave(store: NavigationStore, eid: number): void {
  const { slot } = store.station
  const id = store.station.formation[eid]
  const formation = store.formations.get(id)
  if (!formation) return
  if (formation.members.length === 0) return disband(store, id)
  const leads = eid === formation.leader
  const gone = leads ? nearestTo(store, eid, formation.members) : eid
  const members = formation.members.filter((member) => member !== gone)
  for (const member of members) if (slot[member] === members.length) slot[member] = slot[gone]
  reshape(store, id, { ...formation, leader: leads ? gone : formation.leader, members })
  if (leads) {
    store.trails.saved.data[formation.trail + Trail.IsLaid] = 0
    handOver(store, eid, gone)
  }
  discharge(store, eid)
}

/** Clears the formation, station and patrol route of a navigator that is added or removed. */
export function forgetCompany(store: NavigationStore, eid: number): void {
  leave(store, eid)
  store.routes.delete(eid)
  store.station.order[eid] = store.station.formation[eid] = store.station.restraint[eid] = 0
}

/**
 * Replaces a formation's leader and members with `all`. Members keep the order of their slots, with any gaps closed.
 */
export function regroup(store: NavigationStore, id: number, all: readonly number[], isSameLeader: boolean): void {
  const { slot } = store.station
  const formation = store.formations.get(id)!
  const [leader, ...members] = all
  if (leader === undefined) {
    store.trails.remove(formation.trail)
    return store.formations.delete(id)
  }
  for (const [nth, eid] of [...members].sort((a, b) => slot[a] - slot[b]).entries()) slot[eid] = nth
  store.formations.set(id, { ...formation, leader, members })
  if (isSameLeader) return
  store.trails.saved.data[formation.trail + Trail.IsLaid] = 0
  if (keepsSlot(store, leader)) giveOrder(store, leader, Travel.Idle)
}
