import { Sight, Views } from './views.ts'

export const NO_STEP = -1

const COLUMNS = ['polygon', 'way', 'onward', 'sibling', 'u', 'v', 'cost', 'priority', 'place', 'heap', 'peak'] as const

/**
 * The steps that a search has found: each is a way out of a polygon, towards the goal. Those that are not yet settled
 * are in a binary heap, with the least `priority` on top. Typed arrays, which are replaced as they grow.
 */
export class Steps {
  count = 0
  /** How many are in the heap, and how many have left it. */
  open = 0
  settled = 0

  polygon = new Int32Array(0)
  /** One of the next polygon's edges, or a crossing's index with its bits flipped. */
  way = new Int32Array(0)
  /** The step that follows, or `NO_STEP` at the goal. */
  onward = new Int32Array(0)
  /** An earlier step out of the same polygon. */
  sibling = new Int32Array(0)
  /** Where it leaves the polygon, and what the way costs from there. */
  u = new Float32Array(0)
  v = new Float32Array(0)
  cost = new Float32Array(0)
  readonly views = new Views()
  /** Set it before `push`, or change it before `sift`. */
  priority = new Float32Array(0)
  /** Its index in the heap. Once settled, its rank in the order of settling, negated. Ranks count from 1. */
  place = new Int32Array(0)
  /** By rank: the highest priority that had been settled by then. */
  peak = new Float32Array(0)
  private heap = new Int32Array(0)

  /**
   * Allocates generously: untouched pages take no memory, but growing in a long search would copy it all in one frame.
   */
  clear(expected: number): void {
    if (this.way.length <= expected) this.grow(2 * expected)
    this.count = this.open = this.settled = 0
  }

  /** The next step's number. Its view may be written before the step is known to be wanted. */
  get spare(): number {
    if (this.count + 1 >= this.way.length) this.grow(2 * this.count)
    return this.count
  }

  push(step: number): void {
    this.place[step] = this.open++
    this.sift(step)
  }

  /** Moves a step up the heap to where it belongs. */
  sift(step: number): void {
    const { priority, place, heap } = this
    let at = place[step]
    for (let parent = (at - 1) >> 1; at > 0 && priority[step] < priority[heap[parent]]; parent = (at - 1) >> 1) {
      place[(heap[at] = heap[parent])] = at
      at = parent
    }
    place[(heap[at] = step)] = at
  }

  settleNext(): number {
    const { priority, place, heap, peak } = this
    const top = heap[0]
    const size = --this.open
    const last = heap[size]
    let at = 0
    for (let child = 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && priority[heap[child + 1]] < priority[heap[child]]) child++
      if (priority[last] <= priority[heap[child]]) break
      place[(heap[at] = heap[child])] = at
      at = child
    }
    place[(heap[at] = last)] = at
    const rank = ++this.settled
    place[top] = -rank
    peak[rank] = Math.max(peak[rank - 1], priority[top])
    return top
  }

  private grow(wanted: number): void {
    const capacity = Math.max(1024, wanted)
    for (const name of COLUMNS) {
      const longer = new (this[name].constructor as Float32ArrayConstructor)(capacity)
      longer.set(this[name])
      this[name] = longer as never
    }
    const floats = new Float32Array(capacity * Sight.Size)
    floats.set(this.views.floats)
    this.views.floats = floats
  }
}
