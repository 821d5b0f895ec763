import { addEntity } from 'bitecs'
import { followRemovals, type IdList } from './adapter.ts'

const enum Id {
  Free,
  InUse,
  Placed,
}

export function highestOf(ids: ArrayLike<number>, count: number): number {
  let highest = 0
  for (let at = 0; at < count; at++) if (ids[at] > highest) highest = ids[at]
  return highest
}

/**
 * Keeps ids from being given out again too soon. bitECS goes over an entity twice when it is removed with its parent, or
 * from within its own removal, and the second time would remove whatever had been spawned under that id meanwhile.
 */
export class FreeIds {
  /** By id: 1 for those that a load or a restore is about to need. */
  private reserved: Uint8Array | undefined
  /** The entities whose removal is under way and may free others. */
  private readonly leaving = new Set<number>()
  private halts = 0
  private readonly held: number[] = []

  constructor(
    private readonly world: object,
    private readonly list: IdList,
  ) {
    followRemovals(
      world,
      (eid) => this.leaving.add(eid),
      (eid) => this.noteFreed(eid),
    )
  }

  /** Ids that are freed until `endHalt` are not given out. */
  beginHalt(): void {
    this.halts++
  }

  endHalt(): void {
    this.halts--
    this.releaseIfDone()
  }

  /** No removal is under way, although a game's observer may have thrown out of one. */
  settle(): void {
    if (this.leaving.size > 0) this.leaving.clear()
    this.releaseIfDone()
  }

  /** Until `arrange`, these ids go only to `revive`. */
  reserve(wanted: Uint8Array, highest: number): void {
    const { list } = this
    const { all, inUse } = list
    this.reserved = wanted
    list.highest = Math.max(list.highest, highest)
    for (let at = all.length - 1; at >= inUse; at--) if (wanted[all[at]]) list.takeOut(all[at])
  }

  revive(eid: number): void {
    this.list.putFirst(eid)
    addEntity(this.world)
  }

  /**
   * Gives the list of ids this order, in which those in use come first. Any others that are in use, as by another world,
   * stay so.
   */
  arrange(ids: ArrayLike<number>, total: number): void {
    const { all, inUse: alive } = this.list
    // Plain loops, and in place, since a rollback goes through every id here whenever one entity has come or gone.
    const inUse = new Int32Array(alive)
    for (let at = 0; at < alive; at++) inUse[at] = all[at]
    const highest = Math.max(highestOf(inUse, alive), highestOf(ids, total))
    const states = new Uint8Array(highest + 1)
    for (let at = 0; at < alive; at++) states[inUse[at]] = Id.InUse
    let count = 0
    const place = (eid: number): void => {
      all[count++] = eid
      states[eid] = Id.Placed
    }
    for (let at = 0; at < total; at++) if (states[ids[at]] === Id.InUse) place(ids[at])
    for (let at = 0; at < alive; at++) if (states[inUse[at]] === Id.InUse) place(inUse[at])
    for (let at = 0; at < total; at++) if (states[ids[at]] === Id.Free) place(ids[at])
    for (let eid = 1; eid <= highest; eid++) if (states[eid] === Id.Free) place(eid)
    this.list.reindex(count)
    this.reserved = undefined
  }

  private noteFreed(eid: number): void {
    this.leaving.delete(eid)
    if (this.reserved?.[eid]) this.list.takeOut(eid)
    else if (this.halts > 0 || this.leaving.size > 0) this.held.push(this.list.takeOut(eid))
    this.releaseIfDone()
  }

  private releaseIfDone(): void {
    while (this.halts === 0 && this.leaving.size === 0 && this.held.length > 0) {
      const eid = this.held.pop()!
      // A restore of another world with the same index may have listed it again.
      if (eid <= this.list.highest && !this.list.includes(eid)) this.list.putFirst(eid)
    }
  }
}
