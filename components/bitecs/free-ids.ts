import { addEntity } from 'bitecs'
import { internalsOf, type Internals } from './internals.ts'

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
    const { dense, sparse, aliveCount } = index
    // Plain loops, and in place, since a rollback goes through every id here whenever one entity has come or gone.
    const inUse = new Int32Array(aliveCount)
    for (let at = 0; at < aliveCount; at++) inUse[at] = dense[at]
    const highest = Math.max(highestOf(inUse, aliveCount), highestOf(ids, total))
    const states = new Uint8Array(highest + 1)
    for (let at = 0; at < aliveCount; at++) states[inUse[at]] = Id.InUse
    let count = 0
    const place = (eid: number): void => {
      dense[count++] = eid
      states[eid] = Id.Placed
    }
    for (let at = 0; at < total; at++) if (states[ids[at]] === Id.InUse) place(ids[at])
    for (let at = 0; at < aliveCount; at++) if (states[inUse[at]] === Id.InUse) place(inUse[at])
    for (let at = 0; at < total; at++) if (states[ids[at]] === Id.Free) place(ids[at])
    for (let eid = 1; eid <= highest; eid++) if (states[eid] === Id.Free) place(eid)
    dense.length = count
    sparse.length = highest + 1
    for (let at = 0; at < count; at++) sparse[dense[at]] = at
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
