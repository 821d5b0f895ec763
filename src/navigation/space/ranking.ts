/** Ids with keys, to be taken least key first, and then least id. A heap, since often only the first few are wanted. */
export class Ranking {
  count = 0
  /** To add one, write to both at `count`, and raise that: a float that crosses a call is boxed. */
  ids = new Int32Array(0)
  keys = new Float64Array(0)

  /** Empties it, and makes room for so many. */
  clear(most: number): void {
    this.count = 0
    if (most <= this.ids.length) return
    this.ids = new Int32Array(2 * most)
    this.keys = new Float64Array(2 * most)
  }

  /** After the last is added, and before the first is taken. */
  order(): void {
    for (let at = (this.count >> 1) - 1; at >= 0; at--) this.sink(at)
  }

  take(): number {
    const { ids, keys } = this
    const first = ids[0]
    const last = --this.count
    ids[0] = ids[last]
    keys[0] = keys[last]
    this.sink(0)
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
