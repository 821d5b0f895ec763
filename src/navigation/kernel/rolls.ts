import type { Crowd } from './crowd.ts'
import type { Int, Ints } from './numbers.ts'
import { BLOCK, Body, Count, Tally, Work } from './rows.ts'

export function endOfIds(crowd: Crowd, block: Int): Int {
  const end = (block + 1) * BLOCK
  return end < crowd.counts[Count.Capacity] ? end : crowd.counts[Count.Capacity]
}

/** Where a block's part of a list ends. The part begins at the block's first id. */
export function endOf(crowd: Crowd, block: Int, tally: Tally): Int {
  return block * BLOCK + crowd.tallies[block * Tally.Size + tally]
}

export function setEnd(crowd: Crowd, block: Int, tally: Tally, end: Int): void {
  crowd.tallies[block * Tally.Size + tally] = end - block * BLOCK
}

/** Adds a navigator to its block's part of a list. */
export function enrol(crowd: Crowd, list: Ints, tally: Tally, eid: Int): void {
  const first = eid & -BLOCK
  const block = (first / BLOCK) | 0
  const end = endOf(crowd, block, tally)
  list[end] = eid
  setEnd(crowd, block, tally, end + 1)
}

/**
 * Makes a navigator go through all the remaining stages. If it has already coasted in this step, that move is undone.
 */
export function activate(crowd: Crowd, eid: Int): void {
  const work: Work = crowd.work[eid]
  if (work === Work.All) return
  if (work === Work.None) {
    crowd.placedU[eid] = crowd.bodies[eid * Body.Size + Body.U]
    crowd.placedV[eid] = crowd.bodies[eid * Body.Size + Body.V]
  }
  crowd.coast[eid] = 0
  crowd.work[eid] = Work.All
  enrol(crowd, crowd.active, Tally.Active, eid)
}
