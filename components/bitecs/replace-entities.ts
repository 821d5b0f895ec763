import { addComponent, removeComponent, removeEntity } from 'bitecs'
import { announceTargetRemoved, componentsByEntity, isPair, relatedEntities, targetOf } from './adapter.ts'
import { highestOf } from './free-ids.ts'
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
  const { exists } = livesOf(world)
  for (const subject of Array.from(relatedEntities(world))) {
    for (const pair of Array.from(componentsByEntity(world).get(subject) ?? [])) {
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
  const highest = highestOf(ids, total)
  const isWanted = new Uint8Array(highest + 1)
  for (let at = 0; at < alive; at++) isWanted[ids[at]] = 1
  // Only an entity that exists has a stamp, so that most need no look-up in bitECS.
  const stays = (eid: number): boolean => isWanted[eid] === 1 && lives.stamps[eid] === stamps[eid]
  const isGoing = (eid: number): boolean => !stays(eid) && exists(eid)
  const going: number[] = []
  for (const eid of componentsByEntity(world).keys()) if (!stays(eid)) going.push(eid)

  shieldOf(world).raise()
  freeIds.reserve(isWanted, highest)
  if (going.length > 0) cutRelations(world, isGoing)
  for (const eid of going) if (isGoing(eid)) removeEntity(world, eid)
  const revived: number[] = []
  for (let at = 0; at < alive; at++) if (!stays(ids[at]) && !exists(ids[at])) revived.push(ids[at])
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
