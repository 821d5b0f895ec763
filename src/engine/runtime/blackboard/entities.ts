import { NO_ENTITY } from '../../base/value-types.ts'
import { quote } from '../../base/wording.ts'

/** Entities and groups index arrays, so they must stay small. */
export const MAX_INDEX = 0xff_ffff

function checkIndex(what: string, index: number): void {
  if (Number.isInteger(index) && index >= 0 && index <= MAX_INDEX) return
  throw new RangeError(`${what} must be a whole number from 0 to ${MAX_INDEX}, not ${quote(index)}.`)
}

export const checkEntityId = (eid: number): void => checkIndex('An entity id', eid)
export const checkGroup = (group: number): void => checkIndex('A group', group)

/** The same array if it has this index; else a copy with room for it. */
export function withRoomFor(array: Int32Array, index: number): Int32Array {
  if (index < array.length) return array
  const grown = new Int32Array(Math.max(index + 1, array.length * 2))
  grown.set(array)
  return grown
}

/** Counts how often each id has been freed, so that a stored id is not mistaken for the entity that reuses it. */
export class Generations {
  counts: Int32Array = new Int32Array(64)

  constructor(readonly isStaying: (eid: number) => boolean) {}

  of(eid: number): number {
    return eid < this.counts.length ? this.counts[eid] : 0
  }

  retire(eid: number): void {
    this.counts = withRoomFor(this.counts, eid)
    this.counts[eid]++
  }

  /** The id, if the entity that had it in that generation is still there. */
  resolve(eid: number, generation: number): number {
    return eid !== NO_ENTITY && this.of(eid) === generation ? eid : NO_ENTITY
  }
}
