import { withRoomFor } from './blackboard/entities.ts'
import { NO_ENTITY } from '../base/value-types.ts'

/** The groups' members. All of it is derived from the agents' columns, so none of it is saved. */
export class Groups {
  private sizes: Int32Array = new Int32Array(16)
  /** The members as linked lists, which are kept only after they are first asked for. Ids are stored plus one. */
  isLinked = false
  private first: Int32Array = new Int32Array(0)
  private next: Int32Array = new Int32Array(0)
  private previous: Int32Array = new Int32Array(0)

  readonly hasMembers = (group: number): boolean => this.sizes[group] > 0

  /** Adds or subtracts a member. True if that leaves the group empty. */
  count(group: number, change: 1 | -1): boolean {
    if (group >= this.sizes.length) this.sizes = withRoomFor(this.sizes, group)
    return (this.sizes[group] += change) === 0
  }

  link(eid: number, group: number): void {
    this.first = withRoomFor(this.first, group)
    this.next = withRoomFor(this.next, eid)
    this.previous = withRoomFor(this.previous, eid)
    const after = (this.next[eid] = this.first[group])
    if (after > 0) this.previous[after - 1] = eid + 1
    this.previous[eid] = 0
    this.first[group] = eid + 1
  }

  unlink(eid: number, group: number): void {
    const before = this.previous[eid]
    const after = this.next[eid]
    if (before > 0) this.next[before - 1] = after
    else this.first[group] = after
    if (after > 0) this.previous[after - 1] = before
  }

  firstIn(group: number): number {
    return group < this.first.length ? this.first[group] - 1 : NO_ENTITY
  }

  after(eid: number): number {
    return this.next[eid] - 1
  }

  clear(): void {
    this.sizes.fill(0)
    this.first.fill(0)
    this.isLinked = false
  }
}
