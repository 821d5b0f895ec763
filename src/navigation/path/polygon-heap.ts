/** A binary heap of polygons, with the least `priority` on top. Typed arrays, so that a search allocates nothing. */
export class PolygonHeap {
  size = 0
  /** Set it before `add`, or lower it before `promote`. */
  readonly priority: Float32Array
  /** Where each polygon is in the heap. Once one is taken, the entry is the taker's to use. */
  readonly place: Int32Array
  private readonly polygons: Int32Array

  constructor(capacity: number) {
    this.priority = new Float32Array(capacity)
    this.place = new Int32Array(capacity)
    this.polygons = new Int32Array(capacity)
  }

  add(polygon: number): void {
    this.place[polygon] = this.size++
    this.promote(polygon)
  }

  promote(polygon: number): void {
    const { priority, place, polygons } = this
    let at = place[polygon]
    for (let parent = (at - 1) >> 1; at > 0 && priority[polygon] < priority[polygons[parent]]; parent = (at - 1) >> 1) {
      place[(polygons[at] = polygons[parent])] = at
      at = parent
    }
    place[(polygons[at] = polygon)] = at
  }

  take(): number {
    const { priority, place, polygons } = this
    const top = polygons[0]
    const size = --this.size
    const last = polygons[size]
    let at = 0
    for (let child = 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && priority[polygons[child + 1]] < priority[polygons[child]]) child++
      if (priority[last] <= priority[polygons[child]]) break
      place[(polygons[at] = polygons[child])] = at
      at = child
    }
    place[(polygons[at] = last)] = at
    return top
  }
}
