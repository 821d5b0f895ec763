import { addComponent, addEntity, removeComponent, removeEntity } from 'bitecs'
import { announceTargetRemoved, componentsByEntity, hasEntity, isPair, relatedEntities, targetOf } from './adapter.ts'
import { arrangeIds, highestOf, reserveIds } from './arrange-ids.ts'
import { livesOf } from './lives.ts'
import { raiseShield, shieldOf } from './observers.ts'
import { stampsOf } from './stamps.ts'

/** A world's entities at some time. */
export interface Census {
  /** The ids in use, and then the free ones in the order in which bitECS will give them out. */
  ids: Int32Array
  alive: number
  total: number
  /** By index. */
  stamps: Int32Array
}

/** Removes the pairs whose targets are going, or a removed parent would take along a child that must stay. */
function cutRelations(world: object, isGoing: (eid: number) => boolean): void {
  for (const subject of Array.from(relatedEntities(world))) {
    for (const pair of Array.from(componentsByEntity(world).get(subject) ?? [])) {
      const target = targetOf(pair)
      if (target === undefined || !isGoing(target) || !hasEntity(world, subject)) continue
      removeComponent(world, subject, pair)
      shieldOf(world).guard(() => announceTargetRemoved(world, subject, pair))
    }
  }
}

/**
 * Adds and removes entities to match a census, apart from any that the game's observers spawn. False if they already
 * matched. An entity that comes back gets the components that `unlistedOf` gives.
 */
export function replaceEntities(
  world: object,
  census: Census,
  unlistedOf: (index: number) => readonly object[],
): boolean {
  const { ids, alive, total, stamps } = census
  const lives = livesOf(world)
  const { mask } = lives.ids
  const present = stampsOf(lives)
  const exists = (id: number): boolean => lives.exists(lives.ids.indexOf(id))
  const highest = highestOf(lives.ids, ids, total)
  const isWanted = new Uint8Array(highest + 1)
  for (let at = 0; at < alive; at++) isWanted[ids[at] & mask] = 1
  // Only an entity that exists has a stamp, so that most need no look-up in bitECS.
  const stays = (id: number): boolean => isWanted[id & mask] === 1 && present.all[id & mask] === stamps[id & mask]
  const isGoing = (id: number): boolean => !stays(id) && exists(id)
  const going: number[] = []
  for (const id of componentsByEntity(world).keys()) if (!stays(id)) going.push(id)

  raiseShield(world)
  reserveIds(lives, isWanted, highest)
  if (going.length > 0) cutRelations(world, isGoing)
  for (const id of going) if (isGoing(id)) removeEntity(world, id)
  const revived: number[] = []
  for (let at = 0; at < alive; at++) if (!stays(ids[at]) && !lives.exists(ids[at] & mask)) revived.push(ids[at])
  for (const id of revived) {
    lives.ids.putFirst(id)
    addEntity(world)
    present.of(id & mask)
    present.all[id & mask] = exists(id) ? stamps[id & mask] : 0
  }
  for (const id of revived) {
    for (const component of unlistedOf(id & mask))
      if (exists(id) && (!isPair(component) || exists(targetOf(component) ?? 0))) addComponent(world, id, component)
  }
  arrangeIds(lives, ids, total)
  return going.length + revived.length > 0
}
