import { addComponent, removeComponent, removeEntity } from 'bitecs'
import { announceTargetRemoved, isPair, targetOf } from './internals.ts'
import { livesOf } from './lives.ts'
import { shieldOf } from './observers.ts'

/** A world's entities at some time. */
export interface Census {
  /** Those in use, and then the free ones in the order in which bitECS will give them out. */
  ids: Int32Array
  alive: number
  total: number
  /** By id. */
  stamps: Int32Array
}

/** Otherwise a parent that goes would take along a child that stays. */
function cutRelations(world: object, isGoing: (eid: number) => boolean): void {
  const { internals, exists } = livesOf(world)
  for (const subject of Array.from(internals.entitiesWithRelations)) {
    for (const pair of [...(internals.entityComponents.get(subject) ?? [])] as object[]) {
      const target = targetOf(pair)
      if (target === undefined || !isGoing(target) || !exists(subject)) continue
      removeComponent(world, subject, pair)
      shieldOf(world).guard(() => announceTargetRemoved(world, subject, pair))
    }
  }
}

/** Makes the entities those of a census, but for any that the game's observers spawn. False if they were already. */
export function replaceEntities(world: object, census: Census, fallen: Map<number, object[]>): boolean {
  const { ids, alive, total, stamps } = census
  const lives = livesOf(world)
  const { freeIds, exists } = lives
  const wantedIds = ids.subarray(0, alive)
  const highest = ids.subarray(0, total).reduce((most, eid) => Math.max(most, eid), 0)
  const isWanted = new Uint8Array(highest + 1)
  for (const eid of wantedIds) isWanted[eid] = 1
  const isGoing = (eid: number): boolean => exists(eid) && !(isWanted[eid] && lives.stampOf(eid) === stamps[eid])
  const going = [...lives.internals.entityComponents.keys()].filter(isGoing)

  shieldOf(world).raise()
  freeIds.reserve(isWanted, highest)
  if (going.length > 0) cutRelations(world, isGoing)
  for (const eid of going) if (isGoing(eid)) removeEntity(world, eid)
  const revived = wantedIds.filter((eid) => !exists(eid))
  for (const eid of revived) {
    freeIds.revive(eid)
    lives.stampOf(eid)
    lives.stamps[eid] = exists(eid) ? stamps[eid] : 0
  }
  for (const eid of revived) {
    for (const component of fallen.get(eid) ?? [])
      if (exists(eid) && (!isPair(component) || exists(targetOf(component) ?? -1))) addComponent(world, eid, component)
  }
  freeIds.arrange(ids, total)
  return going.length + revived.length > 0
}
