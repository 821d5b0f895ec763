import type { IdList } from './adapter.ts'
import type { Lives } from './lives.ts'

const enum Id {
  Free,
  InUse,
  Placed,
}

/** The highest index among some ids. */
export function highestOf({ mask }: IdList, ids: ArrayLike<number>, count: number): number {
  let highest = 0
  for (let at = 0; at < count; at++) if ((ids[at] & mask) > highest) highest = ids[at] & mask
  return highest
}

/** Keeps these indexes from being given to new entities until `arrangeIds`. */
export function reserveIds({ ids: list, freeIds }: Lives, wanted: Uint8Array, highest: number): void {
  const { all, inUse, mask } = list
  freeIds.reserved = wanted
  list.highest = Math.max(list.highest, highest)
  for (let at = all.length - 1; at >= inUse; at--) if (wanted[all[at] & mask]) list.takeOut(all[at] & mask)
}

/**
 * Puts the list of ids in this order, with those in use first, and gives the free ones these versions. Other ids that
 * are in use, as by another world, stay in use.
 */
export function arrangeIds({ ids: list, freeIds }: Lives, ids: ArrayLike<number>, total: number): void {
  const { all, places, inUse: alive, mask } = list
  // Plain loops, and in place, since a rollback goes through every id here if even one entity was added or removed.
  const inUse = new Int32Array(alive)
  for (let at = 0; at < alive; at++) inUse[at] = all[at]
  const highest = Math.max(highestOf(list, inUse, alive), highestOf(list, ids, total))
  const states = new Uint8Array(highest + 1)
  for (let at = 0; at < alive; at++) states[inUse[at] & mask] = Id.InUse
  const present = new Int32Array(highest + 1)
  for (let at = 0; at < all.length; at++) if ((all[at] & mask) <= highest) present[all[at] & mask] = all[at]
  let count = 0
  places.length = highest + 1
  const place = (id: number): void => {
    all[(places[id & mask] = count++)] = id
    states[id & mask] = Id.Placed
  }
  for (let at = 0; at < total; at++) if (states[ids[at] & mask] === Id.InUse) place(present[ids[at] & mask])
  for (let at = 0; at < alive; at++) if (states[inUse[at] & mask] === Id.InUse) place(inUse[at])
  for (let at = 0; at < total; at++) if (states[ids[at] & mask] === Id.Free) place(ids[at])
  for (let index = 1; index <= highest; index++) if (states[index] === Id.Free) place(present[index] || index)
  all.length = list.highest = count
  freeIds.reserved = undefined
}
