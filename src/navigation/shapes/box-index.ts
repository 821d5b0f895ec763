import { touches, type Box } from './box.ts'

/** Along each side of the level. */
const MOST_BUCKETS = 128

const NONE: readonly never[] = []

/** Finds the items whose boxes touch a given box. Items can be added and removed. */
export class BoxIndex<Item extends { readonly box: Box }> {
  private readonly all = new Set<Item>()
  private readonly buckets = new Map<number, Item[]>()
  private readonly side: number

  /** Things outside `bounds` are found too, only more slowly. */
  constructor(
    private readonly bounds: Box,
    leastSide: number,
  ) {
    const { leastU, leastV, mostU, mostV } = bounds
    this.side = Math.max(leastSide, (mostU - leastU) / MOST_BUCKETS, (mostV - leastV) / MOST_BUCKETS)
  }

  get size(): number {
    return this.all.size
  }

  add(item: Item): void {
    this.all.add(item)
    this.visit(item.box, (key) => {
      if (!this.buckets.get(key)?.push(item)) this.buckets.set(key, [item])
    })
  }

  remove(item: Item): void {
    this.all.delete(item)
    this.visit(item.box, (key) => {
      const items = this.buckets.get(key)!
      items.splice(items.indexOf(item), 1)
    })
  }

  /** In no fixed order. It may stop once it has more than `most`. */
  near(box: Box, most = Infinity, accepts?: (item: Item) => boolean): Item[] {
    if (this.size === 0) return []
    const found = new Set<Item>()
    const sift = (items: Iterable<Item>): boolean => {
      for (const item of items) {
        if (touches(item.box, box) && !found.has(item) && (accepts?.(item) ?? true)) found.add(item)
        if (found.size > most) return true
      }
      return false
    }
    // With few items and a wide box, testing every item is quicker than visiting the buckets.
    const buckets = ((box.mostU - box.leastU) * (box.mostV - box.leastV)) / (this.side * this.side)
    if (this.size < buckets) sift(this.all)
    else this.visit(box, (key) => sift(this.buckets.get(key) ?? NONE))
    return [...found]
  }

  private visit(box: Box, isLast: (key: number) => boolean | void): void {
    const { bounds, side } = this
    const column = (u: number): number => Math.floor(Math.max(0, Math.min(bounds.mostU, u) - bounds.leastU) / side)
    const row = (v: number): number => Math.floor(Math.max(0, Math.min(bounds.mostV, v) - bounds.leastV) / side)
    const [left, right, bottom] = [column(box.leastU), column(box.mostU), row(box.mostV)]
    for (let down = row(box.leastV); down <= bottom; down++)
      for (let across = left; across <= right; across++) if (isLast(down * (MOST_BUCKETS + 1) + across)) return
  }
}
