/** Ids with keys, taken in order of key and then of id. A heap, since often only the first few are wanted. */
export class Ranking {
  count = 0
  /** To add an entry, write to both arrays at `count` and increment that. A method would box the float. */
  ids = new Int32Array(0)
  keys = new Float64Array(0)
  private taken = 0

  /** Empties the ranking, and makes room for `most` entries. */
  clear(most: number): void {
    this.keep(0)
    if (most <= this.ids.length) return
    this.ids = new Int32Array(2 * most)
    this.keys = new Float64Array(2 * most)
  }

  /** Keeps only the first `count` entries. Call it after moving the wanted ones to the front. */
  keep(count: number): void {
    this.count = count
    this.taken = 0
  }

  /** Removes and returns the first id, and leaves its key in `keys[count]`. No entry may be added after this. */
  take(): number {
    const { ids, keys } = this
    // The heap is built only for the second entry, since one linear pass finds the first more cheaply.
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
