/** Ids with keys, to be taken least key first, and then least id. A heap, since often only the first few are wanted. */
export class Ranking {
  count = 0
  /** To add one, write to both at `count`, and raise that: a float that crosses a call is boxed. */
  ids = new Int32Array(0)
  keys = new Float64Array(0)
  private taken = 0

  /** Empties it, and makes room for so many. */
  clear(most: number): void {
    this.keep(0)
    if (most <= this.ids.length) return
    this.ids = new Int32Array(2 * most)
    this.keys = new Float64Array(2 * most)
  }

  /** Its first entries have been overwritten with those that are to stay. */
  keep(count: number): void {
    this.count = count
    this.taken = 0
  }

  /** Leaves the key at `count`. None may be added after this. */
  take(): number {
    const { ids, keys } = this
    // One pass finds the first for less than it costs to make a heap.
    if (this.taken === 1) for (let at = (this.count >> 1) - 1; at >= 0; at--) this.sink(at)
    const first = this.taken === 0 ? this.findFirst() : 0
    const last = --this.count
    const id = ids[first]
    const key = keys[first]
    ids[first] = ids[last]
    keys[first] = keys[last]
    if (this.taken++ > 0) this.sink(0)
    keys[last] = key
    return id
  }

  private findFirst(): number {
    const { ids, keys, count } = this
    let first = 0
    for (let at = 1; at < count; at++)
      if (keys[at] <= keys[first] && (keys[at] < keys[first] || ids[at] < ids[first])) first = at
    return first
  }

  private sink(start: number): void {
    const { ids, keys, count } = this
    const id = ids[start]
    const key = keys[start]
    let at = start
    for (let child = 2 * at + 1; child < count; child = 2 * at + 1) {
      const next = child + 1
      if (next < count && (keys[next] < keys[child] || (keys[next] === keys[child] && ids[next] < ids[child])))
        child = next
      if (key < keys[child] || (key === keys[child] && id < ids[child])) break
      ids[at] = ids[child]
      keys[at] = keys[child]
      at = child
    }
    ids[at] = id
    keys[at] = key
  }
}
