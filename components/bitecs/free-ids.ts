import { followRemovals, type IdList } from './adapter.ts'

/**
 * Keeps ids from being given out again too soon. bitECS goes over an entity twice when it is removed with its parent, or
 * from within its own removal, and the second time would remove whatever had been spawned under that id meanwhile.
 */
export class FreeIds {
  /** By index: 1 for those that a load or a restore is about to need. */
  reserved: Uint8Array | undefined
  /** The entities whose removal is under way and may free others. */
  private readonly leaving = new Set<number>()
  private halts = 0
  private readonly held: number[] = []

  constructor(
    world: object,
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

  /** Call this when no removal is under way. It cleans up after one that a game's observer interrupted by throwing. */
  settle(): void {
    if (this.leaving.size > 0) this.leaving.clear()
    this.releaseIfDone()
  }

  private noteFreed(eid: number): void {
    this.leaving.delete(eid)
    const index = eid & this.list.mask
    if (this.reserved?.[index]) this.list.takeOut(index)
    else if (this.halts > 0 || this.leaving.size > 0) this.held.push(this.list.takeOut(index))
    this.releaseIfDone()
  }

  private releaseIfDone(): void {
    while (this.halts === 0 && this.leaving.size === 0 && this.held.length > 0) {
      const eid = this.held.pop()!
      const { highest, mask, places } = this.list
      // A restore of another world with the same index may have listed it again.
      if ((eid & mask) <= highest && places[eid & mask] === undefined) this.list.putFirst(eid)
    }
  }
}
