/** By entity id. */
export interface Discs {
  u: Float32Array
  v: Float32Array
  /** One of radius 0 is left out. */
  radius: Float32Array
}

/** A class, since V8 would give a literal the shape of others whose `u` and `v` are arrays, and box these. */
class Circle {
  u = NaN
  v = NaN
  reach = NaN
}

export interface BodyGrid {
  /** The circle that `find` asks about. Fields, since V8 boxes the floats that cross a call. */
  readonly area: Circle
  /** The ids that `find` gives. */
  readonly found: Int32Array
  /** Must be called before a sort whenever a body has come or gone, or a radius has changed. */
  classify: (ids: ArrayLike<number>) => void
  sort: (ids: ArrayLike<number>) => void
  /**
   * Lists, once each, all the bodies that touched `area` at the last sort, among some others, and returns how many. Of a
   * heap it lists only some, which keeps the cost linear. `pick`, any number from 0 on, decides which.
   */
  find: (pick: number) => number
}

/** Each size class has cells of its own, so that neither a giant nor a rat makes the others look further. */
const MOST_CLASSES = 5
const CLASS_RATIO = 2
const CELL_RADII = 3.5
/** A circle that covers more rows than this gets its whole class. */
const MOST_ROWS = 256
const NO_CLASS = MOST_CLASSES
/** More than this in each cell of a row, and so many besides, are a heap. Bodies that keep their volume are never that many. */
const HEAP = { inCell: 16, besides: 16 }

const bitsFor = (cells: number): number => 32 - Math.clz32(Math.max(256, cells) - 1)

/** Two cells or more for each body, and enough for a class of few that they seldom share one with a body far off. */
const tableBits = (count: number, total: number): number => bitsFor(Math.max(2 * count, total >> 2))

/**
 * A counting sort of discs into cells, row by row. The table of cells wraps around, and so fits any level. It follows
 * from the discs alone, so none of it is saved.
 * A closure, because V8 builds the addresses of its constant arrays into the code.
 */
export function createBodyGrid({ u, v, radius }: Discs): BodyGrid {
  const capacity = radius.length
  const sorted = new Int32Array(capacity)
  const found = new Int32Array(capacity)
  const classOf = new Uint8Array(capacity)
  const cellOf = new Int32Array(capacity)
  /** By cell: its first body. A table is at most twice as long as was asked for. */
  const firstIn = new Int32Array(4 * capacity + MOST_CLASSES * (1 << tableBits(0, capacity)) + 1)
  const area = new Circle()

  // By class.
  const [widest, cellsPerUnit] = [new Float64Array(MOST_CLASSES), new Float64Array(MOST_CLASSES)]
  const [counts, firstCell, cellMask, rowShift] = [0, 1, 2, 3].map(() => new Int32Array(MOST_CLASSES))
  const totals = { classes: 0, cells: 0 }

  function classify(ids: ArrayLike<number>): void {
    let total = 0
    let smallest = Infinity
    for (let at = 0; at < ids.length; at++) {
      classOf[ids[at]] = NO_CLASS
      if (!(radius[ids[at]] > 0)) continue
      total++
      if (radius[ids[at]] < smallest) smallest = radius[ids[at]]
    }
    totals.classes = totals.cells = 0
    for (let size = 0; smallest < Infinity; size = ++totals.classes) {
      const limit = size + 1 < MOST_CLASSES ? smallest * CLASS_RATIO : Infinity
      smallest = Infinity
      widest[size] = counts[size] = 0
      for (let at = 0; at < ids.length; at++) {
        const eid = ids[at]
        if (classOf[eid] !== NO_CLASS || !(radius[eid] > 0)) continue
        if (radius[eid] <= limit) {
          classOf[eid] = size
          counts[size]++
          if (radius[eid] > widest[size]) widest[size] = radius[eid]
        } else if (radius[eid] < smallest) smallest = radius[eid]
      }
      const bits = tableBits(counts[size], total)
      cellsPerUnit[size] = 1 / (CELL_RADII * widest[size])
      firstCell[size] = totals.cells
      cellMask[size] = (1 << bits) - 1
      rowShift[size] = (bits + 1) >> 1
      totals.cells += 1 << bits
    }
  }

  function count(ids: ArrayLike<number>): void {
    for (let at = 0; at < ids.length; at++) {
      const eid = ids[at]
      const size = classOf[eid]
      if (size === NO_CLASS) continue
      const scale = cellsPerUnit[size]
      const cell = ((Math.floor(v[eid] * scale) << rowShift[size]) + (Math.floor(u[eid] * scale) | 0)) & cellMask[size]
      firstIn[(cellOf[eid] = firstCell[size] + cell)]++
    }
  }

  function sumUp(): void {
    const { cells } = totals
    for (let cell = 0, sum = 0; cell <= cells; cell++) firstIn[cell] = sum = (sum + firstIn[cell]) | 0
  }

  /** From the end, so that each cell's count runs down to its first place, and its bodies are by ascending id. */
  function fill(ids: ArrayLike<number>): void {
    for (let at = ids.length - 1; at >= 0; at--) {
      const eid = ids[at]
      if (classOf[eid] !== NO_CLASS) sorted[--firstIn[cellOf[eid]]] = eid
    }
  }

  function sort(ids: ArrayLike<number>): void {
    firstIn.fill(0, 0, totals.cells + 1)
    count(ids)
    sumUp()
    fill(ids)
  }

  function take(filled: number, firstCell: number, endCell: number, pick: number): number {
    let at = firstIn[firstCell]
    let end = firstIn[endCell]
    const surplus = end - at - (HEAP.inCell * (endCell - firstCell) + HEAP.besides)
    if (surplus > 0) {
      at += pick % (surplus + 1)
      end += (pick % (surplus + 1)) - surplus
    }
    while (at < end) found[filled++] = sorted[at++]
    return filled
  }

  function find(pick: number): number {
    let filled = 0
    for (let size = 0; size < totals.classes; size++) {
      const scale = cellsPerUnit[size]
      const reach = area.reach + widest[size]
      const base = firstCell[size]
      const mask = cellMask[size]
      const shift = rowShift[size]
      const left = Math.floor((area.u - reach) * scale)
      const top = Math.floor((area.v - reach) * scale)
      const width = Math.floor((area.u + reach) * scale) - left + 1
      const rows = Math.floor((area.v + reach) * scale) - top + 1
      if (!(width <= 1 << shift && rows <= MOST_ROWS && rows <= (mask + 1) >> shift)) {
        filled = take(filled, base, base + mask + 1, pick)
        continue
      }
      const columns = width | 0
      for (let row = 0, first = ((top << shift) + (left | 0)) & mask; row < rows; row++) {
        if (first + columns <= mask + 1) filled = take(filled, base + first, base + first + columns, pick)
        else
          filled = take(
            take(filled, base + first, base + mask + 1, pick),
            base,
            base + ((first + columns) & mask),
            pick,
          )
        first = (first + (1 << shift)) & mask
      }
    }
    return filled
  }

  return { area, found, classify, sort, find }
}
