import { longerSideOf, type Box } from '../../shapes/box.ts'
import type { SightLine } from './sight-line.ts'
import { Sweep, type Cells } from './sweep.ts'

/** Along the level's longer side. */
const MOST_BUCKETS = 512

/** A grid of buckets that finds whether any item blocks a line. Items can be added and removed. */
export class LineIndex<Item> {
  private size = 0
  private readonly cells: Cells
  private readonly sweep: Sweep
  private buckets: (Item[] | undefined)[] | undefined

  constructor(
    bounds: Box,
    leastSide: number,
    private readonly blocks: (item: Item, line: SightLine) => boolean,
  ) {
    const side = Math.max(leastSide, longerSideOf(bounds) / MOST_BUCKETS)
    const [width, height] = [bounds.mostU - bounds.leastU, bounds.mostV - bounds.leastV].map(
      (length) => (length / side + 1) | 0,
    )
    this.cells = { width, height, tileU: side, tileV: side, originU: bounds.leastU, originV: bounds.leastV }
    this.sweep = new Sweep(this.cells)
  }

  add(item: Item, box: Box): void {
    const { width, height } = this.cells
    const buckets = (this.buckets ??= Array.from({ length: width * height }))
    this.size++
    this.visit(box, (bucket) => (buckets[bucket] ??= []).push(item))
  }

  remove(item: Item, box: Box): void {
    const buckets = this.buckets!
    this.size--
    this.visit(box, (bucket) => buckets[bucket]!.splice(buckets[bucket]!.indexOf(item), 1))
  }

  hides(line: SightLine): boolean {
    if (this.size === 0) return false
    const { sweep } = this
    const buckets = this.buckets!
    const { width } = this.cells
    sweep.begin(line.from, line.to)
    for (let row = sweep.firstRow; row <= sweep.lastRow; row++) {
      sweep.enter(row)
      for (let column = sweep.firstColumn; column <= sweep.lastColumn; column++) {
        const items = buckets[row * width + column]
        if (items === undefined) continue
        for (let at = 0; at < items.length; at++) if (this.blocks(items[at], line)) return true
      }
    }
    return false
  }

  private visit(box: Box, each: (bucket: number) => void): void {
    const { width, height, tileU: side, originU, originV } = this.cells
    const column = (u: number): number => Math.max(0, Math.min(width - 1, (u - originU) / side)) | 0
    const row = (v: number): number => Math.max(0, Math.min(height - 1, (v - originV) / side)) | 0
    for (let down = row(box.leastV); down <= row(box.mostV); down++)
      for (let across = column(box.leastU); across <= column(box.mostU); across++) each(down * width + across)
  }
}
