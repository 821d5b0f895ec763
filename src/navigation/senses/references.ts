export const NOBODY = -1

const END = -1

/** A column of entity ids with a reverse index, so that removing an entity visits only the rows that name it. */
export class References {
  /** Write to this through `set`, or else call `rebuild` afterwards. */
  readonly ids: Int32Array
  // A linked list of rows for each entity. Ids beyond the capacity share the lists of other ids.
  private readonly first: Int32Array
  private readonly next: Int32Array
  private readonly previous: Int32Array

  constructor(capacity: number, rowsEach = 1) {
    this.ids = new Int32Array(capacity * rowsEach).fill(NOBODY)
    this.first = new Int32Array(capacity).fill(END)
    this.next = new Int32Array(capacity * rowsEach)
    this.previous = new Int32Array(capacity * rowsEach)
  }

  set(row: number, eid: number): void {
    const { ids, first, next, previous } = this
    const old = ids[row]
    if (old === eid) return
    if (old !== NOBODY) {
      if (previous[row] === END) first[old % first.length] = next[row]
      else next[previous[row]] = next[row]
      if (next[row] !== END) previous[next[row]] = previous[row]
    }
    ids[row] = eid
    if (eid !== NOBODY) this.link(row)
  }

  /** In no fixed order. `visit` may set the row that it is given, and no other. */
  forEachRowOf(eid: number, visit: (row: number) => void): void {
    const { ids, first, next } = this
    for (let row = first[eid % first.length], following; row !== END; row = following) {
      following = next[row]
      if (ids[row] === eid) visit(row)
    }
  }

  rebuild(): void {
    const { ids } = this
    this.first.fill(END)
    for (let row = 0; row < ids.length; row++) if (ids[row] !== NOBODY) this.link(row)
  }

  private link(row: number): void {
    const { first, next, previous } = this
    const list = this.ids[row] % first.length
    previous[row] = END
    next[row] = first[list]
    if (next[row] !== END) previous[next[row]] = row
    first[list] = row
  }
}
