import { hasComponent, Prefab } from 'bitecs'
import { checkOptions, quote } from '../../src/engine/base/index.ts'
import type { NavigationStore } from '../../src/navigation/crowd/store.ts'
import {
  disband,
  enlist,
  found,
  keepsSlot,
  leave,
  reshape,
  takeStation,
  type Formation,
} from '../../src/navigation/crowd/together/formations.ts'
import { checkFormation, FORMATION_OPTIONS, type FormationOptions } from '../../src/navigation/crowd/together/slots.ts'
import { idAt } from '../bitecs/adapter.ts'
import { navigationOf, navigatorIndex, type NavigationWorld } from './component.ts'

function formationIn(store: NavigationStore, id: number): Formation {
  const formation = store.formations.get(id)
  if (formation) return formation
  throw new RangeError(`This world has no formation ${quote(id)}. One ends with its last member.`)
}

function recruitIndex(world: NavigationWorld, eid: number): number {
  if (hasComponent(world, eid, Prefab))
    throw new TypeError(`Entity ${eid} is a prefab, which stands nowhere. Put its instances in the formation.`)
  return navigatorIndex(world, eid)
}

/** Copies the options, since the game may change its own object. */
function merged(old: FormationOptions, options: FormationOptions): FormationOptions {
  const { shape = old.shape, spacing = old.spacing, width = old.width, keepSlots = old.keepSlots } = options
  return { shape: typeof shape === 'object' ? shape.map(({ x, y }) => ({ x, y })) : shape, spacing, width, keepSlots }
}

/** Makes a formation of navigators, and returns its id. The first leads, and the others are ordered to their slots. */
export function addFormation(
  world: NavigationWorld,
  members: Iterable<number>,
  options: FormationOptions = {},
): number {
  checkOptions('addFormation', options, FORMATION_OPTIONS)
  if (typeof members?.[Symbol.iterator] !== 'function')
    throw new TypeError(`addFormation takes a list of entities, the leader first, not ${quote(members)}.`)
  const [leader, ...others] = Array.from(members, (eid) => recruitIndex(world, eid))
  if (leader === undefined) throw new RangeError('A formation needs at least a leader.')
  if (new Set(others).add(leader).size <= others.length) throw new RangeError('An entity is among the members twice.')
  checkFormation(options, others.length)
  const store = navigationOf(world)
  const id = found(store, leader, merged({}, options))
  enlist(store, id, others)
  return id
}

/**
 * Changes the given options of a formation, and keeps the others. A new `shape` resets the `width`, unless that is
 * given too.
 */
export function setFormation(world: NavigationWorld, id: number, options: FormationOptions): void {
  checkOptions('setFormation', options, FORMATION_OPTIONS)
  const store = navigationOf(world)
  const formation = formationIn(store, id)
  checkFormation(options, formation.members.length)
  const isSameShape = options.shape === undefined || options.shape === (formation.options.shape ?? 'column')
  const kept = isSameShape ? formation.options : { ...formation.options, width: undefined }
  reshape(store, id, { ...formation, options: merged(kept, options) })
}

/** Ends a formation: its members stop, and its leader keeps its order. False if there is no formation with that id. */
export function removeFormation(world: NavigationWorld, id: number): boolean {
  const store = navigationOf(world)
  if (!store.formations.get(id)) return false
  disband(store, id)
  return true
}

/**
 * Orders a navigator to a slot: a new one at the rear, or its old one if it is a member that has since had another
 * order.
 */
export function joinFormation(world: NavigationWorld, eid: number, id: number): void {
  const store = navigationOf(world)
  const index = recruitIndex(world, eid)
  const { leader, members, options } = formationIn(store, id)
  if (store.station.formation[index] !== id) {
    checkFormation(options, members.length + 1)
    enlist(store, id, [index])
  } else if (index !== leader && !keepsSlot(store, index)) takeStation(store, index, 0)
}

/** Takes a navigator out of its formation. The other members close ranks, as they do when a member is removed. */
export function leaveFormation(world: NavigationWorld, eid: number): void {
  leave(navigationOf(world), navigatorIndex(world, eid))
}

/** The id of the formation that a navigator leads or is in. */
export function formationOf(world: NavigationWorld, eid: number): number | undefined {
  return navigationOf(world).station.formation[navigatorIndex(world, eid)] || undefined
}

/** A formation's current leader. Undefined if the formation has ended. */
export function getLeader(world: NavigationWorld, id: number): number | undefined {
  const formation = navigationOf(world).formations.get(id)
  return formation && idAt(world, formation.leader)
}

/** A formation's leader, and then its other members in the order in which they joined. Empty if it has ended. */
export function getMembers(world: NavigationWorld, id: number): number[] {
  const formation = navigationOf(world).formations.get(id)
  return formation ? [formation.leader, ...formation.members].map((index) => idAt(world, index)) : []
}
