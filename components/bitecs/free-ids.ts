import { addEntity } from 'bitecs'
import { internalsOf, type Internals } from './internals.ts'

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
  private readonly index: Internals['entityIndex']

  constructor(private readonly world: object) {
    const { entityIndex, entitiesWithRelations, entityComponents } = internalsOf(world)
    this.index = entityIndex
    // These two calls are the first and the last that removeEntity makes for an entity.
    entitiesWithRelations.delete = (eid) => {
      this.leaving.add(eid)
      return Set.prototype.delete.call(entitiesWithRelations, eid)
    }
    entityComponents.delete = (eid) => {
      const wasThere = Map.prototype.delete.call(entityComponents, eid)
      if (wasThere) this.noteFreed(eid)
      return wasThere
    }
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
    const { index } = this
    this.reserved = wanted
    index.maxId = Math.max(index.maxId, highest)
    for (let at = index.dense.length - 1; at >= index.aliveCount; at--)
      if (wanted[index.dense[at]]) this.takeOut(index.dense[at])
  }

  revive(eid: number): void {
    this.putFirst(eid)
    addEntity(this.world)
  }

  /**
   * Gives the list of ids this order, in which those in use come first. Any others that are in use, as by another world,
   * stay so.
   */
  arrange(ids: ArrayLike<number>, total: number): void {
    const { index } = this
    const inUse = index.dense.slice(0, index.aliveCount)
    const given = Array.from({ length: total }, (_, at) => ids[at])
    const highest = [...inUse, ...given].reduce((most, eid) => Math.max(most, eid), 0)
    const [isInUse, isPlaced] = [new Uint8Array(highest + 1), new Uint8Array(highest + 1)]
    for (const eid of inUse) isInUse[eid] = 1
    index.dense.length = index.sparse.length = 0
    const place = (eid: number): void => {
      if (!isPlaced[eid]) index.sparse[eid] = index.dense.push(eid) - 1
      isPlaced[eid] = 1
    }
    for (const eid of given) if (isInUse[eid]) place(eid)
    for (const eid of inUse) place(eid)
    for (const eid of given) place(eid)
    for (let eid = 1; eid <= highest; eid++) place(eid)
    index.maxId = highest
    this.reserved = undefined
  }

  private noteFreed(eid: number): void {
    this.leaving.delete(eid)
    if (this.reserved?.[eid]) this.takeOut(eid)
    else if (this.halts > 0 || this.leaving.size > 0) this.held.push(this.takeOut(eid))
    this.releaseIfDone()
  }

  private releaseIfDone(): void {
    while (this.halts === 0 && this.leaving.size === 0 && this.held.length > 0) this.putFirst(this.held.pop()!)
  }

  /** Out of the list of free ids. */
  private takeOut(eid: number): number {
    const { dense, sparse } = this.index
    const last = dense.pop()!
    if (last !== eid) dense[(sparse[last] = sparse[eid])] = last
    // An id with no place is one that does not exist.
    ;(sparse as unknown[])[eid] = undefined
    return eid
  }

  private putFirst(eid: number): void {
    const { dense, sparse, aliveCount } = this.index
    if (aliveCount < dense.length) sparse[dense[aliveCount]] = dense.push(dense[aliveCount]) - 1
    dense[(sparse[eid] = aliveCount)] = eid
  }
}
